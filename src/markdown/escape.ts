// Keeps a line of inline markdown from starting a block or a box, and leaves the rest of it as it was given.
import { parseBlocks } from "./blocks.ts";
import { TOO_MANY_MARKS } from "./window.ts";

/** Brackets short enough to be a box, that are no link. */
const BOX = /^\[(?:[^[\]]|[^[\]a-zA-Z]{0,12}| ?[xX] ?)\](?![([])/u;

/** `- --` and `* **` are rules, so both bullets are tried. */
function startsBlock(text: string): boolean {
  return ["-", "*"].some((bullet) => {
    const line = `${bullet} ${text}`;
    const [row] = TOO_MANY_MARKS.test(line) ? [] : parseBlocks(line).rows;
    return row?.leaf !== "paragraph" || row.opens.length !== 1;
  });
}

/** Where a backslash has to go, if anywhere. Backslashes that are there already do not count, so they read back. */
function escapeAt(text: string): number {
  const [, digits = "", rest = ""] = /^(\d*)\\*(.*)$/s.exec(text) ?? [];
  return BOX.test(digits + rest) || startsBlock(digits + rest) ? digits.length : -1;
}

export function escapeStart(text: string): string {
  const at = escapeAt(text);
  return at < 0 ? text : `${text.slice(0, at)}\\${text.slice(at)}`;
}

/** The inverse of `escapeStart`. */
export function unescapeStart(text: string): string {
  const at = /^\d*\\/.test(text) ? escapeAt(text) : -1;
  return at < 0 ? text : text.slice(0, at) + text.slice(at + 1);
}
