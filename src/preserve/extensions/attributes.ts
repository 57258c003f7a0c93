// Changes one attribute apart from the others, for JSX elements and for directives. What stands between the
// attributes is kept, and so are the quotes, line breaks and character references in a value.
import { changedRanges } from "../../text/match.ts";
import type { Span } from "../../text/splice.ts";
import { spelledOffsets, splitWords } from "../spelling.ts";
import { withCellReferences } from "./cell-values.ts";

/** An attribute to write. `from` is the index that it had in the source, unless it is new. */
export interface PrintedAttribute {
  readonly from?: number | undefined;
  readonly text: string;
}

const hasBreak = (text: string | undefined): boolean => /[\r\n]/.test(text ?? "");

/**
 * The attributes that replace those at `old` in `source`, each behind the white space that sets it apart.
 * `start` is where the space before the first one starts, and `firstSpace` is that space if there was no attribute.
 */
export function joinAttributes(
  source: string,
  start: number,
  old: readonly Span[],
  attributes: readonly PrintedAttribute[],
  firstSpace: string,
): string {
  const spaces = old.map((span, index) => source.slice(old[index - 1]?.end ?? start, span.start));
  // A tag with a line for each attribute gives a new attribute its own line too.
  const usual = hasBreak(spaces.at(-1)) ? (spaces.at(-1) as string) : " ";
  const kept = new Set(attributes.map(({ from }) => from));
  const opensAsBefore = ({ from, text }: PrintedAttribute): boolean =>
    text[0] === source[old[from ?? -1]?.start ?? -1];

  const spaceBefore = (attribute: PrintedAttribute, index: number): string => {
    const { from } = attribute;
    const previous = attributes[index - 1];
    if (from === undefined) return previous ? usual : (spaces[0] ?? firstSpace);
    // If the attribute that opened a line is gone, the next one on that line opens it.
    let opener = from;
    while (opener > 0 && !hasBreak(spaces[opener]) && !kept.has(opener - 1)) opener--;
    if (hasBreak(spaces[opener])) return spaces[opener] as string;
    if (!previous) return spaces[0] as string;
    if (from === 0) return usual;
    // Attributes may touch, as in `#id.class`, but only as long as they keep that form.
    const mayTouch = previous.from === from - 1 && opensAsBefore(previous) && opensAsBefore(attribute);
    return spaces[from] || (mayTouch ? "" : " ");
  };
  return attributes.map((attribute, index) => spaceBefore(attribute, index) + attribute.text).join("");
}

/** How the text of a value is written. */
export interface ValueStyle {
  readonly quote: string;
  /** The margin of the lines of the old value. */
  readonly margin: string;
  /** What a new line break is written as. */
  readonly lineBreak: string;
  readonly inCell: boolean;
}

function encode(text: string, { quote, lineBreak, inCell }: ValueStyle): string {
  const encoded = text
    .replace(/&(?=[#a-z])/gi, "&amp;")
    .replace(/["']/g, (mark) => (mark !== quote ? mark : mark === '"' ? "&quot;" : "&#39;"))
    .replace(/(?<=\n)[ \t]/g, (space) => `&#${space.charCodeAt(0)};`);
  return inCell ? withCellReferences(encoded) : encoded.replace(/\n/g, () => lineBreak);
}

/** `value` between quotes. `spelled` is how the source had `old`, and the words that stay keep that spelling. */
export function quotedValue(value: string, style: ValueStyle, old = "", spelled = ""): string {
  const [before, after] = [old, value].map((text) => splitWords(text.replace(/\r\n?/g, "\n"))) as [
    string[],
    string[],
  ];
  const offsets = spelledOffsets(spelled, 0, before.join(""), style.margin, { backslashes: false });
  if (!offsets) return style.quote + encode(after.join(""), style) + style.quote;
  let length = 0;
  const starts = [...before, ""].map((word) => {
    length += word.length;
    return offsets[length - word.length];
  });
  let text = "";
  let done = 0;
  for (const { oldStart, oldEnd, newStart, newEnd } of changedRanges(before, after)) {
    text +=
      spelled.slice(starts[done], starts[oldStart]) + encode(after.slice(newStart, newEnd).join(""), style);
    done = oldEnd;
  }
  return style.quote + text + spelled.slice(starts[done]) + style.quote;
}
