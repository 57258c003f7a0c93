// Gives a task another label where the sides' labels do not fit together, as when each side has added a `T003`.
import { parseBlocks } from "../markdown/blocks.ts";
import { isSerial, labelGroup, readLabel } from "../tasks/line/labels.ts";
import { rewrite } from "../tasks/line/rewrite.ts";
import { applySplices } from "../text/splice.ts";
import { describeNode, type MergeNode } from "./nodes.ts";
import { wordsOfTask } from "./numbering.ts";
import { essentialWordsOf, type MergePart, partsOf, taskOrSectionOver } from "./parts.ts";
import type { MergedContent, Resolution } from "./resolution.ts";
import {
  type MergeSide,
  mapVersions,
  otherSide,
  SIDES,
  type ThreeVersions,
  VERSION_NAMES,
  winningSide,
  winningValue,
} from "./sides.ts";
import type { MergeOptions } from "./types.ts";
import { viewForMerge } from "./view.ts";

/** The task that has the label on each side. */
type LabelHolders = Record<MergeSide, MergeNode>;

/** All that the result says outside labels and dependency phrases. Kiro numbers its requirements like its tasks. */
function proseOf({ contents }: Resolution): string {
  const lines = [...contents.values()].flatMap(({ task, body, lines }) => [
    task ? wordsOfTask(task.description, task.label !== undefined) : body,
    ...lines.map(({ inner }) => inner),
  ]);
  return lines.join("\n").replace(/\bRequirements?\b[\d.,:*_ -]*/g, "");
}

/** A bare `3` is a label only in a list of tasks, as in `tasks 2 and 3` or the waves' `"tasks": ["2", "3"]`. */
function isNamedIn(prose: string, label: string): boolean {
  const lead =
    isSerial(label) || label.includes(".") ? "" : String.raw`\btasks?\b(?:[\s\d.,:"#[–-]|and){0,400}`;
  return new RegExp(String.raw`${lead}(?<![\w.])${label.replaceAll(".", "\\.")}(?!\w|\.\d)`, "i").test(prose);
}

/** `2.5` for `2.3`, if `2.4` is the highest in its group. */
function nextFreeLabel(label: string, used: readonly string[], prose: string): string {
  const [, stem = "", digits = ""] = /^(.*?)(\d+)[a-z]?$/.exec(label) ?? [];
  let number = 0;
  for (const each of used) {
    if (each.startsWith(stem)) number = Math.max(number, Number.parseInt(each.slice(stem.length), 10) || 0);
  }
  let next: string;
  do next = stem + String(++number).padStart(digits.length, "0");
  while (isNamedIn(prose, next));
  return next;
}

/** `renumbered.ts` then brings the dependencies into line. */
function relabel({ contents, tree }: Resolution, node: MergeNode, label: string): void {
  const content = contents.get(node) as MergedContent;
  if (!content.task?.label) return;
  const description = applySplices(content.task.description, [{ ...content.task.label, text: label }]);
  content.task = rewrite(content.task, { description }, tree.dialect).line;
  content.body = content.task.text;
}

/** What a task is known by on another branch, where it may have another label. */
function wordsInPlace(part: MergePart): string {
  const around = taskOrSectionOver(part);
  return `${essentialWordsOf(part)}\n${around && essentialWordsOf(around)}`;
}

/** The side whose task the default branch lacks, or else theirs. */
function yieldingSide(label: string, holders: LabelHolders, published: readonly MergePart[]): MergeSide {
  for (const part of published.filter((each) => each.label === label)) {
    const having = SIDES.filter(
      (side) => wordsInPlace(holders[side][side] as MergePart) === wordsInPlace(part),
    );
    if (having.length === 1) return otherSide(having[0] as MergeSide);
  }
  return "theirs";
}

/** Why a person has to choose which task keeps the label, if so. `labels` are those of the two and their subtasks. */
function obstacleOf(holders: LabelHolders, labels: readonly string[], prose: string): string | undefined {
  for (const side of SIDES) {
    const { base, [side]: part } = holders[side] as Required<MergeNode>;
    if (base && essentialWordsOf(base) === essentialWordsOf(part)) return "One of them was renumbered";
  }
  const named = labels.find((label) => isNamedIn(prose, label));
  return named && `Other text in the file names ${named}`;
}

