// A description as a person reads it: with the lines that it wraps onto, and perhaps struck out.
import { rowAt } from "../../markdown/blocks.ts";
import { textStart } from "../../markdown/rows.ts";
import { unindentedLines, wrappedLines } from "../../markdown/wrapping.ts";
import type { Entry } from "../view/entries.ts";
import type { View } from "../view/view.ts";
import { wordsAfterLabel } from "./labels.ts";

/** Text that is not indented under the task is prose which merely follows it, and is left out. */
export function fullDescriptionOf(view: View, entry: Entry): string {
  const { blocks } = view;
  const { description } = view.lineOf(entry);
  const wrapped = wrappedLines(blocks, entry.item);
  if (wrapped.length === 0) return description;
  const [prose = Infinity] = unindentedLines(blocks, entry.item);
  const rows = wrapped.filter((line) => line < prose).map((line) => rowAt(blocks, line));
  return [description, ...rows.map((row) => row.text.slice(textStart(row)).trim())].join(" ").trim();
}

const COMMENT = /<!--.*?-->/g;
const STRUCK = /(~~?)(?=[^\s~]).*?[^\s~]\1(?!~)|<(s|del|strike)>.*?<\/\2>/gi;
/** What people leave standing beside words that they strike out: a remark in brackets, and tags. */
const ASIDE = /\([^()]*\)|(?<!\S)#\S+/g;

/** In a plan a label alone is a place that is kept free. In any other list it may be all that a person needs. */
export function isBlankDescription(description: string, numbersAreLabels: boolean): boolean {
  return (numbersAreLabels ? wordsAfterLabel(description) : description).replace(COMMENT, "").trim() === "";
}

/** Whether all of its words are struck through. `~~Hire~~ Buy a van` still has some. */
export function isStruckThrough(description: string): boolean {
  if (!/[~<]/.test(description)) return false;
  const rest = description.replace(STRUCK, "");
  return (
    rest !== description &&
    !/[\p{L}\p{N}]/u.test(wordsAfterLabel(rest.trim()).replace(COMMENT, "").replace(ASIDE, ""))
  );
}
