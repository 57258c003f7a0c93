// Finds the changes that must not be passed along a doubtful pair: a status, a note, a subtask, a delete or new words.
// If the pair is a mere guess, no other edit or move must be either.

import { isFlatSubtask } from "../tasks/view/entries.ts";
import { turnOf } from "../tasks/view/whole-notes.ts";
import { groupBy } from "../text/group.ts";
import { onceForEach } from "../text/once.ts";
import { quote } from "../text/plain.ts";
import { isEdited } from "./content.ts";
import { doubtAlong, type PairDoubt, wholeWords } from "./doubts.ts";
import { boxMeaning } from "./fields.ts";
import { describeNode, type MergeNode, type MergeTree } from "./nodes.ts";
import { movingDatesOf } from "./pairing.ts";
import { comparableText, containersOf, essentialWordsOf, type MergePart, taskAbove } from "./parts.ts";
import type { IdentityDispute } from "./resolution.ts";
import { type MergeSide, otherSide, SIDES } from "./sides.ts";
import { saysTheSame } from "./words.ts";

/** What one side did to a task, and the other side did not. */
interface OwnChange {
  /** Such as "got a status". */
  readonly what: string;
  /** What the change put into the file or took out of it: notes, a task, or all that was deleted. */
  readonly nodes: readonly MergeNode[];
}

function notesUnder(part: MergePart): MergePart[] {
  return part.children.flatMap((child) => (child.task ? [] : [child, ...notesUnder(child)]));
}

const withAllUnder = (part: MergePart): MergePart[] => [part, ...part.children.flatMap(withAllUnder)];

function editOf(tree: MergeTree, node: MergeNode, side: MergeSide): OwnChange | undefined {
  const [own, other] = [node[side], node[otherSide(side)]];
  if (!own?.task || !other) return undefined;
  const status = boxMeaning(own.task, tree.dialect);

  const isWrittenHere = (each: MergeNode, textOf: (part: MergePart) => string): boolean =>
    [each.base, each[otherSide(side)]].every(
      (part) => !part || textOf(part) !== textOf(each[side] as MergePart),
    );
  const written = notesUnder(own)
    .map((note) => tree.nodeOf(note) as MergeNode)
    .filter((note) => isWrittenHere(note, (part) => comparableText(part)));
  const otherVersions = [node.base?.task ?? node.madeUpBase, other.task];
  if (otherVersions.every((task) => (task ? boxMeaning(task, tree.dialect) : "open") !== status)) {
    return { what: "got a status", nodes: written };
  }
  // Lines right under a task are as often a note as more of its description.
  const wroteLines =
    own.lines.length > 0 && isWrittenHere(node, ({ lines }) => lines.map(({ inner }) => inner.trim()).join());
  if (written.length > 0 || wroteLines) return { what: "got a note", nodes: written };
  return node.base && own.words !== node.base.words && isWrittenHere(node, essentialWordsOf)
    ? { what: "got new words", nodes: [] }
    : undefined;
}

/** Only of a task that the other side left as it was. Any other delete is a conflict already. */
function deleteOf(tree: MergeTree, node: MergeNode, author: MergeSide): OwnChange | undefined {
  const keeper = otherSide(author);
  const kept = node[keeper];
  if (!node.base?.task || node[author] || !kept) return undefined;
  if (tree.parentIn(keeper, node) !== tree.parentIn("base", node) || isEdited(node, keeper, tree))
    return undefined;
  return { what: "was deleted", nodes: withAllUnder(kept).map((part) => tree.nodeOf(part) as MergeNode) };
}

/** If "Buy milk" became "Call Bob", even a date or a move would go to the wrong task. */
function changeOfGuess(tree: MergeTree, node: MergeNode, author: MergeSide): OwnChange | undefined {
  const side = otherSide(author);
  const [own, other] = [node[author], node[side]];
  if (!own || !other?.head || other.body === node.base?.body) return undefined;
  if (!tree.pairings[side].guessed.has(other)) return undefined;
  const places = [tree.parentIn("base", node), tree.parentIn(side, node)];
  if (!places.includes(tree.parentIn(author, node))) return { what: "was moved", nodes: [node] };
  return own.body !== other.body && isEdited(node, author, tree)
    ? { what: "was changed", nodes: [] }
    : undefined;
}

