// Which records a branch has caught up with: it has, or has had, all that they say.
import { tasksWithWords } from "../../merge/namesakes.ts";
import { versionOf } from "../../merge/versions.ts";
import { isFinished, type Status } from "../../tasks/line/status.ts";
import type { TaskDocument } from "../../tasks/types.ts";
import type { Entry } from "../../tasks/view/entries.ts";
import type { View } from "../../tasks/view/view.ts";
import { wholeNotesOf } from "../../tasks/view/whole-notes.ts";
import {
  commitsMadeHere,
  commitThatWrote,
  editsSince,
  type GitPlace,
  isAncestor,
  ROUNDING_MS,
  resolveCommits,
  textIn,
  textsIn,
} from "../git/history.ts";
import { askGit } from "../git/run.ts";
import type { RemoteRecord } from "./record.ts";
import { descriptionIn, tasksMeantBy } from "./words.ts";

/** Some records with their latest words, all on one file, and a document that reads texts as that file is read. */
interface FileWithRecords {
  readonly git: GitPlace;
  readonly doc: TaskDocument;
  readonly records: readonly RemoteRecord[];
}

/** `undefined` if it is not sure whether the commit has the record's task. */
function taskAt(
  { git, doc }: Omit<FileWithRecords, "records">,
  commit: string,
  record: RemoteRecord,
): { view: View; entry: Entry } | "absent" | undefined {
  const text = textIn(git, commit, [record.file]);
  const view = text === undefined ? undefined : versionOf(doc, text);
  if (!view) return undefined;
  const { entries, isSure } = tasksMeantBy(doc, record, view);
  const [entry] = entries;
  if (!entry) return "absent";
  return isSure ? { view, entry } : undefined;
}

/** Whether the box of a record's task was committed before the record began, or on another machine. */
export function isOthersBox(git: GitPlace, doc: TaskDocument, record: RemoteRecord, status: Status): boolean {
  const [head] = resolveCommits(git, ["HEAD"]);
  const task = head && taskAt({ git, doc }, head, record);
  if (!head || typeof task !== "object") return false;
  const line = task.view.lineOf(task.entry);
  const written =
    task.view.dialect.statusOf(line) === status && commitThatWrote(git, head, [record.file], line.text);
  return !!written && !commitsMadeHere(git, record.since - ROUNDING_MS).has(written.commit);
}

function saysItAll(file: FileWithRecords, commit: string, record: RemoteRecord): boolean {
  const task = taskAt(file, commit, record);
  if (!task || task === "absent") return false;
  const status = task.view.dialect.statusOf(task.view.lineOf(task.entry));
  const notes = wholeNotesOf(task.view, task.entry);
  // A long reason was clipped.
  const hasNote = (sent: string): boolean => notes.some((note) => note.startsWith(sent.replace(/…$/, "")));
  const isAsFar =
    (record.status === "open" && !(record.released && status === "in-progress")) ||
    (record.status === "failed" && status === "failed");
  return isFinished(status) || (isAsFar && record.notes.every(hasNote));
}

/** Whether another page than `file` has an unfinished task with those words, or git cannot tell. */
function isOpenInOtherPage(
  { git, doc }: FileWithRecords,
  commit: string,
  words: string,
  file: string,
): boolean {
  const pages = ["*.md", `:(exclude,literal)${file}`];
  const found = askGit(git, ["grep", "-l", "-z", "-F", "-e", words, commit, "--", ...pages]);
  if (!found) return true;
  return [...textsIn(git, String(found).split("\0").filter(Boolean)).values()].some((text) => {
    const view = versionOf(doc, text ?? "");
    return (
      view &&
      tasksWithWords(view, words).some((entry) => !isFinished(view.dialect.statusOf(view.lineOf(entry))))
    );
  });
}

/** Those whose work a commit has brought to `tip` since they were made. It may have been reopened or deleted later. */
export function mergedSince(file: FileWithRecords, tip: string): RemoteRecord[] {
  const { git, doc, records } = file;
  const [first] = records;
  if (!first) return [];
  const bases = resolveCommits(
    git,
    records.map(({ base }) => base),
  );
  const edits = editsSince(git, tip, bases, [first.file]);
  return records.filter((record, at) => {
    const [base, description] = [bases[at], descriptionIn(doc, record)];
    if (description === undefined) return false;
    const signs = [description, ...record.notes.map((note) => note.replace(/\n.*/s, ""))];
    // A task that has gone to another file is not deleted, and its record still counts until it is ticked there.
    const deletes = (commit: string): boolean =>
      taskAt(file, commit, record) === "absent" &&
      typeof taskAt(file, `${commit}^`, record) === "object" &&
      !isOpenInOtherPage(file, commit, description, record.file);
    return edits.some(
      ({ commit, time, lines }) =>
        time > record.since - ROUNDING_MS &&
        signs.some((sign) => lines.includes(sign)) &&
        (saysItAll(file, commit, record) || deletes(commit)) &&
        !(base && isAncestor(git, commit, base)),
    );
  });
}

export function mergedInDefault(file: FileWithRecords, tip: string): RemoteRecord[] {
  // A checklist that is done on the default branch may have been cleared on another, to be done again.
  const wasSoBefore = (record: RemoteRecord): boolean =>
    record.base !== "" &&
    saysItAll(file, record.base, record.status === "open" ? { ...record, status: "done" } : record);
  const atTip = file.records.filter((record) => saysItAll(file, tip, record) && !wasSoBefore(record));
  const records = file.records.filter((record) => !atTip.includes(record));
  return [...atTip, ...mergedSince({ ...file, records }, tip)];
}
