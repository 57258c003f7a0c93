// The text above a list is that list's parent, which makes each list a place of its own. The exception is an
// "introduction": text such as "Keep this short." that a side put above a whole list, or took from there. That moves
// no task, so this file makes the text a sibling of the list's items.
import type { MergeNode, NodesByPart } from "./nodes.ts";
import { isCaptionPart, type MergePart, siblingPart } from "./parts.ts";
import { otherSide, SIDES, VERSION_NAMES, type VersionName } from "./sides.ts";

const isItem = ({ kind }: MergePart): boolean => kind === "item";

/**
 * The parent that the list under `text` has in the version that lacks `text`: the text above, or else the section or
 * item. There is none if a list stands above `text`, because `text` then separates two lists.
 */
function parentWithout(text: MergePart, lacking: VersionName, nodes: NodesByPart): MergePart | undefined {
  for (let above = siblingPart(text, -1); above; above = siblingPart(above, -1)) {
    if (above.kind !== "text" || above.children.some(isItem)) return undefined;
    if (nodes.get(above)?.[lacking]) return above;
  }
  return text.parent;
}

function setChildren(parent: MergePart, children: readonly MergePart[]): void {
  parent.children = children.map((child, place) => Object.assign(child, { parent, place }));
}

/** Makes `text` and its list children of `holder`, side by side. */
function flatten(text: MergePart, holder: MergePart): void {
  const container = text.parent as MergePart;
  const [siblings, list] = [container.children, text.children];
  const [upToText, below] = [siblings.slice(0, text.place + 1), siblings.slice(text.place + 1)];
  text.children = [];
  if (holder === container) setChildren(container, [...upToText, ...list, ...below]);
  else {
    const firstMoved = holder.place + 1;
    setChildren(holder, [...holder.children, ...upToText.slice(firstMoved), ...list]);
    setChildren(container, [...upToText.slice(0, firstMoved), ...below]);
  }
}

/** Flattens a text node that `having` has and `lacking` lacks, if both have the same list in the same place. */
function flattenIfSameList(
  node: MergeNode,
  [having, lacking, third]: readonly [VersionName, VersionName, VersionName],
  nodes: NodesByPart,
): void {
  const text = node[having];
  if (text?.kind !== "text" || node[lacking] || text.children.length === 0) return;
  const holder = parentWithout(text, lacking, nodes);
  const holderNode = holder && nodes.get(holder);
  const holderThere = holderNode?.[lacking];
  // Tasks that went from under one caption to under another did move.
  if (!holder || !holderThere || (isCaptionPart(holder) && isCaptionPart(text))) return;

  const [baseList, sideList] = having === "base" ? [text, holderThere] : [holderThere, text];
  const side = having === "base" ? lacking : having;
  const kept = baseList.children.filter(isItem).flatMap((item) => {
    const itemNode = nodes.get(item) as MergeNode;
    return itemNode[side] ? [itemNode] : [];
  });
  const isWhole = kept.every((item) => item[side]?.parent === sideList);
  // If the other side deleted the whole list, even a change of its introduction deserves a conflict.
  if (!isWhole || !kept.some((item) => item[third])) return;

  const versions = VERSION_NAMES.flatMap((version) => {
    const part = node[version];
    return part ? [{ part, holder: parentWithout(part, lacking, nodes) }] : [];
  });
  if (!versions.every((each) => each.holder && nodes.get(each.holder) === holderNode)) return;
  for (const each of versions) flatten(each.part, each.holder as MergePart);
  node.isIntroduction = true;
}

export function flattenIntroductions(nodes: NodesByPart): void {
  for (const node of new Set(nodes.values())) {
    for (const side of SIDES) {
      flattenIfSameList(
        node,
        node.base ? ["base", side, otherSide(side)] : [side, "base", otherSide(side)],
        nodes,
      );
    }
  }
}
