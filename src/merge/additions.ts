// Finds what both sides added, so that the result has it once.
import type { DialectRules } from "../tasks/dialects/rules.ts";
import { groupBy } from "../text/group.ts";
import { instanceBase, type NextInstance, nextInstances } from "./instances.ts";

import { describeNode, type MergeNode, type NodesByPart } from "./nodes.ts";
import {
  comparableText,
  essentialWordsOf,
  isAnswerPart,
  isCaptionPart,
  type MergePart,
  taskOrSectionOver,
} from "./parts.ts";
import type { Resolution } from "./resolution.ts";
import { type MergeSide, SIDES, type ThreeVersions, VERSION_NAMES } from "./sides.ts";

const HEADING_RANKS = 6;

/** The section that a subsection belongs to. The title of the file does not count. */
const sectionAbove = ({ container }: MergePart): MergePart | undefined =>
  container && container.rank > 1 ? container : undefined;

/** Gives a key function. A part that we added and one that they added are one thing if their keys are equal. */
function additionKey(
  nodes: NodesByPart,
  instances: ReadonlyMap<MergePart, NextInstance>,
): (part: MergePart) => string {
  // Parents are joined before their children. So a parent that both sides added goes by our index on both sides.
  const placeOf = (part: MergePart | undefined): string => {
    const node = part && nodes.get(part);
    return `${node?.base?.index} ${node?.base ? "" : (node?.ours?.index ?? `new ${part?.index}`)}`;
  };
  const anchors = new Map<MergePart, number | undefined>();
  /** The index in the base of the nearest sibling above that the base has too. */
  const anchorOf = (part: MergePart): number | undefined => {
    let anchor: number | undefined;
    for (const child of anchors.has(part) ? [] : (part.parent?.children ?? [])) {
      anchors.set(child, anchor);
      anchor = nodes.get(child)?.base?.index ?? anchor;
    }
    return anchors.get(part);
  };
  /** The text of a part and of all under it. A child that has an id, or is in the base, counts only by that. */
  const wholeText = (part: MergePart): string =>
    part.id ??
    nodes.get(part)?.base?.index.toString() ??
    `${part.name} ${comparableText(part)}[${part.children.map(wholeText)}]`;

  return (part) => {
    const { kind, name, parent } = part;
    const instance = instances.get(part);
    if (instance) return `next ${instance.original.index} ${instance.generation}`;
    if (part.id !== undefined) return `id ${part.id}`;
    if (kind === "section")
      return `section ${part.zone} ${name.toLowerCase()} ${placeOf(sectionAbove(part))}`;
    if (part.label !== undefined)
      return `labelled ${placeOf(taskOrSectionOver(part))} ${essentialWordsOf(part)}`;
    if (isAnswerPart(part)) return `answer ${placeOf(taskOrSectionOver(part))} ${name}`;
    // The same words may name two pieces of work, so two tasks are one only if nothing at all tells them apart.
    if (kind === "item") return `item ${placeOf(parent)} ${part.task ? wholeText(part) : name}`;
    // Two notes or two captions can stand side by side. Other prose at one place is one block with two texts.
    const mayStandBesideAnother = parent?.head !== undefined || isCaptionPart(part);
    return `text ${placeOf(parent)} ${anchorOf(part)} ${mayStandBesideAnother ? name : ""}`;
  };
}

/** Pairs additions that have one key: those with the same name first, and the rest in file order. */
function pairUp(ours: readonly MergePart[], theirs: readonly MergePart[]): [MergePart, MergePart][] {
  const namesakes = groupBy(ours.toReversed(), ({ name }) => name);
  const partners = theirs.map(({ name }) => namesakes.get(name)?.pop());
  const taken = new Set(partners);
  const rest = ours.filter((part) => !taken.has(part)).reverse();
  return theirs.flatMap((part, at): [MergePart, MergePart][] => {
    const own = partners[at] ?? rest.pop();
    return own ? [[own, part]] : [];
  });
}

/** Where both sides added the same thing, puts the two parts into one node. */
export function joinAdditions(
  parts: ThreeVersions<readonly MergePart[]>,
  nodes: NodesByPart,
  dialect: DialectRules,
): void {
  const instances = new Map(SIDES.flatMap((side) => [...nextInstances(parts, side, nodes, dialect)]));
  const keyOf = additionKey(nodes, instances);
  // A key may name the parent, so additions are joined in rounds, from the outermost inwards.
  const roundOf = (part: MergePart): number => {
    if (part.id !== undefined || instances.has(part)) return 0;
    const { kind, rank } = part;
    const container = isAnswerPart(part) ? taskOrSectionOver(part) : part.container;
    const parent = kind === "item" ? container : part.parent;
    if (kind === "section") return rank;
    const isParentNew = parent && parent.kind !== "section" && !nodes.get(parent)?.base;
    return HEADING_RANKS + 1 + (isParentNew ? roundOf(parent) : 0);
  };
  const addedByRound = (side: readonly MergePart[]): Map<number, MergePart[]> =>
    groupBy(side, (part) => (nodes.get(part)?.base ? undefined : roundOf(part)));
  const [ours, theirs] = [addedByRound(parts.ours), addedByRound(parts.theirs)];

  for (const round of [...theirs.keys()].sort((a, b) => a - b)) {
    const waiting = groupBy(ours.get(round) ?? [], keyOf);
    for (const [key, group] of groupBy(theirs.get(round) ?? [], keyOf)) {
      for (const [own, part] of pairUp(waiting.get(key) ?? [], group)) {
        const node = nodes.get(own) as MergeNode;
        const [one, other] = [instances.get(own), instances.get(part)];
        if (one && other) node.madeUpBase = instanceBase(one, other, dialect);
        node.theirs = part;
        nodes.set(part, node);
      }
    }
  }
}

/**
 * If we add "Test" and they add "Test ⏫", both are kept. Only a person can tell whether they are one task. A task moved
 * into the list counts too, since an added "Test" reads as a move on a side that deleted a "Test" elsewhere.
 */
export function warnOfAddedNamesakes({ tree, parents, warnings }: Resolution): void {
  const isFrom = (side: MergeSide, node: MergeNode): boolean =>
    VERSION_NAMES.every((each) => (tree.parentIn(each, node) === parents.get(node)) === (each === side));
  const added = [...parents.keys()].filter((node) => SIDES.some((side) => isFrom(side, node)));
  for (const siblings of groupBy(added, (node) => parents.get(node)).values()) {
    const namesakes = groupBy(siblings, (node) => {
      const part = node[isFrom("ours", node) ? "ours" : "theirs"];
      return part?.task && part.words;
    });
    for (const group of namesakes.values()) {
      const [own, other] = SIDES.map((side) => group.find((node) => isFrom(side, node)));
      // Old twins from different lists meet under Done or in the archive as a matter of course.
      if (!own || !other || (own.ours?.archiveLevel && group.every(({ base }) => base))) continue;
      warnings.push(
        own.base || other.base
          ? `Each side put ${describeNode(own)} into one list, and the two may be one task. Both are kept.`
          : `Each side added ${describeNode(own)}, but the two differ. Both are kept.`,
      );
    }
  }
}
