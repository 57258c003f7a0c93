// How a file's text is shown: safely, and briefly.

/** Makes a file's text safe to show on one line: nothing in it can steer a terminal or reorder the line. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\u2028-\u202E\u2066-\u2069]/gu, (control) =>
    /[\t\n\r\u2028\u2029]/.test(control) ? " " : "\uFFFD",
  );
}

/** Cuts `text` to at most `length` UTF-16 units, with an ellipsis, and never inside a character. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, "")}…`;
}

/** A short, safe quotation for a message. */
export function quote(text: string): string {
  return `"${clip(printable(text), 60)}"`;
}

/** "1 task", "2 tasks". */
export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}

/** "a.md, b.md, c.md and 7 more". */
export function someNames(names: readonly string[], shown = 3): string {
  const more = names.length > shown ? ` and ${names.length - shown} more` : "";
  return printable(names.slice(0, shown).join(", ")) + more;
}

const FEW = 4;

/** Ends a sentence with the first of some items, as in "a; b; c; d; and 2 more." */
export function firstFew(items: readonly string[]): string {
  const more = items.length - FEW;
  return `${items.slice(0, FEW).join("; ")}${more > 0 ? `; and ${more} more` : ""}.`;
}
