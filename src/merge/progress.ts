// A status or a note tells of the work as its author saw it described. Where a task has no id, the other side's new
// words or new parent may stand for other work, so the two changes conflict.

import { FIELD_NAMES } from "../tasks/fields.ts";
import { groupBy } from "../text/group.ts";
import { boxMeaning } from "./fields.ts";
import { wordsBehindLabel } from "./labels.ts";
import { describeNode, type MergeNode, type MergeTree } from "./nodes.ts";
import { comparableText, type MergePart, partsDirectlyIn, taskAbove } from "./parts.ts";
import type { IdentityDispute } from "./resolution.ts";
import { type MergeSide, otherSide, SIDES, type VersionName } from "./sides.ts";
import { essentialWords, saysTheSame } from "./words.ts";

/** What a side recorded on a task, and the other side did not. */
interface RecordedProgress {
  readonly what: "a status" | "a note";
  /** The notes that were written, and the task itself if it is new. */
  readonly written: readonly MergeNode[];
}

type UniquenessTest = (version: VersionName, node: MergeNode) => boolean;

/** A description that wraps goes on in the item's other lines. */
function wholeDescription({ name, lines }: MergePart): string {
  return [name, ...lines.map(({ inner }) => inner)].join(" ");
}

function notesUnder(part: MergePart): MergePart[] {
  return part.children.flatMap((child) => (child.task ? [] : [child, ...notesUnder(child)]));
}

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
    .filter((note) => isOwnText(note, comparableText));
  const unseenIn = [node.base?.task ?? node.template, other.task];
  if (unseenIn.every((task) => (task ? boxMeaning(task, tree.dialect) : "open") !== status)) {
    return { what: "a status", written };
  }
  // Lines right under a task are as often a note as more of its description.
  const wroteLines =
    own.lines.length > 0 && isOwnText(node, ({ lines }) => lines.map(({ inner }) => inner.trim()).join());
  return written.length > 0 || wroteLines ? { what: "a note", written } : undefined;
}

/** Whether an id or a label shows that `side` has the same task as the others. An id that it wrote itself is the old handle. */
function isKnownById(node: MergeNode, side: MergeSide): boolean {
  const { base } = node;
  if (!base) return SIDES.every((each) => !node[each] || (node[each].id ?? node[each].label) !== undefined);
  const own = node[side];
  // A task that was only renumbered is known by the words after its label.
  if (base.label && own?.label && !node.doubted?.includes(side)) {
    if (base.label === own.label || wordsBehindLabel(base) === wordsBehindLabel(own)) return true;
  }
  const id = own?.id;
  return id !== undefined && id === (base.id ?? base.handle);
}

/** Whether `side` gave a node words that mean something else than those that the other side saw. */
function hasNewMeaning(node: MergeNode, side: MergeSide): boolean {
  const [changed, seen] = [node[side], node[otherSide(side)]];
  const before = node.base ? wholeDescription(node.base) : node.template?.description;
  if (!changed || !seen || before === undefined) return false;
  const after = wholeDescription(changed);
  return !saysTheSame(before, after) && !saysTheSame(wholeDescription(seen), after);
}

/** A task that took a subtask or a field along did move. Without that, it may be a new task with the same words. */
function showsItMoved(before: MergePart, after: MergePart): boolean {
  const subtasks = (part: MergePart): string[] =>
    partsDirectlyIn(part).flatMap(({ task, name }) => (task ? name : []));
  const kept = new Set(subtasks(after));
  const isKept = (name: (typeof FIELD_NAMES)[number]): boolean =>
    before.task?.values[name] !== undefined && before.task.values[name] === after.task?.values[name];
  return subtasks(before).some((name) => kept.has(name)) || FIELD_NAMES.some(isKept);
}

function uniquenessTest(tree: MergeTree): UniquenessTest {
  const known = new Map<VersionName, Map<string, MergeNode[]>>();
  return (version, node) => {
    const wordsOf = ({ [version]: part }: MergeNode): string | undefined =>
      part?.head && essentialWords(part.name);
    const groups = known.get(version) ?? groupBy(tree.all, wordsOf);
    known.set(version, groups);
    return groups.get(wordsOf(node) ?? "")?.length === 1;
  };
}

/** Looks from a task up through its parents, as `author` has them, for one that the other side made doubtful. */
function firstDoubt(
  tree: MergeTree,
  task: MergeNode,
  author: MergeSide,
  isUnique: UniquenessTest,
): { doubtful: MergeNode; change: "reworded" | "moved" } | undefined {
  const side = otherSide(author);
  for (let node: MergeNode | undefined = task; node; node = tree.parentIn(author, node)) {
    if (!node[author]?.head) continue;
    const [before, after] = [node.base, node[side]];
    // If the other side deleted it, that is a conflict already.
    if (isKnownById(node, side) || (before && !after)) return undefined;
    if (hasNewMeaning(node, side)) return { doubtful: node, change: "reworded" };

    const home = tree.parentIn("base", node);
    if (!before || !after || tree.parentIn(side, node) === home || tree.parentIn(author, node) !== home)
      continue;
    const hasSameParent = tree.nodeOf(taskAbove(before)) === tree.nodeOf(taskAbove(after));
    const wordsSuffice =
      (hasSameParent || !taskAbove(before)) && isUnique("base", node) && isUnique(side, node);
    if (!wordsSuffice && !showsItMoved(before, after)) return { doubtful: node, change: "moved" };
    // It has left its old parents, so their words no longer matter.
    if (!hasSameParent) return undefined;
  }
  return undefined;
}

export function findProgressDisputes(tree: MergeTree): IdentityDispute[] {
  const isUnique = uniquenessTest(tree);
  return tree.all.flatMap((node) =>
    SIDES.flatMap((author): IdentityDispute[] => {
      const progress = progressOn(tree, node, author);
      const doubt = progress && firstDoubt(tree, node, author, isUnique);
      if (!progress || !doubt) return [];
      const { what, written } = progress;
      const { doubtful, change } = doubt;
      const subject = doubtful === node ? "it" : `${describeNode(doubtful)} above it`;
      const message = `In ${author}, ${describeNode(node)} got ${what}, and in ${otherSide(author)} ${subject} was ${change}, so it may now be other work.`;
      return [
        change === "moved"
          ? { node, message, texts: [node, ...written], places: [doubtful, ...written] }
          : { node, message, texts: [node, doubtful, ...written], places: written },
      ];
    }),
  );
}
