// The tasks that the caller believes it holds. It names them as it was told to, while others may reword or renumber them.

import { existsSync } from "node:fs";
import { holderOf } from "../../claims/holder.ts";
import { placeOfClaims } from "../../claims/lookup.ts";
import { claimedTask, type MarkedTask, marksOf } from "../../claims/marks.ts";
import { type ClaimRecord, formsElsewhere, isHeld, toldOf, withToldNotes } from "../../claims/records.ts";
import { updateRecords } from "../../claims/saving.ts";
import { untoldNotes } from "../../claims/untold-notes.ts";
import { ignoringFailure } from "../../store/failure.ts";
import { pathFrom } from "../../store/paths.ts";
import type { TaskFile } from "../../tasks/file.ts";
import { looseId } from "../../tasks/names/loose.ts";
import { mention } from "../../tasks/names/mention.ts";
import type { TaskDocument } from "../../tasks/types.ts";
import { viewOf } from "../../tasks/view/of-document.ts";
import { TaskError } from "../../text/error.ts";
import { onceForEach } from "../../text/once.ts";
import { clip, count, firstFew, printable, quote } from "../../text/plain.ts";
import { type FiledRecord, recordsAround, taskFileAt } from "./claimed.ts";
import { asLabel } from "./id-shapes.ts";
import type { FoundTask } from "./reader.ts";
import type { Scope } from "./scope.ts";

const LONGEST_NOTE = 400;

interface OwnTask extends FiledRecord {
  /** If not, the claim has ended, or its box is gone. */
  readonly isStillHeld: boolean;
  /** Nobody has ended the claim, but its task is not found in its file, or the file is missing. */
  readonly isGone: boolean;
}

/** A move that was killed leaves its claim under both files. This gives it as the new file has it, if the task is there. */
function afterKilledMove(scope: Scope, filed: FiledRecord): OwnTask | undefined {
  for (const record of formsElsewhere(scope.workspace.env, filed.record)) {
    const file = taskFileAt(scope, record.copy);
    const now = file && claimedTask(file.document, record);
    if (now) return { ...filed, record, file: () => file, isStillHeld: isHeld(now.task), isGone: false };
  }
  return undefined;
}

/** Newest first. A claim that has ended counts until the caller starts another task. */
const ownTasks = onceForEach((scope: Scope): OwnTask[] => {
  const { id } = holderOf(scope.workspace);
  const around = recordsAround(scope);
  const replaced = new Set(around.flatMap(({ record }) => record.replaces));
  const own = around.filter(({ record }) => (record.holder?.id ?? record.starter) === id);
  const lastStart = own[0]?.record.since ?? 0;
  return own
    .filter(({ record }) => record.holder && (isHeld(record) || record.changed >= lastStart))
    .map((each) => {
      const { record, isHere, file } = each;
      if (!isHeld(record) || replaced.has(record.id)) return { ...each, isStillHeld: false, isGone: false };
      const document = file()?.document;
      if (!isHere) return { ...each, isStillHeld: document !== undefined, isGone: false };
      const now = document && claimedTask(document, record);
      const isGone = document ? !now : !existsSync(record.copy);
      const moved = isGone && afterKilledMove(scope, each);
      return moved || { ...each, isStillHeld: now?.task.status === "in-progress", isGone };
    });
});

/** The files in which a name may mean one of the caller's own tasks. */
export function pathsOfOwnTasks(scope: Scope): string[] {
  return scope.isConfined ? [] : ownTasks(scope).flatMap(({ file }) => file()?.path ?? []);
}

function changeRecord(
  { workspace }: Scope,
  record: ClaimRecord,
  change: (stored: ClaimRecord) => Partial<ClaimRecord>,
): void {
  const withChange = (stored: ClaimRecord): ClaimRecord =>
    stored.id === record.id ? { ...stored, ...change(stored), changed: stored.changed + 1 } : stored;
  ignoringFailure(() => updateRecords(workspace, placeOfClaims(record.copy), (own) => own.map(withChange)));
}

