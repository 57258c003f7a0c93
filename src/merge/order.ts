// Orders the children of a node. The base's order is the starting point. What a side added or moved goes in after
// the sibling that it follows on that side, even if the other side has taken that sibling away.

import { isFlatSubtask } from "../tasks/view/entries.ts";
import { longestIncreasing } from "../text/order.ts";
import { anyPart, describeNode, type MergeNode } from "./nodes.ts";
import { siblingPart, taskAbove, taskOrSectionOver } from "./parts.ts";
import type { Resolution } from "./resolution.ts";
import { type MergeSide, SIDES, VERSION_NAMES, type VersionName } from "./sides.ts";
import {
  hasNotesOfBothSides,
  holdsAnswer,
  partsWithTurns,
  turnPrecedence,
  withTurnsInOrder,
} from "./turns.ts";

/** What one side put after each unmoved sibling. The key is undefined for the start of the list. */
type InsertionsByAnchor = Map<MergeNode | undefined, MergeNode[]>;

/**
 * The children that each side left where they were. When `A, B` becomes `B, A`, either may be the one that moved.
 * Sides that agree on the order are taken to have moved the same children, and other sides different children.
 */
function unmovedChildren(old: Record<MergeSide, MergeNode[]>): Record<MergeSide, Set<MergeNode>> {
  const staying = (side: MergeSide, preferred?: (node: MergeNode) => boolean): Set<MergeNode> =>
    new Set(longestIncreasing(old[side], ({ base }) => base?.place ?? 0, preferred));
  const shared = (side: MergeSide, other: MergeSide): MergeNode[] => {
    const others = new Set(old[other]);
    return old[side].filter((node) => others.has(node));
  };
  const [one, other] = [shared("ours", "theirs"), shared("theirs", "ours")];
  if (one.every((node, at) => node === other[at])) {
    const ours = staying("ours");
    return { ours, theirs: staying("theirs", (node) => ours.has(node)) };
  }
  const guess = staying("theirs");
  const ours = staying("ours", (node) => !guess.has(node));
  return { ours, theirs: staying("theirs", (node) => !ours.has(node)) };
}

/**
 * Of two things added at one spot, the lower goes first. So each stays with what it continues: a note with its task,
 * `2.3` with `2.`, an item with its list, and a subsection with its section.
 */
function precedence(node: MergeNode, previous: MergeNode | undefined): number {
  const { kind, rank, entry } = anyPart(node);
  if (kind === "section") return 11 - rank;
  if (kind === "item") return entry ? (isFlatSubtask(entry) ? 2 : 3) : 1;
  return previous && anyPart(previous).kind === "item" ? 4 : 0;
}

/** Appends what the two sides put at one place, each in its own order. */
function interleave(result: MergeNode[], ours: readonly MergeNode[], theirs: readonly MergeNode[]): void {
  const [inOurs, inTheirs] = [new Set(ours), new Set(theirs)];
  const done = new Set<MergeNode>();
  for (let [a, b] = [0, 0]; a < ours.length || b < theirs.length; ) {
    const [one, other] = [ours[a], theirs[b]];
    let takesOurs = !other;
    if (one && other) {
      const previous = result.at(-1);
      if (done.has(one) || done.has(other)) takesOurs = done.has(one);
      // If we put `A, X` here and they put `B, X`, then X comes after both A and B.
      else if (inTheirs.has(one) !== inOurs.has(other)) takesOurs = inOurs.has(other);
      else {
        const order = precedence(one, previous) - precedence(other, previous);
        const areNotes = order === 0 && !anyPart(one).task && anyPart(one).parent?.task;
        takesOurs = areNotes ? turnPrecedence(ours, a) <= turnPrecedence(theirs, b) : order <= 0;
      }
    }
    const next = (takesOurs ? ours[a++] : theirs[b++]) as MergeNode;
    if (!done.has(next)) result.push(next);
    done.add(next);
  }
}

/**
 * Whatever stands below a heading is read as part of its section, and an item below a caption as part of its list.
 * So the parent's own children go above the first heading, and its own items above the first caption. On a Kanban
 * board, the lanes go above the archive, and that goes above the settings.
 */
