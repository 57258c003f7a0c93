// A holder may commit and push its box, and then give the task back. Its record then says that this box is left over.
import { versionOf } from "../../merge/versions.ts";
import { entryBehind } from "../../tasks/ready/standing.ts";
import type { Task, TaskDocument } from "../../tasks/types.ts";
import { viewOf } from "../../tasks/view/of-document.ts";
import type { Elsewhere } from "../elsewhere.ts";
import type { FileInGit } from "../git/copies.ts";
import { commitThatWrote, type GitPlace, ROUNDING_MS, resolveCommits, textIn } from "../git/history.ts";
import { isHeld } from "../records.ts";
import type { RemoteRecord } from "./record.ts";
import { tasksMeantBy } from "./words.ts";

/** Whether the last commit of a worktree has a record's task in progress. */
export function hasCommittedBox(git: GitPlace, doc: TaskDocument, record: RemoteRecord): boolean {
  const view = versionOf(doc, textIn(git, resolveCommits(git, ["HEAD"])[0], [record.file]) ?? "");
  const entries = view ? tasksMeantBy(doc, record, view).entries : [];
  return entries.some((entry) => view?.dialect.statusOf(view.lineOf(entry)) === "in-progress");
}

/** Whether a task has a box in progress, and each such box was committed under the claim that `record` has ended. */
export function hasOnlyLeftOverBoxes(
  doc: TaskDocument,
  { git, names, head }: FileInGit,
  elsewhere: Elsewhere,
  task: Task,
  { since, changed }: RemoteRecord,
): boolean {
  const theirs = (elsewhere.boxes.get(task.id) ?? []).filter(isHeld);
  const boxes = theirs.map(({ copy, text }) => ({ commit: copy.commit, text }));
  if (isHeld(task)) boxes.push({ commit: head(), text: viewOf(doc).lineOf(entryBehind(doc, task)).text });
  const isLeftOver = ({ commit, text }: (typeof boxes)[number]): boolean => {
    const isCommitted = commit && textIn(git, commit, names)?.includes(text);
    const time = isCommitted ? commitThatWrote(git, commit, names, text)?.time : undefined;
    return time !== undefined && time > since - ROUNDING_MS && time <= changed;
  };
  return boxes.length > 0 && boxes.every(isLeftOver);
}
