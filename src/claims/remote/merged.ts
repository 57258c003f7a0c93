// Which records a branch has caught up with: it has, or has had, all that they say.
import { versionOf } from "../../merge/versions.ts";
import { isFinished } from "../../tasks/line/status.ts";
import type { TaskDocument } from "../../tasks/types.ts";
import type { Entry } from "../../tasks/view/entries.ts";
import type { View } from "../../tasks/view/view.ts";
import { wholeNotesOf } from "../../tasks/view/whole-notes.ts";
import { lazily } from "../../text/memo.ts";
import { editsSince, type GitPlace, isAncestor, resolveCommits, textIn } from "../git/history.ts";
import { askGit } from "../git/run.ts";
import type { RemoteRecord } from "./record.ts";
import { taskInWords, tasksMeantBy } from "./words.ts";

/** Some records, all on one file, and a document that reads texts as that file is read. */
interface RecordsOnFile {
  readonly git: GitPlace;
  readonly doc: TaskDocument;
  readonly records: readonly RemoteRecord[];
}

function descriptionIn(doc: TaskDocument, record: RemoteRecord): string | undefined {
  const task = taskInWords(doc, record);
  return task?.view.lineOf(task.entry).description;
}

/** `undefined` if it is not sure whether the commit has the record's task. */
function taskAt(
  { git, doc }: RecordsOnFile,
  commit: string,
  record: RemoteRecord,
): { view: View; entry: Entry } | "absent" | undefined {
  const text = textIn(git, commit, [record.file]);
  const view = text === undefined ? undefined : versionOf(doc, text);
  if (!view) return undefined;
  const { entries, isSure } = tasksMeantBy(doc, record, view);
  const [entry] = entries;
  if (!entry) return "absent";
  // An excerpt cannot show that a task has only moved, as to the archive.
  const hasMoved = entries.length === 1 && view.lineOf(entry).description === descriptionIn(doc, record);
  return isSure || hasMoved ? { view, entry } : undefined;
}

function saysItAll(file: RecordsOnFile, commit: string, record: RemoteRecord): boolean {
  const task = taskAt(file, commit, record);
  if (!task || task === "absent") return false;
  const status = task.view.dialect.statusOf(task.view.lineOf(task.entry));
  if (isFinished(status) || (status === "failed" && record.status === "failed")) return true;
  const notes = wholeNotesOf(task.view, task.entry);
  return record.status === "open" && record.notes.every((note) => notes.includes(note));
}

function isInOtherPage(git: GitPlace, commit: string, words: string, file: string): boolean {
  const pages = ["*.md", `:(exclude,literal)${file}`];
  return askGit(git, ["grep", "-l", "-F", "-e", words, commit, "--", ...pages])?.length !== 0;
}

/** Those whose work a commit has brought to `tip` since each one's `base` or `head`. It may have been reopened or deleted later. */
export function mergedSince(file: RecordsOnFile, tip: string, start: "base" | "head"): RemoteRecord[] {
  const { git, doc } = file;
  const named = file.records.filter((record) => record[start] !== "");
  const known =
    named.length > 0
      ? resolveCommits(
          git,
          named.map((record) => record[start]),
        )
      : [];
  const records = named.filter((_, at) => known[at]);
  const edits = lazily(() =>
    editsSince(
      git,
      tip,
      records.map((record) => record[start]),
      [...new Set(records.map((each) => each.file))],
    ),
  );
  return records.filter((record) => {
    const description = descriptionIn(doc, record);
    if (description === undefined) return false;
    // A task that has gone to another file is not deleted, and its record still counts there.
    const deletes = (commit: string): boolean =>
      taskAt(file, commit, record) === "absent" &&
      typeof taskAt(file, `${commit}^`, record) === "object" &&
      !isInOtherPage(git, commit, description, record.file);
    return edits().some(
      ({ commit, lines }) =>
        lines.includes(description) &&
        (saysItAll(file, commit, record) || deletes(commit)) &&
        !isAncestor(git, commit, record[start]),
    );
  });
}

export function mergedInDefault(file: RecordsOnFile, tip: string): RemoteRecord[] {
  const atTip = file.records.filter((record) => saysItAll(file, tip, record));
  const records = file.records.filter((record) => !atTip.includes(record));
  return [...atTip, ...mergedSince({ ...file, records }, tip, "base")];
}
