// How far the checklist in a todo's body has got, by the task view. A parse costs far more than reading the
// file, so a body with no box, or with only the plainest ones, is counted without it.
import { parse } from "../tasks/document.ts";
import { type Progress, progressOf } from "../tasks/query.ts";
import { TaskError } from "../text/error.ts";

/** Every task has this: a list marker, then brackets that are no link. */
const POSSIBLE_BOX = /[-*+.)][\s>]+\[[^[\]]*\](?!\()/g;
/** Too little indented to be code, and a bullet interrupts any paragraph. */
const PLAIN_BOX = /(?<=(?:^|[\r\n]) {0,3})[-*+] \[([ xX])\] \S/y;
/** Code in the usual fence, which runs to the end of the text if it is not closed. */
const PLAIN_FENCE = /(?<![^\r\n])```[^`\r\n]*(?=[\r\n]).*?(?:[\r\n] {0,3}```+[ \t]*(?![^\r\n])|$)/gs;
/** What else can open a block that hides the lines after it: front matter, any other fence, or HTML. */
const HIDING = /^\s*(?:---|\+\+\+)|```|~~~|(?<![^\r\n])[\uFEFF \t>*+\-\d.)]*</;

/** The counts, or `undefined` if only a parse can tell. */
export function plainProgress(body: string): Progress | undefined {
  const counts = { finished: 0, total: 0 };
  if (body.search(POSSIBLE_BOX) < 0) return counts;
  const text = body.replace(PLAIN_FENCE, "#");
  if (HIDING.test(text)) return undefined;
  for (const { index } of text.matchAll(POSSIBLE_BOX)) {
    PLAIN_BOX.lastIndex = index;
    const symbol = PLAIN_BOX.exec(text)?.[1];
    if (!symbol) return undefined;
    counts.finished += Number(symbol !== " ");
    counts.total++;
  }
  return counts;
}

export function checklistProgress(body: string): Progress | undefined {
  try {
    const progress = plainProgress(body) ?? progressOf(parse(body).tasks);
    return progress.total > 0 ? progress : undefined;
  } catch (error) {
    // A body that is nested past the limit is still a body.
    if (error instanceof TaskError) return undefined;
    throw error;
  }
}
