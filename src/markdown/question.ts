// Asks remark how a few lines read in some state, and what state they leave.
import { type ContainerPath, prefixOf } from "./prefix.ts";
import { EMPTY_LIST, isBlank, isLiteral, type Row, type RowReading, textStart } from "./rows.ts";
import { linesOpening, markOfWidth, parseWindow } from "./window.ts";

/** All that the lines so far leave open. */
export interface ReadingState {
  readonly path: ContainerPath;
  /** The block that later lines can go on with. An item that has no text yet counts as one, since a blank line ends it. */
  readonly block?: Row["leaf"] | "empty-item";
  /** Made-up lines that start that block. */
  readonly lines: readonly string[];
}

export interface RemarkAnswer {
  readonly rows: readonly RowReading[];
  readonly next: ReadingState;
}

/** It goes on with any code or HTML that is open, and ends none. */
const INDENTED_TEXT = "    x";

export const withNoBlock = (path: ContainerPath): ReadingState => ({ path, lines: EMPTY_LIST });

export const stateKey = ({ path, lines }: ReadingState): string => `${path.join()}\n${lines.join("\n")}`;

/** Made-up lines that bring remark into a state. */
export function linesLeadingTo({ path, lines }: ReadingState): string[] {
  return [...linesOpening(path), ...lines.map((line) => prefixOf(path) + line)];
}

function parseTexts(opening: readonly string[], texts: readonly string[], line: number): Row[] {
  return parseWindow(
    opening,
    texts.map((text) => ({ text, ending: "\n" })),
    line,
  );
}

/** The plainest line that starts the same kind of code or HTML as a row does. A blank line ends most kinds of HTML. */
function plainStart(row: Row): string {
  const text = row.text.slice(textStart(row));
  if (row.leaf === "html") return /^<(?:[!?]|pre|script|style|textarea)/i.test(text) ? text : "<div>";
  return row.leaf === "code" ? INDENTED_TEXT : text.replace(/[^`~].*/s, "");
}

/** A row does not say whether its code or HTML has ended, so remark is shown one more line. */
function stateAfterLiteral(rows: readonly Row[]): ReadingState {
  const first = rows.findLast((row) => row.first) as Row;
  const { path, leaf } = first;
  const below = parseTexts(
    rows.map(({ text }) => text),
    [prefixOf(path) + INDENTED_TEXT],
    0,
  ).at(-1) as Row;
  if (below.first || below.leaf !== leaf) return withNoBlock(path);
  return { path, block: leaf, lines: [plainStart(first)] };
}

/** `rows` are those of the lines that lead to `before`, and of those that followed. */
function stateAfter(before: ReadingState, rows: readonly Row[]): ReadingState {
  const last = rows.at(-1) as Row;
  const { path, leaf, opens } = last;
  if (isBlank(last) && before.path.length === 0) {
    if (before.block === "empty-item") return { ...before, lines: [...before.lines.slice(0, 1), ""] };
    if (isLiteral({ leaf: before.block })) return stateAfterLiteral(rows);
  }
  if (leaf === undefined && opens.at(-1)?.type === "item")
    return {
      path: path.slice(0, -1),
      block: "empty-item",
      lines: [markOfWidth((path.at(-1) as number) - 1)],
    };
  if (leaf === "paragraph") return { path, block: leaf, lines: ["x"] };
  if (leaf === "table") return { path, block: leaf, lines: ["x", "|-"] };
  return isLiteral(last) ? stateAfterLiteral(rows) : withNoBlock(path);
}

/** If `text` is blank, it must leave the state's containers. `line` is its number, for the message about nesting. */
export function askRemark(state: ReadingState, text: string, line: number): RemarkAnswer {
  const opening = linesLeadingTo(state);
  const rows = parseTexts(opening, text.split("\n"), line);
  return {
    rows: rows.slice(opening.length).map(({ path, opens, leaf, first }) => ({ path, opens, leaf, first })),
    next: stateAfter(state, rows),
  };
}
