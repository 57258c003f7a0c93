// A stray is a claim that was made in a file of another name, and that may be on a task of one of our files all the same.
// Git shows most renames (`git/renames.ts`), but not one that a stash hides or one of an untracked file, and not
// every task that was cut and pasted (`git/pasted.ts`). So strays are found by their texts, and are always in doubt.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { namesakesOf, tasksWithWords } from "../merge/namesakes.ts";
import { hasMostOf, laterSelf, sameFile, versionOf } from "../merge/versions.ts";
import { readIfAble } from "../store/read.ts";
import { dialectOfPath } from "../tasks/dialects/index.ts";
import type { TaskDocument } from "../tasks/types.ts";
import type { Entry } from "../tasks/view/entries.ts";
import { viewOf } from "../tasks/view/of-document.ts";
import { memoized } from "../text/memo.ts";
import { hasCommitOn, resolveCommits } from "./git/history.ts";
import { wasLastFinished } from "./git/pasted.ts";
import type { CallContext } from "./holder.ts";
import { leasesOf } from "./leases.ts";
import { idsWithMarks } from "./marks.ts";
import type { ProjectRecord } from "./project-records.ts";
import { isHeld } from "./records.ts";

export interface Stray extends ProjectRecord {
  /** Those of our tasks that it may be on. */
  readonly ids: readonly string[];
  /** Its own file is nowhere to be found. If it is, the claim is that file's, and nothing that is done here ends it. */
  readonly isLost: boolean;
}

/**
 * `all` are the claims of a project, and the folder of `context` is its root. The result is asked with one of our files
 * and the names that it is known to have had.
 */
export function strayFinder(
  context: CallContext,
  all: readonly ProjectRecord[],
): (document: TaskDocument, names: readonly string[]) => Stray[] {
  const { isLive, isReplaced } = leasesOf(
    context,
    all.map(({ record }) => record),
  );
  const textAt = memoized((path) => readIfAble(path)?.text);
  const ourCopy = ({ name }: ProjectRecord): string => join(context.cwd, name);
  const headOf = memoized((cwd) => resolveCommits({ ...context, cwd }, ["HEAD"])[0]);
  // Many claims are on one file, so git is asked once for each.
  const among = (...revisions: string[]) =>
    memoized((cwd: string | undefined) =>
      memoized((name) => !!cwd && hasCommitOn({ ...context, cwd }, name, revisions)),
    );
  const [inHistory, onOtherBranch] = [among("HEAD"), among("--branches", "--not", "HEAD")];
  // Work that was ended in another worktree stays so after its holder has left.
  const current = all.filter((each) => {
    const { record } = each;
    if (record.status === "open" || isReplaced(record)) return false;
    return isLive(record) || (!isHeld(record) && record.copy !== ourCopy(each) && existsSync(record.copy));
  });

  return (document, names) => {
    const likeness = memoized((text: string) => sameFile(document, text));
    const hasMost = memoized((text: string) => hasMostOf(document, text));
    const isInConflict = (path: string): boolean =>
      !!versionOf(document, textAt(path) ?? "")?.structure.conflicts.length;
    const hasTaskAt = (path: string, { record }: ProjectRecord): boolean =>
      idsWithMarks(document, record.task, textAt(path) ?? "").length > 0;

    /** For a claim whose task is not in our file of its name: the tasks of ours that may be the same, after a cut and paste. */
    function pastedAs(each: ProjectRecord, text: string): readonly Entry[] {
      const { record, worktree, name } = each;
      const [ourName = ""] = names;
      const view = versionOf(document, text);
      const entry = view?.entries.byId.get(record.task.id);
      const found = view && entry ? namesakesOf(entry, view, viewOf(document)) : [];
      if (!view || !entry || found.length === 0) return [];
      const lastFinished = (cwd: string | undefined, file: string): boolean | undefined => {
        const head = cwd && inHistory(cwd)(file) && headOf(cwd);
        return head
          ? wasLastFinished({ ...context, cwd }, head, document, { name: file, view, entry })
          : undefined;
      };
      const wasFinishedHere = lastFinished(worktree && context.cwd, name);
      if (wasFinishedHere !== undefined) return wasFinishedHere ? [] : found;
      // A worktree that has the words in both files has two tasks.
      const theirs = versionOf(document, textAt(join(worktree?.root ?? context.cwd, ourName)) ?? "");
      const isStillThere = theirs !== undefined && namesakesOf(entry, view, theirs).length > 0;
      if (isStillThere && hasTaskAt(record.copy, each)) return [];
      // Two plans often share a template's tasks, so there git must show that their side has cut it out of ours.
      const arePlans = dialectOfPath(name) && dialectOfPath(ourName);
      return !arePlans || (!isStillThere && lastFinished(worktree?.root, ourName) === false) ? found : [];
    }

    function strayOf(each: ProjectRecord): Stray | undefined {
      const { record, worktree, name } = each;
      const { id, description } = record.task;
      const hasNamesake = tasksWithWords(viewOf(document), description).length > 0;
      // If our file of that name has the task, the same words in another file are another task, unless a merge is just moving it.
      const isHomeless =
        (hasNamesake || !existsSync(ourCopy(each))) &&
        (!hasTaskAt(ourCopy(each), each) || isInConflict(ourCopy(each)));
      const text = isHomeless && record.task.text?.();
      if (!text) return undefined;
      const pair = likeness(text) && laterSelf(document, id, text);
      const paired = pair && !pair.isOverwritten ? [pair.now, ...pair.alternatives] : [];
      const pasted = pastedAs(each, text);
      if (paired.length + pasted.length === 0) return undefined;

      const isLost =
        !hasTaskAt(record.copy, each) && !(isHeld(record) && onOtherBranch(worktree?.root)(name));
      // A like plan that still stands is another plan, if git has it or it differs much.
      const isRenamed = paired.length > 0 && (isLost || (hasMost(text) && !inHistory(worktree?.root)(name)));
      const tasks = isRenamed ? paired : pasted;
      return tasks.length > 0 ? { ...each, ids: tasks.map((task) => task.id), isLost } : undefined;
    }

    return current.flatMap((each) => (!names.includes(each.name) && strayOf(each)) || []);
  };
}
