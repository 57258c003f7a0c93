// Makes this clone's records: for the tasks that a change starts, and for those that it ends, asks about or answers.
import { randomBytes } from "node:crypto";
import { hostname } from "node:os";
import { pathFrom } from "../../store/paths.ts";
import type { StatusElsewhere } from "../../tasks/ready/claim.ts";
import { wholeNotes } from "../../tasks/ready/questions.ts";
import { entryBehind } from "../../tasks/ready/standing.ts";
import type { Change, Task, TaskDocument } from "../../tasks/types.ts";
import { viewOf } from "../../tasks/view/of-document.ts";
import { turnOf } from "../../tasks/view/whole-notes.ts";
import { TaskError } from "../../text/error.ts";
import { clip } from "../../text/plain.ts";
import { effectsOf } from "../effects.ts";
import { endingOfClaims } from "../follow.ts";
import { branchOf, type Worktree } from "../git/repository.ts";
import { type CallContext, holderOf, leaseOf } from "../holder.ts";
import { type Ledger, type OwnRecord, readLedger, updateLedger } from "./ledger.ts";
import { asItIsNow, isWritableNote, RECORD_VERSION, type RemoteRecord, type TaskWords } from "./record.ts";
import { remoteLeaseOf } from "./renewal.ts";
import { type Remote, reasonToKeepLocal } from "./setting.ts";
import { tasksByKey, tasksMeantBy, wordsForRemote } from "./words.ts";

// Together they stay under the size of the largest record. A task takes four bytes, and the other two are in bytes.
const MOST_TASKS = 10_000;
const MOST_OF_WORDS = 15_000;
const MOST_OF_NOTES = 40_000;
const LONGEST_REASON = 2000;
const LONGEST_NAME = 200;

/** A task of the file at the real path `copy`. */
export interface TaskInCopy {
  readonly copy: string;
  readonly document: TaskDocument;
  readonly task: Task;
}

export const branchNameOf = (worktree: Worktree): string => clip(branchOf(worktree), LONGEST_NAME);

const sizeOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));

/** The questions that are answered, with their answers. They outlast an ending, in case that work is rejected. */
export const answeredAmong = (notes: readonly string[]): string[] =>
  notes.slice(0, notes.findLastIndex((note) => turnOf(note) === "answer") + 1);

/** The latest questions and answers that fit, and the reason for a failure. */
export function notesToSend(turns: readonly string[], lastNote?: string): string[] {
  const reason = lastNote && !turnOf(lastNote) ? [clip(lastNote, LONGEST_REASON)] : [];
  const notes = [...turns, ...reason].filter(isWritableNote);
  while (sizeOf(notes) > MOST_OF_NOTES) notes.shift();
  return notes;
}

export const turnsOn = (doc: TaskDocument, task: Task | undefined): string[] =>
  task ? wholeNotes(doc, task).filter(turnOf) : [];

/** It refuses a task that would make its record too large. */
export function wordsOf({ repository }: Remote, { copy, document, task }: TaskInCopy): TaskWords {
  const view = viewOf(document);
  const words = wordsForRemote(pathFrom(repository.root, copy), view, entryBehind(document, task));
  const isTooLong = view.entries.all.length > MOST_TASKS;
  if (isTooLong || sizeOf(words.words) > MOST_OF_WORDS) {
    const reason = isTooLong
      ? `Its file has over ${MOST_TASKS} tasks. Move some to another, as with archive --to.`
      : `It and what it stands under have over ${MOST_OF_WORDS} bytes. Shorten them.`;
    throw new TaskError("too-large", `${task.name} cannot go to the remote. ${reason}`);
  }
  return words;
}

/** Whether a record's own words, and not its `later` ones, find a task. */
export function namesTask(
  { repository }: Remote,
  record: RemoteRecord,
  { copy, document, task }: TaskInCopy,
): boolean {
  if (record.file !== pathFrom(repository.root, copy)) return false;
  const { entries, isSure } = tasksMeantBy(document, record);
  return (isSure ? entries[0] : tasksByKey(viewOf(document)).get(record.key))?.id === task.id;
}

