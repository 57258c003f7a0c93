// Finds the changes that must not be passed along a doubtful pair: a status, a note, a subtask, a delete or new words.
// If the pair is a mere guess, no other edit or move must be either.

import { isFlatSubtask } from "../tasks/view/entries.ts";
import { onceForEach } from "../text/once.ts";
import { isEdited } from "./content.ts";
import { disputesOfDoubles } from "./doubles.ts";
import { doubtAlong, type PairDoubt, wholeWords } from "./doubts.ts";
import { boxMeaning } from "./fields.ts";
import { describeNode, type MergeNode, type MergeTree } from "./nodes.ts";
import { movingDatesOf } from "./pairing.ts";
import {
  comparableText,
  containersOf,
  essentialWordsOf,
  type MergePart,
  taskAbove,
  withAllUnder,
} from "./parts.ts";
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
  const deleted = notesUnder(other)
    .map((note) => tree.nodeOf(note) as MergeNode)
    .filter((note) => note.base && !note[side]);
  if (deleted.length > 0) return { what: "lost a note", nodes: deleted };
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
  const textUnder = (part: MergePart): string =>
    part.children
      .flatMap(withAllUnder)
      .map((each) => comparableText(each))
      .join("\n");
  const isChangedBelow =
    other.words !== node.base?.words && textUnder(own) !== textUnder(node.base as MergePart);
  const isChanged = own.body !== other.body && (isChangedBelow || isEdited(node, author, tree));
  return isChanged ? { what: "was changed", nodes: [] } : undefined;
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

/** If "Buy milk" became "Call Bob", each half of the conflict must have its own item, where it was and with all under it. */
function underGuess(tree: MergeTree, node: MergeNode, side: MergeSide): MergeNode[] {
  const other = node[side];
  if (!other || !tree.pairings[side].guessed.has(other)) return [];
  const parts = SIDES.flatMap((each) => (node[each] ? withAllUnder(node[each]) : []));
  return parts.map((part) => tree.nodeOf(part) as MergeNode);
}

function disputeOver(
  tree: MergeTree,
  node: MergeNode,
  author: MergeSide,
  { what, nodes: written }: OwnChange,
  { about, change }: PairDoubt<MergeNode>,
): IdentityDispute {
  const nodes = [...written, ...underGuess(tree, node, otherSide(author))];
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
  return disputeOver(tree, node, author, own, doubt);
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
    return (
      doubt &&
      disputeOver(
        tree,
        parent,
        author,
        { what: part.task ? "got a subtask" : "got a note", nodes: [node] },
        doubt,
      )
    );
  }
  // A new `1.3` with no indent outlives a deleted `1.` in the tree, and would fall to the next task with that label.
  if (!part.entry || !isFlatSubtask(part.entry)) return undefined;
  const message = `In ${side}, ${describeNode(parent)} was deleted, and in ${author} it got a subtask.`;
  return { node, kind: "delete", message, texts: [], places: [parent, node] };
}

export function findDisputes(tree: MergeTree): IdentityDispute[] {
  const ofChanges = [disputeOfEdit, disputeOfSubtask].flatMap((find) =>
    tree.all.flatMap((node) => SIDES.flatMap((author) => find(tree, node, author) ?? [])),
  );
  return [...ofChanges, ...disputesOfDoubles(tree)];
}
