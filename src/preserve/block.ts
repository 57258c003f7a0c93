// Prints blocks and the containers around them. A printed block lacks the margin of its first line,
// which its parent writes, and ends with a line ending.
import type { List, Nodes, Parents } from "mdast";
import type { Options } from "mdast-util-to-markdown";
import { checkbox, withBareBox, withBareBoxes } from "./box.ts";
import { type Draft, intact, Level, wereAdjacent } from "./draft.ts";
import { printNode } from "./inline.ts";
import { columns, itemMargin, shiftLines } from "./margin.ts";
import { itemMarkers, listSigns, oldSign } from "./markers.ts";
import type { Origin } from "./origin.ts";
import { copy, near, type Page, write } from "./page.ts";
import { seams } from "./seams.ts";
import { holdsBlocks } from "./shape.ts";
import { printTable } from "./table.ts";
import { type Setting, verbatim } from "./writer.ts";

export function printRoot(page: Page, root: Draft): string {
  const origin = kept(root);
  const [first, oldFirst] = [root.children[0], origin?.children[0]];
  if (!first) return "";
  // Front matter counts only on the first line.
  const opens = first.level > Level.keep || (first.node.type === "yaml" && !first.stayed);
  const head = oldFirst && !opens ? page.source.slice(0, oldFirst.line) : "";
  return head + marginOf(page, first, "", "") + printBlocks(page, root, "", "") + tailOf(page, origin, "");
}

/** The origin, while the node's own syntax may come from it. */
const kept = (draft: Draft): Origin | undefined => (draft.level < Level.shell ? draft.origin : undefined);

function copyBlock(page: Page, origin: Origin, margin: string): string {
  return copy(page, origin, origin.margin, margin) + page.source.slice(origin.end, origin.next);
}

/** The lines of a container after its last child. */
function tailOf(page: Page, origin: Origin | undefined, margin: string): string {
  const last = origin?.children.at(-1);
  return origin && last ? shiftLines(page.source.slice(last.next, origin.next), origin.margin, margin) : "";
}

/** The margin of a block in a parent at `outer`, whose children are at `inner` or a little further in. */
function marginOf(page: Page, block: Draft, outer: string, inner: string): string {
  const { origin, parent } = block;
  if (block.level > Level.keep) return inner;
  const home = block.stayed ? origin?.parent : undefined;
  if (home?.inner === inner && origin) return oldMargin(block, origin);
  if (block.node.type !== "list" || parent?.node.type !== "listItem" || block.index === 0) return inner;
  const own = home && origin?.margin.startsWith(home.margin) && origin.margin.slice(home.margin.length);
  const nested = outer + (own || page.style.nesting || "");
  const extra = columns(nested) - columns(inner);
  return extra >= 0 && extra < 4 ? nested : inner;
}

/** A list starts where its first item does, which may once have been a later one. */
function oldMargin({ node, children: [first] }: Draft, origin: Origin): string {
  const opener = node.type === "list" && first?.stayed && first.level === Level.keep && first.origin;
  return (opener || origin).margin;
}

/** What opens the first line of a block. Where nothing moved it, that is the very text it had. */
function leadOf(page: Page, { origin }: Draft, margin: string): string {
  const lead = origin?.margin === margin ? page.source.slice(origin.line, origin.start) : margin;
  return `${lead} ` === margin && !/[ \t]/.test(page.source.charAt(origin?.start ?? 0)) ? lead : margin;
}

/** The children of `parent`. The first one starts at `first`, if its parent's marker decides that. */
function printBlocks(page: Page, parent: Draft, outer: string, inner: string, first?: string): string {
  const gaps = seams(page, parent, inner);
  const signs = listSigns(parent.children, page.writer.options);
  // The box is the item's to write, not the paragraph handler's.
  const setting = {
    parent: { ...parent.node, checked: null } as Parents,
    options: parent.parent ? undefined : page.style.topLevel,
  };
  let local = page;
  return parent.children
    .map((block, index) => {
      const margin = (index === 0 ? first : undefined) ?? marginOf(page, block, outer, inner);
      const sign = signs.get(block);
      local = near(local, block);
      const text = sign ? printList(local, block, margin, sign) : printBlock(local, block, margin, setting);
      return index === 0 ? text : gaps[index - 1] + leadOf(page, block, margin) + text;
    })
    .join("");
}

function printBlock(page: Page, block: Draft, margin: string, setting: Setting): string {
  const { node, level } = block;
  const anew = (): string => write(page, node, margin, setting) + page.ending;
  if (level >= Level.whole || !block.rooted || (node.type === "code" && leansOnItsPlace(page, block)))
    return anew();
  const same = intact(block) ?? (level === Level.edges && block.children.length === 0 && unchanged(block));
  if (same) return copyBlock(page, same, margin);
  const origin = kept(block);
  if (node.type === "table") return (origin && printTable(page, block, origin, margin)) ?? anew();
  if (!holdsBlocks(block)) return printNode(page, block, { ...setting, margin, level }) + page.ending;

  const [first, oldFirst] = [block.children[0], origin?.children[0]];
  if (!first) return anew();
  if (origin && oldFirst && origin.own === block.own) {
    const inner = margin + origin.inner.slice(origin.margin.length);
    const opening = copy(page, { start: origin.start, end: oldFirst.start }, origin.margin, margin);
    const asItWas = first.origin === oldFirst && first.level === Level.keep;
    const head = node.type === "blockquote" && !asItWas ? "> " : opening;
    const body = printBlocks(page, block, margin, inner, asItWas ? undefined : inner);
    return head + body + tailOf(page, origin, margin);
  }
  const children = [verbatim(printBlocks(page, block, "", "", "").replace(/\r?\n$|\r$/, ""))];
  return write(page, { ...node, children } as Nodes, margin, setting) + page.ending;
}

