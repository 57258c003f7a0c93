// Lines that site generators read before markdown does. To remark they are text, which goes on with whatever is above.
import { isLiteral, type Row, textStart } from "./rows.ts";

const SITE_MARK = /^(?::::.*|\/{3,}(?: \w.*)?|\{\{[<%].*[>%]\}\}|\{%.*%\}|\{:.*\})$/s;
const ADMONITION = /^(?:(?:!!!|\?\?\?\+?) ?\w|===[+!]{0,2} ")/;
/** A shortcode or a template's tag, with the sign that makes it a closer, and its name. */
const TAG = /(?:\{\{[<%]\s*(\/\s*)?|(\{%)-?\s*(end|\/)?)([\w./-]*\w)/g;

/** Whether a line's own text is a mark such as `::: tip`, `{{< /note >}}`, `{% endif %}` or `{: .wide}`. */
export function isSiteMark(text: string): boolean {
  return SITE_MARK.test(text.trim());
}

/** Whether a line's own text is one such as `!!! note` or `=== "Tab"`, whose body MkDocs takes from the indented lines below. */
export function isAdmonitionLine(text: string): boolean {
  return ADMONITION.test(text);
}

/** A row's text behind all prefixes and markers. */
export const markText = (row: Row): string => row.text.slice(textStart(row)).trimEnd();

export interface ContainerTag {
  /** The same for an opener and its closer. */
  readonly name: string;
  readonly closes: boolean;
}

export function tagsIn(text: string): ContainerTag[] {
  const [, fence, rest] = /^(:{3,}|\/{3,}(?= \w|$))(.*)/s.exec(text) ?? [];
  if (fence) return [{ name: fence.slice(0, 3), closes: rest === "" }];
  return [...text.matchAll(TAG)].map(([, slash, isTag, end, name]) => ({
    name: `${isTag ? "tag" : "shortcode"} ${name}`,
    closes: !!(slash || end),
  }));
}

/** Whether a line's own text is a mark that ends a container. */
export const isCloser = (text: string): boolean => isSiteMark(text) && tagsIn(text)[0]?.closes === true;

/** For the line of each closer, the line that opens its container. A closer that has none is left out. */
export function openersOfClosers(rows: readonly Row[]): Map<number, number> {
  const openers = new Map<number, number>();
  const open = new Map<string, number[]>();
  for (const [line, row] of rows.entries()) {
    if (!/\{|:::|\/\/\//.test(row.text) || (isLiteral(row) && row.leaf !== "html")) continue;
    for (const { name, closes } of tagsIn(markText(row))) {
      const lines = open.get(name) ?? [];
      open.set(name, lines);
      const opener = closes ? lines.pop() : undefined;
      if (!closes) lines.push(line);
      else if (opener !== undefined && opener < line && !openers.has(line)) openers.set(line, opener);
    }
  }
  return openers;
}

/** The first line from `from` up to `to` that closes a container which was opened above `from`. Else `to`. */
export function closerBelow(rows: readonly Row[], from: number, to: number): number {
  const part = rows.slice(from, to);
  const closers = [...part.entries()].filter(([, row]) => row.leaf === "mark" && isCloser(markText(row)));
  const openers = closers.length > 0 ? openersOfClosers(part) : undefined;
  const [found] = closers.find(([line]) => !openers?.has(line)) ?? [];
  return found === undefined ? to : from + found;
}