/** If one side adds `Build login` and the other `Build billing`, the `Run tests` that both add may be two tests. */
const addsDifferentWork = onceForEach((tree: MergeTree) => {
  const isInNewTask = (part: MergePart | undefined): boolean => {
    const task = part?.task ? part : part && taskAbove(part);
    return task !== undefined && !tree.nodeOf(task)?.base;
  };
  return SIDES.every((side) =>
    tree.all.some((node) => !node.base && !node[otherSide(side)] && isInNewTask(node[side])),
  );
});

/** Why a task, as `author` saw it, may be other work on the other side. */
export function doubtAbout(
  tree: MergeTree,
  node: MergeNode,
  author: MergeSide,
): PairDoubt<MergeNode> | undefined {
  const side = otherSide(author);
  const seen = (node[author] ?? node.base) as MergePart;
  if (!node.base && SIDES.every((each) => !node[each] || node[each].id)) return undefined;
  // Each side added these words, but at two points of the plan, or beside other new work.
  if (!node.base && seen.label && (seen.label !== node[side]?.label || addsDifferentWork(tree)))
    return { about: node, change: "mixed up" };
  if (node.base && !node.base.id && node[side] && tree.otherPlans.includes(side))
    return { about: node, change: "moved to another plan" };
  const isSeenByAuthor = ({ about, change }: PairDoubt): boolean => {
    const each = tree.nodeOf(about) as MergeNode;
    const [own, other] = [each[author], each[side]];
    if (!own || !other || change === "mixed up") return false;
    if (change === "reworded") return saysTheSame(wholeWords(own), wholeWords(other));
    if (change === "moved") return tree.parentIn(author, each) !== tree.parentIn("base", each);
    return movingDatesOf(own.task) === movingDatesOf(other.task);
  };
  // A next instance that both sides made has no base, only the line that it started as.
  const [made, instance] = [node.madeUpBase, node[side]];
  if (made && instance && ![made.description, seen.name].some((name) => saysTheSame(name, instance.name)))
    return { about: node, change: "reworded" };

  const path = [seen, ...containersOf(seen)].flatMap((part) => tree.nodeOf(part)?.base ?? []);
  const doubt = doubtAlong(tree.pairings[side], path, isSeenByAuthor);
  return doubt && { ...doubt, about: tree.nodeOf(doubt.about) as MergeNode };
}

function disputeOver(
  node: MergeNode,
  author: MergeSide,
  { what, nodes }: OwnChange,
  { about, change }: PairDoubt<MergeNode>,
): IdentityDispute {
  const subject = about === node ? "it" : `${describeNode(about)} above it`;
  const changed = change === "mixed up" ? "cannot be told from a twin" : `was ${change}`;
  const message = `In ${author}, ${describeNode(node)} ${what}, and in ${otherSide(author)} ${subject} ${changed}, so it may now be other work.`;
  const kind = what === "was deleted" ? "delete" : "field";
  return change === "moved"
    ? { node, kind, message, texts: [node, ...nodes], places: [about, ...nodes] }
    : { node, kind, message, texts: [node, about, ...nodes], places: nodes };
}

function disputeOfEdit(tree: MergeTree, node: MergeNode, author: MergeSide): IdentityDispute | undefined {
  const own = editOf(tree, node, author) ?? deleteOf(tree, node, author) ?? changeOfGuess(tree, node, author);
  const doubt = own && doubtAbout(tree, node, author);
  if (!own || !doubt) return undefined;
  // One side may reword a parent and the other its subtask. Two rewordings of one task conflict as a field.
  if (own.what === "got new words" && doubt.change === "reworded") return undefined;
  // If the author deleted the changed parent too, there is a conflict about that already.
  if (doubt.about !== node && !doubt.about[author] && doubt.change !== "mixed up") return undefined;
  return disputeOver(node, author, own, doubt);
}

