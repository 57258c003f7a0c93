// Decides which claim each task of a file is under, from the stored claims (records) and the boxes here and elsewhere.
// `judgeTask` has the rules in their order.

import { readIfAble } from "../store/read.ts";
import { isFinished } from "../tasks/line/status.ts";
import type { Claim, Claims } from "../tasks/ready/claim.ts";
import type { Task, TaskDocument } from "../tasks/types.ts";
import { viewOf } from "../tasks/view/of-document.ts";
import { lazily } from "../text/memo.ts";
import type { Elsewhere } from "./elsewhere.ts";
import type { BoxElsewhere, OtherCopy } from "./git/copies.ts";
import type { CallContext } from "./holder.ts";
import { type Leases, leasesOf } from "./leases.ts";
import { matchRecords } from "./matching.ts";
import { type ClaimRecord, type ClaimsPlace, holdsByClaimAlone, isHeld } from "./records.ts";
import type { Stray } from "./strays.ts";

export interface JudgedClaims {
  readonly claims: Claims;
  /**
   * The stored claims on each task, by its id, newest first. Those that have ended are among them. One that may be on other
   * work is there only if the task's claim or box comes from it, or else a start of that task would end it unseen.
   */
  readonly records: ReadonlyMap<string, readonly ClaimRecord[]>;
  /** The stored claim behind each of `claims` that has one. */
  readonly sources: ReadonlyMap<string, ClaimRecord>;
}

/** All that is known about one unfinished task. */
interface Evidence {
  readonly doc: TaskDocument;
  /** The real path of our copy. */
  readonly here: string;
  readonly elsewhere: Elsewhere;
  readonly leases: Leases;
  /** Whether our copy has changed since `doc` was read. */
  isOutdated(): boolean;
  readonly task: Task;
  /** Its records that no later one has replaced, and the others. Both are newest first. */
  readonly current: readonly ClaimRecord[];
  readonly replaced: readonly ClaimRecord[];
  /** The records whose task may be other work than this one. */
  readonly doubted: ReadonlySet<ClaimRecord>;
  /** The records that were made under another file name, which nothing but their texts ties to this file. */
  readonly strays: ReadonlyMap<ClaimRecord, Stray>;
  /** Its boxes in other copies, and those of them that are in progress. */
  readonly boxes: readonly BoxElsewhere[];
  readonly started: readonly BoxElsewhere[];
}

interface Verdict {
  readonly claim: Claim;
  readonly record?: ClaimRecord;
}

/** Where copies disagree, the first of these counts. */
const ENDINGS = ["done", "cancelled", "removed", "failed"] as const;

/** There is none for a claim that was made here, or in a worktree that is gone. */
function copyOf({ elsewhere }: Evidence, record: ClaimRecord): OtherCopy | undefined {
  return elsewhere.copies.find(({ path }) => path === record.copy);
}

/** Whether a box is work that our copy has not had yet. */
function isNews({ elsewhere, task, current }: Evidence, box: BoxElsewhere): boolean {
  const record = current.find(({ copy, status }) => copy === box.copy.path && status === box.status);
  // A second try can end with the very line that the merge base has from the first.
  const isNew = box.isNew || (box.status === "failed" && record && elsewhere.isSecondTry(box, record));
  return isNew === true && !elsewhere.hasBeenHere(box, task, record?.since);
}

/** Whether a claim has not run out, and git has only put its box aside, as a stash does. */
function isOutOfSight({ elsewhere, leases, task, strays }: Evidence, record: ClaimRecord): boolean {
  return leases.isLive(record) && elsewhere.hides(record, task, strays.get(record)?.worktree);
}

/** A claim whose box was cleared by hand is over. One whose box is only out of sight is not. */
function stillHasBox(evidence: Evidence, record: ClaimRecord): boolean {
  const { doc, here, elsewhere, leases, task, strays, started } = evidence;
  if (strays.has(record) || holdsByClaimAlone(doc)) return true;
  // A takeover changes no box, so a merge can bring in the end of the claim before it.
  if (record.takeover && leases.isLive(record)) return true;
  const copy = copyOf(evidence, record);
  if (record.copy !== here && !copy) {
    // Its worktree is gone, or has no file to read just now.
    return isHeld(task) || started.length > 0 || (elsewhere.hasWorktree(record) && leases.isLive(record));
  }
  // A copy that equals ours was not compared, so it has no entry in `started`.
  const isLikeOurs = record.copy === here || copy?.text === doc.source;
  const isInItsCopy = isLikeOurs ? isHeld(task) : started.some((box) => box.copy === copy);
  // Its worktree may have committed the box and switched to another branch.
  const isOnBranch = started.some((box) => box.isNew && !box.copy.worktree);
  return isInItsCopy || isOnBranch || isOutOfSight(evidence, record);
}

