// The parts of a file that a reader sees only after a click: `<details>` blocks and folded callouts.
import type { Blocks } from "./blocks.ts";
import type { LineSpan } from "./line-span.ts";
import { continuedPath, type Row, textStart } from "./rows.ts";

const DETAILS_TAG = /<details\b[^>]*>|<\/details\s*>/gi;
const FOLDED_CALLOUT = /^\[![\w-]+\]-/;

/** A `<details>` that has `open`, or that nothing closes, is no fold. */
export function foldsOf({ rows }: Blocks): LineSpan[] {
  const folds: LineSpan[] = [];
  const unclosed: { first: number; isFolded: boolean }[] = [];
  rows.forEach((row, line) => {
    if (row.opens.at(-1)?.type === "quote" && FOLDED_CALLOUT.test(row.text.slice(textStart(row)))) {
      const isInCallout = (next: Row | undefined): boolean =>
        next !== undefined && continuedPath(next).length >= row.path.length;
      let last = line;
      while (isInCallout(rows[last + 1])) last++;
      folds.push({ first: line, last });
    }
    if (row.leaf !== "html") return;
    for (const [tag] of row.text.matchAll(DETAILS_TAG)) {
      if (!tag.startsWith("</")) unclosed.push({ first: line, isFolded: !/\sopen\b/i.test(tag) });
      else {
        const opened = unclosed.pop();
        if (opened?.isFolded) folds.push({ first: opened.first, last: line });
      }
    }
  });
  return folds;
}

/** The outermost fold that hides `line` from a reader who is at `viewpoint`. */
export function foldAround(folds: readonly LineSpan[], line: number, viewpoint = -1): LineSpan | undefined {
  const holds = ({ first, last }: LineSpan, inner: number): boolean => first <= inner && inner <= last;
  return folds.findLast((fold) => holds(fold, line) && !holds(fold, viewpoint));
}
