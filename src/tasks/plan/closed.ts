// The sections of a plan that are marked done, in their title or in a Status line. Their open boxes are no work.
import { frontMatterText } from "../../markdown/front-matter.ts";
import type { Heading } from "../../markdown/structure.ts";
import { withAncestors } from "../../text/ancestors.ts";
import { memoized } from "../../text/memo.ts";
import { onceForEach } from "../../text/once.ts";
import { firstIndex } from "../../text/search.ts";
import type { View } from "../view/view.ts";
import { titleReader } from "./roles.ts";
import { isPlainlyDone, readStatus } from "./titles.ts";

const STATUS_LINE = /^(?:[-*+>] )?[*_]*status[*_]* ?[:：][*_]*(.*)/i;
/** `**Room**` or `**1.1 Room**`, where `**Goal:**` only names a field. */
const BOLD_TITLE = /^[*_]{2}[^*]*[^*:][*_]{2}\s*$/;
const STATUS_KEY = /^status: *["']?([^"'#\r\n]*)/im;

/** The Status lines in a heading's own text. One below a box, or below a line such as `**Task 1**`, may be about that alone. */
function statusesUnder(view: View, heading: Heading | undefined): { status: string; isOfPart: boolean }[] {
  const [{ rows }, { headings }] = [view.blocks, view.structure];
  const first = (heading?.last ?? -1) + 1;
  const end = headings[firstIndex(headings, ({ line }) => line >= first)]?.line ?? rows.length;
  const texts = rows.slice(first, end).map(({ leaf, text }) => (leaf === "paragraph" ? text : ""));
  const firstPart = texts.findIndex(
    (text) => BOLD_TITLE.test(text) || (/^[*_]{2}/.test(text) && titleReader(view)(text).numbering),
  );
  return texts.flatMap((text, at) => {
    const status = STATUS_LINE.exec(text)?.[1];
    const isBelowBox = status !== undefined && (view.entryUpTo(first + at)?.item.line ?? -1) >= first;
    // Where the text after a step is that step's, such a line may be no more than the output to expect.
    if (status === undefined || (isBelowBox && view.dialect.notesFollow)) return [];
    return { status, isOfPart: isBelowBox || (firstPart >= 0 && firstPart < at) };
  });
}

/** Whether a heading itself is marked done or not done. No heading stands for the text above them all, and the front matter. */
const markFinder = onceForEach((view: View) =>
  memoized((heading: Heading | undefined): boolean | undefined => {
    const inTitle = heading && titleReader(view)(heading.title).isDone;
    const inFrontMatter = heading ? undefined : STATUS_KEY.exec(frontMatterText(view.blocks.source))?.[1];
    const lines = statusesUnder(view, heading);
    if (inFrontMatter) lines.push({ status: inFrontMatter, isOfPart: false });
    if (lines.length === 0) return inTitle;
    if (lines.some(({ status }) => readStatus(status) === false)) return false;
    return inTitle ?? lines.every(({ status, isOfPart }) => !isOfPart && isPlainlyDone(status));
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
