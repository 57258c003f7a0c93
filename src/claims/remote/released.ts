// A holder may commit and push its box, and then give the task back. Its record then says that this box is left over.

import { versionOf } from "../../merge/versions.ts";
import { entryBehind } from "../../tasks/ready/standing.ts";
import type { Task, TaskDocument } from "../../tasks/types.ts";
import { viewOf } from "../../tasks/view/of-document.ts";
import type { Elsewhere } from "../elsewhere.ts";
import type { FileInGit } from "../git/copies.ts";
import { commitThatWrote, type GitPlace, ROUNDING_MS, resolveCommits, textIn } from "../git/history.ts";
import { isHeld } from "../records.ts";
import type { OwnRecord } from "./ledger.ts";
import { asItIsNow, type RemoteRecord } from "./record.ts";
import { tasksMeantBy } from "./words.ts";

/** When the line `text` was committed, if `commit` has it. That time survives a rebase. */
function timeOfBox(
  git: GitPlace,
  commit: string | undefined,
  names: readonly string[],
  text: string,
): number | undefined {
  const isCommitted = commit && textIn(git, commit, names)?.includes(text);
  return isCommitted ? commitThatWrote(git, commit, names, text)?.time : undefined;
}

/** If the last commit of a worktree has a record's task in progress, when that box was committed. */
function timeOfCommittedBox(git: GitPlace, doc: TaskDocument, record: RemoteRecord): number | undefined {
  const [head] = resolveCommits(git, ["HEAD"]);
  for (const form of [asItIsNow(record), record]) {
    const view = versionOf(doc, textIn(git, head, [form.file]) ?? "");
    const lines = view ? tasksMeantBy(doc, form, view).entries.map((entry) => view.lineOf(entry)) : [];
    const box = lines.find((line) => view?.dialect.statusOf(line) === "in-progress");
    if (box) return timeOfBox(git, head, [form.file], box.text);
  }
  return undefined;
}

/** For a record whose task has just been given back. The box may be an earlier claim's, whose record this one displaced. */
export function releasedTime(
  git: GitPlace,
  doc: TaskDocument,
  { record, displaced }: OwnRecord,
  now: number,
): RemoteRecord["released"] {
  const starts = [timeOfCommittedBox(git, doc, record), displaced?.record?.released?.[0]].filter(
    (time) => time !== undefined,
  );
  return starts.length > 0 ? [Math.min(record.since, ...starts), now] : null;
}

/** Whether a task has a box in progress, and each such box was committed in the time that a record has `released`. */
export function hasOnlyLeftOverBoxes(
  doc: TaskDocument,
  { git, names, head }: FileInGit,
  elsewhere: Elsewhere,
  task: Task,
  { released }: RemoteRecord,
): boolean {
  const theirs = (elsewhere.boxes.get(task.id) ?? []).filter(isHeld);
  const boxes = theirs.map(({ copy, text }) => ({ commit: copy.commit, text }));
  if (isHeld(task)) boxes.push({ commit: head(), text: viewOf(doc).lineOf(entryBehind(doc, task)).text });
  const [from, to] = released ?? [0, 0];
  const times = boxes.map(({ commit, text }) => timeOfBox(git, commit, names, text));
  return (
    times.length > 0 && times.every((time) => time !== undefined && time > from - ROUNDING_MS && time <= to)
  );
}
