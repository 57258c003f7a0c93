// Claims for a change that knows which task is which, so that none is paired by its words. A claim that goes to another file
// keeps its id, so its holder has lost nothing.
import { ignoringFailure } from "../store/failure.ts";
import type { TaskFile } from "../tasks/file.ts";
import { isFinished } from "../tasks/line/status.ts";
import { type Claims, keepsTaken } from "../tasks/ready/claim.ts";
import type { Task, TaskDocument } from "../tasks/types.ts";
import { messageOf } from "../text/error.ts";
import { type GuardedChange, UNGUARDED } from "./guard.ts";
import { type CallContext, holderOf } from "./holder.ts";
import { placeOfClaims } from "./lookup.ts";
import { claimedTask, marksOf } from "./marks.ts";
import { type ClaimRecord, type ClaimsPlace, isHeld, readOwnRecords, toldOf } from "./records.ts";
import { updateRecords, withUpdates } from "./saving.ts";
import { claimedError } from "./starts.ts";

/** Another branch's claim cannot be written from here, and its holder would find the task deleted. */
export function checkMovable(tasks: Iterable<Task>, claims: Claims, now: Date): void {
  for (const task of tasks) {
    const claim = claims.get(task.id);
    if (keepsTaken(claim) && (claim.branch !== undefined || !isHeld(task)))
      throw claimedError(task, claim, now, "Move it where that work is, or once that is merged here.");
  }
}

/** What a task of the text before a change is afterwards. */
type SelfOf = (old: Task) => Task | undefined;

/** The record with the marks of `task`, which `old` has become. A holder knows what it has done itself. */
function onTask(
  context: CallContext,
  record: ClaimRecord,
  old: Task,
  task: Task,
  doc: TaskDocument,
): ClaimRecord {
  const marks = marksOf(task, doc);
  const knows = record.holder?.id === holderOf(context).id && record.told.description === old.description;
  return { ...record, task: marks, told: knows ? toldOf(marks, record.told) : record.told };
}

/** Keeps each claim of a file on its own task. Neither document is asked for unless the file has stored claims. */
export function keepClaims(
  context: CallContext,
  place: ClaimsPlace,
  before: () => TaskDocument,
  after: () => TaskDocument,
  selfOf: SelfOf,
): GuardedChange {
  const kept = readOwnRecords(context.env, place).flatMap((record) => {
    const found = claimedTask(before(), record);
    const task = found?.isSure && selfOf(found.task);
    return task ? { ...onTask(context, record, found.task, task, after()), changed: record.changed + 1 } : [];
  });
  function finish(): boolean {
    if (kept.length > 0)
      ignoringFailure(() => updateRecords(context, place, (stored) => withUpdates(stored, kept)));
    return true;
  }
  return { ...UNGUARDED, finish };
}

export interface CarryingGuard extends GuardedChange {
  /** The ids of the claims that `begin` has found. */
  carried(): string[];
}

/**
 * `from` is the old file before the move, and `to` the new file after it. `arrivalOf` gives what a task of the one is in the
 * other, if it moves. The ended claims on a finished task stay behind, where an undo finds them again.
 */
export function carryClaims(
  context: CallContext,
  from: TaskFile,
  to: TaskFile,
  arrivalOf: SelfOf,
): CarryingGuard {
  const [source, target] = [placeOfClaims(from.path), placeOfClaims(to.path)];
  const warnings: string[] = [];
  let carried: ClaimRecord[] = [];
  const others = (stored: readonly ClaimRecord[]): ClaimRecord[] =>
    stored.filter(({ id }) => !carried.some((record) => record.id === id));

  function inTarget(record: ClaimRecord): ClaimRecord[] {
    const found = claimedTask(from.document, record);
    if (!found || isFinished(found.task.status)) return [];
    // A claim in doubt goes along only if no other box could be its task.
    const isSettled = found.isSure || (isHeld(found.task) && !found.alternatives.some(isHeld));
    const arrival = isSettled && arrivalOf(found.task);
    if (!arrival) return [];
    const moved = onTask(context, record, found.task, arrival, to.document);
    return [{ ...moved, copy: target.copy, movedBy: holderOf(context).id }];
  }

  /** Of a claim's two stored forms, the one with the later `changed` counts. */
  function store(step: number): void {
    const records = carried.map((record) => ({ ...record, changed: record.changed + step }));
    updateRecords(context, target, (stored) => [...records, ...others(stored)]);
  }

  /** If nothing can be written, the move goes ahead: the box alone keeps others away. */
  function attempt(write: () => void): boolean {
    try {
      if (carried.length > 0) write();
    } catch (error) {
      warnings.push(`The claim could not be moved, so its holder will miss the task. ${messageOf(error)}`);
      carried = [];
    }
    return true;
  }

  return {
    warnings,
    entry: undefined,
    carried: () => carried.map(({ id }) => id),
    begin() {
      carried = readOwnRecords(context.env, source).flatMap(inTarget);
      return attempt(() => store(-1));
    },
    finish: () =>
      attempt(() => {
        store(1);
        updateRecords(context, source, others);
      }),
    abandon() {
      if (carried.length > 0) ignoringFailure(() => updateRecords(context, target, others));
    },
  };
}
