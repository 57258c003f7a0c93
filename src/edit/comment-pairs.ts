// Tools mark the text that they generate with a pair of comments: `BEGIN_DOCS` and `END_DOCS`, `TOC depth:2` and `/TOC`,
// `toc` and `tocstop`. There is no standard. So a pair is two comments with one name, of which the second has a word for
// "end" that the first lacks.
import type { LineSpan } from "../markdown/line-span.ts";
import type { Row } from "../markdown/rows.ts";
import { markText } from "../markdown/site-marks.ts";

interface Marker {
  readonly line: number;
  /** Its first word that tells no role. */
  readonly name: string | undefined;
  readonly saysStart: boolean;
  /** Its text, cut at each START or BEGIN. A last word counts as one in any case. */
  readonly pieces: readonly string[];
  /** How many words for "end" it has: one in `end-user-docs-start`, and two in `end-user-docs-end`. */
  readonly ends: number;
}

const OPENING = ["start", "begin", "beginning"];
const CLOSING = ["end", "stop", "/"];
const NO_NAME = [...OPENING, ...CLOSING, "of", "the"];
/** In a longer text, such as "TODO: move this to the end", only the start and words in capitals tell a role. */
const MOST_WORDS = 4;

/** `api`, `docs`, `end` for `apiDocsEnd`. */
function wordsOf(text: string): string[] {
  const apart = text.replace(/(?<=[a-z])(?=[A-Z])|(?<=end)(?=region)/g, " ");
  return apart.toLowerCase().match(/^\/|[\p{L}\p{N}]+/gu) ?? [];
}

/** The part of a comment in which a word such as "end" is about the comment itself. */
function partWithRole(text: string): string {
  // As in `badges: end`, `readme: contributors -end`, and MkDocs' `--8<-- [end:name]`.
  const [, last, snippet] = /(?:: | -)(start|begin|end|stop)$|^--8<-- \[(\w+)/i.exec(text) ?? [];
  // An argument, as in `include: front-end.md`, tells no role.
  const own = last ?? snippet ?? text.replace(/(?::|(?<=region)) .*/, "");
  if (wordsOf(own).length <= MOST_WORDS) return own;
  return own
    .split(/\s+/)
    .filter((part, at) => at === 0 || part === part.toUpperCase())
    .join(" ");
}

function markerIn(row: Row, line: number): Marker | undefined {
  // What follows a dash or a bracket is a remark, as in `LIST:START - Do not remove`.
  const written = /^<!--(.*?)(?:(?: - |\().*)?-->$/.exec(markText(row))?.[1]?.trim();
  // This one is about the next block alone, and must not pair with `prettier-ignore-end`.
  if (!written || written === "prettier-ignore") return undefined;
  // Only a comment of one word has its role glued on, as `tocstop` has.
  const text = written.replace(/^(\S*[a-z])(start|end|stop)$/, "$1-$2");
  const words = wordsOf(text);
  const telling = wordsOf(partWithRole(text));
  return {
    line,
    name: words.find((word) => !NO_NAME.includes(word)),
    pieces: text
      .replace(/\b(?:start|begin|end|stop)$/i, (role) => role.toUpperCase().replace("STOP", "END"))
      .split(/START|BEGIN/),
    saysStart: telling.some((word) => OPENING.includes(word)),
    ends: telling.filter((word) => CLOSING.includes(word)).length,
  };
}

/** Whether the two differ only in that the second has END where the first has START or BEGIN. */
function areMirrored(opener: Marker, closer: Marker): boolean {
  return (
    opener.pieces.length > closer.pieces.length && opener.pieces.join("END") === closer.pieces.join("END")
  );
}

/** No two of them cross. */
export function commentPairsIn(rows: readonly Row[]): LineSpan[] {
  const pairs: LineSpan[] = [];
  const open: Marker[] = [];
  for (let line = 0; line < rows.length; line++) {
    const row = rows[line] as Row;
    const marker = row.leaf === "html" && row.text.includes("<!--") ? markerIn(row, line) : undefined;
    if (!marker) continue;
    const partners =
      marker.ends > 0 ? open.filter(({ name, ends }) => name === marker.name && ends < marker.ends) : [];
    const mirrored =
      marker.pieces.some((piece) => piece.includes("END")) &&
      open.findLast((each) => areMirrored(each, marker));
    const opener = mirrored || (partners.findLast(({ saysStart }) => saysStart) ?? partners.at(-1));
    if (!opener) open.push(marker);
    else {
      pairs.push({ first: opener.line, last: line });
      open.length = open.lastIndexOf(opener);
    }
  }
  return pairs;
}