/** Stores that the caller has been told what its task now is. That settles a doubt, if no other box could be the task. */
function markTold(scope: Scope, record: ClaimRecord, now: MarkedTask, document: TaskDocument): void {
  if (!now.isSure && (!isHeld(now.task) || now.alternatives.some(isHeld))) return;
  const marks = marksOf(now.task, document);
  changeRecord(scope, record, ({ task, told }) => ({
    task: task.version === record.task.version ? marks : task,
    told: toldOf(marks, told),
  }));
}

const WHY_NOT_FOUND =
  "It may have been moved, rewritten or deleted, have a mistyped box, or be hidden by a stash, a rebase or a switch of branches.";

function goneSentence({ workspace }: Scope, { told, copy }: ClaimRecord): string {
  const where = printable(pathFrom(workspace.cwd, copy));
  return `Your task ${quote(told.description)} is not found in ${where} now, but your claim stands. ${WHY_NOT_FOUND}`;
}

/** A sentence for each of the caller's tasks that is gone, until the caller has been told so and has started another. */
export function goneOwnTasks(scope: Scope): string[] {
  const own = ownTasks(scope);
  const lastStart = own[0]?.record.since ?? 0;
  return own
    .filter(({ record, isGone }) => isGone && (record.told.goneAt ?? Infinity) > lastStart)
    .map(({ record }) => goneSentence(scope, record));
}

/** Completes a sentence that starts with "Your task". */
function whatBecameOf({ told, status }: ClaimRecord, now: MarkedTask | undefined): string {
  const old = quote(told.description);
  if (!now)
    return status === "removed"
      ? `${old} has been deleted or rewritten.`
      : `${old} is not found in its file now. ${WHY_NOT_FOUND}`;
  if (now.isSure)
    return `${now.task.description === told.description ? "" : `${old} `}is now ${mention(now.task)}.`;
  const change =
    now.task.description === told.description ? "or its surroundings have changed" : "has been reworded";
  const candidates = [now.task, ...now.alternatives.filter(isHeld)].map((task) => mention(task)).join(" or ");
  return `${old} ${change}. It now seems to be ${candidates}: check that this is the same work.`;
}

/**
 * Looks at the caller's tasks before a command runs. The function that it gives is for when the command has succeeded: it
 * gives a sentence for each task that had new words or notes, or was gone, and takes those as told.
 */
export function newsOfOwnTasks(scope: Scope): () => string[] {
  const held = ownTasks(scope).flatMap(({ record, isHere, isStillHeld, file }) => {
    const document = isHere && isStillHeld && file()?.document;
    // While a merge is in conflict, the file has each disputed task twice.
    const now =
      document && viewOf(document).structure.conflicts.length === 0 && claimedTask(document, record);
    return now ? { record, now, document } : [];
  });
  const changed = held.filter(
    ({ record, now }) => !now.isSure || now.task.description !== record.told.description,
  );
  const noted = held
    .map(({ record, now: { task, isSure }, document }) => ({
      record,
      task,
      notes: isSure ? untoldNotes(document, task, record) : [],
    }))
    .filter(({ notes }) => notes.length > 0);
  const time = scope.workspace.now().getTime();
  // A task can come back, as after a stash, and then go again.
  const goneOrBack = ownTasks(scope).filter(({ record, isGone, isStillHeld, isHere }) =>
    record.told.goneAt === undefined ? isGone : isHere && isStillHeld,
  );
  return () => [
    ...goneOrBack.flatMap(({ record, isGone }) => {
      changeRecord(scope, record, ({ told }) => ({ told: { ...told, goneAt: isGone ? time : undefined } }));
      return isGone ? goneSentence(scope, record) : [];
    }),
    ...changed.map(({ record, now, document }) => {
      markTold(scope, record, now, document);
      return `Your task ${whatBecameOf(record, now)}`;
    }),
    ...noted.map(({ record, task, notes }) => {
      changeRecord(scope, record, ({ told }) => ({
        told: withToldNotes(
          told,
          notes.map(({ text }) => text),
        ),
      }));
      const quoted = notes.map(
        ({ text, branch }) => `"${clip(text, LONGEST_NOTE)}"${branch === undefined ? "" : ` (on ${branch})`}`,
      );
      return printable(
        `Your task ${mention(task)} has ${count(notes.length, "new note")}: ${firstFew(quoted)}`,
      );
    }),
  ];
}

