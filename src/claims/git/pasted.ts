// Tasks that one side has cut from a file and pasted into another, while the other side still has them in the first.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { compareCopies } from "../../merge/compare.ts";
import { namesakesOf, tasksNewSince, tasksWithWords, wordToSearch } from "../../merge/namesakes.ts";
import { versionOf } from "../../merge/versions.ts";
import { isFinished } from "../../tasks/line/status.ts";
import type { TaskDocument } from "../../tasks/types.ts";
import type { Entry } from "../../tasks/view/entries.ts";
import { viewOf } from "../../tasks/view/of-document.ts";
import type { View } from "../../tasks/view/view.ts";
import { modifiedAt, type OtherBranch } from "./branches.ts";
import type { BoxElsewhere, FileInGit, OtherCopy } from "./copies.ts";
import { commitsThatChanged, type GitPlace, textIn } from "./history.ts";
import { textOnDisk, writtenOnDisk } from "./renames.ts";

/** A task as some version of the file `name` has it. */
interface TaskInFile {
  readonly name: string;
  readonly view: View;
  readonly entry: Entry;
}

/** Whether the history of `head` last had a task finished in its file. It is `undefined` if it never had the task there. */
export function wasLastFinished(
  git: GitPlace,
  head: string,
  document: TaskDocument,
  { name, view, entry }: TaskInFile,
): boolean | undefined {
  function isFinishedAt(commit: string | undefined): boolean | undefined {
    const version = versionOf(document, textIn(git, commit, [name]) ?? "");
    const found = version ? namesakesOf(entry, view, version) : [];
    if (!version || found.length === 0) return undefined;
    return found.every((each) => isFinished(version.dialect.statusOf(version.lineOf(each))));
  }
  const atHead = isFinishedAt(head);
  if (atHead !== undefined) return atHead;
  const word = wordToSearch(view.lineOf(entry).description);
  for (const { commit } of commitsThatChanged(git, head, name, word)) {
    const before = isFinishedAt(`${commit}^`);
    if (before !== undefined) return before;
  }
  return undefined;
}

/** Those of `added` that have left the file `name` unfinished, each with the id that it had there at `base`. */
function pastedFrom(
  document: TaskDocument,
  { git, head }: FileInGit,
  added: readonly Entry[],
  base: string,
  name: string,
  baseText: string,
): { id: string; oldId: string; isSure: boolean }[] {
  const ours = viewOf(document);
  const found = added.filter((entry) => baseText.includes(wordToSearch(ours.lineOf(entry).description)));
  if (found.length === 0) return [];
  const [view, now] = [versionOf(document, baseText), versionOf(document, textOnDisk(git.cwd, name) ?? "")];
  if (!view || !now) return [];
  const hasLeft = (entry: Entry): boolean =>
    namesakesOf(entry, view, now).length < namesakesOf(entry, view, view).length &&
    !wasLastFinished(git, head() ?? base, document, { name, view, entry });
  return found.flatMap((own) =>
    namesakesOf(own, ours, view)
      .filter(hasLeft)
      .map(({ id }) => ({
        id: own.id,
        oldId: id,
        isSure: tasksWithWords(now, ours.lineOf(own).description).length === 0,
      })),
  );
}

/** A file that the branch lacks reads as empty. */
function copyOfFile(git: GitPlace, branch: OtherBranch, name: string): OtherCopy {
  const root = branch.worktree?.root;
  const path = root && join(root, name);
  const text = (root ? textOnDisk(root, name) : textIn(git, branch.commit, [name])) ?? "";
  const baseText = textIn(git, branch.base, [name]) ?? "";
  return { ...branch, path, text, baseText, changedAt: path ? modifiedAt(path) : branch.changedAt };
}

/** Another branch's copy of a file from which we have cut tasks. */
export interface PasteSource {
  readonly copy: OtherCopy;
  /** That file at the merge base. */
  readonly old: TaskDocument;
  /** The ids that a task of `old` has where we pasted it. */
  idsOf(oldId: string): string[];
  /** Not if that file still has its words. Then it may be there yet, under a heading that was reworded. */
  hasSurelyLeft(oldId: string): boolean;
}

/** For the tasks that we have pasted into a document's file. */
export function pasteSources(document: TaskDocument, file: FileInGit): PasteSource[] {
  const { git, names, branches } = file;
  return [...new Set(branches.flatMap(({ base }) => base ?? []))].flatMap((base) => {
    const added = tasksNewSince(document, file.textAtBase(base) ?? "");
    const sources = added.length > 0 ? (file.changedSince().get(base) ?? []) : [];
    return sources.flatMap((name) => {
      if (names.includes(name)) return [];
      const baseText = textIn(git, base, [name]) ?? "";
      const pasted = pastedFrom(document, file, added, base, name, baseText);
      if (pasted.length === 0) return [];
      const old = document.withSource(baseText);
      const idsOf = (of: string): string[] => pasted.filter(({ oldId }) => oldId === of).map(({ id }) => id);
      const hasSurelyLeft = (of: string): boolean =>
        pasted.some(({ oldId, isSure }) => oldId === of && isSure);
      return branches
        .filter((branch) => branch.base === base)
        .map((branch) => ({ copy: copyOfFile(git, branch, name), old, idsOf, hasSurelyLeft }));
    });
  });
}

/** What another branch has done to the tasks that we have pasted. */
function boxesOfOurPastes({ copy, old, idsOf }: PasteSource): BoxElsewhere[] {
  return compareCopies(old, copy.baseText, copy.text)
    .filter(({ isNew, status }) => isNew && status !== "removed")
    .flatMap((box) => idsOf(box.id).map((id) => ({ ...box, id, copy, isSure: false })));
}

/** The markdown files that a branch has added or changed, if it has deleted ours. A worktree's count before they are committed. */
function filesInPlaceOf({ git, names, changedOn, textAtBase }: FileInGit, branch: OtherBranch): string[] {
  const { worktree, base } = branch;
  const [name = ""] = names;
  if (!worktree) return changedOn(branch).get(name) === "D" ? [...changedOn(branch).keys()] : [];
  const isDeleted = base && textAtBase(base) !== undefined && !existsSync(join(worktree.root, name));
  return isDeleted ? writtenOnDisk(git, worktree.root, base) : [];
}

/** What branches that have deleted a document's file have done to its tasks in their other files. */
function boxesOfTheirPastes(document: TaskDocument, file: FileInGit): BoxElsewhere[] {
  const ours = viewOf(document);
  return file.branches.flatMap((branch) => {
    const others = filesInPlaceOf(file, branch).filter((name) => !file.names.includes(name));
    return others.flatMap((name) => {
      const copy = copyOfFile(file.git, branch, name);
      const { text, baseText } = copy;
      const theirs = versionOf(document, text);
      if (!theirs) return [];
      return tasksNewSince(document, baseText, theirs).flatMap((entry) => {
        const line = theirs.lineOf(entry);
        const status = theirs.dialect.statusOf(line);
        if (status === "open") return [];
        const box = {
          copy,
          status,
          theirId: entry.id,
          isNew: true,
          isSure: false,
          text: line.text,
          description: line.description,
        };
        return namesakesOf(entry, theirs, ours).map(({ id }) => ({ ...box, id }));
      });
    });
  });
}

/** All of them are in doubt. */
export function pastedBoxes(
  document: TaskDocument,
  file: FileInGit,
  sources: readonly PasteSource[],
): BoxElsewhere[] {
  return [...sources.flatMap(boxesOfOurPastes), ...boxesOfTheirPastes(document, file)];
}
