// Finds a task, note or section that a clean merge would have twice, because the pairing took one side's for an old one
// that was changed, and the other side's for a new one.

import { turnOf } from "../tasks/view/whole-notes.ts";
import { groupBy } from "../text/group.ts";
import { onceForEach } from "../text/once.ts";
import { quote } from "../text/plain.ts";
import { describeNode, type MergeNode, type MergeTree } from "./nodes.ts";
import {
  containersOf,
  essentialWordsOf,
  type MergePart,
  partsDirectlyIn,
  taskAbove,
  withAllUnder,
} from "./parts.ts";
import type { IdentityDispute } from "./resolution.ts";
import { type MergeSide, otherSide, SIDES } from "./sides.ts";

/** If each side has a task of its own that may be the old one in other words, keeping both may double it. */
function disputeOfRewordings(tree: MergeTree, node: MergeNode): IdentityDispute | undefined {
  const rivalsIn = (side: MergeSide): readonly MergePart[] =>
    (node.base && tree.pairings[side].rewordings.get(node.base)) ?? [];
  const onlyIn = (side: MergeSide): MergePart[] =>
    rivalsIn(side).filter(
      (part) => !rivalsIn(otherSide(side)).some((each) => tree.nodeOf(each) === tree.nodeOf(part)),
    );
  const [ours, theirs] = [onlyIn("ours"), onlyIn("theirs")];
  if (!ours[0] || !theirs[0]) return undefined;
  const nodes = [...ours, ...theirs].flatMap(withAllUnder).map((part) => tree.nodeOf(part) as MergeNode);
  const message = `${describeNode(node)} may have become ${quote(ours[0].name)} in ours and ${quote(theirs[0].name)} in theirs, and the two differ.`;
  return { node: nodes[0] as MergeNode, kind: "field", message, texts: nodes, places: nodes };
}

/** A task's words, if no other version has them for it. */
function ownWordsOf(tree: MergeTree, part: MergePart): string | undefined {
  const { base, ours, theirs } = tree.nodeOf(part) as MergeNode;
  if (!part.task || base?.id || base?.words === part.words) return undefined;
  const words = essentialWordsOf(part);
  const isShared = [base, ours, theirs].some(
    (each) => each && each !== part && essentialWordsOf(each) === words,
  );
  return isShared ? undefined : words;
}

const tasksByOwnWords = onceForEach((tree: MergeTree) =>
  onceForEach((version: readonly MergePart[]) => groupBy(version, (part) => ownWordsOf(tree, part))),
);

/** A task that both sides added reads as a rewording on a side that also deleted its neighbour. */
function disputeOfNewWords(tree: MergeTree, node: MergeNode, author: MergeSide): IdentityDispute | undefined {
  const [own, side] = [node[author], otherSide(author)];
  const words = own && node.base && node[side] && ownWordsOf(tree, own);
  if (!words) return undefined;
  const namesakes = tasksByOwnWords(tree)(tree.pairings[side].side).get(words);
  const added = namesakes?.find(({ parent }) => tree.nodeOf(parent) === tree.parentIn(author, node));
  if (!added) return undefined;
  const nodes = [node, ...withAllUnder(added).map((part) => tree.nodeOf(part) as MergeNode)];
  const message = `In ${author}, ${describeNode(node)} gave way to ${quote(own.name)}, which is another task in ${side}.`;
  return { node, kind: "field", message, texts: nodes, places: nodes };
}

/** A note that both sides added reads as an edit on a side that also deleted its neighbour, and would be there twice. */
function disputeOfNewNotes(tree: MergeTree, node: MergeNode): IdentityDispute | undefined {
  if (!node.ours?.head || !node.theirs?.head || !(node.ours.task || taskAbove(node.ours))) return undefined;
  const ownIn = (side: MergeSide): MergePart[] =>
    partsDirectlyIn(node[side] as MergePart).filter((part) => {
      const { base, [otherSide(side)]: other } = tree.nodeOf(part) as MergeNode;
      // A note that was moved here from under another note is new here.
      const isHere = (each: MergePart | undefined): boolean =>
        each?.name === part.name && tree.nodeOf(containersOf(each).find(({ head }) => head)) === node;
      // Two of a task's questions may get the same answer. `turn-check.ts` checks those.
      return !part.task && !(node.ours?.task && turnOf(part.name)) && !isHere(base) && !isHere(other);
    });
  const theirs = groupBy(ownIn("theirs"), ({ name }) => name);
  const doubles = ownIn("ours").flatMap((own) => theirs.get(own.name)?.concat(own) ?? []);
  if (!doubles[0]) return undefined;
  const nodes = doubles.flatMap(withAllUnder).map((part) => tree.nodeOf(part) as MergeNode);
  const message = `Each side has its own note ${quote(doubles[0].name)} on ${describeNode(node)}, and the two may be one.`;
  return { node, kind: "text", message, texts: nodes, places: nodes };
}