/** The last of some tasks to have been taken, among those that have had `name` since. */
function lastCalled<Own extends OwnTask>(name: string, tasks: readonly Own[]): Own | undefined {
  const isName = (each: string): boolean =>
    each === looseId(name) || each.toLowerCase() === asLabel(name).toLowerCase();
  return tasks.find(({ record }) => record.told.names.some(isName));
}

const wasGivenUp = (record: ClaimRecord): boolean => !isHeld(record) && record.isByHolder === true;

/** Whether one of the caller's own tasks, in any file, has had `name`, and the caller has not finished or released it. */
export function isOwnName(scope: Scope, name: string): boolean {
  return (
    lastCalled(
      name,
      ownTasks(scope).filter(({ record }) => !wasGivenUp(record)),
    ) !== undefined
  );
}

function staleNameError(
  { workspace }: Scope,
  name: string,
  fate: string,
  others: readonly FoundTask[],
): TaskError {
  const meanings = others.map(({ path, task }) => {
    const where = printable(pathFrom(workspace.cwd, path));
    return ` ${printable(name)} is now ${quote(task.description)} in ${where}. To mean that one, give its words.`;
  });
  return new TaskError("stale-change", `Nothing was done. Your task ${fate}${meanings.join("")}`);
}

/**
 * Of `candidates`, the tasks of `files` that have `name` as their id or label, the one that the caller holds. It refuses a name
 * that one of the caller's tasks had, and that may now mean another.
 */
export function ownTaskNamed(
  scope: Scope,
  files: readonly TaskFile[],
  name: string,
  candidates: readonly FoundTask[],
): FoundTask | undefined {
  const own = ownTasks(scope).flatMap((each) => {
    const file = files.find(({ path }) => path === each.file()?.path);
    if (!file) return [];
    const now = each.record.status === "removed" ? undefined : claimedTask(file.document, each.record);
    const candidate = candidates.find(({ path, task }) => path === file.path && task.id === now?.task.id);
    return { ...each, document: file.document, now, candidate };
  });
  const named = lastCalled(name, own);
  const isLost = named && !named.candidate && (named.now !== undefined || candidates.length > 0);
  if (named && (isLost || named.now?.isSure === false)) {
    const { record, now, document, candidate, isStillHeld } = named;
    if (now && isStillHeld) markTold(scope, record, now, document);
    throw staleNameError(
      scope,
      name,
      whatBecameOf(record, now),
      candidates.filter((each) => each !== candidate),
    );
  }
  // If someone else has ended the caller's task of that name, the caller may still mean that one.
  const endedUnseen = named && !named.isStillHeld && !wasGivenUp(named.record);
  const held = own.filter(({ candidate, isStillHeld }) => candidate && isStillHeld);
  return held.length === 1 && !endedUnseen ? held[0]?.candidate : undefined;
}

/** Refuses a name that has led to `found` because the file of the caller's own task of that name is gone. */
export function checkOwnFile(scope: Scope, name: string, found: FoundTask): void {
  const own = scope.isConfined ? undefined : lastCalled(name, ownTasks(scope));
  if (!own || own.file() || wasGivenUp(own.record)) return;
  const { told, copy } = own.record;
  const fate = `${quote(told.description)} was in ${printable(pathFrom(scope.workspace.cwd, copy))}, which is not here.`;
  throw staleNameError(scope, name, fate, [found]);
}
