// A side archives a task because it is finished. If the other side reopened it, that reason is gone.
import { isFinished } from "../tasks/line/status.ts";
import type { MergeNode, MergeTree } from "./nodes.ts";
import type { MergePart } from "./parts.ts";
import { type MergeSide, otherSide } from "./sides.ts";

/** Whether `mover` archived a finished task, while the other side reopened it or gave it an unfinished subtask. */
export function isReopenedAgainstArchive(tree: MergeTree, node: MergeNode, mover: MergeSide): boolean {
  const keeper = otherSide(mover);
  const [archived, kept] = [node[mover], node[keeper]];
  if (!archived || !kept || archived.archiveLevel <= kept.archiveLevel) return false;

  const isUnfinished = (part: MergePart | undefined): boolean =>
    part?.task !== undefined && !isFinished(tree.dialect.statusOf(part.task));
  const holdsUnfinished = (part: MergePart): boolean =>
    isUnfinished(part) || part.children.some(holdsUnfinished);
  const wasTakenOut = (child: MergeNode): boolean =>
    child.base !== undefined && tree.parentIn(mover, child) !== tree.parentIn("base", child);
  const endsUnfinished = (part: MergePart): boolean => {
    const own = tree.nodeOf(part) as MergeNode;
    if (own !== node && wasTakenOut(own)) return false;
    const wasFinishedByMover =
      own[mover] && !isUnfinished(own[mover]) && (!own.base || isUnfinished(own.base));
    return (isUnfinished(part) && !wasFinishedByMover) || part.children.some(endsUnfinished);
  };
  return !holdsUnfinished(archived) && endsUnfinished(kept);
}
