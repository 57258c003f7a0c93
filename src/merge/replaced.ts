// Words that share nothing with the old ones but their place may be a new task, written where another was deleted.
// The other side's move of the old task, or its new subtasks, would then go to the wrong task and lose the old one.
import { describeNode, type MergeNode, type MergeTree } from "./nodes.ts";
import type { IdentityDispute } from "./resolution.ts";
import { otherSide } from "./sides.ts";
import { saysTheSame } from "./words.ts";

export function findReplacementDisputes(tree: MergeTree): IdentityDispute[] {
  return tree.all.flatMap((node) =>
    (node.doubted ?? []).flatMap((side): IdentityDispute[] => {
      const keeper = otherSide(side);
      const [replacement, kept] = [node[side], node[keeper]];
      if (!replacement?.head || !kept || saysTheSame(kept.name, replacement.name)) return [];

      const wasPlacedByKeeper = (each: MergeNode): boolean =>
        ![tree.parentIn("base", each), tree.parentIn(side, each)].includes(tree.parentIn(keeper, each));
      const children = kept.children.map((child) => tree.nodeOf(child) as MergeNode);
      const places = [node, ...children].filter(wasPlacedByKeeper);
      if (places.length === 0) return [];
      const change = places[0] === node ? "was moved" : "got something new under it";
      const message = `In ${keeper}, ${describeNode(node)} ${change}, and in ${side} something else may have taken its place.`;
      return [{ node, message, texts: [node], places }];
    }),
  );
}
