// A node is one section, item or block of text, with the part that stands for it in each version that has it.
import type { DialectRules } from "../tasks/dialects/rules.ts";
import type { TaskLine } from "../tasks/line/line.ts";
import { quote } from "../text/plain.ts";
import type { PartPairing } from "./pairing.ts";
import type { MergePart } from "./parts.ts";
import type { MergeSide, ThreeVersions, VersionName } from "./sides.ts";

export interface MergeNode extends Partial<ThreeVersions<MergePart>> {
  /** For a recurring task's next instance that both sides made: the line that stands in for its base. */
  madeUpBase?: TaskLine;
  /** Set on text that was put above a whole list, or taken from there. It does not make that list a new place. */
  isIntroduction?: boolean;
}

/** The node of every part of every version, while the versions are being joined. */
export type NodesByPart = Map<MergePart, MergeNode>;

export interface MergeTree {
  readonly root: MergeNode;
  readonly all: readonly MergeNode[];
  readonly dialect: DialectRules;
  /** Each side's pairs with the base. */
  readonly pairings: Record<MergeSide, PartPairing>;
  /** The sides that may be another plan, which git has taken for a rename of the base. */
  readonly otherPlans: readonly MergeSide[];
  /** The node that each id or label names in a version. */
  readonly byName: ThreeVersions<ReadonlyMap<string, MergeNode>>;
  nodeOf(part: MergePart | undefined): MergeNode | undefined;
  parentIn(version: VersionName, node: MergeNode): MergeNode | undefined;
}

/** One of a node's parts. Use it only for what is the same in all versions, such as the kind. */
export function anyPart(node: MergeNode): MergePart {
  return (node.ours ?? node.theirs ?? node.base) as MergePart;
}

/** A node as a message names it. */
export function describeNode(node: MergeNode): string {
  const { kind, name } = node.base ?? anyPart(node);
  if (kind === "root") return "the top of the file";
  return kind === "section" ? `the section ${quote(name)}` : quote(name);
}
