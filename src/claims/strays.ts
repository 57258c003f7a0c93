// A stray is a claim that was made in a file of another name, and that may be on a task of one of our files all the same.
// Git shows most renames (`git/renames.ts`), but not one that a stash hides, one of an untracked file, or a task that was
// cut and pasted. So strays are found by their texts, and are always in doubt.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { laterSelf, sameFile, underSameHeading } from "../merge/versions.ts";
import { readIfAble } from "../store/read.ts";
import type { TaskDocument } from "../tasks/types.ts";
import { memoized } from "../text/memo.ts";
import { hasCommitOn } from "./git/history.ts";
import type { CallContext } from "./holder.ts";
import { leasesOf } from "./leases.ts";
import { idsWithMarks } from "./marks.ts";
import type { ProjectRecord } from "./project-records.ts";
import { isHeld } from "./records.ts";

export interface Stray extends ProjectRecord {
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
  const { isLive } = leasesOf(
    context,
    all.map(({ record }) => record),
  );
  const textAt = memoized((path) => readIfAble(path)?.text);
  const ourCopy = ({ name }: ProjectRecord): string => join(context.cwd, name);
  const isCommitted = ({ worktree, name }: ProjectRecord, ...revisions: string[]): boolean =>
    worktree !== undefined && hasCommitOn({ ...context, cwd: worktree.root }, name, revisions);
  // Work that is finished in a file that only another worktree has stays finished after its holder has left.
  const current = all.filter(
    (each) =>
      isLive(each.record) ||
      (!isHeld(each.record) && !existsSync(ourCopy(each)) && existsSync(each.record.copy)),
  );
  const homeless = new Map<ProjectRecord, boolean>();

  return (document, names) => {
    const likeness = memoized((text: string | undefined) => sameFile(document, text));
    const hasTaskAt = (path: string, { record }: ProjectRecord): boolean =>
      idsWithMarks(document, record.task, textAt(path) ?? "").length > 0;

    function strayOf(each: ProjectRecord): Stray | undefined {
      const { record } = each;
      // If our file of that name has the task, the same words in another file are another task.
      if (!homeless.has(each)) homeless.set(each, !hasTaskAt(ourCopy(each), each));
      const text = homeless.get(each) ? record.task.text?.() : undefined;
      const pair = text && laterSelf(document, record.task.id, text);
      if (!pair) return undefined;
      const like = likeness(text);
      const wasCutOut = isHeld(record) && pair.isSure && existsSync(ourCopy(each));
      if (!like && !wasCutOut) return undefined;
      const isLost = !hasTaskAt(record.copy, each) && !isCommitted(each, "--branches", "--not", "HEAD");
      // Plans of one tool often have the same steps under other headings. Of finished work that is committed, git tells.
      const mayBeOurs = isHeld(record)
        ? wasCutOut || underSameHeading(document, text, record.task.id)
        : like === "sure" && !isCommitted(each, "HEAD");
      return isLost || mayBeOurs ? { ...each, isLost } : undefined;
    }

    return current.flatMap((each) => (!names.includes(each.name) && strayOf(each)) || []);
  };
}
