// Carries out many steps without reading the whole text after each. The steps are cut into a few runs, and each run is
// carried out, in the same way, on an excerpt that has only what its steps can look at. So every step is still planned
// on the result of the one before, and checked, but among a few dozen lines.
import { OutsideExcerpt } from "../../markdown/excerpt.ts";
import { TaskError } from "../../text/error.ts";
import type { Draft, TaskRef } from "./draft.ts";
import { type Concerns, Involved } from "./involved.ts";
import { linesToLeaveOut } from "./left-out.ts";

export interface StepKind<Step> {
  /** Gives the task that the step acted on, if there is one. */
  perform(draft: Draft, step: Step): TaskRef | undefined;
  /** Undefined if one of the steps needs the whole text. */
  concerns(draft: Draft, steps: readonly Step[]): Concerns | undefined;
}

/**
 * When an excerpt is worth cutting. `leastWork` is for a whole batch: its steps times the lines of the text. Below that,
 * single steps take a tenth of a second or so. Tests change these, so that small texts get excerpts too.
 */
export const EXCERPTS = { leastWork: 200_000, runs: 6, fewestSteps: 4, fewestLines: 150, largestShare: 0.6 };

/** `around` has what is involved in each excerpt that the draft lies in. */
function performInExcerpt<Step>(
  draft: Draft,
  kind: StepKind<Step>,
  steps: readonly Step[],
  around: readonly Involved[],
): { subject: TaskRef | undefined } | undefined {
  const { length } = draft.view.blocks.rows;
  if (steps.length < EXCERPTS.fewestSteps || length < EXCERPTS.fewestLines) return undefined;
  const idsUsed = draft.ids.used;
  try {
    const concerns = kind.concerns(draft, steps);
    if (!concerns) return undefined;
    const involved = new Involved(draft, concerns);
    const leftOut = linesToLeaveOut(draft, involved);
    const count = leftOut.reduce((sum, { first, last }) => sum + last + 1 - first, 0);
    if (length - count > length * EXCERPTS.largestShare) return undefined;
    const inner = draft.excerpt(leftOut);
    return { subject: draft.putBack(inner, performRuns(inner, kind, steps, [...around, involved])) };
  } catch (error) {
    // A refusal counts only if it also comes in the whole text, which has the right line numbers and advice.
    if (!(error instanceof OutsideExcerpt || error instanceof TaskError)) throw error;
    draft.ids.used = idsUsed;
    return undefined;
  }
}

function performRuns<Step>(
  draft: Draft,
  kind: StepKind<Step>,
  steps: readonly Step[],
  around: readonly Involved[],
): TaskRef | undefined {
  const size = Math.max(EXCERPTS.fewestSteps, Math.ceil(steps.length / EXCERPTS.runs));
  let subject: TaskRef | undefined;
  for (let done = 0; done < steps.length; ) {
    // Most edits of fields need no reading, and as long as that lasts they are quickest where they are.
    const isUnread = draft.view === draft.base || draft.rewritten.size > size;
    if (isUnread || size >= steps.length) {
      subject = kind.perform(draft, steps[done++] as Step);
      for (const involved of around) involved.checkNames(draft, subject);
      continue;
    }
    const run = steps.slice(done, done + size);
    const result = performInExcerpt(draft, kind, run, around);
    subject = result ? result.subject : performRuns(draft, kind, run, around);
    done += run.length;
  }
  return subject;
}

/** The same as performing each step in turn. Gives the task that the last one acted on. */
export function performAll<Step>(
  draft: Draft,
  kind: StepKind<Step>,
  steps: readonly Step[],
): TaskRef | undefined {
  if (steps.length * draft.view.blocks.rows.length >= EXCERPTS.leastWork)
    return performRuns(draft, kind, steps, []);
  return steps.map((step) => kind.perform(draft, step)).at(-1);
}
