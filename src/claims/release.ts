// Who may give a task back, and the record by which that reaches other branches.

import { mention } from "../tasks/names/mention.ts";
import { type Claim, keepsTaken } from "../tasks/ready/claim.ts";
import type { Task, TaskDocument } from "../tasks/types.ts";
import { TaskError } from "../text/error.ts";
import { digestsOf } from "./aside.ts";
import type { TaskEffects } from "./effects.ts";
import { branchOf } from "./git/repository.ts";
import type { FileClaims } from "./lookup.ts";
import { marksOf } from "./marks.ts";
import { type ClaimRecord, toldOf } from "./records.ts";
import { stampOnTask } from "./remote/record.ts";
import { remoteRecordsToReplace } from "./remote/replaced.ts";
import { claimedError, newRecordId } from "./starts.ts";

/** Refuses to release a task that is not the caller's to give back. */
export function checkRelease(task: Task, claim: Claim | undefined, now: Date, force = false): void {
  if (task.status !== "open" && task.status !== "in-progress" && !(force && task.status === "failed")) {
    const reason = `${mention(task)} is ${task.status}, so nobody holds it. To work on it again, reopen it.`;
    throw new TaskError("invalid-argument", reason);
  }
  if (!keepsTaken(claim) || force) return;
  const isElsewhere = claim.branch !== undefined;
  if (task.status === "open" && (isElsewhere || (claim.isDoubtful && claim.status === "in-progress"))) {
    const reason = isElsewhere
      ? "Release it there."
      : "It was taken in another file, which this one may have been renamed from or to.";
    throw claimedError(task, claim, now, `${reason} To set that work aside, release it with --force.`);
  }
  if (!claim.isMine && !claim.isDelegated)
    throw claimedError(task, claim, now, "To release it all the same, add --force.");
}

/**
 * By the ids that they had, a record for each task that a change sets to open although other branches have failed it, or
 * with `force` have done anything with it. `entry` is the change's id in the journal.
 */
export function recordsOfReopening(
  before: TaskDocument,
  effects: TaskEffects,
  judged: FileClaims,
  { force = false, entry, now }: { force: boolean | undefined; entry: string; now: Date },
): Map<string, ClaimRecord> {
  const { elsewhere, records, claims } = judged;
  const { copy, repository } = judged.place;
  const made = effects.reopened.flatMap((old): [string, ClaimRecord][] => {
    const task = effects.follow(old);
    const setsAside = digestsOf(before, old, elsewhere.copies, elsewhere.boxes.get(old.id) ?? [], !force);
    const isTaken = force && keepsTaken(claims.get(old.id));
    const fetched = remoteRecordsToReplace(judged, before, old, force);
    if (!task || !repository || (setsAside.length + fetched.length === 0 && !isTaken)) return [];
    const marks = marksOf(task, effects.document);
    const others = (records.get(old.id) ?? []).filter(
      (each) => (force || each.status === "failed") && (each.copy !== copy || old.status === "open"),
    );
    const record: ClaimRecord = {
      id: newRecordId(),
      copy,
      task: marks,
      told: toldOf(marks),
      status: "open",
      since: now.getTime(),
      changed: now.getTime(),
      lease: 0,
      branch: branchOf(repository),
      replaces: [...others.map(({ id }) => id), ...fetched.map((each) => stampOnTask(each, task.id))],
      overrules: force,
      takeover: entry,
      setsAside,
    };
    return [[old.id, record]];
  });
  return new Map(made);
}
