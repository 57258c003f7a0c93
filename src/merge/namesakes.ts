// Finds a task again in another file. The pairing is for versions of one file; between two files, only words can show it.

import { readLabel } from "../tasks/line/labels.ts";
import type { TaskDocument } from "../tasks/types.ts";
import type { Entry } from "../tasks/view/entries.ts";
import { viewOf } from "../tasks/view/of-document.ts";
import type { View } from "../tasks/view/view.ts";
import { groupBy } from "../text/group.ts";
import { onceForEach } from "../text/once.ts";
import { wordsOfTask } from "./numbering.ts";
import { versionOf, wordsAbove } from "./versions.ts";

export const bareWords = (description: string): string =>
  wordsOfTask(description, readLabel(description) !== undefined);

/** The longest word of a description. Any text that has the task has that word, whatever label or dependency it has there. */
export function wordToSearch(description: string): string {
  const words = bareWords(description).match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.reduce((longest, word) => (word.length > longest.length ? word : longest), "");
}

const tasksByWords = onceForEach((view: View) =>
  groupBy(view.entries.all, (entry) => bareWords(view.lineOf(entry).description)),
);

/** Whatever their labels. */
export function tasksWithWords(view: View, description: string): readonly Entry[] {
  return tasksByWords(view).get(bareWords(description)) ?? [];
}

/** The tasks of `to` with the words of one of `from`. Words that repeat, as a plan's steps do, must be under a like heading too. */
export function namesakesOf(entry: Entry, from: View, to: View): readonly Entry[] {
  const { description } = from.lineOf(entry);
  const found = tasksWithWords(to, description);
  const isAlone = found.length === 1 && tasksWithWords(from, description).length === 1;
  return isAlone ? found : found.filter((each) => wordsAbove(to, each) === wordsAbove(from, entry));
}

/** The tasks of `ours`, by default the document's, whose words `earlier` has less often or not at all. */
export function tasksNewSince(document: TaskDocument, earlier: string, ours = viewOf(document)): Entry[] {
  const old = versionOf(document, earlier);
  if (!old || old.entries === ours.entries) return [];
  return ours.entries.all.filter(
    (entry) => namesakesOf(entry, ours, old).length < namesakesOf(entry, ours, ours).length,
  );
}
