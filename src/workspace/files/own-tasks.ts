// The tasks that the caller believes it holds. It names them as it was told to, while others may reword or renumber them.
import { ignoringFailure } from "../../store/failure.ts";
import { viewOf } from "../../tasks/document.ts";
import { looseId } from "../../tasks/loose.ts";
import { mention } from "../../tasks/mention.ts";
import type { TaskDocument } from "../../tasks/types.ts";
import { TaskError } from "../../text/error.ts";
import { onceForEach } from "../../text/once.ts";
import { printable, quote } from "../../text/plain.ts";
import { holderOf } from "../caller.ts";
import { placeOfClaims } from "../claims/lookup.ts";
import { type MarkedTask, marksOf, taskWithMarks } from "../claims/marks.ts";
import { type ClaimRecord, isHeld, type ToldTask, toldOf } from "../claims/records.ts";
import { updateRecords } from "../claims/saving.ts";
import { recordsAround } from "./claimed.ts";
import { asLabel } from "./id-shapes.ts";
import { pathFrom } from "./listing.ts";
import type { FoundTask, TaskFile } from "./reader.ts";
import type { Scope } from "./scope.ts";

interface OwnTask {
  readonly record: ClaimRecord;
  readonly told: ToldTask;
  readonly file: TaskFile;
  readonly isHere: boolean;
  /** If not, someone else has ended the claim, or taken its box away, since the caller last took a task. */
  readonly isStillHeld: boolean;
}

const ownTasks = onceForEach((scope: Scope): OwnTask[] => {
  const { id } = holderOf(scope.workspace);
  const around = recordsAround(scope);
  const replaced = new Set(around.flatMap(({ record }) => record.replaces));
  const own = around.filter(({ record }) => (record.holder?.id ?? record.starter) === id);
  return own.flatMap(({ record, isHere, ...filed }) => {
    const { told } = record;
    const isLatest = record.since === own[0]?.record.since;
    const stands = isHeld(record) && !replaced.has(record.id);
    const file = told && (stands || isLatest) && filed.file();
    if (!file) return [];
    const isStillHeld =
      stands && (!isHere || taskWithMarks(file.document, record.task)?.task.status === "in-progress");
    return isStillHeld || isLatest ? { record, told, file, isHere, isStillHeld } : [];
  });
});

/** The files in which a name may mean one of the caller's own tasks. */
export function pathsOfOwnTasks(scope: Scope): string[] {
  return scope.isConfined ? [] : ownTasks(scope).map(({ file }) => file.path);
}

/** Stores that the caller has been told what its task now is. That settles a doubt, if no other box could be the task. */
function markTold({ workspace }: Scope, { record }: OwnTask, now: MarkedTask, document: TaskDocument): void {
  if (!now.isSure && (!isHeld(now.task) || now.alternatives.some(isHeld))) return;
  const marks = marksOf(now.task, document);
  const withNews = (stored: ClaimRecord): ClaimRecord => {
    if (stored.id !== record.id || !stored.told) return stored;
    const task = stored.task.version === record.task.version ? marks : stored.task;
    return { ...stored, task, told: toldOf(marks, stored.told), changed: stored.changed + 1 };
  };
  ignoringFailure(() => updateRecords(workspace, placeOfClaims(record.copy), (own) => own.map(withNews)));
}

function whatBecameOf({ workspace }: Scope, { told, file }: OwnTask, now: MarkedTask | undefined): string {
  const task = `Your task ${quote(told.description)} in ${printable(pathFrom(workspace.cwd, file.path))}`;
  if (!now) return `${task} has been deleted or rewritten.`;
  if (now.isSure) return `${task} is now ${mention(now.task)}.`;
  const moved =
    now.task.description === told.description
      ? "has been moved, or what it stands under has changed"
      : "has been reworded";
  return `${task} ${moved}. It now seems to be ${mention(now.task)}: check that this is the same work.`;
}

/**
 * Looks at the caller's tasks before a command runs. The function that it gives is for when the command has succeeded: it
 * gives a sentence for each task that had new words, and takes those as told.
 */
export function newsOfOwnTasks(scope: Scope): () => string[] {
  const changed = ownTasks(scope).flatMap((own) => {
    const { document } = own.file;
    // While a merge is in conflict, the file has each disputed task twice.
    const isSettled = own.isHere && own.isStillHeld && viewOf(document).structure.conflicts.length === 0;
    const now = isSettled && taskWithMarks(document, own.record.task);
    return now && (!now.isSure || now.task.description !== own.told.description) ? { own, now } : [];
  });
  return () =>
    changed.map(({ own, now }) => {
      markTold(scope, own, now, own.file.document);
      return whatBecameOf(scope, own, now);
    });
}

function hadName({ names }: ToldTask, name: string): boolean {
  return names.some((each) => each === looseId(name) || each.toLowerCase() === asLabel(name).toLowerCase());
}

/**
 * Of `holders`, the tasks of `files` that have `name` as their id or label, the one that the caller holds. It refuses a name
 * that one of the caller's tasks had, and that no longer surely means it.
 */
export function ownTaskNamed(
  scope: Scope,
  files: readonly TaskFile[],
  name: string,
  holders: readonly FoundTask[],
): FoundTask | undefined {
  const meant = ownTasks(scope).flatMap((own) => {
    const document = files.find(({ path }) => path === own.file.path)?.document;
    if (!document) return [];
    const now = taskWithMarks(document, own.record.task);
    const holder = holders.find(({ path, task }) => path === own.file.path && task.id === now?.task.id);
    if (!hadName(own.told, name)) return holder && own.isStillHeld ? { own, holder } : [];
    if (holder && now?.isSure) return { own, holder };

    if (now && own.isStillHeld) markTold(scope, own, now, document);
    const others = holders
      .filter((each) => each !== holder)
      .map(({ path, task }) => {
        const where = printable(pathFrom(scope.workspace.cwd, path));
        return ` ${printable(name)} is now ${quote(task.description)} in ${where}. To mean that one, give its words.`;
      });
    throw new TaskError(
      holders.length > 0 ? "stale-change" : "not-found",
      `Nothing was done. ${whatBecameOf(scope, own, now)}${others.join("")}`,
    );
  });
  return meant.length === 1 && meant[0]?.own.isStillHeld ? meant[0].holder : undefined;
}
