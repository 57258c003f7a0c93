// Tasks that one side has cut from a file and pasted into another, while the other side still has them in the first.
import { join } from "node:path";
import { compareCopies } from "../../merge/compare.ts";
import { namesakesOf, tasksNewSince, wordToSearch } from "../../merge/namesakes.ts";
import { versionOf } from "../../merge/versions.ts";
import { readIfAble } from "../../store/read.ts";
import { viewOf } from "../../tasks/document.ts";
import { isFinished } from "../../tasks/line/status.ts";
import type { TaskDocument } from "../../tasks/types.ts";
import type { Entry } from "../../tasks/view/entries.ts";
import type { View } from "../../tasks/view/view.ts";
import { modifiedAt } from "./branches.ts";
import type { BoxElsewhere, FileInGit } from "./copies.ts";
import { commitsThatChanged, type GitPlace, textIn } from "./history.ts";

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
  for (const commit of commitsThatChanged(git, head, name, wordToSearch(view.lineOf(entry).description))) {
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
): { id: string; oldId: string }[] {
  const ours = viewOf(document);
  const [baseText = "", text] = [textIn(git, base, [name]), readIfAble(join(git.cwd, name))?.text];
  const found = added.filter((entry) => baseText.includes(wordToSearch(ours.lineOf(entry).description)));
  if (found.length === 0) return [];
  const [view, now] = [versionOf(document, baseText), versionOf(document, text ?? "")];
  if (!view || !now) return [];
  const hasLeft = (entry: Entry): boolean =>
    namesakesOf(entry, view, now).length < namesakesOf(entry, view, view).length &&
    !wasLastFinished(git, head() ?? base, document, { name, view, entry });
  return found.flatMap((own) =>
    namesakesOf(own, ours, view)
      .filter(hasLeft)
      .map(({ id }) => ({ id: own.id, oldId: id })),
  );
}

/** What other branches have done to the tasks that we have pasted into a document's file. */
function boxesOfOurPastes(document: TaskDocument, file: FileInGit): BoxElsewhere[] {
  const { git, names, branches } = file;
  return [...new Set(branches.flatMap(({ base }) => base ?? []))].flatMap((base) => {
    const added = tasksNewSince(document, file.textAtBase(base) ?? "");
    const sources = added.length > 0 ? (file.changedSince().get(base) ?? []) : [];
    return sources.flatMap((name) => {
      const pasted = names.includes(name) ? [] : pastedFrom(document, file, added, base, name);
      if (pasted.length === 0) return [];
      const baseText = textIn(git, base, [name]) ?? "";
      const old = document.withSource(baseText);
      return branches
        .filter((branch) => branch.base === base)
        .flatMap((branch) => {
          const path = branch.worktree && join(branch.worktree.root, name);
          const text = (path ? readIfAble(path)?.text : textIn(git, branch.commit, [name])) ?? baseText;
          const copy = {
            ...branch,
            path,
            text,
            baseText,
            changedAt: path ? modifiedAt(path) : branch.changedAt,
          };
          return compareCopies(old, baseText, text)
            .filter(({ isNew, status }) => isNew && status !== "removed")
            .flatMap((box) =>
              pasted
                .filter(({ oldId }) => oldId === box.id)
                .map(({ id }) => ({ ...box, id, copy, isSure: false })),
            );
        });
    });
  });
}

/** What branches that have deleted a document's file have done to its tasks in their other files. */
function boxesOfTheirPastes(
  document: TaskDocument,
  { git, names, branches, changedOn }: FileInGit,
): BoxElsewhere[] {
  const ours = viewOf(document);
  return branches.flatMap((branch) => {
    const changed = changedOn(branch);
    const others =
      changed.get(names[0] ?? "") === "D" ? [...changed.keys()].filter((name) => !names.includes(name)) : [];
    return others.flatMap((name) => {
      const [baseText = "", text = ""] = [branch.base, branch.commit].map((commit) =>
        textIn(git, commit, [name]),
      );
      const theirs = versionOf(document, text);
      if (!theirs) return [];
      const copy = { ...branch, path: undefined, text, baseText };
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
export function pastedBoxes(document: TaskDocument, file: FileInGit): BoxElsewhere[] {
  return [...boxesOfOurPastes(document, file), ...boxesOfTheirPastes(document, file)];
}