const unchanged = ({ origin, id }: Draft): Origin | undefined => (origin?.id === id ? origin : undefined);

/** Indented code would join a list or code above it, and a fence that never closes would take in what follows. */
function leansOnItsPlace(page: Page, code: Draft): boolean {
  const { origin, parent, index } = code;
  if (!origin) return false;
  const text = page.source.slice(origin.start, origin.end);
  const fence = /^(?:`+|~+)/.exec(text)?.[0];
  if (fence) {
    const closed = /[\r\n][ \t>]*([`~]+)[ \t]*$/.exec(text)?.[1]?.startsWith(fence);
    return !closed && !(code.stayed && index + 1 === parent?.children.length);
  }
  const above = parent?.children[index - 1];
  const indentedCode =
    above?.origin?.node.type === "code" && /[ \t]/.test(page.source.charAt(above.origin.start));
  const takesIn = indentedCode || above?.node.type === "list" || above?.node.type === "footnoteDefinition";
  return takesIn && !wereAdjacent(above, code);
}

function printList(page: Page, list: Draft, margin: string, sign: string): string {
  const same = intact(list);
  if (same?.margin === margin && oldSign(list) === sign) return copyBlock(page, same, margin);
  if (list.level >= Level.whole || !list.rooted) {
    const bullets = { bullet: sign, bulletOther: sign === "-" ? "*" : "-" };
    const options = ((list.node as List).ordered ? { bulletOrdered: sign } : bullets) as Options;
    return withBareBoxes(list, write(page, list.node, margin, { options })) + page.ending;
  }
  const gaps = seams(page, list, margin);
  const markers = itemMarkers(list, sign, page.writer.options);
  const origin = kept(list);
  const inPlace = origin && oldMargin(list, origin) === margin;
  // A new item lines up with the one above it.
  let at = margin;
  let local = page;
  let model = origin?.children[0];
  return list.children
    .map((item, index) => {
      if (item.stayed) model = item.origin;
      if (index > 0 && inPlace && item.stayed && item.level === Level.keep) at = item.origin?.margin ?? at;
      local = near(local, item);
      const text = printItem(local, item, at, markers[index] as string, model);
      return index === 0 ? text : gaps[index - 1] + leadOf(page, item, at) + text;
    })
    .join("");
}

function printItem(
  page: Page,
  item: Draft,
  margin: string,
  marker: string,
  model: Origin | undefined,
): string {
  const same = intact(item);
  if (same?.margin === margin && same.marker === marker) return copyBlock(page, same, margin);
  const [origin, first] = [kept(item), item.children[0]];
  const padding = item.level === Level.keep ? ((origin ?? model)?.padding ?? " ") : " ";
  const inner = itemMargin(margin, marker, padding);
  if (!first) return marker + page.ending;
  if (item.level >= Level.whole || !item.rooted) return writeItem(page, item, marker, padding, inner);

  const oldFirst = origin?.children[0];
  const opening =
    origin && oldFirst
      ? copy(page, { start: origin.start + origin.marker.length, end: oldFirst.start }, origin.inner, inner)
      : "";
  const [, space = "", oldBox] = /^([^[]*)(\[.*)?$/s.exec(opening) ?? [];
  const box = checkbox(item, oldBox);

  const unshifted = first.level === Level.keep || first.origin?.margin === origin?.inner;
  const trusted = item.level === Level.keep && first.stayed && unshifted;
  const opened = (head: string, lead?: string): string => {
    const blocks = printBlocks(page, item, margin, inner, lead);
    return marker + head + box + (box === "" ? withBareBox(page, item, blocks) : blocks);
  };
  if (trusted && first.origin === oldFirst) return opened(space);
  // A nested list whose item lost its text stays on its own line, unless a bare marker would join the text above.
  if (trusted && first.node.type === "list" && padding === " " && (item.index > 0 || !origin?.margin)) {
    const lead = marginOf(page, first, margin, inner);
    return opened(page.ending + lead, lead);
  }
  return opened(padding, inner);
}

/** A new item from the pipeline's own handler, behind the marker and padding of its list. */
function writeItem(page: Page, item: Draft, marker: string, padding: string, inner: string): string {
  const list = { type: "list", children: [item.node] } as List;
  const text = withBareBoxes(item, page.writer.write(list, { options: { listItemIndent: "one" } }));
  const content = verbatim(text.replace(/^(?:[-+*] ?| {2})/gm, ""));
  return marker + padding + write(page, content, inner) + page.ending;
}
