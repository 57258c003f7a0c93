// Finds the records of other clones that bear on one file, and the tasks that each may be about.

import { join } from "node:path";
import { tasksWithWords } from "../../merge/namesakes.ts";
import { versionOf } from "../../merge/versions.ts";
import { readIfAble } from "../../store/read.ts";
import type { TaskDocument } from "../../tasks/types.ts";
import type { Entry } from "../../tasks/view/entries.ts";
import { viewOf } from "../../tasks/view/of-document.ts";
import type { FileInGit } from "../git/copies.ts";
import { commitThatWrote, textIn, wasDeleted } from "../git/history.ts";
import { type ClaimRecord, isHeld } from "../records.ts";
import type { Ledger, OwnRecord } from "./ledger.ts";
import { mergedSince } from "./merged.ts";
import {
  asItIsNow,
  type FetchedRecord,
  type RemoteRecord,
  refAfter,
  refOfTask,
  stampOf,
  stampOnTask,
} from "./record.ts";
import {
  descriptionIn,
  knowsTask,
  type MeantTasks,
  NO_TASK,
  newTasksBeside,
  sharesMostTasks,
  tasksByKey,
  tasksMeantBy,
} from "./words.ts";

/** Its record has its latest words. One with no `entries` is about a task that our copy lacks. */
export interface MatchedRecord extends FetchedRecord, MeantTasks {
  /** Our branch has had its work. If we have then reopened or deleted the task, the record is no news. */
  readonly isMerged?: boolean;
}

/** Those of other clones that count, and ours that are away. A record that a start is about to displace counts until the box is written. */
function othersIn({ records, own }: Ledger, replaced: ReadonlySet<string>): FetchedRecord[] {
  const ours = new Map<string | undefined, OwnRecord>(own.map((each) => [each.record.id, each]));
  const displacedBy = ({ isStarting, displaced }: OwnRecord): FetchedRecord[] =>
    isStarting && displaced && !records.some(({ commit }) => commit === displaced.commit) ? [displaced] : [];
  return [...records, ...own.flatMap(displacedBy)].flatMap((each) => {
    if (each.isObsolete || replaced.has(stampOf(each))) return [];
    const mine = ours.get(each.record?.id);
    if (!mine) return each;
    return mine.record.isAway && !mine.isOver ? { ...each, record: mine.record } : [];
  });
}

/** A task that its own file lacks here may be in ours, after a rename or a move on either machine. */
function tasksFromOtherFile(doc: TaskDocument, { git, names }: FileInGit, record: RemoteRecord): MeantTasks {
  const view = viewOf(doc);
  const description = descriptionIn(doc, record);
  const namesakes = description === undefined ? [] : tasksWithWords(view, description);
  if (namesakes.length === 0) return NO_TASK;
  const text = readIfAble(join(git.cwd, record.file))?.text;
  const own = text === undefined ? undefined : versionOf(doc, text);
  if (own)
    return tasksMeantBy(doc, record, own).entries.length > 0
      ? NO_TASK
      : { entries: namesakes, isSure: false };
  const same = namesakes.find((entry) => entry === tasksByKey(view).get(record.key));
  // Plans from one template share their steps too, so git must show that one of the two names has gone somewhere.
  const isRenamed = (): boolean =>
    sharesMostTasks(view, record) && [record.file, ...names].some((name) => wasDeleted(git, name));
  const isOurs = same && (view.lineOf(same).values.id !== undefined || isRenamed());
  return isOurs ? { entries: [same], isSure: false } : NO_TASK;
}

/** A task that our copy lacks may have been wholly rewritten: in our own history, or on the default branch since we pulled. */
function tasksInPlaceOf(
  doc: TaskDocument,
  { git, names, head }: FileInGit,
  { defaultBranch }: Ledger,
  record: RemoteRecord,
): MeantTasks {
  const beside = newTasksBeside(doc, record);
  if (beside.length === 0) return NO_TASK;
  const [theirs, tip] = [descriptionIn(doc, record) as string, defaultBranch?.commit];
  const hasHad = (commit: string | undefined, words: string): boolean =>
    !!commit && !!commitThatWrote(git, commit, names, words);
  function hasLeftDefault(entry: Entry): boolean {
    const { description } = viewOf(doc).lineOf(entry);
    return !textIn(git, tip, names)?.includes(description) && hasHad(tip, theirs) && hasHad(tip, description);
  }
  return { entries: hasHad(head(), theirs) ? beside : beside.filter(hasLeftDefault), isSure: false };
}

/** Only its ref shows which task it is about. */
function tasksOfUnreadable(doc: TaskDocument, file: string, { ref }: FetchedRecord): MeantTasks {
  const entries = [...tasksByKey(viewOf(doc))].flatMap(([key, entry]) =>
    [refOfTask({ file, key }), refAfter(refOfTask({ file, key }))].includes(ref) ? entry : [],
  );
  return { entries, isSure: false };
}

/** `local` are this machine's stored claims on the file. */
export function recordsOnFile(
  doc: TaskDocument,
  file: FileInGit,
  ledger: Ledger,
  local: readonly ClaimRecord[],
): MatchedRecord[] {
  const { git, names, head } = file;
  const name = names[0] as string;
  const replaced = new Set(local.flatMap(({ replaces }) => replaces));
  function tasksOf(record: RemoteRecord): MeantTasks {
    if (!names.includes(record.file)) return tasksFromOtherFile(doc, file, record);
    const { entries, isSure } = tasksMeantBy(doc, record);
    if (entries.length === 0) return tasksInPlaceOf(doc, file, ledger, record);
    return { entries, isSure: isSure && record.file === name };
  }
  /** After a rewording or a move, the first words may be the same task's or a new one's, so what they find is in doubt. */
  function tasksUnderAnyWords(record: RemoteRecord): MeantTasks {
    const later = record.later ? tasksOf(asItIsNow(record)) : NO_TASK;
    // The later words may also be those of a task that the sender has deleted.
    if (later.isSure && record.later && !knowsTask(record, record.later)) return later;
    // If it is we who have reworded the task, our own record has both wordings.
    const ours = ledger.own
      .map((own) => own.record)
      .filter(
        (each) => each.later && refOfTask(each) === refOfTask(record) && !knowsTask(record, each.later),
      );
    const first = tasksOf(record);
    const all = [later, first, ...ours.map((each) => tasksOf(asItIsNow(each)))];
    const entries = [...new Set(all.flatMap((each) => each.entries))];
    return { entries, isSure: first.isSure && !record.later && entries.length === 1 };
  }
  const matched = othersIn(ledger, replaced).flatMap((fetched): MatchedRecord | [] => {
    const { record } = fetched;
    const { entries, isSure } = record ? tasksUnderAnyWords(record) : tasksOfUnreadable(doc, name, fetched);
    const counts = ({ id }: Entry): boolean => !replaced.has(stampOnTask({ ...fetched, isSure: false }, id));
    const meant = { entries: entries.filter(counts), isSure };
    if (meant.entries.length === 0 && entries.length > 0) return [];
    const latest = record && asItIsNow(record);
    const isHere = meant.entries.length > 0 || (latest && names.includes(latest.file));
    return isHere ? { ...fetched, record: latest, ...meant } : [];
  });
  const records = matched.flatMap(({ record }) =>
    record?.file === name && !isHeld(record) && record.status !== "open" ? record : [],
  );
  const tip = records.length > 0 && head();
  const merged = new Set<RemoteRecord | undefined>(tip ? mergedSince({ git, doc, records }, tip) : []);
  return matched.map((each) => ({ ...each, isMerged: merged.has(each.record) }));
}
