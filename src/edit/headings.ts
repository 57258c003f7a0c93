// A heading's own lines: its title, its id, and how it is written with another title or level.
import GithubSlugger from "github-slugger";
import { type Blocks, lineAt } from "../markdown/blocks.ts";
import { keptLines, type PlannedLine } from "../markdown/checked-edit.ts";
import { type Row, textStart } from "../markdown/rows.ts";
import { readHeading } from "../markdown/structure.ts";
import { TaskError } from "../text/error.ts";
import { quote } from "../text/plain.ts";
import { isInFormula, linesWithNoMarkdown } from "./containers.ts";
import { endOfKeys } from "./keys/fences.ts";
import { plainTextOf } from "./plain-text.ts";
import { isMarkRow } from "./row-tags.ts";

export interface PageHeading {
  readonly line: number;
  /** Its underline, if it has one. */
  readonly last: number;
  readonly rank: number;
  /** Inline markdown, without what gives it an id. */
  readonly title: string;
  /** All of its inline markdown. */
  readonly text: string;
}

const DEEPEST = 6;
export const ANCHOR_TAG = /<a\s+(?:id|name)=["']?([^"'\s>]+)["']?\s*(?:\/>|>\s*<\/a>)/i;
const OUTER_TAG = new RegExp(`^${ANCHOR_TAG.source}|${ANCHOR_TAG.source}$`, "i");
/** `{#id}`, `{ #id .class }`, `{: #id}`, the comments that Docusaurus allows in MDX, and Obsidian's `^id`. */
const ID_SUFFIX =
  /\\?\{(?::|\/\*)?\s*(?:\.\S+\s+)*#([^\s{}*]+)[^{}]*\}$|<!--(?:\s*#(\S+?)\s*|[^<>]*)-->$|(?<= )\^[\w-]+$/;

function titleIn(text: string): string {
  return /[{<^]/.test(text) ? text.replace(ID_SUFFIX, "").trim().replace(OUTER_TAG, "").trim() : text;
}

/** All of them, in lists and quotes too. */
export function headingsOf(blocks: Blocks): PageHeading[] {
  const { rows, source } = blocks;
  const headings: PageHeading[] = [];
  const isNoMarkdown = linesWithNoMarkdown(blocks);
  const keysEnd = endOfKeys(source);
  for (let start = keysEnd > 0 ? lineAt(blocks, keysEnd - 1) + 1 : 0; start < rows.length; start++) {
    const row = rows[start] as Row;
    if (row.leaf !== "heading" || !row.first) continue;
    const whole = readHeading(rows, start);
    const { last } = whole;
    // To remark, `:::` above `---` is an underlined heading. To the site it is a closer and a rule.
    const line = last === start ? start : start + rows.slice(start, last).findLastIndex(isMarkRow) + 1;
    if (isNoMarkdown[last] || (line === last && last > start)) continue;
    const { rank, title: text } = line === start ? whole : readHeading(rows, line);
    // Nor is a line `=` in a formula an underline.
    if (last > start && isInFormula(blocks, last)) continue;
    headings.push({ line, last, rank, title: titleIn(text), text });
  }
  return headings;
}

/** The id that each is given, else the one that GitHub gives it. */
export function anchorsOf(headings: readonly PageHeading[]): Map<PageHeading, string> {
  const slugger = new GithubSlugger();
  return new Map(
    headings.map((heading) => {
      const [, braced, commented] = ID_SUFFIX.exec(heading.text) ?? ANCHOR_TAG.exec(heading.text) ?? [];
      return [heading, braced ?? commented ?? slugger.slug(plainTextOf(heading.title))];
    }),
  );
}

/** A `#` at the end of a title would be taken for the heading's closing marks. */
const withEndEscaped = (text: string): string => text.replace(/(?<=^|[ \t])#+$/, "\\$&");

/** The lines of a heading with another title. Its form and its id stay, unless the title brings an id. */
export function retitled(blocks: Blocks, heading: PageHeading, title: string): PlannedLine[] {
  const lines = keptLines(blocks, heading.line, heading.last + 1);
  const first = lines[0] as PlannedLine & Row;
  const tag = OUTER_TAG.exec(heading.text);
  const start = heading.text.indexOf(heading.title, tag?.index === 0 ? tag[0].length : 0);
  const after =
    heading.title === "" ? ` ${heading.text.slice(start)}` : heading.text.slice(start + heading.title.length);
  const text = titleIn(title) === title ? (heading.text.slice(0, start) + title + after).trimEnd() : title;
  const indent = first.text.slice(0, textStart(first));
  if (lines.length > 1) {
    // Above an underline, `1. Intro` would start a list.
    const escaped = text.replace(/^(\d+)(?=[.)](?: |$))|^(?=[-+*>](?: |$)|>|#{1,6}(?: |$))/, "$1\\");
    return [{ ...first, text: indent + escaped }, lines.at(-1) as PlannedLine];
  }
  const marks = indent + "#".repeat(heading.rank);
  const rest = first.text.slice(marks.length);
  const written = withEndEscaped(text);
  return [
    { ...first, text: marks + (heading.text ? rest.replace(heading.text, () => written) : ` ${written}`) },
  ];
}

/** The lines of a heading at another level. An underline stays where it can. */
export function releveled(blocks: Blocks, heading: PageHeading, rank: number): PlannedLine[] {
  if (rank > DEEPEST) {
    const reason = `${quote(heading.title)} would get level ${rank}, and markdown has only six. Choose a higher place.`;
    throw new TaskError("invalid-place", reason);
  }
  const lines = keptLines(blocks, heading.line, heading.last + 1);
  const [first, last] = [lines[0] as PlannedLine, lines.at(-1) as PlannedLine];
  const marks = "#".repeat(rank);
  if (rank === heading.rank) return lines;
  if (lines.length === 1) {
    const closing = new RegExp(`(?<=[ \\t])#{${heading.rank}}(?=[ \\t]*$)`);
    return [{ ...first, text: first.text.replace(/#+/, marks).replace(closing, marks) }];
  }
  if (rank > 2) return [{ ...first, text: `${marks} ${withEndEscaped(heading.text)}` }];
  return lines.with(-1, { ...last, text: last.text.replace(/[-=]/g, rank === 1 ? "=" : "-") });
}
