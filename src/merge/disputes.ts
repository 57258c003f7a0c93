// Finds the changes that must not be passed along a doubtful pair: a status, a note or a delete. If the pair is a
// mere guess, a move and a new subtask must not be either.
import { isEdited } from "./content.ts";
import { doubtAlong, type PairDoubt, wholeWords } from "./doubts.ts";
import { boxMeaning } from "./fields.ts";
import { describeNode, isGuessed, type MergeNode, type MergeTree } from "./nodes.ts";
import { comparableText, containersOf, type MergePart } from "./parts.ts";
import type { IdentityDispute } from "./resolution.ts";
import { type MergeSide, otherSide, SIDES } from "./sides.ts";
import { saysTheSame } from "./words.ts";

/** What a side recorded on a task, and the other side did not. */
interface RecordedProgress {
  readonly what: "a status" | "a note";
  /** The notes that were written, and the task itself if it is new. */
  readonly written: readonly MergeNode[];
}

function notesUnder(part: MergePart): MergePart[] {
  return part.children.flatMap((child) => (child.task ? [] : [child, ...notesUnder(child)]));
}

const withAllUnder = (part: MergePart): MergePart[] => [part, ...part.children.flatMap(withAllUnder)];

function progressOn(tree: MergeTree, node: MergeNode, side: MergeSide): RecordedProgress | undefined {
  const [own, other] = [node[side], node[otherSide(side)]];
  if (!own?.task) return undefined;
  const status = boxMeaning(own.task, tree.dialect);
  if (!other) return !node.base && status !== "open" ? { what: "a status", written: [node] } : undefined;

  const isOwnText = (each: MergeNode, textOf: (part: MergePart) => string): boolean =>
    [each.base, each[otherSide(side)]].every(
      (part) => !part || textOf(part) !== textOf(each[side] as MergePart),
    );
  const written = notesUnder(own)
    .map((note) => tree.nodeOf(note) as MergeNode)
    .filter((note) => isOwnText(note, (part) => comparableText(part)));
  const unseenIn = [node.base?.task ?? node.template, other.task];
  if (unseenIn.every((task) => (task ? boxMeaning(task, tree.dialect) : "open") !== status)) {
    return { what: "a status", written };
  }
  // Lines right under a task are as often a note as more of its description.
  const wroteLines =
    own.lines.length > 0 && isOwnText(node, ({ lines }) => lines.map(({ inner }) => inner.trim()).join());
  return written.length > 0 || wroteLines ? { what: "a note", written } : undefined;
}

interface NodeDoubt extends Pick<PairDoubt, "change"> {
  readonly about: MergeNode;
}

/** Why a task, as `author` saw it, may be other work on the other side. */
function doubtAbout(tree: MergeTree, node: MergeNode, author: MergeSide): NodeDoubt | undefined {
  const side = otherSide(author);
  const seen = (node[author] ?? node.base) as MergePart;
  if (!node.base && SIDES.every((each) => !node[each] || node[each].id)) return undefined;
  const isSeenByAuthor = ({ about, change }: PairDoubt): boolean => {
    const each = tree.nodeOf(about) as MergeNode;
    const [own, other] = [each[author], each[side]];
    if (!own || !other || change === "mixed up") return false;
    if (change === "reworded") return saysTheSame(wholeWords(own), wholeWords(other));
    return tree.parentIn(author, each) !== tree.parentIn("base", each);
  };
  // A next instance that both sides made has no base, only the line that it started as.
  const [made, instance] = [node.template, node[side]];
  if (made && instance && ![made.description, seen.name].some((name) => saysTheSame(name, instance.name)))
    return { about: node, change: "reworded" };

  const path = [seen, ...containersOf(seen)].flatMap((part) => tree.nodeOf(part)?.base ?? []);
  const doubt = doubtAlong(tree.pairings[side], path, isSeenByAuthor);
  return doubt && { ...doubt, about: tree.nodeOf(doubt.about) as MergeNode };
}

/** A task that `author` deleted and the other side left as it was. Any other delete is a conflict already. */
function isPlainDelete(tree: MergeTree, node: MergeNode, author: MergeSide): boolean {
  const keeper = otherSide(author);
  const isInPlace = tree.parentIn(keeper, node) === tree.parentIn("base", node);
  return node.base?.task !== undefined && !node[author] && isInPlace && !isEdited(node, keeper, tree);
}

function disputeOfDoubt(tree: MergeTree, node: MergeNode, author: MergeSide): IdentityDispute | undefined {
  const progress = progressOn(tree, node, author);
  const doubt = (progress || isPlainDelete(tree, node, author)) && doubtAbout(tree, node, author);
  if (!doubt) return undefined;
  const { about, change } = doubt;
  // If the author deleted that too, there is a conflict about it already.
  if (about !== node && !about[author] && change !== "mixed up") return undefined;
  const subject = about === node ? "it" : `${describeNode(about)} above it`;
  const done = progress ? `got ${progress.what}` : "was deleted";
  const changed = change === "mixed up" ? "cannot be told from a twin" : `was ${change}`;
  const message = `In ${author}, ${describeNode(node)} ${done}, and in ${otherSide(author)} ${subject} ${changed}, so it may now be other work.`;
  const written =
    progress?.written ??
    withAllUnder(node[otherSide(author)] as MergePart).map((part) => tree.nodeOf(part) as MergeNode);
  const kind = progress ? "field" : "delete";
  return change === "moved"
    ? { node, kind, message, texts: [node, ...written], places: [about, ...written] }
    : { node, kind, message, texts: [node, about, ...written], places: written };
}

/** If "Buy milk" became "Call Bob", the author's move of it, or new subtask, would go to the wrong task. */
function disputeOfGuess(tree: MergeTree, node: MergeNode, author: MergeSide): IdentityDispute | undefined {
  const side = otherSide(author);
  const [replacement, kept] = [node[side], node[author]];
  if (
    !isGuessed(tree, node, side) ||
    !replacement?.head ||
    !kept ||
    saysTheSame(kept.words, replacement.words)
  )
    return undefined;
  const wasPlacedByAuthor = (each: MergeNode): boolean =>
    ![tree.parentIn("base", each), tree.parentIn(side, each)].includes(tree.parentIn(author, each));
  const children = kept.children.map((child) => tree.nodeOf(child) as MergeNode);
  const places = [node, ...children].filter(wasPlacedByAuthor);
  if (places.length === 0) return undefined;
  const change = places[0] === node ? "was moved" : "got something new under it";
  const message = `In ${author}, ${describeNode(node)} ${change}, and in ${side} something else may have taken its place.`;
  return { node, kind: "field", message, texts: [node], places };
}

export function findDisputes(tree: MergeTree): IdentityDispute[] {
  return [disputeOfDoubt, disputeOfGuess].flatMap((find) =>
    tree.all.flatMap((node) => SIDES.flatMap((author) => find(tree, node, author) ?? [])),
  );
}