export function draftRecord(
  context: CallContext,
  remote: Remote,
  ledger: Ledger,
  where: TaskInCopy,
  status: StatusElsewhere,
): OwnRecord {
  const { repository } = remote;
  const { copy, document, task } = where;
  const now = context.now().getTime();
  const { caller } = context;
  const lease = remoteLeaseOf(caller.staysRunning ? 0 : leaseOf(caller));
  const present = wordsOf(remote, where);
  // If this clone has reworded the task, other machines may still know it as an earlier record of ours does.
  const earlier = ledger.own
    .map(({ record }) => record)
    .find((each) => each.later && namesTask(remote, asItIsNow(each), where));
  const { file, key, words, others } = earlier ?? present;
  const record = {
    version: RECORD_VERSION,
    id: randomBytes(6).toString("hex"),
    file,
    key,
    words,
    others,
    later: earlier ? present : null,
    status,
    released: null,
    notes: notesToSend(turnsOn(document, task)),
    holder: holderOf(context).name,
    machine: clip(hostname(), LONGEST_NAME),
    branch: branchNameOf(repository),
    since: now,
    changed: now,
    until: now + lease,
    base: ledger.defaultBranch?.commit ?? "",
  } as const;
  return { record, worktree: repository.root, copy, lease };
}

/** This clone's records on a task. It may have a claim, and an answer beside it. */
export function ownRecordsOn(remote: Remote, { own }: Ledger, where: TaskInCopy): OwnRecord[] {
  return own.filter(
    ({ record, isOver, isLeft }) => !isOver && !isLeft && namesTask(remote, asItIsNow(record), where),
  );
}

/** For a change that has been written. A record that the task has already follows by itself: see `restate.ts`. */
export function draftRecordsOfChange(
  context: CallContext,
  remote: Remote,
  copy: string,
  before: TaskDocument,
  change: Change,
): void {
  const effects = effectsOf(before, change);
  const edited = change.operations.flatMap((each) => (each.type === "edit" && before.get(each.id)) || []);
  const touched = [...new Set(change.isSpliced ? before.tasks : edited)];
  const ended = touched.flatMap((task) => {
    const status = endingOfClaims(effects, task);
    const isNews = status && status !== "open" && status !== "removed" && status !== task.status;
    return isNews ? { copy, document: before, task, status } : [];
  });
  // `answer` may have copied its task from another machine.
  const selves = new Map([
    [change.task, undefined],
    ...touched.map((old) => [effects.follow(old), old] as const),
  ]);
  const asked = [...selves].flatMap(([task, old]) =>
    task &&
    turnsOn(change.document, task).length > turnsOn(before, old).length &&
    !ended.some((each) => each.task === old)
      ? { copy, document: change.document, task, status: "open" as const }
      : [],
  );
  const news = [...ended, ...asked];
  if (news.length === 0 || reasonToKeepLocal(remote, copy)) return;

  const ledger = readLedger(remote);
  const drafts = news.map((each) => {
    const own = ownRecordsOn(remote, ledger, each).at(-1);
    if (!own) return draftRecord(context, remote, ledger, each, each.status);
    const here = { ...own, worktree: remote.repository.root, copy, restatedAt: undefined };
    // A task that another worktree holds stays that worktree's, whatever is asked about it here.
    if (each.status === "open") return own.record.status === "open" ? here : own;
    const ending = {
      status: each.status,
      branch: branchNameOf(remote.repository),
      changed: context.now().getTime(),
    };
    return { ...here, record: { ...own.record, ...ending } };
  });
  const isRedrafted = ({ record }: OwnRecord): boolean => drafts.some((each) => each.record.id === record.id);
  updateLedger(remote, ({ own }) => ({ own: [...own.filter((each) => !isRedrafted(each)), ...drafts] }));
}
