// Keeps the stored claims of our copy in step with a change or an undo.
import { exclusively } from "../../store/transact.ts";
import type { Undone } from "../../store/undo.ts";
import { followTask } from "../../tasks/chain.ts";
import { type Claim, claimText, keepsTaken, type StatusElsewhere } from "../../tasks/claim.ts";
import { mention } from "../../tasks/mention.ts";
import type { Change, Task, TaskDocument } from "../../tasks/types.ts";
import { holderOf } from "../caller.ts";
import { openDocument } from "../documents.ts";
import type { Workspace } from "../workspace.ts";
import type { JudgedClaims } from "./judge.ts";
import { claimFinder, placeOfClaims } from "./lookup.ts";
import { type LostClaim, tellHolders } from "./lost.ts";
import { marksOf, taskWithMarks } from "./marks.ts";
import { recordsByTask } from "./matching.ts";
import { type ClaimRecord, type ClaimsPlace, isHeld, readOwnRecords, writeRecords } from "./records.ts";
import { claimedError } from "./starts.ts";

interface FollowedRecords {
  /** In the order in which they were given. One that has not changed is the same object. */
  readonly records: readonly ClaimRecord[];
  readonly lost: readonly LostClaim[];
  readonly warnings: readonly string[];
}

function updated(
  record: ClaimRecord,
  task: Task | undefined,
  status: StatusElsewhere,
  now: Date,
): ClaimRecord {
  const marks = task ? marksOf(task) : record.task;
  if (status === record.status && JSON.stringify(marks) === JSON.stringify(record.task)) return record;
  // Of two versions of a claim, the later one counts, also within one millisecond.
  return { ...record, task: marks, status, changed: Math.max(now.getTime(), record.changed + 1) };
}

/** The status with which a change ends the claims on a task, if it does. */
function endingOf(before: TaskDocument, change: Change, old: Task): StatusElsewhere | undefined {
  const status = followTask(old, change)?.status ?? "removed";
  // A status that is given counts even if the box has it already, because a stash may be hiding the real one.
  const isGiven = change.operations.some(
    (each) => each.type === "edit" && each.fields.status && before.get(each.id)?.id === old.id,
  );
  return status !== "in-progress" && (status !== old.status || isGiven) ? status : undefined;
}

/** To clear the box here does not release a claim that was made on another branch. */
function warningsOfEnding(task: Task, claim: Claim, ending: StatusElsewhere, now: Date): string[] {
  const text = claimText(claim, now);
  if (ending === "open" && claim.branch !== undefined)
    return [`${mention(task)} is still taken: ${text}. To take it from here, start it with --force.`];
  return claim.isMine ? [] : [`${mention(task)} was someone else's: ${text}.`];
}

/** `own` are the stored claims of our copy. There is no `judged` for a change that sets no status. */
export function followRecords(
  workspace: Workspace,
  place: ClaimsPlace,
  before: TaskDocument,
  change: Change,
  own: readonly ClaimRecord[],
  judged: JudgedClaims | undefined,
): FollowedRecords {
  const now = workspace.now();
  const records = judged?.records ?? recordsByTask(before, place, own);
  const changed = new Map<string, ClaimRecord>();
  const lost: LostClaim[] = [];
  const warnings: string[] = [];

  for (const id of new Set([...records.keys(), ...(judged?.claims.keys() ?? [])])) {
    const old = before.require(id);
    const ending = endingOf(before, change, old);
    const [claim, source] = [judged?.claims.get(id), judged?.sources.get(id)];
    for (const record of records.get(id) ?? []) {
      const wasEndedByHand = judged !== undefined && isHeld(record) && !isHeld(old) && record !== source;
      const status = ending ?? (wasEndedByHand ? old.status : record.status);
      const next = updated(record, followTask(old, change), status, now);
      if (next !== record) changed.set(record.id, next);
    }
    if (!ending) continue;
    if (keepsTaken(claim)) warnings.push(...warningsOfEnding(old, claim, ending, now));
    if (source && isHeld(source) && (ending !== "open" || source.copy === place.copy))
      lost.push({ record: source, task: old, status: ending });
  }
  return { records: own.map((record) => changed.get(record.id) ?? record), lost, warnings };
}

/** To take over a claim changes no byte. So the first holder's start is still there to be undone, which would free the task. */
export function checkUndo(
  workspace: Workspace,
  { path, before, after, splices }: Pick<Undone, "path" | "before" | "after" | "splices">,
): void {
  const isOthers = (record: ClaimRecord): boolean =>
    isHeld(record) && record.holder?.id !== holderOf(workspace).id;
  if (!readOwnRecords(workspace.env, placeOfClaims(path)).some(isOthers)) return;
  const document = openDocument(workspace, path, before);
  const change = { splices, document: document.withSource(after), removed: [] };
  const claimOf = claimFinder(workspace, [{ path, document }]);
  for (const task of document.tasks.filter(isHeld)) {
    const claim = claimOf(document, task);
    if (keepsTaken(claim) && !claim.isMine && followTask(task, change)?.status !== "in-progress")
      throw claimedError(task, claim, workspace.now(), "Your start of it can no longer be taken back.");
  }
}

/** A start that is taken back ends its claim, and a finish or a delete that is taken back restores it. */
export async function followUndo(
  workspace: Workspace,
  { path, before, after, splices }: Undone,
): Promise<void> {
  const place = placeOfClaims(path);
  if (readOwnRecords(workspace.env, place).length === 0) return;
  await exclusively(workspace, path, {}, async () => {
    const own = readOwnRecords(workspace.env, place);
    const doc = openDocument(workspace, path, before);
    const change = { splices, document: doc.withSource(after), removed: [] };
    const found = [...recordsByTask(doc, place, own)];
    const oldTasks = new Map(found.flatMap(([id, records]) => records.map((each) => [each, doc.get(id)])));
    const lost: LostClaim[] = [];
    const records = own.map((record) => {
      const old = oldTasks.get(record);
      // A task whose delete is taken back has no old self to follow.
      const task = (old && followTask(old, change)) ?? taskWithMarks(change.document, record.task);
      const status =
        record.holder && task?.status !== old?.status ? (task?.status ?? "removed") : record.status;
      if (old && isHeld(record) && status !== "in-progress") lost.push({ record, task: old, status });
      return updated(record, task, status, workspace.now());
    });
    writeRecords(workspace, place, records);
    tellHolders(workspace, path, lost);
    return true;
  });
}
