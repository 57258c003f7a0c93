// Judges whether a change left every line outside its node as it was, ending and all.
import { nodesOf } from "./support.js";

const linesOf = (text) => text.replace(/^\uFEFF/, "").match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];
const isBlank = (line) => /^[\s>]*$/.test(line);

/** Whether `part` is in `whole`, in order, with one run of other lines at most. */
function hasOneGap(part, whole) {
  let head = 0;
  while (head < part.length && part[head] === whole[head]) head++;
  const tail = part.slice(head);
  return (
    whole.length >= part.length && tail.every((line, at) => line === whole[whole.length - tail.length + at])
  );
}

/**
 * `touched` comes from one of the LOCAL_CHANGES. A node that stays in place may change only its own lines.
 * One that comes, goes or moves takes the blank lines that set it apart with it.
 */
export function isLocal(source, output, { node, parent, block, inserted, moved }) {
  // Whichever line is last in a file without a final line ending has none.
  const ending = /[\r\n]$/.test(source) ? "" : (/\r\n?|\n/.exec(source)?.[0] ?? "\n");
  const [before, after] = [linesOf(source + ending), linesOf(output + ending)];
  const solid = (lines) => lines.filter((line) => !isBlank(line));
  if (inserted) return hasOneGap(solid(before), solid(after));
  const { start, end } = node.position ?? parent.position ?? block.position;
  const [above, below] = [before.slice(0, start.line - 1), before.slice(end.line)];
  if (!parent.children.includes(node)) return solid([...above, ...below]).join("") === solid(after).join("");
  if (moved)
    return (
      solid(before).length === solid(after).length && hasOneGap(solid([...above, ...below]), solid(after))
    );
  const result = after.join("");
  return (
    after.length >= above.length + below.length &&
    result.startsWith(above.join("")) &&
    result.endsWith(below.join(""))
  );
}

/**
 * Whether no Markdown could mean `tree` and keep all markers: two lists with one kind of marker have met,
 * or a numbered list has another first item, whose number is the list's start.
 */
export function forcesOtherMarkers(tree, source) {
  const text = source.replace(/^\uFEFF/, "");
  const markerOf = (node) => node.position && /^\d*./.exec(text.slice(node.position.start.offset))[0];
  return nodesOf(tree).some(({ node, parent }) => {
    if (node.type !== "list" || node.children.length === 0) return false;
    const opener = markerOf(node.children[0]);
    if (node.ordered && opener && Number.parseInt(opener, 10) !== node.start) return true;
    const siblings = parent.children.filter((child) => child.type !== "list" || child.children.length > 0);
    const next = siblings[siblings.indexOf(node) + 1];
    return next?.type === "list" && markerOf(node) && markerOf(node).at(-1) === markerOf(next)?.at(-1);
  });
}

export const withoutMarkers = (text) => text.replace(/^([ \t>]*)(?:[-+*]|\d+[.)])(?=\s)/gm, "$1-");
