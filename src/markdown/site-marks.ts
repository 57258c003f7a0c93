// Lines that site generators read before markdown does. To remark they are text, which goes on with whatever is above.
import { onceForEach } from "../text/once.ts";
import type { LineSpan } from "./line-span.ts";
import { isLiteral, type Row, textStart } from "./rows.ts";

const SITE_MARK = /^(?::::.*|\/{3,}(?: \w.*)?|\{\{[<%].*[>%]\}\}|\{%.*%\}|\{:.*\})(?:\s*<!--.*-->)?$/s;
const ADMONITION = /^(?:(?:!!!|\?\?\?\+?) ?\w|===[+!]{0,2} ")/;
const MAY_HAVE_TAG = /\{|:::|\/\/\//;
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

/** The name of a tag such as `{% else %}`, which ends one part of a container and starts the next. */
export const DIVIDER = /^tag (?:else|elif|elsif|elseif|when)$/;
const DIVIDED = ["tag if", "tag unless", "tag case", "tag for"];

/** Whether a line's own text is a mark that ends a container, or a part of one. */
export function isCloser(text: string): boolean {
  const [tag] = isSiteMark(text) ? tagsIn(text) : [];
  return !!tag && (tag.closes || DIVIDER.test(tag.name));
}

/** For each line that opens, divides or closes a container: the lines of the container's other ends. */
export const partnersIn = onceForEach((rows: readonly Row[]): ReadonlyMap<number, readonly number[]> => {
  const partners = new Map<number, number[]>();
  const open = new Map<string, number[]>();
  const listIn = <Key>(lists: Map<Key, number[]>, key: Key): number[] =>
    lists.get(key) ?? (lists.set(key, []).get(key) as number[]);
  for (const [line, row] of rows.entries()) {
    if (!MAY_HAVE_TAG.test(row.text) || (isLiteral(row) && row.leaf !== "html")) continue;
    for (const { name, closes } of tagsIn(markText(row).replace(/`[^`]*`/g, ""))) {
      let opener = -1;
      if (DIVIDER.test(name)) opener = Math.max(...DIVIDED.map((each) => open.get(each)?.at(-1) ?? -1));
      else if (closes) opener = open.get(name)?.pop() ?? -1;
      else listIn(open, name).push(line);
      if (opener < 0 || opener === line) continue;
      listIn(partners, opener).push(line);
      listIn(partners, line).push(opener);
    }
  }
  return partners;
});

/** The first of some lines that has one end of a container, whose other end is not among them. */
export function looseEndIn(rows: readonly Row[], { first, last }: LineSpan): number | undefined {
  if (!rows.slice(first, last + 1).some(({ text }) => MAY_HAVE_TAG.test(text))) return undefined;
  const partners = partnersIn(rows);
  for (let line = first; line <= last; line++)
    if (partners.get(line)?.some((other) => other < first || other > last)) return line;
  return undefined;
}

/** The first line from `from` up to `to` that closes a container which was opened above `from`. Else `to`. */
export function closerBelow(rows: readonly Row[], from: number, to: number): number {
  const part = rows.slice(from, to);
  const found = part.findIndex(
    (row, line) => row.leaf === "mark" && isCloser(markText(row)) && !partnersIn(part).has(line),
  );
  return found < 0 ? to : from + found;
}
