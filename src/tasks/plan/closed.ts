// The sections of a plan that are marked done, in their title or in a Status line. Their open boxes are no work.
import { frontMatterText } from "../../markdown/front-matter.ts";
import type { Heading } from "../../markdown/structure.ts";
import { withAncestors } from "../../text/ancestors.ts";
import { memoized } from "../../text/memo.ts";
import { onceForEach } from "../../text/once.ts";
import { firstIndex } from "../../text/search.ts";
import type { View } from "../view/view.ts";
import { titleReader } from "./roles.ts";
import { readStatus } from "./titles.ts";

const STATUS_LINE = /^(?:[-*+>] )?[*_]*status[*_]* ?[:：][*_]*(.*)/i;
const STATUS_KEY = /^status: *["']?([^"'#\r\n]*)/im;

/** What the Status lines in a heading's own text say. Once one stands between two tasks, each is about the task above it. */
function statusesUnder(view: View, heading: Heading | undefined): string[] {
  const [{ rows }, { headings }] = [view.blocks, view.structure];
  const first = (heading?.last ?? -1) + 1;
  const end = headings[firstIndex(headings, ({ line }) => line >= first)]?.line ?? rows.length;
  const lastTask = view.entryUpTo(end - 1);
  const lines = rows.slice(first, end).flatMap(({ leaf, text }, at) => {
    const status = leaf === "paragraph" ? STATUS_LINE.exec(text)?.[1] : undefined;
    if (status === undefined) return [];
    const above = view.entryUpTo(first + at);
    return { status, above: above && above.item.line >= first ? above : undefined };
  });
  // Where the text after a step is that step's, such a line may be no more than the output to expect.
  const areOfTasks = view.dialect.notesFollow || lines.some(({ above }) => above && above !== lastTask);
  return lines.filter(({ above }) => !above || !areOfTasks).map(({ status }) => status);
}

/** Whether a heading itself is marked done or not done. No heading stands for the text above them all, and the front matter. */
const markFinder = onceForEach((view: View) =>
  memoized((heading: Heading | undefined): boolean | undefined => {
    const inTitle = heading && titleReader(view)(heading.title).isDone;
    const inFrontMatter = heading ? undefined : STATUS_KEY.exec(frontMatterText(view.blocks.source))?.[1];
    const marks = [...statusesUnder(view, heading), inFrontMatter ?? []].flat().map(readStatus);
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
