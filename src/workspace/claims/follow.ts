// Keeps the stored claims of our copy in step with a change or an undo, and tells holders what they have lost by it.
import { basename } from "node:path";
import { exclusively } from "../../store/transact.ts";
import type { Undone } from "../../store/undo.ts";
import { followTask } from "../../tasks/chain.ts";
import { claimText, keepsTaken, type StatusElsewhere } from "../../tasks/claim.ts";
import { mention } from "../../tasks/mention.ts";
import type { Change, Task, TaskDocument } from "../../tasks/types.ts";
import { holderOf } from "../caller.ts";
import { openDocument } from "../documents.ts";
import type { Workspace } from "../workspace.ts";
import { type JudgedClaims, recordsByTask } from "./judge.ts";
import { placeOfClaims } from "./lookup.ts";
import { marksOf, taskWithMarks } from "./marks.ts";
import { notifyHolder } from "./presence.ts";
import { type ClaimRecord, readRecords, writeRecords } from "./records.ts";

/** A claim that someone has ended. `verb` completes "it was … by". */
interface LostClaim {
  readonly record: ClaimRecord;
  readonly task: Task;
  readonly verb: string;
}

interface FollowedRecords {
  /** In the order in which they were given. One that has not changed is the same object. */
  readonly records: readonly ClaimRecord[];
  readonly lost: readonly LostClaim[];
  readonly warnings: readonly string[];
}

const VERBS: Readonly<Record<Exclude<StatusElsewhere, "in-progress">, string>> = {
  open: "released",
  done: "finished",
  failed: "marked as failed",
  cancelled: "cancelled",
  removed: "deleted",
};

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

export function tellHolders(workspace: Workspace, path: string, lost: readonly LostClaim[]): void {
  for (const { record, task, verb } of lost) {
    const caller = holderOf(workspace);
    if (!record.holder || record.holder.id === caller.id) continue;
    const text = `You no longer hold ${mention(task)} in ${basename(path)}: it was ${verb} by ${caller.name}.`;
    notifyHolder(workspace, record.holder.id, text);
  }
}

/** `own` are the stored claims of our copy. `known.claims` is absent for a change that sets no status. */
export function followRecords(
  workspace: Workspace,
  before: TaskDocument,
  change: Change,
  own: readonly ClaimRecord[],
  known: Pick<JudgedClaims, "records"> & Partial<JudgedClaims>,
): FollowedRecords {
  const now = workspace.now();
  const given = new Set(
    change.operations.flatMap((each) =>
      each.type === "edit" && each.fields.status ? before.get(each.id)?.id : [],
    ),
  );
  const replacements = new Map<ClaimRecord, ClaimRecord>();
  const [lost, warnings]: [LostClaim[], string[]] = [[], []];

  for (const id of new Set([...known.records.keys(), ...(known.claims?.keys() ?? [])])) {
    const old = before.require(id);
    const task = followTask(old, change);
    const status = task?.status ?? "removed";
    // A status that is given counts even if the box has it already, because a stash may be hiding the real one.
    const isEnded = status !== "in-progress" && (status !== old.status || given.has(id));
    const [claim, source] = [known.claims?.get(id), known.sources?.get(id)];
    const isClearedByHand = old.status !== "in-progress" && known.sources !== undefined;
    for (const record of known.records.get(id) ?? []) {
      const isOver = record.status === "in-progress" && isClearedByHand && record !== source;
      replacements.set(
        record,
        updated(record, task, isEnded ? status : isOver ? old.status : record.status, now),
      );
    }
    if (!isEnded) continue;
    if (keepsTaken(claim) && !claim.isMine)
      warnings.push(`${mention(old)} was someone else's: ${claimText(claim, now)}.`);
    const isEndedForHolder = status !== "open" || own.some((record) => record.id === source?.id);
    if (source?.status === "in-progress" && isEndedForHolder)
      lost.push({ record: source, task: old, verb: VERBS[status] });
  }
  const byId = new Map(
    [...replacements].flatMap(([old, record]) => (record === old ? [] : [[old.id, record] as const])),
  );
  return { records: own.map((record) => byId.get(record.id) ?? record), lost, warnings };
}

/** A start that is taken back ends its claim, and a finish or a delete that is taken back restores it. */
export async function followUndo(
  workspace: Workspace,
  { path, before, after, splices }: Undone,
): Promise<void> {
  const place = placeOfClaims(path);
  const ownRecords = (): ClaimRecord[] =>
    readRecords(workspace.env, place).filter(({ copy }) => copy === place.copy);
  if (ownRecords().length === 0) return;
  await exclusively(workspace, path, {}, async () => {
    const [own, old] = [ownRecords(), openDocument(workspace, path, before)];
    const change = { splices, document: old.withSource(after), removed: [] };
    const found = [...recordsByTask(old, place, own)];
    const lost: LostClaim[] = [];
    const records = own.map((record) => {
      const [id] = found.find(([, records]) => records.includes(record)) ?? [];
      const was = id === undefined ? undefined : old.get(id);
      const task = (was && followTask(was, change)) ?? taskWithMarks(change.document, record.task);
      const status =
        record.holder && task?.status !== was?.status ? (task?.status ?? "removed") : record.status;
      if (was && record.status === "in-progress" && status !== "in-progress")
        lost.push({ record, task: was, verb: VERBS[status] });
      return updated(record, task, status, workspace.now());
    });
    writeRecords(workspace, place, records);
    tellHolders(workspace, path, lost);
    return true;
  });
}
