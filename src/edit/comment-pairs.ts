// Tools mark the text that they generate with a pair of comments: `BEGIN_DOCS` and `END_DOCS`, `TOC depth:2` and `/TOC`,
// `toc` and `tocstop`. There is no standard, so a pair is two comments with one name, of which the second says that it ends.
import type { LineSpan } from "../markdown/line-span.ts";
import type { Row } from "../markdown/rows.ts";
import { markText } from "../markdown/site-marks.ts";

interface Marker {
  readonly line: number;
  /** Its first word that tells no role. */
  readonly name: string | undefined;
  readonly opens: boolean;
  readonly closes: boolean;
  readonly hasSlash: boolean;
}

const OPENING = ["start", "begin", "beginning"];
const CLOSING = ["end", "stop", "/"];
const NO_NAME = [...OPENING, ...CLOSING, "of", "the"];
/** In a longer text, such as "TODO: move this to the end", the last word tells no role. */
const MOST_WORDS = 4;

/** `api`, `docs`, `end` for `apiDocsEnd`, and `toc`, `stop` for `tocstop`. */
function wordsOf(text: string): string[] {
  const apart = text.replace(/(?<=[a-z])(?=[A-Z]|(?:start|end|stop)$)|(?<=end)(?=region)/g, " ");
  return apart.toLowerCase().match(/^\/|[\p{L}\p{N}]+/gu) ?? [];
}

function markerIn(row: Row, line: number): Marker | undefined {
  // What follows a dash or a bracket is a remark, as in `LIST:START - Do not remove`.
  const text = /^<!--(.*?)(?:(?: - |\().*)?-->$/.exec(markText(row))?.[1]?.trim();
  // This one is about the next block alone, and must not pair with `prettier-ignore-end`.
  if (!text || text === "prettier-ignore") return undefined;
  const words = wordsOf(text);
  const [head = ""] = words;
  const later = [wordsOf(text.split(/\s/)[0] ?? "").at(-1), words.length <= MOST_WORDS && words.at(-1)];
  // In `end quickstart`, the first word settles it.
  const roles = [...OPENING, ...CLOSING].includes(head) ? [head] : later;
  const [opens = false, closes = false] = [OPENING, CLOSING].map((role) =>
    role.some((word) => roles.includes(word)),
  );
  return {
    line,
    name: words.find((word) => !NO_NAME.includes(word)),
    opens,
    closes: closes && !opens,
    hasSlash: head === "/",
  };
}

/** No two of them cross. */
export function commentPairsIn(rows: readonly Row[]): LineSpan[] {
  const pairs: LineSpan[] = [];
  const open: Marker[] = [];
  for (let line = 0; line < rows.length; line++) {
    const row = rows[line] as Row;
    const marker = row.leaf === "html" && row.text.includes("<!--") ? markerIn(row, line) : undefined;
    if (!marker) continue;
    const isPartner = ({ name, closes }: Marker): boolean =>
      name === marker.name && (!closes || marker.hasSlash);
    const namesakes = marker.closes ? open.filter(isPartner) : [];
    const opener = namesakes.findLast(({ opens }) => opens) ?? namesakes.at(-1);
    // One that ends nothing may start something, as `backend` does for `/backend`.
    if (!opener) open.push(marker);
    else {
      pairs.push({ first: opener.line, last: line });
      open.length = open.lastIndexOf(opener);
    }
  }
  return pairs;
}
