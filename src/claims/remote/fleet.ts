// What the other machines' records, as last fetched, say about the tasks of one file.
import { join } from "node:path";
import { tasksWithWords } from "../../merge/namesakes.ts";
import { versionOf } from "../../merge/versions.ts";
import { ignoringFailure } from "../../store/failure.ts";
import { readIfAble } from "../../store/read.ts";
import { isFinished } from "../../tasks/line/status.ts";
import { type Claim, type Claims, keepsTaken } from "../../tasks/ready/claim.ts";
import type { Operation, TaskDocument } from "../../tasks/types.ts";
import { viewOf } from "../../tasks/view/of-document.ts";
import { groupBy } from "../../text/group.ts";
import { clip, printable } from "../../text/plain.ts";
import type { FileInGit, OtherCopy } from "../git/copies.ts";
import type { AddedTasks, ChangeElsewhere, MoreNews } from "../news.ts";
import { type ClaimRecord, isHeld } from "../records.ts";
import type { Ledger, OwnRecord } from "./ledger.ts";
import { mergedSince } from "./merged.ts";
import { type FetchedRecord, hasRunOut, type RemoteRecord, refOfTask, stampOf } from "./record.ts";
import { type MeantTasks, sharesMostTasks, taskInWords, tasksByKey, tasksMeantBy } from "./words.ts";

export interface Fleet extends MoreNews {
  /** The records on each task, by its id. */
  readonly records: ReadonlyMap<string, readonly FetchedRecord[]>;
  readonly claims: Claims;
}

const LONGEST_NAME = 60;
const ELSEWHERE: MeantTasks = { entries: [], isSure: false };

/** Such as `laptop:main`. No branch has a colon in its name. */
const placeOf = ({ machine, branch }: RemoteRecord): string =>
  printable(`${clip(machine, LONGEST_NAME)}:${clip(branch, LONGEST_NAME)}`);

function claimOf(record: RemoteRecord, isSure: boolean, now: number): Claim[] {
  if (record.status === "open") return [];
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
      ...(!isSure && { isDoubtful: true }),
    },
  ];
}

/** A record that cannot be read may be a newer version's claim. */
const UNREADABLE: Claim = {
  status: "in-progress",
  branch: "a machine whose record cannot be read",
  holder: undefined,
  isMine: false,
  since: undefined,
  until: undefined,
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
    const saysMore = rankOf(theirs) === rankOf(ours) && ours?.holder === undefined && !ours?.freedOn;
    // A holder must still find its task among its own, or it would not learn what has become of it.
    if (rankOf(theirs) < rankOf(ours) || saysMore)
      claims.set(id, { ...theirs, isMine: keepsTaken(ours) && ours.isMine });
  }
  return claims;
}

/** Those of other clones that count. A record that a start is about to displace counts until the box is written. */
function othersIn({ records, own }: Ledger, local: readonly ClaimRecord[]): FetchedRecord[] {
  const ownIds = new Set<string | undefined>(own.map(({ record }) => record.id));
  const replaced = new Set(local.flatMap(({ replaces }) => replaces));
  const displacedBy = ({ isStarting, displaced }: OwnRecord): FetchedRecord[] =>
    isStarting && displaced && !records.some(({ commit }) => commit === displaced.commit) ? [displaced] : [];
  return [...records, ...own.flatMap(displacedBy)].filter(
    (each) => !each.isObsolete && !ownIds.has(each.record?.id) && !replaced.has(stampOf(each)),
  );
}

/** A task that its own file lacks here may be in ours, after a rename or a move on either machine. */
function tasksFromOtherFile(doc: TaskDocument, root: string, record: RemoteRecord): MeantTasks {
  const view = viewOf(doc);
  const theirs = taskInWords(doc, record);
  const namesakes = theirs ? tasksWithWords(view, theirs.view.lineOf(theirs.entry).description) : [];
  if (namesakes.length === 0) return ELSEWHERE;
  const text = readIfAble(join(root, record.file))?.text;
  const own = text === undefined ? undefined : versionOf(doc, text);
  if (own)
    return tasksMeantBy(doc, record, own).entries.length > 0
      ? ELSEWHERE
      : { entries: namesakes, isSure: false };
  // Plans from one template share some steps, so a file that we lack is ours only if most tasks are the same.
  const same = namesakes.find((entry) => entry === tasksByKey(view).get(record.key));
  const isOurs = same && (view.lineOf(same).values.id !== undefined || sharesMostTasks(view, record));
  return isOurs ? { entries: [same], isSure: false } : ELSEWHERE;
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
  if (id === undefined || record.status === "removed") return undefined;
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

/** `local` are this machine's stored claims on the file. */
export function fleetOf(
  doc: TaskDocument,
  { git, names, head }: FileInGit,
  ledger: Ledger,
  local: readonly ClaimRecord[],
  now: number,
): Fleet {
  const others = othersIn(ledger, local);
  const found = others.flatMap((fetched) => {
    const { record } = fetched;
    if (!record) return [];
    const isOurFile = names.includes(record.file);
    const { entries, isSure } = isOurFile
      ? tasksMeantBy(doc, record)
      : tasksFromOtherFile(doc, git.cwd, record);
    return isOurFile || entries.length > 0
      ? { fetched, record, entries, isSure: isSure && record.file === names[0] }
      : [];
  });
  // If we have merged the work and then reopened or deleted the task, the record is no news.
  const ended = found.flatMap(({ record }) => (isHeld(record) || record.status === "open" ? [] : record));
  const tip = ended.length > 0 && head();
  const merged = tip
    ? mergedSince({ git, doc, records: ended.filter(({ file }) => file === names[0]) }, tip)
    : [];
  const meanings = found.filter(({ record }) => !merged.includes(record));

  const onTasks = meanings.flatMap(({ fetched, record, entries, isSure }) =>
    entries.map(({ id }) => ({
      id,
      fetched,
      claims: claimOf(record, isSure, now).filter(
        ({ status }) => isHeld(record) || status !== doc.get(id)?.status,
      ),
    })),
  );
  const unreadable = new Map(others.flatMap((each) => (each.record ? [] : [[each.ref, each] as const])));
  for (const [key, { id }] of unreadable.size > 0 ? tasksByKey(viewOf(doc)) : []) {
    const fetched = unreadable.get(refOfTask({ file: names[0] as string, key }));
    if (fetched) onTasks.push({ id, fetched, claims: [UNREADABLE] });
  }
  const byTask = [...groupBy(onTasks, ({ id }) => id)];
  const claims = byTask.flatMap(([id, some]) => {
    const [claim] = some.flatMap((each) => each.claims).sort((a, b) => rankOf(a) - rankOf(b));
    return claim && !isFinished(doc.require(id).status) ? [[id, claim] as const] : [];
  });

  const changes = meanings.flatMap(({ record, entries, isSure }) =>
    entries.flatMap(({ id }): ChangeElsewhere | [] => {
      const { notes } = record;
      const sameAsOurs = {
        id,
        theirId: id,
        status: doc.require(id).status,
        baseStatus: undefined,
        baseNotes: [],
      };
      return notes.length > 0
        ? { ...sameAsOurs, copy: copyOf(record), notes, isSure, hasRivals: entries.length > 1 }
        : [];
    }),
  );
  return {
    records: new Map(byTask.map(([id, some]) => [id, some.map(({ fetched }) => fetched)])),
    claims: new Map(claims),
    changes,
    added: () =>
      meanings.flatMap(({ record, entries }) =>
        entries.length > 0 ? [] : (ignoringFailure(() => addedBy(doc, record, now)) ?? []),
      ),
  };
}
