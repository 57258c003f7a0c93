// Takes claims along when their tasks move to another file. A claim keeps its id, so its holder has lost nothing.
import { ignoringFailure } from "../store/failure.ts";
import type { TaskFile } from "../tasks/file.ts";
import { type Claims, keepsTaken } from "../tasks/ready/claim.ts";
import type { Task } from "../tasks/types.ts";
import { messageOf } from "../text/error.ts";
import type { GuardedChange } from "./guard.ts";
import { type CallContext, holderOf } from "./holder.ts";
import { placeOfClaims } from "./lookup.ts";
import { claimedTask, marksOf } from "./marks.ts";
import { type ClaimRecord, isHeld, readOwnRecords, toldOf } from "./records.ts";
import { updateRecords } from "./saving.ts";
import { claimedError } from "./starts.ts";

/** Another branch's claim cannot be written from here, and its holder would find the task deleted. */
export function checkMovable(tasks: Iterable<Task>, claims: Claims, now: Date): void {
  for (const task of tasks) {
    const claim = claims.get(task.id);
    if (keepsTaken(claim) && (claim.branch !== undefined || !isHeld(task)))
      throw claimedError(task, claim, now, "Move it where that work is, or once that is merged here.");
  }
}

/**
 * `from` is the old file before the move, and `to` the new file after it. `arrivalOf` gives what a task of the one is in the
 * other, if it moves. `carried` gives the ids of the claims that `begin` has found.
 */
export function carryClaims(
  context: CallContext,
  from: TaskFile,
  to: TaskFile,
  arrivalOf: (task: Task) => Task | undefined,
): GuardedChange & { carried(): string[] } {
  const [source, target] = [placeOfClaims(from.path), placeOfClaims(to.path)];
  const warnings: string[] = [];
  let carried: ClaimRecord[] = [];
  const others = (stored: readonly ClaimRecord[]): ClaimRecord[] =>
    stored.filter(({ id }) => !carried.some((record) => record.id === id));

  function inTarget(record: ClaimRecord): ClaimRecord[] {
    const found = claimedTask(from.document, record);
    // A claim in doubt goes along only if no other box could be its task.
    const isSettled = found && isHeld(found.task) && (found.isSure || !found.alternatives.some(isHeld));
    const arrival = isSettled && arrivalOf(found.task);
    if (!arrival) return [];
    const [task, movedBy] = [marksOf(arrival, to.document), holderOf(context).id];
    const knows = record.holder?.id === movedBy && record.told.description === found.task.description;
    return [
      { ...record, copy: target.copy, task, movedBy, told: knows ? toldOf(task, record.told) : record.told },
    ];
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
      carried = readOwnRecords(context.env, source).filter(isHeld).flatMap(inTarget);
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