function heldUnder(evidence: Evidence, record: ClaimRecord): Verdict {
  const { here, leases, task, started } = evidence;
  const isOnOurBranch = record.copy === here && (isHeld(task) || started.length === 0);
  const branch = isOnOurBranch ? undefined : (copyOf(evidence, record) ?? started[0]?.copy)?.branch;
  const claim = leases.claimOfRecord(record, branch, "in-progress");
  const isOnLostFile = !isOnOurBranch && branch === undefined && !isHeld(task);
  return { claim: isOnLostFile ? { ...claim, isDoubtful: true } : claim, record };
}

/** Another copy has finished, failed or removed the task. */
function endedElsewhere(evidence: Evidence): Verdict | undefined {
  const { leases, task, boxes } = evidence;
  for (const ending of ENDINGS) {
    const box =
      ending !== task.status && boxes.find((each) => each.status === ending && isNews(evidence, each));
    if (box) return { claim: { ...leases.claimOfBox(box), ...(!box.isSure && { isDoubtful: true }) } };
  }
  return undefined;
}

/** Its holder has finished, failed or removed it, in a change that git has put aside or in a like file. */
function endedOutOfSight(evidence: Evidence): Verdict | undefined {
  const { elsewhere, leases, task, current, strays } = evidence;
  for (const record of current) {
    const { status } = record;
    if (status === "open" || status === "in-progress" || status === task.status) continue;
    if (strays.get(record)?.isLost !== false && !isOutOfSight(evidence, record)) continue;
    const claim = leases.claimOfRecord(record, copyOf(evidence, record)?.branch, status);
    // With its file out of sight too, the work may have been on a like plan.
    const isRenamed = elsewhere.isRenamed || strays.has(record);
    return { claim: isRenamed ? { ...claim, isDoubtful: true } : claim, record };
  }
  return undefined;
}

/** The starts in other copies that no record explains, such as a person's or another machine's. */
function startsWithNoRecord(evidence: Evidence, lapsed: readonly ClaimRecord[]): Verdict[] {
  const { elsewhere, leases, task, current, replaced, started } = evidence;
  // A record explains the box in its own copy, and those that commits made here have carried from there.
  const isExplained = (box: BoxElsewhere): boolean =>
    lapsed.some(({ copy }) => copy === box.copy.path || elsewhere.originOf(box) === "this machine");
  // Ann took the task here, committed `[>]` and died. Bob started it on another machine. Our history has had `[>]`, so
  // `isNews` would take Bob's box for a copy of Ann's.
  const isSecondStart = (box: BoxElsewhere): boolean => box.isNew && isHeld(task) && lapsed.length > 0;
  // After Ann releases a task, main or the remote still has her `[>]` until the release gets there. That box is left over.
  // If she has finished the task, a `[>]` elsewhere still counts: we may have read her copy just before the tick.
  const released = [...current, ...replaced].filter(
    ({ holder, status, lostTo }) => holder && status === "open" && !lostTo,
  );
  const isLeftOver = (box: BoxElsewhere): boolean =>
    released.some(
      (record) => elsewhere.originOf(box) !== "uncommitted" && elsewhere.wasCommittedDuring(box, record),
    );
  return started
    .filter((box) => !isExplained(box) && (isSecondStart(box) || isNews(evidence, box)) && !isLeftOver(box))
    .map((box) => ({ claim: leases.claimOfBox(box) }));
}

/** The record under which the box in our own copy was surely written. With none, the box counts as a person's. */
function recordOfOurBox(evidence: Evidence, lapsed: readonly ClaimRecord[]): ClaimRecord | undefined {
  const { here, elsewhere, task, current, replaced, doubted, isOutdated } = evidence;
  const origin = lazily(() => elsewhere.originOfOurBox(task));
  const wroteIt = (record: ClaimRecord): boolean =>
    // A reader takes no lock, so a claim can end between its reading of the box and of the record.
    record.copy === here ? isHeld(record) || isOutdated() : origin() !== "uncommitted";
  // A claim that was set aside still explains its box.
  const setAside = replaced.filter(({ id }) =>
    current.some((each) => each.setsAside && each.replaces.includes(id)),
  );
  const record =
    [...current, ...setAside].find((each) => each.holder && wroteIt(each)) ??
    lapsed.find(({ copy }) => copy === here);
  if (!record || doubted.has(record)) return undefined;
  return record.takeover || origin() !== "another machine" ? record : undefined;
}