function keepAboveOtherPlaces(children: readonly MergeNode[], hasCaptions: boolean): MergeNode[] {
  const [own, belowCaption, sections]: [MergeNode[], MergeNode[], MergeNode[]] = [[], [], []];
  let hasItem = false;
  for (const node of children) {
    const { kind } = anyPart(node);
    hasItem ||= kind === "item";
    const headsList = VERSION_NAMES.some((version) => node[version]?.children.length);
    const endsOwnList = hasCaptions && !node.isIntroduction && (hasItem || headsList);
    // An answer is no caption: a question that went above it would count as answered.
    const isCaption = kind === "text" && !(taskAbove(anyPart(node)) && holdsAnswer(anyPart(node)));
    if (kind === "section") sections.push(node);
    else if ((isCaption && endsOwnList) || (kind === "text" && belowCaption.length > 0))
      belowCaption.push(node);
    else own.push(node);
  }
  sections.sort((a, b) => (anyPart(a).zone ?? 0) - (anyPart(b).zone ?? 0));
  return [...own, ...belowCaption, ...sections];
}

function followsDifferentSiblings({ ours, theirs }: MergeNode, { tree }: Resolution): boolean {
  return tree.nodeOf(ours && siblingPart(ours, -1)) !== tree.nodeOf(theirs && siblingPart(theirs, -1));
}

/** Such a note keeps the favoured side's order, or both halves of its conflict could read the same. */
function isDisputedTurn(node: MergeNode, { tree, takenWhole }: Resolution): boolean {
  return (
    !anyPart(node).task &&
    partsWithTurns(anyPart(node)).some((part) => takenWhole.has(tree.nodeOf(part) as MergeNode))
  );
}

/** `B, A` turns `A, x, B` into `B, x, A`. */
function withOrderOf(some: readonly MergeNode[], all: readonly MergeNode[]): MergeNode[] {
  const members = new Set(some);
  let next = 0;
  return all.map((node) => (members.has(node) ? (some[next++] as MergeNode) : node));
}

const areSameLists = (one: readonly MergeNode[], other: readonly MergeNode[]): boolean =>
  one.length === other.length && one.every((node, at) => node === other[at]);

export function orderChildren(parent: MergeNode, resolution: Resolution): MergeNode[] {
  const { tree, parents, warnings } = resolution;
  const childrenIn = (version: VersionName): MergeNode[] =>
    parent[version]?.children.map((part) => tree.nodeOf(part) as MergeNode) ?? [];
  const lists = { ours: childrenIn("ours"), theirs: childrenIn("theirs") };
  if (lists.ours.length + lists.theirs.length === 0) return [];
  const isHere = (node: MergeNode): boolean => parents.get(node) === parent;
  const wasHere = (node: MergeNode): boolean => tree.parentIn("base", node) === parent;
  const unmoved = unmovedChildren({ ours: lists.ours.filter(wasHere), theirs: lists.theirs.filter(wasHere) });

  const anchors = new Map<MergeNode, MergeNode | undefined>();
  const insertionsOf = (side: MergeSide): InsertionsByAnchor => {
    const insertions: InsertionsByAnchor = new Map();
    let anchor: MergeNode | undefined;
    for (const node of lists[side]) {
      if (unmoved[side].has(node)) anchor = node;
      else if (!isHere(node)) continue;
      else if (!anchors.has(node) || anchors.get(node) === anchor) {
        anchors.set(node, anchor);
        if (!insertions.get(anchor)?.push(node)) insertions.set(anchor, [node]);
      } else if (node.base && followsDifferentSiblings(node, resolution)) {
        warnings.push(
          `Both sides gave ${describeNode(node)} a new place in its list. It has the one from ours.`,
        );
      }
    }
    return insertions;
  };
  const [ours, theirs] = [insertionsOf("ours"), insertionsOf("theirs")];

  const result: MergeNode[] = [];
  for (const node of [undefined, ...childrenIn("base")]) {
    if (node && isHere(node) && !anchors.has(node)) result.push(node);
    if (ours.has(node) || theirs.has(node)) interleave(result, ours.get(node) ?? [], theirs.get(node) ?? []);
  }
  // A step that went above text would take that text as its notes.
  const holdsSteps = tree.dialect.notesFollow && ["root", "section"].includes(anyPart(parent).kind);
  // A list that follows a step's text is that text's child.
  const part = anyPart(parent);
  const holdsNotes = (part.kind === "text" ? taskOrSectionOver(part) : part)?.task;
  if (!holdsNotes) return keepAboveOtherPlaces(result, !holdsSteps);
  if (!hasNotesOfBothSides(parent)) {
    const isOneSidesList = SIDES.some((side) => areSameLists(lists[side], result));
    return isOneSidesList ? result : keepAboveOtherPlaces(result, !holdsSteps);
  }
  const disputed = lists[resolution.favoured].filter(
    (node) => isHere(node) && isDisputedTurn(node, resolution),
  );
  return keepAboveOtherPlaces(withOrderOf(disputed, withTurnsInOrder(result)), !holdsSteps);
}