/** What a part is listed under. A caption with no list of its own may only have lost it, and does not count. */
function titleOver({ container }: MergePart): MergePart | undefined {
  return container?.kind === "text" && container.children.length === 0 ? titleOver(container) : container;
}

/** Innermost first. */
function listedUnder(part: MergePart): MergePart[] {
  const title = titleOver(part);
  return title ? [title, ...listedUnder(title)] : [];
}

/** Where a reader finds a part, such as "Test" under "Login" under "Sprint 2". */
const addressOf = (part: MergePart): string => [part, ...listedUnder(part)].map(essentialWordsOf).join("\0");

/** Most parts have kept their exact words, so this spares working out their addresses. */
function hasSameAddress(one: MergePart | undefined, other: MergePart | undefined): boolean {
  if (!one || !other) return one === other;
  const isSame = one.kind === other.kind && one.words === other.words;
  return (
    (isSame || essentialWordsOf(one) === essentialWordsOf(other)) &&
    hasSameAddress(titleOver(one), titleOver(other))
  );
}

/** Each node with all that either side has under it, subsections included. */
const nodesWithin = onceForEach((tree: MergeTree) => {
  const within = new Map<MergeNode | undefined, MergeNode[]>(tree.all.map((node) => [node, []]));
  for (const part of SIDES.flatMap((side) => tree.pairings[side].side)) {
    const node = tree.nodeOf(part) as MergeNode;
    for (const each of [part, ...containersOf(part)]) within.get(tree.nodeOf(each))?.push(node);
  }
  return within;
});

/**
 * A "Sprint 2" that both sides added reads as a rename on a side that also deleted "Sprint 1", and as another title on
 * a side that renumbered it. The result would have it twice, with its tasks.
 */
function disputesOfNewTitles(tree: MergeTree, author: MergeSide): IdentityDispute[] {
  const side = otherSide(author);
  const nodesOver = (part: MergePart): MergeNode[] =>
    listedUnder(part).flatMap((each) => tree.nodeOf(each) ?? []);
  // Two new tasks with the same words are both kept, with a warning.
  const isNewTitle = onceForEach(
    ({ base, [author]: own, [side]: other }: MergeNode): boolean =>
      !!own && (!!base || !own.task) && !hasSameAddress(base, own) && !hasSameAddress(other, own),
  );
  // An author that has kept an old "Review" and added another means to have two.
  const isOldTitle = ({ base, ours, theirs }: MergeNode): boolean =>
    !!base && !!ours && !!theirs && hasSameAddress(ours, theirs);
  const newTasks = groupBy(tree.pairings[side].side, (part) => {
    if (!part.task) return undefined;
    const base = tree.nodeOf(part)?.base;
    const isOld = base && (hasSameAddress(base, part) || nodesOver(part).every(isOldTitle));
    return isOld ? undefined : addressOf(part);
  });
  if (newTasks.size === 0) return [];

  const doubles = new Map<MergeNode, MergeNode | undefined>();
  for (const own of tree.pairings[author].side) {
    const added = own.task && nodesOver(own).some(isNewTitle) && newTasks.get(addressOf(own))?.[0];
    if (!added || (own.id && added.id && own.id !== added.id)) continue;
    const [here, there] = [nodesOver(own), nodesOver(added)];
    const at = here.findLastIndex((node, level) => node !== there[level]);
    const outermost = here[at];
    if (outermost && isNewTitle(outermost)) doubles.set(outermost, there[at]);
  }
  return [...doubles].map(([node, double]) => {
    const nodes = [node, double].flatMap((title) => nodesWithin(tree).get(title) ?? []);
    const message = `Each side has its own ${quote((node[author] as MergePart).words)} with the same task under it, and the two may be one.`;
    return { node, kind: "field", message, texts: nodes, places: nodes };
  });
}

export function disputesOfDoubles(tree: MergeTree): IdentityDispute[] {
  const ofWords = tree.all.flatMap((node) =>
    SIDES.flatMap((author) => disputeOfNewWords(tree, node, author) ?? []),
  );
  const ofTitles = SIDES.flatMap((author) => disputesOfNewTitles(tree, author));
  const ofBoth = [disputeOfRewordings, disputeOfNewNotes].flatMap((find) =>
    tree.all.flatMap((node) => find(tree, node) ?? []),
  );
  return [...ofWords, ...ofTitles, ...ofBoth];
}
