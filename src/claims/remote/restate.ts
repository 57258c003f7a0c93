// Keeps this clone's records true. Each says what this machine has made of its task, by a command, an undo or an edit by hand.

import { existsSync } from "node:fs";
import { pathFrom } from "../../store/paths.ts";
import { keepsTaken } from "../../tasks/ready/claim.ts";
import type { TaskDocument } from "../../tasks/types.ts";
import { memoized } from "../../text/memo.ts";
import { quote } from "../../text/plain.ts";
import { textIn } from "../git/history.ts";
import type { CallContext } from "../holder.ts";
import { leasesOf } from "../leases.ts";
import { type FileClaims, lookUpClaims, placeOfClaims } from "../lookup.ts";
import { notifyHolder } from "../presence.ts";
import { recordsInProject } from "../project-records.ts";
import { type ClaimRecord, isHeld } from "../records.ts";
import { updateRecords } from "../saving.ts";
import { branchNameOf, draftRecord, ownRecordsOn } from "./drafts.ts";
import { digestOfCopy, isUnsent, type OwnRecord, onRemote, readLedger, updateLedger } from "./ledger.ts";
import { gistOfRecord, hasRunOut, type RemoteRecord, refOfTask } from "./record.ts";
import { renewedUntil } from "./renewal.ts";
import { type Remote, reasonToKeepLocal } from "./setting.ts";
import { type JudgedFile, restated, taskOfRecord, withSource } from "./statement.ts";

export interface RemoteContext extends CallContext {
  /** The file at a real path, if it can be read. A missing one has no tasks. */
  read(path: string): TaskDocument | undefined;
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
  function isTooLate(own: OwnRecord, claim: ClaimRecord | undefined): boolean {
    const hasWon =
      onRemote(ledger, own)?.ref === (own.ref ?? refOfTask(own.record)) && !hasRunOut(own.record, now);
    const isUnknown = hasTurn && isHeld(own.record) && !hasWon;
    const file = isUnknown ? judgedAt(own.copy) : undefined;
    const task = file && taskOfRecord(file.document, own, claim);
    return !!task && keepsTaken(file.judged.fleet?.claims.get(task.id));
  }

  /** A record's words may no longer find its task, as among twins. But the branch that it ended on may be merged whole. */
  function isInDefaultBranch({ record, copy, worktree }: OwnRecord): boolean {
    const file = isHeld(record) ? undefined : judgedAt(copy);
    const repository = file?.judged.place.repository;
    if (!file || !repository || branchNameOf(repository) !== record.branch) return false;
    return (
      textIn(remote.git, ledger.defaultBranch?.commit, [pathFrom(worktree, copy)]) === file.document.source
    );
  }

  function restate(stored: OwnRecord): OwnRecord | undefined {
    // What a worktree that is gone has said stands, as if another machine had said it.
    if (!existsSync(stored.worktree) && !isUnsent(stored)) return undefined;
    const claim = local.find(({ id }) => id === stored.claim);
    const copy = claim && isHeld(stored.record) ? claim.copy : stored.copy;
    const old = { ...stored, copy, restatedAt: digestAt(copy), takenBack: undefined };
    // Another worktree's records are looked at only if something suggests that they need it.
    const mayDiffer = old.restatedAt !== stored.restatedAt || renewedUntil(context, old) !== undefined;
    if (old.isStarting ? !hasTurn : old.worktree !== root && !mayDiffer) return stored;
    if (old.isLeft || (old.isOver && (old.isLost || isHeld(old.record)))) return old;

    const own = restated(judgedAt(copy), old, claim, now, stored.takenBack);
    if (old.isOver) {
      const hasSuccessor = ledger.own.some(
        ({ record, isOver }) => !isOver && refOfTask(record) === refOfTask(old.record),
      );
      return {
        ...old,
        isOver: own.isOutOfSight || own.record.isAway || hasSuccessor || !saysAgain(own.record, old.record),
      };
    }
    if (own.isOutOfSight && isInDefaultBranch(own)) return { ...old, isOver: true };
    if (old.isStarting && !isHeld(own.record)) return { ...old, isOver: true };
    if (isTooLate(own, claim)) {
      loseClaim(context, own);
      return undefined;
    }
    const record = { ...own.record, until: renewedUntil(context, own) ?? own.record.until };
    if (record.status === "open" && record.notes.length === 0 && !record.released)
      return { ...old, isOver: true, isStarting: false };
    const changed = gistOfRecord(record) === gistOfRecord(old.record) ? record.changed : now;
    return { ...own, record: { ...record, changed }, isStarting: false };
  }

  /** A claim has no record if it is older than the remote, or an undo has brought it back. */
  function draftOf(claim: ClaimRecord, own: readonly OwnRecord[]): OwnRecord[] {
    const file = placeOfClaims(claim.copy).repository?.root === root && judgedAt(claim.copy);
    const [id] = (file && [...file.judged.sources].find(([, source]) => source.id === claim.id)) || [];
    if (!file || !id) return [];
    const where = { copy: claim.copy, document: file.document, task: file.document.require(id) };
    const hasRecord = ownRecordsOn(remote, { ...ledger, own }, where).some(({ record }) => isHeld(record));
    if (hasRecord || reasonToKeepLocal(remote, claim.copy)) return [];
    return [withSource(draftRecord(context, remote, ledger, where, "in-progress"), claim)];
  }

  const results = new Map(ledger.own.map((own) => [JSON.stringify(own), restate(own)]));
  const kept = [...results.values()].flatMap((own) => own ?? []);
  const mayDraft = hasTurn || !ledger.own.some(({ isStarting, isOver }) => isStarting && !isOver);
  const drafts = (mayDraft ? local : [])
    .filter((claim) => isHeld(claim) && leases.isLive(claim))
    .flatMap((claim) => draftOf(claim, kept))
    .flatMap((draft) => restate(draft) ?? []);
  if (drafts.length === 0 && [...results].every(([old, own]) => old === JSON.stringify(own))) return;
  // A record that a change has drafted anew meanwhile is left as it is.
  const latest = (own: OwnRecord): OwnRecord | undefined =>
    results.has(JSON.stringify(own)) ? results.get(JSON.stringify(own)) : own;
  updateLedger(remote, ({ own }) => ({ own: [...own.flatMap((each) => latest(each) ?? []), ...drafts] }));
}
