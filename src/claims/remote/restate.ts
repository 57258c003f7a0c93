// Keeps this clone's records true. Each says what this machine has made of its task, however that came about: by a command,
// an undo or an edit by hand.
import { existsSync } from "node:fs";
import { isUnder, pathFrom } from "../../store/paths.ts";
import { isFinished } from "../../tasks/line/status.ts";
import { keepsTaken, type StatusElsewhere } from "../../tasks/ready/claim.ts";
import { wholeNotes } from "../../tasks/ready/questions.ts";
import type { Task, TaskDocument } from "../../tasks/types.ts";
import { memoized } from "../../text/memo.ts";
import { quote } from "../../text/plain.ts";
import type { CallContext } from "../holder.ts";
import { leasesOf } from "../leases.ts";
import { type FileClaims, lookUpClaims, placeOfClaims } from "../lookup.ts";
import { notifyHolder } from "../presence.ts";
import { recordsInProject } from "../project-records.ts";
import { type ClaimRecord, isHeld } from "../records.ts";
import { updateRecords } from "../saving.ts";
import { branchNameOf, draftRecord, notesToSend } from "./drafts.ts";
import { digestOfCopy, isUnsent, type OwnRecord, onRemote, readLedger, updateLedger } from "./ledger.ts";
import { gistOfRecord, hasRunOut, type RemoteRecord, refOfTask } from "./record.ts";
import { remoteLeaseOf, renewedUntil } from "./renewal.ts";
import { type Remote, reasonToKeepLocal } from "./setting.ts";
import { tasksMeantBy } from "./words.ts";

export interface RemoteContext extends CallContext {
  /** The file at a real path, if it can be read. A missing one has no tasks. */
  read(path: string): TaskDocument | undefined;
}

interface JudgedFile {
  readonly document: TaskDocument;
  readonly judged: FileClaims;
}

/** Another machine has taken the task over, or given it back. The local claim expires for good, and its holder is told. */
export function loseClaim(context: CallContext, { claim, copy }: OwnRecord): void {
  updateRecords(context, placeOfClaims(copy), (stored) => {
    const lost = stored.find((record) => record.id === claim && isHeld(record) && record.lease > 0);
    if (!lost) return undefined;
    const text = `You no longer hold ${quote(lost.told.description)} in ${copy}: another machine has taken it over or released it.`;
    if (lost.holder) notifyHolder(context, lost.holder.id, text);
    return stored.map((record) =>
      record === lost ? { ...lost, lease: 0, changed: lost.changed + 1 } : record,
    );
  });
}

/** A local claim follows its task through any edit, which a record's few words cannot. */
function taskOf({ document, judged }: JudgedFile, { record, claim }: OwnRecord): Task | undefined {
  const claimed = [...judged.records].filter(([, records]) => records.some(({ id }) => id === claim));
  const { entries, isSure } = tasksMeantBy(document, record);
  const id = claimed.length === 1 ? claimed[0]?.[0] : isSure && entries[0]?.id;
  return id ? document.get(id) : undefined;
}

function statusOf({ local, sources }: FileClaims, task: Task, record: RemoteRecord): StatusElsewhere {
  const [claim, source] = [local.claims.get(task.id), sources.get(task.id)];
  if (claim?.freedOn !== undefined) return "open";
  if (task.status !== "open" && !isHeld(task)) return task.status;
  // Questions and answers never turn into a claim, which gets a record of its own.
  if (record.status === "open") return "open";
  // A person's box has no claim behind it.
  if ((source && isHeld(source)) || (isHeld(task) && isHeld(record))) return "in-progress";
  // The work may be on another branch of ours, or in a stash.
  return keepsTaken(claim) && !isHeld(claim) && (claim.status === record.status || isHeld(record))
    ? claim.status
    : "open";
}

function notesOf(
  { document, judged }: JudgedFile,
  task: Task,
  status: StatusElsewhere,
  own: OwnRecord,
): readonly string[] {
  if (status === "removed" || isFinished(status)) return [];
  if (status === "failed" && task.status !== status) return own.record.notes;
  const turns = judged.local
    .news()
    .questionsOf(task)
    .flatMap(({ note, answers }) => [note, ...answers]);
  // `start` does not copy a question here, and it must not vanish with the record that had it.
  const inherited = own.displaced?.record?.status === "open" ? own.displaced.record.notes : [];
  return notesToSend(
    turns.length > 0 ? turns : inherited,
    status === "failed" ? wholeNotes(document, task).at(-1) : undefined,
  );
}

/** A claim goes with its task to another file, and another worktree may take the task over. */
function placeOfClaim({ copy }: ClaimRecord): Pick<OwnRecord, "copy"> & Partial<OwnRecord> {
  const { repository } = placeOfClaims(copy);
  return { copy, ...(repository && { worktree: repository.root }) };
}

function withSource(own: OwnRecord, source: ClaimRecord | undefined): OwnRecord {
  if (!source?.holder || !isHeld(source) || !isHeld(own.record)) return own;
  const record = { ...own.record, holder: source.holder.name };
  const lease = remoteLeaseOf(source.lease);
  return { ...own, record, lease, claim: source.id, holder: source.holder.id, ...placeOfClaim(source) };
}

