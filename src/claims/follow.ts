// Keeps the stored claims of our copy in step with a change.

import { mention } from "../tasks/names/mention.ts";
import { type Claim, claimText, keepsTaken, type StatusElsewhere } from "../tasks/ready/claim.ts";
import { wholeNotes } from "../tasks/ready/questions.ts";
import type { Task, TaskDocument } from "../tasks/types.ts";
import type { TaskEffects } from "./effects.ts";
import { type CallContext, holderOf } from "./holder.ts";
import type { FileClaims } from "./lookup.ts";
import type { LostClaim } from "./lost.ts";
import { claimedTask, marksOf } from "./marks.ts";
import { type ClaimRecord, holdsByClaimAlone, isHeld, toldOf, withToldNotes } from "./records.ts";

interface ClaimEndings {
  readonly lost: readonly LostClaim[];
  readonly warnings: readonly string[];
}

/** A later form of a record, for `task` as `doc` has it. With no task, the record no longer needs its version of the text. */
export function updated(
  record: ClaimRecord,
  status: StatusElsewhere,
  task: Task | undefined,
  doc: TaskDocument,
  now: Date,
): ClaimRecord {
  const marks = task ? marksOf(task, doc) : { ...record.task, version: undefined };
  if (status === record.status && marks.version === record.task.version) return record;
  // `changed` also says when the claim got its status, so new marks alone move it as little as they can.
  const changed = Math.max(record.changed + 1, status === record.status ? 0 : now.getTime());
  return { ...record, task: marks, status, changed };
}

/** A claim that has ended and lost its task must not pass to another that gets the same handle. */
function withoutTask(record: ClaimRecord): ClaimRecord {
  return { ...record, task: { id: "", description: record.task.description }, changed: record.changed + 1 };
}

/** The status with which a change ends the claims on a task, if it does. */
export function endingOfClaims(effects: TaskEffects, old: Task): StatusElsewhere | undefined {
  const isDeletedOnCompletion =
    old.status !== "done" && effects.removed.some(({ id, status }) => id === old.id && status === "done");
  const status = effects.follow(old)?.status ?? (isDeletedOnCompletion ? "done" : "removed");
  // Where an open box is all that a held task has, it shows no release.
  if (status === "open" && holdsByClaimAlone(effects.document))
    return effects.givesStatus(old) ? status : undefined;
  // A status that is given counts even if the box has it already, because a stash may be hiding the real one.
  return status !== "in-progress" && (status !== old.status || effects.givesStatus(old)) ? status : undefined;
}

/** To clear the box here does not by itself release a claim that was made on another branch. */
function warningsOfEnding(
  task: Task,
  claim: Claim,
  ending: StatusElsewhere,
  isSetAside: boolean,
  now: Date,
): string[] {
  const text = claimText(claim, now);
  if (ending === "open" && claim.branch !== undefined)
    return isSetAside
      ? [`${mention(task)} was ${text}. That is set aside, until that branch changes the task again.`]
      : [`${mention(task)} is still taken: ${text}. To set that work aside, release it with --force.`];
  if (claim.isMine || claim.isDelegated) return [];
  return [`${mention(task)} was ${isHeld(claim) ? "someone else's: " : ""}${text}.`];
}

/** The claims that a change ends, in any copy, and what its caller should know of them. `reopenings` reach other branches. */
export function endingsIn(
  before: TaskDocument,
  effects: TaskEffects,
  judged: FileClaims,
  now: Date,
  reopenings: ReadonlyMap<string, ClaimRecord> | undefined,
): ClaimEndings {
  const lost: LostClaim[] = [];
  const warnings: string[] = [];
  for (const [id, claim] of judged.claims) {
    const [old, source] = [before.require(id), judged.sources.get(id)];
    const ending = endingOfClaims(effects, old);
    if (!ending) continue;
    const reopening = reopenings?.get(id);
    const isSetAside = reopening !== undefined && (reopening.overrules === true || claim.status === "failed");
    if (keepsTaken(claim)) warnings.push(...warningsOfEnding(old, claim, ending, isSetAside, now));
    if (source && isHeld(source) && (ending !== "open" || isSetAside || source.copy === judged.place.copy))
      lost.push({ record: source, task: old, status: ending });
  }
  return { lost, warnings };
}

/** One of our copy's records as a change leaves it. There is no `judged` for a change that sets no status. */
export function followRecord(
  context: CallContext,
  record: ClaimRecord,
  before: TaskDocument,
  effects: TaskEffects,
  judged: FileClaims | undefined,
): ClaimRecord {
  const now = context.now();
  const found = claimedTask(before, record);
  const ending = found && endingOfClaims(effects, found.task);
  // A claim whose task is gone or in doubt keeps its own version, unless the change ends the box that it may be.
  if (!found || !(found.isSure || (ending && isHeld(record) && isHeld(found.task))))
    return isHeld(record) || !record.task.version ? record : withoutTask(record);

  const old = found.task;
  if (!ending && !effects.isSure(old)) return record;
  const wasEndedByHand = judged && isHeld(record) && !isHeld(old) && judged.sources.get(old.id) !== record;
  const status = ending ?? (wasEndedByHand ? old.status : record.status);
  const next = updated(record, status, effects.follow(old), effects.document, now);
  if (next === record) return record;
  const isHolder = record.holder?.id === holderOf(context).id;
  // A holder knows what it has done itself. What others did before that, it has yet to be told.
  const knows = isHolder && record.told.description === old.description;
  const told = knows ? toldOf(next.task, record.told) : record.told;
  const task = effects.follow(old);
  const written = isHolder && told.notes && task ? wholeNotes(effects.document, task) : [];
  const own = written.filter((note) => !wholeNotes(before, old).includes(note));
  return {
    ...next,
    told: own.length > 0 ? withToldNotes(told, own) : told,
    isByHolder: status === record.status ? record.isByHolder : isHolder && ending !== undefined,
  };
}
