// Turns the other machines' records on one file into claims, notes and added tasks, as other copies give them.
import { ignoringFailure } from "../../store/failure.ts";
import { isFinished } from "../../tasks/line/status.ts";
import { type Claim, type Claims, keepsTaken } from "../../tasks/ready/claim.ts";
import type { Operation, Task, TaskDocument } from "../../tasks/types.ts";
import { groupBy } from "../../text/group.ts";
import { clip, printable } from "../../text/plain.ts";
import type { OtherCopy } from "../git/copies.ts";
import type { AddedTasks, ChangeElsewhere, MoreNews } from "../news.ts";
import { isHeld } from "../records.ts";
import type { MatchedRecord } from "./matching.ts";
import { type FetchedRecord, hasRunOut, type RemoteRecord } from "./record.ts";

export interface Fleet extends MoreNews {
  /** The records on each task, by its id. */
  readonly records: ReadonlyMap<string, readonly FetchedRecord[]>;
  readonly claims: Claims;
}

const LONGEST_NAME = 60;

const NOBODYS = {
  status: "in-progress",
  branch: undefined,
  holder: undefined,
  isMine: false,
  since: undefined,
  until: undefined,
} as const;

/** Such as `laptop:main`. No branch has a colon in its name. */
const placeOf = ({ machine, branch }: RemoteRecord): string =>
  printable(`${clip(machine, LONGEST_NAME)}:${clip(branch, LONGEST_NAME)}`);

function claimOf(record: RemoteRecord, isSure: boolean, now: number): Claim[] {
  if (record.status === "open")
    return record.released ? [{ ...NOBODYS, isExpired: true, freedOn: placeOf(record) }] : [];
  return [
    {
      status: record.status,
      branch: placeOf(record),
      machine: printable(record.machine),
      holder: printable(clip(record.holder, LONGEST_NAME)),
      isMine: false,
      since: new Date(record.since),
      until: isHeld(record) ? new Date(record.until) : undefined,
      isExpired: hasRunOut(record, now),
      ...((!isSure || record.isAway) && { isDoubtful: true }),
    },
  ];
}

/** A record that cannot be read may be a newer version's claim. */
const UNREADABLE: Claim = {
  ...NOBODYS,
  branch: "a machine whose record cannot be read",
  isExpired: false,
  isDoubtful: true,
};

/** Of several claims on a task the lowest counts: finished work, a failure, a live claim, and last an expired one. */
function rankOf(claim: Claim | undefined): number {
  if (!keepsTaken(claim)) return claim ? 4 : 5;
  return isHeld(claim) ? 3 : claim.status === "failed" ? 2 : Number(claim.isDoubtful === true);
}

/** `local` are the claims that this machine knows of itself. A box on a fetched branch says less than its record. */
export function withFleetClaims(local: Claims, fleet: Fleet): Claims {
  const claims = new Map(local);
  for (const [id, theirs] of fleet.claims) {
    const ours = local.get(id);
    const isBareBox = ours?.holder === undefined && !ours?.freedOn;
    const saysMore =
      isBareBox &&
      (rankOf(theirs) === rankOf(ours) || (theirs.freedOn !== undefined && ours?.status === "in-progress"));
    // A holder must still find its task among its own, or it would not learn what has become of it.
    if (rankOf(theirs) < rankOf(ours) || saysMore)
      claims.set(id, { ...theirs, isMine: keepsTaken(ours) && ours.isMine });
  }
  return claims;
}

/** A record stands in for a copy of the file. */
function copyOf(record: RemoteRecord): OtherCopy {
  const unknown = { commit: undefined, base: undefined, path: undefined, baseText: "" };
  return { ...unknown, branch: placeOf(record), text: record.words, changedAt: record.changed };
}

/** The task of a record that our copy lacks, with its status and notes. */
function addedBy(doc: TaskDocument, record: RemoteRecord, now: number): AddedTasks | undefined {
  const excerpt = doc.withSource(record.words);
  const id = excerpt.tasks.at(-1)?.id;
  if (
    id === undefined ||
    record.status === "removed" ||
    (record.status === "open" && record.notes.length === 0)
  )
    return undefined;
  const fields = [...record.notes.map((note) => ({ note })), { status: record.status }];
  const { document, task } = excerpt.apply(
    fields.map((each): Operation => ({ type: "edit", id, fields: each })),
  );
  if (!task) return undefined;
  const claims = new Map(
    claimOf(record, true, now)
      .filter(isHeld)
      .map((claim) => [task.id, claim]),
  );
  return {
    copy: copyOf(record),
    document,
    tasks: new Set([task]),
    claims,
    mayAnswer: () => true,
    isExcerpt: true,
  };
}

function changesBy(doc: TaskDocument, { record, entries, isSure }: MatchedRecord): ChangeElsewhere[] {
  if (!record?.notes.length) return [];
  const shared = { copy: copyOf(record), notes: record.notes, baseNotes: [], baseStatus: undefined, isSure };
  return entries.map(({ id }) => ({
    ...shared,
    id,
    theirId: id,
    status: doc.require(id).status,
    hasRivals: entries.length > 1,
  }));
}

export function fleetOf(
  doc: TaskDocument,
  matched: readonly MatchedRecord[],
  now: number,
  isLeftOver: (task: Task, released: RemoteRecord) => boolean,
): Fleet {
  const byTask = (some: readonly MatchedRecord[]): Map<string, MatchedRecord[]> =>
    groupBy(
      some.flatMap((each) => each.entries.map(({ id }) => ({ ...each, id }))),
      ({ id }) => id,
    );
  const news = matched.filter(({ isMerged }) => !isMerged);
  const claims = [...byTask(news)].flatMap(([id, some]) => {
    const task = doc.require(id);
    const { status } = task;
    const [claim] = some
      .filter(
        ({ record, entries }) => !record?.released || (entries.length === 1 && isLeftOver(task, record)),
      )
      // A person's box in our own copy never expires, as with no remote.
      .filter(({ record }) => !(record?.isPersons && isHeld(task) && hasRunOut(record, now)))
      .flatMap(({ record, isSure }) => (record ? claimOf(record, isSure, now) : UNREADABLE))
      .filter((each) => isHeld(each) || each.status !== status)
      .sort((a, b) => rankOf(a) - rankOf(b));
    return claim && !isFinished(status) ? [[id, claim] as const] : [];
  });
  const lacking = news.flatMap(({ record, entries }) => (record && entries.length === 0 ? record : []));
  return {
    records: byTask(matched),
    claims: new Map(claims),
    changes: news.flatMap((each) => changesBy(doc, each)),
    // A dialect may refuse a status, as Ralph's does a failure.
    added: () => lacking.flatMap((record) => ignoringFailure(() => addedBy(doc, record, now)) ?? []),
  };
}
