// Finds a task again in another file. The pairing is for versions of one file; between two files, only words can show it.
import { viewOf } from "../tasks/document.ts";
import { readLabel } from "../tasks/line/labels.ts";
import type { TaskDocument } from "../tasks/types.ts";
import type { Entry } from "../tasks/view/entries.ts";
import type { View } from "../tasks/view/view.ts";
import { groupBy } from "../text/group.ts";
import { onceForEach } from "../text/once.ts";
import { wordsOfTask } from "./numbering.ts";
import { versionOf, wordsAbove } from "./versions.ts";

const bareWords = (description: string): string =>
  wordsOfTask(description, readLabel(description) !== undefined);

/** A piece of a description that any text has which has the task, whatever its label: `Test it**` for `**Step 2: Test it**`. */
export function wordsToSearch(description: string): string {
  let words = bareWords(description).replace(/^[*_]+/, "");
  // A `(depends on …)` may have stood among them.
  while (!description.includes(words)) words = words.slice(0, words.length >> 1);
  return words;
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

/** The document's tasks whose words `earlier`, a version of its file, has less often or not at all. */
export function tasksNewSince(document: TaskDocument, earlier: string): Entry[] {
  const [ours, old] = [viewOf(document), versionOf(document, earlier)];
  if (!old || old.entries === ours.entries) return [];
  return ours.entries.all.filter(
    (entry) => namesakesOf(entry, ours, old).length < namesakesOf(entry, ours, ours).length,
  );
}