/** With no live record, only a recent box elsewhere keeps the task taken. Any other claim on it has expired. */
function withNoLiveRecord(evidence: Evidence, expired: readonly ClaimRecord[]): Verdict | undefined {
  const lapsed = [...expired, ...evidence.replaced.filter(isHeld)];
  const starts = startsWithNoRecord(evidence, lapsed);
  const recent = starts.find(({ claim }) => !claim.isExpired);
  if (recent) return recent;
  if (!isHeld(evidence.task)) return expired[0] ? heldUnder(evidence, expired[0]) : starts[0];
  const record = recordOfOurBox(evidence, lapsed);
  return record && heldUnder(evidence, record);
}

/** Our own box is failed, or in progress with no live claim, and someone has since given the task back from another branch. */
function freedHere({ elsewhere, task, current, replaced }: Evidence): Verdict | undefined {
  const { status } = task;
  const isFreeable = status === "failed" || status === "in-progress";
  const freedOn = isFreeable ? elsewhere.freedOn(task, [...current, ...replaced]) : undefined;
  if (!isFreeable || freedOn === undefined) return undefined;
  const nobodys = { branch: undefined, holder: undefined, isMine: false, since: undefined, until: undefined };
  return { claim: { status, ...nobodys, isExpired: true, freedOn } };
}

function judgeTask(evidence: Evidence): Verdict | undefined {
  const held = evidence.current.filter((record) => isHeld(record) && stillHasBox(evidence, record));
  const live = held.find(evidence.leases.isLive);
  if (live?.overrules) return heldUnder(evidence, live);
  const ended = endedElsewhere(evidence);
  // A holder must still find its task among its own, or it would not learn what has become of it.
  const isMine = ended && live && heldUnder(evidence, live).claim.isMine;
  const verdict =
    (isMine ? { claim: { ...ended.claim, isMine } } : ended) ??
    (live && heldUnder(evidence, live)) ??
    endedOutOfSight(evidence) ??
    withNoLiveRecord(evidence, held);
  return verdict && !verdict.claim.isExpired ? verdict : (freedHere(evidence) ?? verdict);
}

/** The tasks whose own box is failed or in progress. It makes no `Task`, since most files have few of those. */
function idsOfUnsettled(doc: TaskDocument): string[] {
  const view = viewOf(doc);
  return view.entries.all
    .filter((entry) => ["failed", "in-progress"].includes(view.dialect.statusOf(view.lineOf(entry))))
    .map(({ id }) => id);
}

export function judgeClaims(
  context: CallContext,
  doc: TaskDocument,
  place: ClaimsPlace,
  filed: readonly ClaimRecord[],
  strayRecords: readonly Stray[],
  elsewhere: Elsewhere,
): JudgedClaims {
  const strays = new Map(strayRecords.map((each) => [each.record, each]));
  const leases = leasesOf(context, [...filed, ...strays.keys()]);
  const isOutdated = lazily(() => readIfAble(place.copy)?.text !== doc.source);
  const { records: matched, doubted } = matchRecords(doc, filed, strayRecords, elsewhere);
  const claims = new Map<string, Claim>();
  const sources = new Map<string, ClaimRecord>();
  for (const id of new Set([...matched.keys(), ...elsewhere.boxes.keys(), ...idsOfUnsettled(doc)])) {
    const task = doc.get(id);
    if (!task || isFinished(task.status)) continue;
    const all = matched.get(id) ?? [];
    const boxes = (elsewhere.boxes.get(id) ?? []).filter(
      (box) => elsewhere.freedOn(task, all, box) === undefined,
    );
    const verdict = judgeTask({
      doc,
      here: place.copy,
      elsewhere,
      leases,
      isOutdated,
      task,
      current: all.filter((record) => !leases.isReplaced(record)),
      replaced: all.filter(leases.isReplaced),
      doubted,
      strays,
      boxes,
      started: boxes.filter(isHeld),
    });
    if (verdict) claims.set(id, verdict.claim);
    if (verdict?.record && strays.get(verdict.record)?.isLost !== false) sources.set(id, verdict.record);
  }
  const isOn = (id: string, record: ClaimRecord): boolean =>
    !doubted.has(record) ||
    sources.get(id) === record ||
    (record.copy === place.copy && isHeld(doc.require(id)));
  const records = new Map([...matched].map(([id, all]) => [id, all.filter((record) => isOn(id, record))]));
  return { claims, records, sources };
}
