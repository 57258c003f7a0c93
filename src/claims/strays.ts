// A stray is a claim that was made under another file name, and that may be on one of our files all the same. Git shows
// most renames (`git/renames.ts`), but a stash can hide one. So strays are found by their texts, and are always in doubt.
import { join } from "node:path";
import { sameFile } from "../merge/versions.ts";
import { readIfAble } from "../store/read.ts";
import type { TaskDocument } from "../tasks/types.ts";
import { memoized } from "../text/memo.ts";
import { isOnOtherBranch } from "./git/history.ts";
import type { CallContext } from "./holder.ts";
import { leasesOf } from "./leases.ts";
import type { ProjectRecord } from "./project-records.ts";

/**
 * `all` are the claims of a project, and the folder of `context` is its root. The result is asked with one of our files
 * and the names that it is known to have had.
 */
export function strayFinder(
  context: CallContext,
  all: readonly ProjectRecord[],
): (document: TaskDocument, names: readonly string[]) => ProjectRecord[] {
  const { isLive } = leasesOf(
    context,
    all.map(({ record }) => record),
  );
  const textAt = memoized((path) => readIfAble(path)?.text);
  const homeless = new Map<ProjectRecord, boolean>();

  return (document, names) => {
    const likeness = memoized((text: string | undefined) => sameFile(document, text));
    const hasPlanAt = (path: string, { record }: ProjectRecord): boolean =>
      sameFile(document, record.task.text?.(), textAt(path) ?? "") !== undefined;
    /** If we have the claim's own plan, a like file beside that is another plan. */
    function isHomeless(each: ProjectRecord): boolean {
      if (!homeless.has(each)) homeless.set(each, !hasPlanAt(join(context.cwd, each.name), each));
      return homeless.get(each) === true;
    }
    const isLost = (each: ProjectRecord): boolean =>
      !hasPlanAt(each.record.copy, each) &&
      !(each.worktree && isOnOtherBranch({ ...context, cwd: each.worktree.root }, each.name));

    return all.filter((each) => {
      if (names.includes(each.name) || !isLive(each.record) || !isHomeless(each)) return false;
      const like = likeness(each.record.task.text?.());
      // Plans of one tool often have the same steps. One that only resembles ours, and still exists, is another plan.
      return like === "sure" || (like === "doubtful" && isLost(each));
    });
  };
}
