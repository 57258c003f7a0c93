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
import { branchOf } from "../git/repository.ts";
import type { CallContext } from "../holder.ts";
import { leasesOf } from "../leases.ts";
import { type FileClaims, lookUpClaims, placeOfClaims } from "../lookup.ts";
import { notifyHolder } from "../presence.ts";
import { recordsInProject } from "../project-records.ts";
import { type ClaimRecord, isHeld } from "../records.ts";
import { updateRecords } from "../saving.ts";
import { draftRecord, notesToSend } from "./drafts.ts";
import { type OwnRecord, onRemote, readLedger, updateLedger } from "./ledger.ts";
import { gistOfRecord, hasRunOut, type RemoteRecord, refOfTask, SHORTEST_REMOTE_LEASE_MS } from "./record.ts";
import { renewedUntil } from "./renewal.ts";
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

function withSource(own: OwnRecord, source: ClaimRecord | undefined): OwnRecord {
  if (!source?.holder || !isHeld(source) || !isHeld(own.record)) return own;
  const record = { ...own.record, holder: source.holder.name };
  const lease = Math.max(source.lease, SHORTEST_REMOTE_LEASE_MS);
  return { ...own, record, lease, claim: source.id, holder: source.holder.id, copy: source.copy };
}

function restated(file: JudgedFile | undefined, own: OwnRecord, claim: ClaimRecord | undefined): OwnRecord {
  const task = file && taskOf(file, own);
  if (!file || !task) {
    // The task is deleted or out of sight, and only its claim can tell which.
    const status = claim?.status ?? (own.isStarting ? "open" : own.record.status);
    return { ...own, record: { ...own.record, status } };
  }
  const status = statusOf(file.judged, task, own.record);
  const record = { ...own.record, status, notes: notesOf(file, task, status, own) };
  const { repository } = file.judged.place;
  // The work has gone to the branch on which it was finished.
  const isEndedHere = repository && status !== own.record.status && status === task.status;
  return withSource(
    { ...own, record: isEndedHere ? { ...record, branch: branchOf(repository) } : record },
    file.judged.sources.get(task.id),
  );
}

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

  function restate(old: OwnRecord): OwnRecord | undefined {
    const claim = local.find(({ id }) => id === old.claim);
    const copy = claim && isHeld(old.record) ? claim.copy : old.copy;
    // Another worktree's records wait for its own calls, unless they are due.
    const isDue = isUnder(root, copy) || old.isStarting || renewedUntil(context, old) !== undefined;
    if (old.isOver || !isDue || (old.isStarting && !hasTurn)) return old;
    const own = restated(judgedAt(copy), { ...old, copy }, claim);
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
