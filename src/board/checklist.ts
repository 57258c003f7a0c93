// Counts the finished boxes in a todo's body, as TODO.md would read them. Parsing markdown costs far more than
// reading the file, so a body with no box, or with only the plainest ones, is counted without a parse.
import { parse } from "../tasks/document.ts";
import { type Progress, progressOf } from "../tasks/view/family.ts";
import { TaskError } from "../text/error.ts";

/** Every task matches this, though not every match is a task: a list marker, then brackets that are not a link. */
const POSSIBLE_BOX = /[-*+.)][\s>]+\[[^[\]]*\](?!\()/g;
/** A box that is surely a task. It is not indented enough to be code, and its bullet ends any paragraph above it. */
const PLAIN_BOX = /(?<=(?:^|[\r\n]) {0,3})[-*+] \[([ xX])\] \S/y;
/** A code block between backticks at the margin, which runs to the end of the text if it is not closed. */
const PLAIN_FENCE = /(?<![^\r\n])```[^`\r\n]*(?=[\r\n]).*?(?:[\r\n] {0,3}```+[ \t]*(?![^\r\n])|$)/gs;
/** What else can open a block that hides the lines after it: front matter, any other fence, or HTML. */
const MAY_HIDE_BOXES = /^\s*(?:---|\+\+\+)|```|~~~|(?<![^\r\n])[\uFEFF \t>*+\-\d.)]*</;

/** The counts, or `undefined` if only a parse can tell. */
export function plainProgress(body: string): Progress | undefined {
  const counts = { finished: 0, total: 0 };
  if (body.search(POSSIBLE_BOX) < 0) return counts;
  // A heading stands in for each code block: it holds no box, and it ends a paragraph as the block did.
  const text = body.replace(PLAIN_FENCE, "#");
  if (MAY_HIDE_BOXES.test(text)) return undefined;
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
    // A body that is nested too deeply to parse must not keep its todo from being listed.
    if (error instanceof TaskError) return undefined;
    throw error;
  }
}
