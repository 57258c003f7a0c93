// The containers that markdown itself does not know: `::: tip` … `:::`, `{{< note >}}` … `{{< /note >}}`,
// `{% if x %}` … `{% endif %}`, `<details>` … `</details>`, `%%` … `%%` and pairs of comments. No place reaches into one or out of one.
import type { Blocks } from "../markdown/blocks.ts";
import type { LineSpan } from "../markdown/line-span.ts";
import { isBlank, type Row, textStart } from "../markdown/rows.ts";
import { type ContainerTag, DIVIDER, markText } from "../markdown/site-marks.ts";
import { onceForEach } from "../text/once.ts";
import { commentPairsIn } from "./comment-pairs.ts";
import { mayHaveTag, tagsOfRow } from "./row-tags.ts";

/** From its opener to its closer. `{% else %}` closes one and opens the next. */
export interface Container extends LineSpan {
  /** Such as `:::`, `tag if`, `shortcode note` or `details`. */
  readonly name: string;
  /** Where the whole construct starts: for the part after `{% else %}`, the line of `{% if %}`. */
  readonly start: number;
}

interface Opened {
  readonly name: string;
  readonly start: number;
  readonly dividers: number[];
}

interface Pairing {
  readonly containers: Container[];
  /** The lines that start with a closer that nothing opens, or with an opener that needs a closer and has none. */
  readonly unpaired: number[];
}

/** In lines. */
const LONGEST_FORMULA = 50;
const HOLDS_NO_MARKDOWN =
  /^(?:\{\/\*|(?:tag|shortcode) (?:highlight|comment|code|codeblock|code-toggle|mermaid|katex|math))$/;
/** Others need none, as `<br>`, `{% include a %}` and mkdocstrings' `::: package.module` do not. */
const NEEDS_CLOSER =
  /^(?::::+\s*(?:tip|note|info|warning|danger|details|caution|important|code-group|raw)\b(?!\.)|<(?:details|div)\b|\{%-?\s*(?:if|unless|for|case|raw|capture|comment|highlight)\b|%%|\{\/\*)/;

const inPageOrder = (containers: readonly Container[]): Container[] =>
  containers.toSorted((a, b) => a.first - b.first || b.last - a.last);

/** The pairs of comments that cut none of `others`. `prettier-ignore-start` and `-end` may stand round a mere opener. */
function commentsAmong(rows: readonly Row[], others: readonly Container[]): Container[] {
  const pairs = commentPairsIn(rows);
  const innermost = new Uint32Array(rows.length);
  for (const { first, last } of pairs.length > 0 ? inPageOrder(others) : [])
    innermost.fill(first + 1, first, last + 1);
  return pairs
    .filter(({ first, last }) => innermost[first] === innermost[last])
    .map((pair) => ({ ...pair, name: "comments", start: pair.first }));
}

const pairingOf = onceForEach(({ rows }: Blocks): Pairing => {
  const containers: Container[] = [];
  const unpaired: number[] = [];
  const open: Opened[] = [];
  const counts = new Map<string, number>();
  const isOpen = (name: string): boolean => (counts.get(name) ?? 0) > 0;

  /** Ends the openers down to the last one of `name`, and gives that. Those above it turn out to have no closer. */
  function leave(name?: string): Opened | undefined {
    for (let top = open.pop(); top; top = open.pop()) {
      counts.set(top.name, (counts.get(top.name) as number) - 1);
      if (top.name === name) return top;
      open.at(-1)?.dividers.push(...top.dividers);
      if (!HOLDS_NO_MARKDOWN.test(name ?? "") && NEEDS_CLOSER.test(markText(rows[top.start] as Row)))
        unpaired.push(top.start);
    }
    return undefined;
  }

  function take({ name, closes }: ContainerTag, line: number): void {
    if (DIVIDER.test(name)) open.at(-1)?.dividers.push(line);
    else if (!closes) {
      open.push({ name, start: line, dividers: [] });
      counts.set(name, (counts.get(name) ?? 0) + 1);
    } else if (isOpen(name)) {
      const { start, dividers } = leave(name) as Opened;
      const ends = line > start ? [start, ...dividers, line] : [];
      for (const [at, last] of ends.slice(1).entries())
        containers.push({ name, start, first: ends[at] as number, last });
    } else if (/^(?:<\/|[{:/])/.test(markText(rows[line] as Row))) unpaired.push(line);
  }

  let isInComment = false;
  for (let line = 0; line < rows.length; line++) {
    const row = rows[line] as Row;
    if (row.first) isInComment = row.leaf === "html" && row.text.startsWith("<!--", textStart(row));
    if ((row.first || !isInComment) && mayHaveTag(row))
      for (const tag of tagsOfRow(row, isOpen)) take(tag, line);
  }
  leave();
  return { containers: inPageOrder([...containers, ...commentsAmong(rows, containers)]), unpaired };
});

/** In the order of their first lines. An opener that nothing closes starts none. */
export const containersIn = (blocks: Blocks): readonly Container[] => pairingOf(blocks).containers;

export const unpairedLines = (blocks: Blocks): readonly number[] => pairingOf(blocks).unpaired;

/** The innermost one that has a line between its opener and its closer. */
export function containerAt(blocks: Blocks, line: number): Container | undefined {
  return containersIn(blocks).findLast(({ first, last }) => first < line && line < last);
}

/** For each line, 1 if it is code or a comment to the site, so that `# install` there is no heading. */
export const linesWithNoMarkdown = onceForEach((blocks: Blocks): Uint8Array => {
  const lines = new Uint8Array(blocks.rows.length);
  for (const { name, first, last } of containersIn(blocks))
    if (HOLDS_NO_MARKDOWN.test(name)) lines.fill(1, first, last + 1);
  return lines;
});

/**
 * Whether a line is part of a formula between `$$` marks. Only the lines up to a blank one are looked at, since a price can be
 * `$$` too, and must not hide what comes after it.
 */
export function isInFormula({ rows }: Blocks, line: number): boolean {
  function marksFrom(step: 1 | -1): number {
    let marks = 0;
    for (
      let at = line + step;
      Math.abs(at - line) <= LONGEST_FORMULA && rows[at] && !isBlank(rows[at] as Row);
      at += step
    )
      marks += (rows[at] as Row).text.split("$$").length - 1;
    return marks;
  }
  return marksFrom(-1) % 2 === 1 && marksFrom(1) > 0;
}
