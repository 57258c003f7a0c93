// Keeps a line of inline markdown from starting a block or a box, and leaves the rest of it as it was given.

/** What would not be a paragraph at the start of a list item. */
const BLOCK_START = new RegExp(
  `^(?:${[
    String.raw`(?:[-*+]|#{1,6})(?:[ \t]|$)`,
    String.raw`([-*_])(?:[ \t]*\1)+$`,
    "`{3,}[^`]*$|~~~|>",
    String.raw`<(?:[!?]|/?[a-zA-Z][a-zA-Z\d-]*(?:[\s/>]|$))`,
    // A definition, or brackets short enough to be a box that are no link.
    String.raw`\[(?:[^\]\\]|\\.)*\]:`,
    String.raw`\[(?:[^[\]]|[^[\]a-zA-Z\d]{0,12}| ?[xX] ?)\](?![([])`,
  ].join("|")})`,
  "u",
);

/** Where a backslash has to go, if anywhere. Backslashes that are there already do not count, so they read back. */
function escapeAt(text: string): number {
  const numbered = /^(\d{1,9})\\*[.)](?:[ \t]|$)/.exec(text);
  if (numbered?.[1]) return numbered[1].length;
  return BLOCK_START.test(text.replace(/^\\+/, "")) ? 0 : -1;
}

export function escapeStart(text: string): string {
  const at = escapeAt(text);
  return at < 0 ? text : `${text.slice(0, at)}\\${text.slice(at)}`;
}

/** The inverse of `escapeStart`. */
export function unescapeStart(text: string): string {
  const at = escapeAt(text);
  return text[at] === "\\" ? text.slice(0, at) + text.slice(at + 1) : text;
}
