// Which of our tasks a record means. It has the digest of its task's address as `key`, and an excerpt as `words`. With so
// little, any like task could pass for a rewording. So `others` has short digests of the sender's other tasks.
import { mayBeNextInstance } from "../../merge/doubts.ts";
import { addressesIn, excerptOf, placeIn } from "../../merge/excerpt.ts";
import { pairForClaims } from "../../merge/may-be.ts";
import { tasksWithWords } from "../../merge/namesakes.ts";
import { versionOf } from "../../merge/versions.ts";
import { digest } from "../../store/state-folders.ts";
import type { TaskDocument } from "../../tasks/types.ts";
import type { Entry } from "../../tasks/view/entries.ts";
import { viewOf } from "../../tasks/view/of-document.ts";
import type { View } from "../../tasks/view/view.ts";
import { onceForEach } from "../../text/once.ts";
import { isHeld } from "../records.ts";
import type { RemoteRecord, TaskWords } from "./record.ts";

/** Three bytes in base64url. */
const SHORT_KEY = /.{4}/g;

export interface MeantTasks {
  /** More than one if it may be any of them. */
  readonly entries: readonly Entry[];
  readonly isSure: boolean;
}

export const NO_TASK: MeantTasks = { entries: [], isSure: false };

export const tasksByKey = onceForEach(
  (view: View) => new Map([...addressesIn(view)].map(([entry, address]) => [digest(address), entry])),
);
const keysIn = onceForEach(
  (view: View) => new Map([...tasksByKey(view)].map(([key, entry]) => [entry, key])),
);
const shorten = (key = ""): string => Buffer.from(key, "hex").toString("base64url", 0, 3);
const shortKeysIn = onceForEach((view: View) =>
  view.entries.all.map((entry) => shorten(keysIn(view).get(entry))),
);
const shortKeyOf = (view: View, { index }: Entry): string => shortKeysIn(view)[index] as string;
const othersOf = onceForEach(({ others }: TaskWords) => new Set(others.match(SHORT_KEY)));
const twinsOf = (view: View, entry: Entry): readonly Entry[] =>
  tasksWithWords(view, view.lineOf(entry).description);

export function wordsForRemote(file: string, view: View, entry: Entry): TaskWords {
  return {
    file,
    key: keysIn(view).get(entry) ?? digest(entry.id),
    words: excerptOf(view, [entry]).text,
    others: shortKeysIn(view).toSpliced(entry.index, 1).join(""),
  };
}

/** A record's task as its excerpt has it, read in the dialect of `doc`. */
function taskInWords(doc: TaskDocument, { words }: TaskWords): { view: View; entry: Entry } | undefined {
  const view = versionOf(doc, words);
  const entry = view?.entries.all.at(-1);
  return view && entry && { view, entry };
}

export function descriptionIn(doc: TaskDocument, record: RemoteRecord): string | undefined {
  const task = taskInWords(doc, record);
  return task?.view.lineOf(task.entry).description;
}

/** Whether the sender of a record had a task beside the record's own. */
export const knowsTask = (record: TaskWords, { key }: TaskWords): boolean =>
  othersOf(record).has(shorten(key));

/** Whether most of the other tasks of the shorter file, ours or the sender's, are in both. */
export function sharesMostTasks(view: View, record: TaskWords): boolean {
  const others = othersOf(record);
  const shared = view.entries.all.filter((entry) => others.has(shortKeyOf(view, entry)));
  return shared.length >= Math.min(others.size, view.entries.all.length - 1) / 2;
}

/** For a task with no id: ours with other words under the same heading or parent, which its sender did not have. */
export function newTasksBeside(doc: TaskDocument, record: RemoteRecord): Entry[] {
  const [view, theirs] = [viewOf(doc), taskInWords(doc, record)];
  const line = theirs?.view.lineOf(theirs.entry);
  if (!theirs || !line?.description || line.values.id !== undefined) return [];
  const place = placeIn(theirs.view, theirs.entry);
  return view.entries.all.filter(
    (entry) =>
      !othersOf(record).has(shortKeyOf(view, entry)) &&
      placeIn(view, entry) === place &&
      view.lineOf(entry).description !== line.description,
  );
}

/** `view` is a version of the text of `doc`. */
export function tasksMeantBy(doc: TaskDocument, record: RemoteRecord, view: View = viewOf(doc)): MeantTasks {
  const others = othersOf(record);
  const same = tasksByKey(view).get(record.key);
  const mayBeMeant = (entry: Entry): boolean => entry === same || !others.has(shortKeyOf(view, entry));
  // A twin that the sender did not know may be the task itself, archived while a new one took its place.
  if (same && twinsOf(view, same).filter(mayBeMeant).length === 1) return { entries: [same], isSure: true };

  const theirs = taskInWords(doc, record);
  const excerpt = excerptOf(view, view.entries.all.filter(mayBeMeant));
  const ours = versionOf(doc, excerpt.text);
  const pair = theirs && ours && pairForClaims(theirs.view, ours, theirs.entry);
  if (!pair || pair.isOverwritten) return same ? { entries: [same], isSure: false } : NO_TASK;
  const isNextInstance = (entry: Entry): boolean =>
    !isHeld(record) && mayBeNextInstance(theirs.view.lineOf(theirs.entry), view.lineOf(entry));
  const entries = [pair.now, ...pair.alternatives]
    .flatMap(({ item }) => excerpt.entries.get(item.line) ?? [])
    .filter((entry) => !isNextInstance(entry));
  // Between two excerpts, "Write tests" under "Billing" can pass for the one under "Search" with its heading renamed.
  const isInPlace = placeIn(theirs.view, theirs.entry) === placeIn(ours, pair.now);
  const hasId = theirs.view.lineOf(theirs.entry).values.id !== undefined;
  return { entries, isSure: pair.isSure && entries.length === 1 && (hasId || isInPlace) };
}
