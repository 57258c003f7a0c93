// A stray is a claim that was made in a file of another name, and that may be on a task of one of our files all the same.
// Git shows most renames (`git/renames.ts`), but not one that a stash hides, one of an untracked file, or a task that was
// cut and pasted. So strays are found by their texts, and are always in doubt.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { hasMostOf, laterSelf, sameFile, soleTaskWith, versionOf } from "../merge/versions.ts";
import { readIfAble } from "../store/read.ts";
import { dialectOfPath } from "../tasks/dialects/index.ts";
import { isFinished, type Status } from "../tasks/line/status.ts";
import type { TaskDocument } from "../tasks/types.ts";
import { lazily, memoized } from "../text/memo.ts";
import { commitThatWrote, hasCommitOn, resolveCommits, textIn } from "./git/history.ts";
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

/** The status that a claim's task last had in the history of `head`, in the file of the claim's name. */
function lastStatus(
  context: CallContext,
  head: string,
  document: TaskDocument,
  { record, name }: ProjectRecord,
): Status | undefined {
  const removal = commitThatWrote(context, head, [name], record.task.description)?.commit;
  for (const commit of removal ? [head, `${removal}^`] : []) {
    const text = textIn(context, commit, [name]) ?? "";
    const [id] = idsWithMarks(document, record.task, text);
    const version = versionOf(document, text);
    const entry = id && version?.entries.byId.get(id);
    if (version && entry) return version.dialect.statusOf(version.lineOf(entry));
  }
  return undefined;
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
  const head = lazily(() => resolveCommits(context, ["HEAD"])[0]);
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
    const hasTaskAt = (path: string, { record }: ProjectRecord): boolean =>
      idsWithMarks(document, record.task, textAt(path) ?? "").length > 0;

    /** For a claim whose task is not in our file of its name, and has the words of one of ours. */
    function mayBePasted(each: ProjectRecord): boolean {
      const ourHead = each.worktree && inHistory(context.cwd)(each.name) && head();
      const status = ourHead && lastStatus(context, ourHead, document, each);
      // Plans that tools have made often share a template's tasks.
      return status ? !isFinished(status) : !(dialectOfPath(each.name) && dialectOfPath(names[0] ?? ""));
    }

    function strayOf(each: ProjectRecord): Stray | undefined {
      const { record, worktree, name } = each;
      const { id, description } = record.task;
      const namesake = soleTaskWith(document, description);
      // If our file of that name has the task, the same words in another file are another task.
      const isHomeless = (namesake || !existsSync(ourCopy(each))) && !hasTaskAt(ourCopy(each), each);
      const text = isHomeless && record.task.text?.();
      if (!text) return undefined;
      const pair = likeness(text) && laterSelf(document, id, text);
      const paired = pair && !pair.isOverwritten ? [pair.now, ...pair.alternatives] : [];
      const isPasted = namesake && soleTaskWith(document, description, text) && mayBePasted(each);
      if (paired.length === 0 && !isPasted) return undefined;

      const isLost = !hasTaskAt(record.copy, each) && !onOtherBranch(worktree?.root)(name);
      // A like plan that still stands is another plan, if git has it or it differs much.
      const isRenamed = paired.length > 0 && (isLost || (hasMost(text) && !inHistory(worktree?.root)(name)));
      const tasks = isRenamed ? paired : isPasted && [namesake];
      return tasks ? { ...each, ids: tasks.map((task) => task.id), isLost } : undefined;
    }

    return current.flatMap((each) => (!names.includes(each.name) && strayOf(each)) || []);
  };
}
