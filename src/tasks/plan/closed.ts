// The sections of a plan that are marked done, in their title or in a Status line. Their open boxes are no work.
import { looksLikeCaption } from "../../markdown/captions.ts";
import { frontMatterText } from "../../markdown/front-matter.ts";
import type { Heading } from "../../markdown/structure.ts";
import { withAncestors } from "../../text/ancestors.ts";
import { memoized } from "../../text/memo.ts";
import { onceForEach } from "../../text/once.ts";
import { firstIndex } from "../../text/search.ts";
import type { View } from "../view/view.ts";
import { titleReader } from "./roles.ts";
import { namesAPart, readStatus } from "./titles.ts";

const STATUS_LINE = /^(?:[-*+>] )?[*_]*status[*_]* ?[:：][*_]*(.*)/i;
const STATUS_KEY = /^status: *["']?([^"'#\r\n]*)/im;

/**
 * What the Status lines in a heading's own text say of it. Once one stands between two tasks, each is about the tasks beside it.
 * One below a caption such as `**Task 1**` is about that part. So is "Complete (Phase 1)" under a title with no number.
 */
function statusesUnder(view: View, heading: Heading | undefined): (boolean | undefined)[] {
  const [{ rows }, { headings }] = [view.blocks, view.structure];
  const first = (heading?.last ?? -1) + 1;
  const end = headings[firstIndex(headings, ({ line }) => line >= first)]?.line ?? rows.length;
  const isNumbered = (title = ""): boolean => titleReader(view)(title).numbering !== undefined;
  const texts = rows.slice(first, end).map(({ leaf, text }) => (leaf === "paragraph" ? text : ""));
  const firstPart = texts.findIndex(
    (text) => /^[*_]{2}/.test(text) && looksLikeCaption(text) && isNumbered(text),
  );
  const lines = texts.flatMap((text, at) => {
    const status = STATUS_LINE.exec(text)?.[1];
    if (status === undefined) return [];
    const task = view.entryUpTo(first + at);
    const above = task && task.item.line >= first ? task : undefined;
    // Where the text after a step is that step's, such a line may be no more than the output to expect.
    if (above && view.dialect.notesFollow) return [];
    const isOfPart =
      (firstPart >= 0 && firstPart < at) || (namesAPart(status) && !isNumbered(heading?.title));
    return { mark: readStatus(status), above, isOfPart };
  });
  const areOfTasks = lines.some(({ above }) => above && above !== view.entryUpTo(end - 1));
  // A part that is not done still shows that the whole is not.
  return lines.map(({ mark, above, isOfPart }) =>
    mark && (isOfPart || (above && areOfTasks)) ? undefined : mark,
  );
}

/** Whether a heading itself is marked done or not done. No heading stands for the text above them all, and the front matter. */
const markFinder = onceForEach((view: View) =>
  memoized((heading: Heading | undefined): boolean | undefined => {
    const inTitle = heading && titleReader(view)(heading.title).isDone;
    const inFrontMatter = heading ? undefined : STATUS_KEY.exec(frontMatterText(view.blocks.source))?.[1];
    const marks = [...statusesUnder(view, heading), ...[inFrontMatter ?? []].flat().map(readStatus)];
    if (marks.includes(false)) return false;
    return inTitle ?? (marks.length > 0 && marks.every(Boolean) ? true : undefined);
  }),
);

/** The nearest mark counts, so a phase that is "In progress" stays open in a plan that is "Complete". */
export function isMarkedDone(view: View, heading: Heading | undefined): boolean {
  const marks = [undefined, ...withAncestors(heading)].map(markFinder(view));
  return marks.findLast((mark) => mark !== undefined) ?? false;
}

export function closesItsBoxes(view: View, heading: Heading | undefined): boolean {
  return view.dialect.headingsClose && isMarkedDone(view, heading);
}
