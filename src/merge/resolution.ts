// One complete merge, in which one side wins wherever the two disagree. Conflict markers go round the
// differences between the two resolutions, so taking the same side of every conflict gives a sound file.
import type { TaskLine } from "../tasks/line/line.ts";
import type { MergeNode, MergeTree } from "./nodes.ts";
import type { MergePart, PartLine } from "./parts.ts";
import type { MergeSide } from "./sides.ts";
import type { ConflictKind } from "./types.ts";

interface NodeConflict {
  readonly node: MergeNode;
  readonly kind: ConflictKind;
  readonly message: string;
}

/** A conflict because the two sides may no longer mean the same task. */
export interface IdentityDispute extends NodeConflict {
  /** The nodes whose text must all come from one side. */
  readonly texts: readonly MergeNode[];
  /** The nodes whose place must come from that same side. */
  readonly places: readonly MergeNode[];
}

/** What a node says in the result. The fields are as in a part. */
export interface MergedContent {
  /** The part whose first line shows how the merged line must parse. */
  readonly from: MergePart;
  body: string;
  task: TaskLine | undefined;
  readonly lines: readonly PartLine[];
}

export class Resolution {
  readonly tree: MergeTree;
  readonly favoured: MergeSide;
  /** The nodes that are in the result, each with its parent. */
  readonly parents = new Map<MergeNode, MergeNode>();
  readonly contents = new Map<MergeNode, MergedContent>();
  /** The nodes that say just what the favoured side says, with nothing of the other side's merged in. */
  readonly takenWhole = new Set<MergeNode>();
  readonly conflicts: NodeConflict[] = [];
  readonly warnings: string[] = [];

  constructor(tree: MergeTree, favoured: MergeSide) {
    this.tree = tree;
    this.favoured = favoured;
  }

  conflict(node: MergeNode, kind: ConflictKind, message: string): void {
    this.conflicts.push({ node, kind, message });
  }

  labelOf(node: MergeNode): string | undefined {
    return this.contents.get(node)?.task?.label?.name;
  }

  /** Gives a node the place that it has on the favoured side. If it has none there, it is left out. */
  takeFavouredPlace(node: MergeNode): void {
    const parent = this.tree.parentIn(this.favoured, node);
    if (parent) this.parents.set(node, parent);
    else this.parents.delete(node);
  }
}
