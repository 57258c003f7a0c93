// Closes a draft: makes sure that no handle has passed to another task, and reports what happened.

import { TaskError } from "../../text/error.ts";
import { type Splice, tighten } from "../../text/splice.ts";
import { isFinished } from "../line/status.ts";
import { closesItsBoxes } from "../plan/closed.ts";
import { predecessorOf } from "../ready/plan-order.ts";
import { blockersOf } from "../ready/readiness.ts";
import { workUnder } from "../ready/work.ts";
import type { Change, Task, TaskDocument } from "../types.ts";
import type { Entry } from "../view/entries.ts";
import type { View } from "../view/view.ts";
import type { Draft, Effect, TaskRef } from "./draft.ts";

function hasTakenHandle(draft: Draft, entry: Entry): boolean {
  const owner = draft.base.entries.byId.get(entry.id);
  return owner !== undefined && draft.locate(owner.index) !== entry;
}

/**
 * Writes an id into the line of each task that would otherwise take over another task's handle. One id changes the
 * number of twins, and so often the others' handles too. The task that was acted on goes first, so that other lines
 * are touched only if they must be.
 */
function keepHandles(draft: Draft, subject: TaskRef | undefined): void {
  const { base } = draft;
  while (draft.view.entries !== base.entries) {
    const found = draft.view.entries.unnamed
      .filter((entry) => hasTakenHandle(draft, entry))
      .map((entry) => draft.refOf(entry));
    if (found.length === 0) return;
    const refs = subject !== undefined && found.includes(subject) ? [subject] : found;
    for (const ref of refs) {
      if (hasTakenHandle(draft, draft.entry(ref)))
        draft.write(ref, { values: { id: base.entries.all[ref]?.id ?? draft.freshId() } });
    }
  }
}

/** In a plan, finishing a task can give others their turn. Whether it did is decided in the new document. */
function recordTurns(draft: Draft, before: TaskDocument): void {
  if (!draft.dialect.order || !draft.hasFinishedTask) return;
  for (const [ref, task] of before.tasks.entries())
    if (predecessorOf(before, task) && workUnder(before, task).length === 0) draft.record("unblocked", ref);
}

/** A task that is added, moved or reopened under a heading that is marked done would never be offered. */
function warnIfClosed(draft: Draft, subject: TaskRef | undefined): void {
  const entry = subject === undefined ? undefined : draft.locate(subject);
  if (entry && draft.status(entry) === "open" && closesItsBoxes(draft.view, entry.item.heading))
    draft.warnings.push(
      `${draft.quoted(entry)} is not offered, because its section or its plan is marked done. Take that mark away, or move the task.`,
    );
}

/** Whichever edit would write it, no box is written that the plan's own program overlooks. */
function refuseMiscountedBox(draft: Draft): void {
  const { base, dialect, view } = draft;
  for (const entry of dialect.boxCounter ? view.entries.all : []) {
    const [{ symbol }, old] = [view.lineOf(entry), base.entries.all[draft.refOf(entry)]];
    if (/^[ xX]$/.test(symbol) || (old && base.lineOf(old).symbol === symbol)) continue;
    const reason = `${dialect.boxCounter} counts only [ ] and [x], and would take [${symbol}] for finished work. Leave ${draft.quoted(entry)} open with a note that says why, and tag it #human if it needs a person. To give it up, remove it.`;
    throw new TaskError("unsafe-edit", reason);
  }
}

/** A Change that says nothing about tasks. */
export function textChange(
  source: string,
  splices: readonly Splice[],
  document: TaskDocument,
): Change<undefined> {
  const lists = listsOfTasks(document, () => []);
  return {
    source,
    splices,
    operations: [],
    ...(splices.length > 0 && { isSpliced: true }),
    document,
    task: undefined,
    warnings: [],
    removed: [],
    ...lists,
  };
}

/** The lists of a Change, in file order. A task that was freed is reported only if it is still free at the end. */
export function listsOfTasks(
  document: TaskDocument,
  candidates: (effect: Effect) => readonly Task[],
): Record<Effect, Task[]> {
  const tasksWith = (effect: Effect): Task[] =>
    [...new Set(candidates(effect))].sort((a, b) => a.position.start.line - b.position.start.line);
  const isOpen = (task: Task): boolean => !isFinished(task.status);
  return {
    added: tasksWith("added"),
    moved: tasksWith("moved"),
    recurred: tasksWith("recurred"),
    started: tasksWith("started"),
    alreadyStarted: tasksWith("alreadyStarted"),
    unblocked: tasksWith("unblocked").filter(
      // A failed task does not become ready: someone has to reopen it.
      (task) => isOpen(task) && task.status !== "failed" && blockersOf(document, task).length === 0,
    ),
    finishable: tasksWith("finishable").filter(
      (task) => isOpen(task) && workUnder(document, task).length === 0,
    ),
    specified: tasksWith("specified"),
  };
}

export function closeDraft(
  draft: Draft,
  subject: TaskRef | undefined,
  before: TaskDocument,
  documentOf: (view: View, held: readonly string[]) => TaskDocument,
): Omit<Change, "operations"> {
  draft.readAgain();
  draft.checkComments(subject === undefined);
  refuseMiscountedBox(draft);
  keepHandles(draft, subject);
  recordTurns(draft, before);
  warnIfClosed(draft, subject);
  const document = documentOf(
    draft.view,
    [...draft.held].flatMap((ref) => draft.locate(ref)?.id ?? []),
  );
  const current = (ref: TaskRef): Task | undefined => {
    const entry = draft.locate(ref);
    return entry ? document.get(entry.id) : draft.archived.get(ref);
  };
  const tasksWith = (effect: Effect): Task[] =>
    draft.effects.flatMap((record) => (record.effect === effect && current(record.ref)) || []);
  const { source } = draft.base.blocks;
  return {
    source,
    splices: tighten(source, draft.splices),
    document,
    task: subject === undefined ? undefined : (current(subject) ?? draft.removed.get(subject)),
    warnings: [...new Set(draft.warnings)],
    removed: [...draft.removed.values()],
    ...listsOfTasks(document, tasksWith),
  };
}