/** For an item that only the author has put under its parent. */
function disputeOfSubtask(tree: MergeTree, node: MergeNode, author: MergeSide): IdentityDispute | undefined {
  const [part, side] = [node[author], otherSide(author)];
  if (!part?.head) return undefined;
  const itemOver = (each: MergePart | undefined): MergeNode | undefined =>
    each && tree.nodeOf(containersOf(each).find(({ head }) => head));
  const parent = itemOver(part);
  if (!parent?.base || parent === itemOver(node.base) || parent === itemOver(node[side])) return undefined;
  if (parent[side]) {
    // Plain bullets are prose, where a rewording is no cause for doubt.
    if (!part.task && !tree.pairings[side].guessed.has(parent[side])) return undefined;
    const doubt = doubtAbout(tree, parent, author);
    return doubt && disputeOver(parent, author, { what: "got a subtask", nodes: [node] }, doubt);
  }
  // A new `1.3` with no indent outlives a deleted `1.` in the tree, and would fall to the next task with that label.
  if (!part.entry || !isFlatSubtask(part.entry)) return undefined;
  const message = `In ${side}, ${describeNode(parent)} was deleted, and in ${author} it got a subtask.`;
  return { node, kind: "delete", message, texts: [], places: [parent, node] };
}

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
  const bulletsOf = ({ children }: MergePart): MergePart[] =>
    children.flatMap((child) => (child.task ? [] : child.head ? child : bulletsOf(child)));
  const ownIn = (side: MergeSide): MergePart[] =>
    bulletsOf(node[side] as MergePart).filter((part) => {
      const { base, [otherSide(side)]: other } = tree.nodeOf(part) as MergeNode;
      // A note that was moved here from another task is new here.
      const isHere = (each: MergePart | undefined): boolean =>
        each?.name === part.name && tree.nodeOf(containersOf(each).find(({ head }) => head)) === node;
      // Two of a task's questions may get the same answer. `turn-check.ts` checks those.
      return !(node.ours?.task && turnOf(part.name)) && !isHere(base) && !isHere(other);
    });
  const theirs = groupBy(ownIn("theirs"), ({ name }) => name);
  const doubles = ownIn("ours").flatMap((own) => theirs.get(own.name)?.concat(own) ?? []);
  if (!doubles[0]) return undefined;
  const nodes = doubles.flatMap(withAllUnder).map((part) => tree.nodeOf(part) as MergeNode);
  const message = `Each side has its own note ${quote(doubles[0].name)} on ${describeNode(node)}, and the two may be one.`;
  return { node, kind: "text", message, texts: nodes, places: nodes };
}

/** What a part is listed under, innermost first. A caption with no list of its own may only have lost it, and does not count. */
const listedUnder = (part: MergePart): MergePart[] =>
  containersOf(part).filter(({ kind, children }) => kind !== "text" || children.length > 0);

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
  // Where a reader finds a part, such as "Test" under "Login" under "Sprint 2".
  const addressOf = onceForEach((part: MergePart) =>
    [part, ...listedUnder(part)].map(essentialWordsOf).join("\0"),
  );
  // Two new tasks with the same words are both kept, with a warning.
  const isNewTitle = ({ base, [author]: own, [side]: other }: MergeNode): boolean =>
    !!own &&
    (!!base || !own.task) &&
    [base, other].every((part) => !part || addressOf(part) !== addressOf(own));
  // An author that has kept an old "Review" and added another means to have two.
  const isOldTitle = ({ base, ours, theirs }: MergeNode): boolean =>
    !!base && !!ours && !!theirs && addressOf(ours) === addressOf(theirs);
  const newTasks = groupBy(tree.pairings[side].side, (part) => {
    if (!part.task) return undefined;
    const base = tree.nodeOf(part)?.base;
    const isOld = base && (addressOf(base) === addressOf(part) || nodesOver(part).every(isOldTitle));
    return isOld ? undefined : addressOf(part);
  });
  if (newTasks.size === 0) return [];

  const doubles = new Map<MergeNode, MergeNode | undefined>();
  for (const own of tree.pairings[author].side) {
    const added = own.task && newTasks.get(addressOf(own))?.[0];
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

export function findDisputes(tree: MergeTree): IdentityDispute[] {
  const ofOneSide = [disputeOfEdit, disputeOfSubtask, disputeOfNewWords].flatMap((find) =>
    tree.all.flatMap((node) => SIDES.flatMap((author) => find(tree, node, author) ?? [])),
  );
  const ofTitles = SIDES.flatMap((author) => disputesOfNewTitles(tree, author));
  const ofBoth = [disputeOfRewordings, disputeOfNewNotes].flatMap((find) =>
    tree.all.flatMap((node) => find(tree, node) ?? []),
  );
  return [...ofOneSide, ...ofTitles, ...ofBoth];
}