/** The labels that a task has in any version, or in the result so far. */
function usedLabels({ tree, contents }: Resolution): string[] {
  const parts = tree.all.flatMap((node) => VERSION_NAMES.map((version) => node[version]));
  return [...parts, ...contents.values()].flatMap((each) => each?.task?.label?.name ?? []);
}

/** The number of a task, or of a heading such as `## 2. Login`. */
const numberOf = (part: MergePart | undefined): string | undefined => part && readLabel(part.name)?.name;

/** A label that one side gave must follow its task or heading: a new `1.3` cannot stay so when `1.` becomes `2.`. */
export function followRenumberedParents(resolution: Resolution): void {
  const { tree, warnings } = resolution;
  for (const node of tree.all) {
    const side = winningSide({ base: node.base?.label, ours: node.ours?.label, theirs: node.theirs?.label });
    const part = side && node[side];
    if (!part?.label || part.label === node.base?.label || part.label !== resolution.labelOf(node)) continue;
    const over = taskOrSectionOver(part);
    const parent = tree.nodeOf(over);
    if (!parent || !numberOf(over) || numberOf(over) !== labelGroup(part.label)) continue;
    const numbers = mapVersions(parent as ThreeVersions<MergePart>, numberOf);
    const group = resolution.labelOf(parent) ?? winningValue(numbers);
    if (!group || group === numberOf(over)) continue;
    const free = nextFreeLabel(`${group}.1`, usedLabels(resolution), "");
    relabel(resolution, node, free);
    warnings.push(`${describeNode(node)} is now ${free}, because the other side renumbered its parent.`);
  }
}

/** A task that both sides added, each with its own label, keeps one of them. Text that names the other would go wrong. */
export function settleDoubleLabels(resolution: Resolution): void {
  let prose: string | undefined;
  for (const node of resolution.contents.keys()) {
    const [ours, theirs] = [node.ours?.label, node.theirs?.label];
    if (node.base || !ours || !theirs || ours === theirs) continue;
    const lost = resolution.labelOf(node) === ours ? theirs : ours;
    prose ??= proseOf(resolution);
    if (!isNamedIn(prose, lost)) continue;
    relabel(resolution, node, { ours, theirs }[resolution.favoured]);
    const message = `${describeNode(node)} is ${theirs} in theirs. Other text in the file names ${lost}, so choose its label.`;
    resolution.conflict(node, "field", message);
  }
}

export function settleLabelClashes(resolution: Resolution, options: MergeOptions): void {
  const { tree, favoured } = resolution;
  const holdersOf = (label: string): LabelHolders | undefined => {
    const [ours, theirs] = SIDES.map((side) => tree.byName[side].get(label));
    const clashes =
      ours && theirs && ours !== theirs && [ours, theirs].every((node) => resolution.labelOf(node) === label);
    return clashes ? { ours, theirs } : undefined;
  };
  const clashing = [...tree.byName.ours.keys()].filter(holdersOf);
  if (clashing.length === 0) return;

  const prose = proseOf(resolution);
  const published = (options.readDefaultBranch?.() ?? []).flatMap((text) =>
    partsOf(viewForMerge(parseBlocks(text), options)),
  );
  const used = [...usedLabels(resolution), ...published.flatMap(({ entry }) => entry?.label ?? [])];
  for (const label of clashing) {
    // A subtask may have got a new label already, along with its parent.
    const holders = holdersOf(label);
    if (!holders) continue;
    const familyOn = (side: MergeSide): [string, MergeNode][] =>
      [...tree.byName[side]].filter(
        ([name, node]) =>
          `${name}.`.startsWith(`${label}.`) &&
          resolution.labelOf(node) === name &&
          node[otherSide(side)]?.label !== name,
      );
    const names = SIDES.flatMap(familyOn).map(([name]) => name);
    const obstacle = obstacleOf(holders, names, prose);
    const side = obstacle ? otherSide(favoured) : yieldingSide(label, holders, published);
    const free = nextFreeLabel(label, used, prose);
    used.push(free);
    for (const [name, node] of familyOn(side)) relabel(resolution, node, free + name.slice(label.length));

    const [ours, theirs] = SIDES.map((each) => describeNode({ [each]: holders[each][each] }));
    const clash = `${label} is ${ours} in ours and ${theirs} in theirs.`;
    if (obstacle)
      resolution.conflict(holders.ours, "field", `${clash} ${obstacle}, so choose which keeps the label.`);
    else resolution.warnings.push(`${clash} Both are kept, and the one in ${side} is now ${free}.`);
  }
}
