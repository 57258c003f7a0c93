// To remark, the lines directly below `!!! note` are more of its paragraph: their indent means nothing, and a fence among
// them is inline code. MkDocs needs both as they were.
import { widthOf } from "../markdown/prefix.ts";
import { isAdmonitionLine } from "../markdown/site-marks.ts";
import { TaskError } from "../text/error.ts";
import { joinLines, splitLines } from "../text/lines.ts";
import { changedRanges } from "../text/match.ts";
import type { PrintContext } from "./context.ts";
import { type EditedNode, Rewrite } from "./edited-tree.ts";
import { shiftMargin } from "./margin.ts";
import { fieldText, type NormalNode } from "./normalize.ts";

/** Whether a paragraph has a line such as `!!! note`. */
export const opensAdmonition = ({ node, children }: NormalNode): boolean =>
  node.type === "paragraph" &&
  children.some((child) => fieldText(child.node, "value").split("\n").some(isAdmonitionLine));

const NO_CHANGE = { oldStart: 0, oldEnd: 0, newStart: 0, newEnd: 0 };

const indentOf = (line: string): string => /^[ \t]*/.exec(line)?.[0] ?? "";

/** Gives each printed line that lacks its indent that of the old line which it replaces or follows. */
export function withIndentedBody(
  { source }: PrintContext,
  block: EditedNode,
  printed: string,
  margin: string,
): string {
  const { origin } = block;
  if (!origin || !opensAdmonition(block) || !opensAdmonition(origin)) return printed;
  const ownLines = (text: string, at: string): string[] =>
    splitLines(shiftMargin(text, at, "")).map((line) => line.text);
  const old = ownLines(source.slice(origin.start, origin.end), origin.margin);
  const now = ownLines(printed, margin);
  const trimmed = (lines: string[]): string[] => lines.map((line) => line.trim());
  const ranges = changedRanges(trimmed(old), trimmed(now));
  const lines = splitLines(printed).map((line, at) => {
    const text = now[at] as string;
    const { oldStart, oldEnd, newStart, newEnd } = ranges.findLast((one) => one.newStart <= at) ?? NO_CHANGE;
    // The line below a removed one can have been given that one's indent.
    const followsRemoval = at === newEnd && oldEnd - oldStart > newEnd - newStart;
    if (at === 0 || (indentOf(text) && !followsRemoval)) return line;
    const from = at < newEnd ? oldStart + at - newStart : oldEnd + at - newEnd;
    const isAdded = at < newEnd && from >= oldEnd;
    if (isAdded && isAdmonitionLine(text)) return line;
    const model = old[isAdded ? oldEnd - 1 : from] ?? "";
    const indent = indentOf(model) + (isAdded && isAdmonitionLine(model.trim()) ? "    " : "");
    return indent === indentOf(text) ? line : { ...line, text: margin + indent + text.trimStart() };
  });
  return joinLines(lines);
}

/** Changed inline code between the backticks that it had, if it is a fence in an admonition's body. */
export function printBodyFence(
  { source, ending }: PrintContext,
  { node, origin }: EditedNode,
  { margin, rewrite }: { readonly margin: string; readonly rewrite: number },
): string | undefined {
  if (node.type !== "inlineCode" || !origin?.parent || !opensAdmonition(origin.parent)) return undefined;
  const [, fence, old = ""] =
    /^(`{3,})(.*[\r\n][ \t>]*)\1$/s.exec(source.slice(origin.start, origin.end)) ?? [];
  if (!fence) return undefined;
  // remark leaves one character out of the value at each end, if both are white space.
  const isPadded = /^[ \r\n]/.test(old) && old.endsWith(" ");
  const code = isPadded ? `${old.startsWith(" ") ? " " : "\n"}${node.value} ` : node.value;
  // The value's lines have what the paragraph is indented by within its container.
  const indent = " ".repeat(
    Math.max(0, widthOf(origin.margin) - widthOf(origin.parent.parent?.childMargin ?? "")),
  );
  if (rewrite < Rewrite.ownSyntax && /[\r\n][ \t]*$/.test(code))
    return shiftMargin(fence + code + fence, indent, margin, ending);
  throw new TaskError(
    "unsafe-edit",
    `A change would break the fence on line ${origin.node.position?.start.line}, which remark reads as inline code. Put a blank line above it, or make that change by hand.`,
  );
}