function restated(file: JudgedFile | undefined, own: OwnRecord, claim: ClaimRecord | undefined): OwnRecord {
  const task = file && taskOf(file, own);
  if (!file || !task) {
    // The task is deleted or out of sight, and only its claim can tell which.
    const status = claim?.status ?? (own.isStarting ? "open" : own.record.status);
    return { ...own, record: { ...own.record, status }, isOutOfSight: true };
  }
  const status = statusOf(file.judged, task, own.record);
  const record = { ...own.record, status, notes: notesOf(file, task, status, own) };
  const { repository } = file.judged.place;
  // The work has gone to the branch on which it was finished.
  const isEndedHere = repository && status !== own.record.status && status === task.status;
  return withSource(
    {
      ...own,
      isOutOfSight: false,
      record: isEndedHere ? { ...record, branch: branchNameOf(repository) } : record,
    },
    file.judged.sources.get(task.id),
  );
}

const saysAgain = (now: RemoteRecord, before: RemoteRecord): boolean =>
  now.status === before.status && before.notes.every((note) => now.notes.includes(note));

/**
 * With `hasTurn`, the others' records are fresh, and can show that a claim of ours comes too late. Without it, a record
 * that is being won may be another process's, and is left alone.
 */
export function restateRecords(context: RemoteContext, remote: Remote, hasTurn: boolean): void {
  const { root } = remote.repository;
  const now = context.now().getTime();
  const ledger = readLedger(remote);
  const local = recordsInProject(context.env, root).map(({ record }) => record);
  const leases = leasesOf(context, local);
  const digestAt = memoized(digestOfCopy);
  const judgedAt = memoized((path): JudgedFile | undefined => {
    const document = existsSync(path) ? context.read(path) : undefined;
    return (
      document && {
        document,
        judged: lookUpClaims(context, [{ path, document }]).get(document) as FileClaims,
      }
    );
  });

  /** A claim that holds its task's ref in time has won. Any other gives way to a rival. */
  function isTooLate(own: OwnRecord): boolean {
    const hasWon = onRemote(ledger, own)?.ref === refOfTask(own.record) && !hasRunOut(own.record, now);
    const isUnknown = hasTurn && isHeld(own.record) && !hasWon;
    const file = isUnknown ? judgedAt(own.copy) : undefined;
    const task = file && taskOf(file, own);
    return !!task && keepsTaken(file.judged.fleet?.claims.get(task.id));
  }

  function restate(stored: OwnRecord): OwnRecord | undefined {
    // What a worktree that is gone has said stands, as if another machine had said it.
    if (!existsSync(stored.worktree) && !isUnsent(stored)) return undefined;
    const claim = local.find(({ id }) => id === stored.claim);
    const copy = claim && isHeld(stored.record) ? claim.copy : stored.copy;
    const old = { ...stored, copy, restatedAt: digestAt(copy) };
    // Another worktree's records are looked at only if something suggests that they need it.
    const mayDiffer = old.restatedAt !== stored.restatedAt || renewedUntil(context, old) !== undefined;
    if (old.isStarting ? !hasTurn : old.worktree !== root && !mayDiffer) return stored;
    if (old.isOver && isHeld(old.record)) return old;

    const own = restated(judgedAt(copy), old, claim);
    if (old.isOver) return { ...old, isOver: own.isOutOfSight || !saysAgain(own.record, old.record) };
    if (old.isStarting && !isHeld(own.record)) return { ...old, isOver: true };
    if (isTooLate(own)) {
      loseClaim(context, own);
      return undefined;
    }
    const record = { ...own.record, until: renewedUntil(context, own) ?? own.record.until };
    if (record.status === "open" && record.notes.length === 0)
      return { ...old, isOver: true, isStarting: false };
    const changed = gistOfRecord(record) === gistOfRecord(old.record) ? record.changed : now;
    return { ...own, record: { ...record, changed }, isStarting: false };
  }

  /** A claim has no record if it is older than the remote, or if an undo has brought it back. */
  function draftOf(claim: ClaimRecord): OwnRecord[] {
    const { repository } = placeOfClaims(claim.copy);
    const file =
      repository?.root === root &&
      !reasonToKeepLocal(remote, pathFrom(root, claim.copy)) &&
      judgedAt(claim.copy);
    const [id] = (file && [...file.judged.sources].find(([, source]) => source.id === claim.id)) || [];
    if (!file || !id) return [];
    const where = { copy: claim.copy, document: file.document, task: file.document.require(id) };
    return [withSource(draftRecord(context, remote, ledger, where, "in-progress"), claim)];
  }

  const results = new Map(ledger.own.map((own) => [JSON.stringify(own), restate(own)]));
  const mayDraft = hasTurn || !ledger.own.some(({ isStarting }) => isStarting);
  const drafts = (mayDraft ? local : [])
    .filter((claim) => isHeld(claim) && leases.isLive(claim) && isUnder(root, claim.copy))
    .filter(
      ({ id }) =>
        ![...results.values()].some((own) => own?.claim === id && isHeld(own.record) && !own.isOver),
    )
    .flatMap(draftOf)
    .flatMap((draft) => restate(draft) ?? []);
  if (drafts.length === 0 && [...results].every(([old, own]) => old === JSON.stringify(own))) return;
  // A record that a change has drafted anew meanwhile is left as it is.
  const latest = (own: OwnRecord): OwnRecord | undefined =>
    results.has(JSON.stringify(own)) ? results.get(JSON.stringify(own)) : own;
  updateLedger(remote, ({ own }) => ({ own: [...own.flatMap((each) => latest(each) ?? []), ...drafts] }));
}
