// Decides which claim each task of a file is under, from the stored claims and the boxes here and elsewhere.
import { readIfAble } from "../../store/read.ts";
import type { Claim, Claims } from "../../tasks/claim.ts";
import { isFinished } from "../../tasks/status.ts";
import type { Task, TaskDocument } from "../../tasks/types.ts";
import { groupBy } from "../../text/group.ts";
import { holderOf, leaseOf } from "../caller.ts";
import { lazily, memoized } from "../memo.ts";
import type { Workspace } from "../workspace.ts";
import type { BoxElsewhere, Elsewhere } from "./elsewhere.ts";
import { taskLike, taskWithMarks } from "./marks.ts";
import { lastSeen } from "./presence.ts";
import type { ClaimRecord, ClaimsPlace } from "./records.ts";

export interface JudgedClaims {
  readonly claims: Claims;
  /** The stored claims on each task, by its id, newest first. Those that have ended are among them. */
  readonly records: ReadonlyMap<string, readonly ClaimRecord[]>;
  /** The stored claim behind each of `claims` that has one. */
  readonly sources: ReadonlyMap<string, ClaimRecord>;
}

interface JudgedTask {
  readonly claim: Claim;
  readonly record?: ClaimRecord | undefined;
}

/** Where copies disagree, the first of these counts. */
const ENDINGS = ["done", "cancelled", "removed", "failed"] as const;

const isHeld = ({ status }: Pick<ClaimRecord, "status">): boolean => status === "in-progress";

/** The stored claims by the ids of their tasks. One whose task is gone is left out. */
export function recordsByTask(
  doc: TaskDocument,
  { copy }: ClaimsPlace,
  records: readonly ClaimRecord[],
  boxes: readonly BoxElsewhere[] = [],
): Map<string, ClaimRecord[]> {
  const ids = new Map(
    records.map((record) => {
      const there = boxes.find((box) => box.copy.path === record.copy && box.theirId === record.task.id);
      return [record, there?.id ?? taskWithMarks(doc, record.task)?.id];
    }),
  );
  for (const record of records.filter((each) => !ids.get(each) && isHeld(each) && each.copy === copy)) {
    const claimed = new Set(records.filter(isHeld).map((each) => ids.get(each)));
    const candidates = doc.tasks.filter(({ id, status }) => status === "in-progress" && !claimed.has(id));
    ids.set(record, taskLike(candidates, record.task)?.id);
  }
  return groupBy(records, (record) => ids.get(record));
}

