// The containers that markdown itself does not know: `::: tip` … `:::`, `{{< note >}}` … `{{< /note >}}`,
// `{% if x %}` … `{% endif %}` and `<details>` … `</details>`. No place reaches into one or out of one.
import type { Blocks } from "../markdown/blocks.ts";
import type { LineSpan } from "../markdown/line-span.ts";
import { isLiteral, type Row, textStart } from "../markdown/rows.ts";
import { isSiteMark } from "../markdown/site-marks.ts";
import { onceForEach } from "../text/once.ts";

/** From its opener to its closer. `{% else %}` closes one and opens the next. */
export interface Container extends LineSpan {
  /** Where the whole construct starts: for the part after `{% else %}`, the line of `{% if %}`. */
  readonly start: number;
}

interface Mark {
  readonly role: "opens" | "closes" | "divides";
  readonly name: string;
}

const HAS_MARK = /[<{]|:::/;
const SHORTCODE = /^\{\{[<%]-?\s*(\/?)\s*([\w./-]+)/;
const TEMPLATE_TAG = /^\{%-?\s*(end|\/)?\s*([\w-]+)/;
const DIVIDERS = ["else", "elif", "elsif", "elseif", "when"];
const TAG = /<!--.*?-->|<(\/?)([a-z][\w.:-]*)(?:[^<>]*?(\/?)>)?/gi;

/** Whether a row is a site generator's mark, and not code that shows one. */
export function isMarkRow(row: Row): boolean {
  return !isLiteral(row) && isSiteMark(row.text.slice(textStart(row)));
}

function siteMarkIn(text: string): Mark[] {
  if (text.startsWith(":::")) return [{ role: /^:+$/.test(text) ? "closes" : "opens", name: ":::" }];
  // One that closes itself, as `{{< figure />}}` and `{% if a %}b{% endif %}` do, holds no lines.
  if (/\/\s*[>%]\}+$|.\{\{[<%]\s*\/|.\{%-?\s*end/.test(text)) return [];
  const [, end, name] = SHORTCODE.exec(text) ?? TEMPLATE_TAG.exec(text) ?? [];
  if (name === undefined) return [];
  return [{ role: end ? "closes" : DIVIDERS.includes(name) ? "divides" : "opens", name: `{${name}` }];
}

function marksIn(row: Row, isInComment: boolean): Mark[] {
  if (row.leaf === "fence" || row.leaf === "code" || row.leaf === "front-matter" || isInComment) return [];
  const text = row.text.slice(textStart(row)).trimEnd();
  if (isSiteMark(text)) return siteMarkIn(text);
  if (row.leaf !== "html" && !text.startsWith("<")) return [];
  return [...text.matchAll(TAG)].flatMap(([, end, name, selfClosing]): Mark[] =>
    name && !selfClosing ? [{ role: end ? "closes" : "opens", name }] : [],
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
    if (!HAS_MARK.test(row.text)) continue;
    for (const { role, name } of marksIn(row, isInComment)) {
      if (role === "divides") open.at(-1)?.dividers.push(line);
      else if (role === "opens") {
        open.push({ name, first: line, start: line, dividers: [] });
        counts.set(name, (counts.get(name) ?? 0) + 1);
      } else if (counts.get(name)) close(name, line);
    }
  }
  return containers.sort((a, b) => a.first - b.first || b.last - a.last);
});
