// One complete merge, in which one side has its way wherever the two disagree. Conflict markers go round the
// differences between the two resolutions, so taking either side of every conflict gives a sound file.
import type { Content } from "./content.ts";
import type { Node, Nodes } from "./nodes.ts";
import type { Side } from "./sides.ts";
import type { ConflictKind } from "./types.ts";

export interface Clash {
  readonly node: Node;
  readonly kind: ConflictKind;
  readonly message: string;
}

export class Resolution {
  readonly nodes: Nodes;
  readonly favoured: Side;
  /** The nodes that are in the result, each with its parent. */
  readonly parents = new Map<Node, Node>();
  readonly contents = new Map<Node, Content>();
  readonly clashes: Clash[] = [];
  readonly warnings: string[] = [];

  constructor(nodes: Nodes, favoured: Side) {
    this.nodes = nodes;
    this.favoured = favoured;
  }

  conflict(node: Node, kind: ConflictKind, message: string): void {
    this.clashes.push({ node, kind, message });
  }

  /** A node's parent in one version. */
  parentIn(version: "base" | Side, node: Node): Node | undefined {
    return this.nodes.of(node[version]?.parent);
  }
}