export function judgeClaims(
  workspace: Workspace,
  doc: TaskDocument,
  place: ClaimsPlace,
  stored: readonly ClaimRecord[],
  elsewhere: Elsewhere,
): JudgedClaims {
  const now = workspace.now().getTime();
  const me = lazily(() => holderOf(workspace).id);
  const seen = memoized((holder) => lastSeen(workspace, holder));
  // A reader takes no lock, so a claim can end between its reading of the box and of the record.
  const isOutdated = lazily(() => readIfAble(place.copy)?.text !== doc.source);
  const replaced = new Set(stored.flatMap(({ replaces }) => replaces));
  const copyOf = (record: ClaimRecord) => elsewhere.copies.find(({ path }) => path === record.copy);
  const isMine = ({ holder }: ClaimRecord): boolean => holder?.id === me();
  const expiryOf = (record: ClaimRecord): number =>
    record.holder ? (isMine(record) ? now : seen(record.holder.id)) + record.lease : 0;
  const isLive = (record: ClaimRecord): boolean => !replaced.has(record.id) && expiryOf(record) > now;

  function byRecord(
    record: ClaimRecord,
    branch: string | undefined,
    status: Claim["status"] = "in-progress",
  ): JudgedTask {
    const isOwnSession = isMine(record) && workspace.caller.sessionTitle !== undefined;
    // One that has ended, in a copy whose box we still have, ran out at that moment.
    const until = record.status === status ? Math.max(expiryOf(record), record.since) : record.changed;
    const claim = {
      status,
      branch,
      holder: isOwnSession ? "this session" : record.holder?.name,
      isMine: isMine(record) && !replaced.has(record.id),
      since: new Date(record.since),
      until: new Date(until),
      isExpired: record.status !== status || !isLive(record),
    };
    return { claim, record };
  }

  /** With no record, a box lasts one lease from the last change to its copy. */
  function byBox({ status, copy }: BoxElsewhere): JudgedTask {
    const until = status === "in-progress" ? copy.changedAt + leaseOf(workspace.caller) : undefined;
    const claim = {
      status,
      branch: copy.branch,
      holder: undefined,
      isMine: false,
      since: undefined,
      until: until === undefined ? undefined : new Date(until),
      isExpired: until !== undefined && until <= now,
    };
    return { claim };
  }

  function judge(
    task: Task,
    records: readonly ClaimRecord[],
    boxes: readonly BoxElsewhere[],
  ): JudgedTask | undefined {
    const isStartedHere = task.status === "in-progress";
    const started = boxes.filter(isHeld);
    const isNews = (box: BoxElsewhere): boolean => box.isNew && !elsewhere.isOurPast(box, task);
    const branchOf = (record: ClaimRecord): string | undefined =>
      record.copy === place.copy && (isStartedHere || started.length === 0)
        ? undefined
        : (copyOf(record) ?? started[0]?.copy)?.branch;

    /** A claim whose box was cleared by hand is over. One whose box is only out of sight is not. */
    function hasBox(record: ClaimRecord): boolean {
      const copy = copyOf(record);
      const isLikeOurs = record.copy === place.copy || copy?.text === doc.source;
      if (!isLikeOurs && !copy)
        return isStartedHere || started.length > 0 || (elsewhere.hasWorktree(record) && isLive(record));
      if (isLikeOurs ? isStartedHere : started.some((box) => box.copy === copy)) return true;
      return (
        started.some((box) => box.isNew && !box.copy.worktree) ||
        (isLive(record) && elsewhere.hides(record, task))
      );
    }

    const current = records.filter(({ id }) => !replaced.has(id));
    const held = current.filter((record) => isHeld(record) && hasBox(record));
    const live = held.find(isLive);
    if (live?.overrules) return byRecord(live, branchOf(live));

    for (const ending of ENDINGS) {
      const box = boxes.find((each) => each.status === ending && isNews(each));
      if (box && ending !== task.status) return byBox(box);
    }
    if (live) return byRecord(live, branchOf(live));
    for (const record of current) {
      const { status } = record;
      if (status === "open" || status === "in-progress" || status === task.status) continue;
      if (isLive(record) && elsewhere.hides(record, task))
        return byRecord(record, copyOf(record)?.branch, status);
    }

    // A stored claim accounts for the box in its own copy, and for those that commits have carried from there.
    const accounting = [...held, ...records.filter((record) => isHeld(record) && replaced.has(record.id))];
    const unaccounted = started
      .filter(
        (box) =>
          !accounting.some(({ copy }) => copy === box.copy.path || elsewhere.isCommitted(box)) && isNews(box),
      )
      .map(byBox);
    const fresh = unaccounted.find(({ claim }) => !claim.isExpired);
    if (fresh) return fresh;
    if (!isStartedHere) return held[0] ? byRecord(held[0], branchOf(held[0])) : unaccounted[0];
    const origin = current.find(
      (record) =>
        record.holder &&
        (record.copy === place.copy ? isHeld(record) || isOutdated() : elsewhere.isCommittedHere(task)),
    );
    const lost = accounting.find(({ copy }) => copy === place.copy);
    const record = origin ?? lost;
    return record && byRecord(record, branchOf(record));
  }

  const records = recordsByTask(doc, place, stored, [...elsewhere.boxes.values()].flat());
  const [claims, sources] = [new Map<string, Claim>(), new Map<string, ClaimRecord>()];
  for (const id of new Set([...records.keys(), ...elsewhere.boxes.keys()])) {
    const task = doc.get(id);
    const judged =
      task && !isFinished(task.status) && judge(task, records.get(id) ?? [], elsewhere.boxes.get(id) ?? []);
    if (!judged) continue;
    claims.set(id, judged.claim);
    if (judged.record) sources.set(id, judged.record);
  }
  return { claims, records, sources };
}
