// The containers that markdown itself does not know: `::: tip` … `:::`, `{{< note >}}` … `{{< /note >}}`,
// `{% if x %}` … `{% endif %}` and `<details>` … `</details>`. No place reaches into one or out of one.
import type { Blocks } from "../markdown/blocks.ts";
import type { LineSpan } from "../markdown/line-span.ts";
import { isLiteral, type Row, textStart } from "../markdown/rows.ts";
import { type ContainerTag, isSiteMark, markText, tagsIn } from "../markdown/site-marks.ts";
import { onceForEach } from "../text/once.ts";

/** From its opener to its closer. `{% else %}` closes one and opens the next. */
export interface Container extends LineSpan {
  /** Where the whole construct starts: for the part after `{% else %}`, the line of `{% if %}`. */
  readonly start: number;
}

const HAS_MARK = /[<{]|:::/;
const DIVIDER = /^tag (?:else|elif|elsif|elseif|when)$/;
const SELF_CLOSING_SHORTCODE = /\/\s*[>%]\}\}$/;
const HTML_TAG = /<!--.*?-->|<(\/?)([a-z][\w.:-]*)(?:[^<>]*?(\/?)>)?/gi;

/** Whether a row is a site generator's mark, and not code that shows one. */
export function isMarkRow(row: Row): boolean {
  return !isLiteral(row) && isSiteMark(markText(row));
}

function tagsOfRow(row: Row): ContainerTag[] {
  if (row.leaf === "fence" || row.leaf === "code" || row.leaf === "front-matter") return [];
  const text = markText(row);
  if (isSiteMark(text)) return SELF_CLOSING_SHORTCODE.test(text) ? [] : tagsIn(text);
  if (row.leaf !== "html" && !text.startsWith("<")) return [];
  return [...text.matchAll(HTML_TAG)].flatMap(([, end, name, selfClosing]) =>
    name && !selfClosing ? { name, closes: end === "/" } : [],
  );
}

/** In the order of their first lines. An opener that nothing closes, such as `<br>`, starts none. */
export const containersOf = onceForEach(({ rows }: Blocks): Container[] => {
  const containers: Container[] = [];
  const open: { name: string; first: number; start: number; dividers: number[] }[] = [];
  const counts = new Map<string, number>();

  function close(name: string, last: number): void {
    for (let top = open.pop(); top; top = open.pop()) {
      counts.set(top.name, (counts.get(top.name) as number) - 1);
      if (top.name !== name) {
        // `{% else %}` was noted with the nearest opener, which turns out to be one that has no closer.
        open.at(-1)?.dividers.push(...top.dividers);
        continue;
      }
      const { start } = top;
      const ends = [top.first, ...top.dividers, last];
      for (let at = 1; at < ends.length && last > start; at++)
        containers.push({ first: ends[at - 1] as number, last: ends[at] as number, start });
      return;
    }
  }

  let isInComment = false;
  for (let line = 0; line < rows.length; line++) {
    const row = rows[line] as Row;
    if (row.first) isInComment = row.leaf === "html" && row.text.startsWith("<!--", textStart(row));
    if (isInComment || !HAS_MARK.test(row.text)) continue;
    for (const { name, closes } of tagsOfRow(row)) {
      if (DIVIDER.test(name)) open.at(-1)?.dividers.push(line);
      else if (!closes) {
        open.push({ name, first: line, start: line, dividers: [] });
        counts.set(name, (counts.get(name) ?? 0) + 1);
      } else if (counts.get(name)) close(name, line);
    }
  }
  return containers.sort((a, b) => a.first - b.first || b.last - a.last);
});
