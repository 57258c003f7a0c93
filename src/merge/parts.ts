// One version of the text as a tree of what can be merged: sections, list items and blocks of text.
// A list that follows text is that text's child, so two lists in one section are two places.

import { looksLikeCaption } from "../markdown/captions.ts";
import type { LineSpan } from "../markdown/line-span.ts";
import { type ContainerPath, expandTabs, followPath, fromColumn, skipSpace } from "../markdown/prefix.ts";
import { continuedPath, EMPTY_LIST, type Opener, type Row } from "../markdown/rows.ts";
import type { Heading } from "../markdown/structure.ts";
import { FIELD_NAMES } from "../tasks/line/fields.ts";
import { isSerial } from "../tasks/line/labels.ts";
import type { TaskLine } from "../tasks/line/line.ts";
import { isOwnId } from "../tasks/line/own-ids.ts";
import { isArchived, recordsFinishedWork } from "../tasks/names/section-roles.ts";
import { type Entry, isFlatSubtask } from "../tasks/view/entries.ts";
import { followingText } from "../tasks/view/notes.ts";
import type { View } from "../tasks/view/view.ts";
import { turnOf } from "../tasks/view/whole-notes.ts";
import { onceForEach } from "../text/once.ts";
import { textOutsideFields } from "./fields.ts";
import { isGluedCaption } from "./glued-captions.ts";
import { kanbanZones } from "./kanban-zones.ts";
import { wordsOfTask, wordsOfTitle } from "./numbering.ts";
import { essentialWords } from "./words.ts";

/** What stands to the left of the lines inside an item: the quotes and items around them, and the item's own indent. */
export interface PartMargin {
  readonly path: ContainerPath;
  readonly indent: string;
}

/** A line that can be written under another item. `inner` is its text without the margin that it has now. */
export interface PartLine {
  readonly row: Row;
  readonly margin: PartMargin;
  readonly inner: string;
}

/** The first line of an item. */
export interface ItemHead {
  readonly row: Row;
  readonly opener: Opener;
  /** The text before the marker. */
  readonly indent: PartLine;
  /** The containers, usually quotes, between the parent item and this one. */
  readonly between: ContainerPath;
}

export interface MergePart {
  readonly kind: "root" | "section" | "item" | "text";
  /** Its index among all parts, in file order. */
  readonly index: number;
  /** Its index among its siblings. */
  place: number;
  /** Every section is a child of the root, whatever its rank. */
  parent?: MergePart | undefined;
  children: MergePart[];
  /**
   * What it belongs to in a reader's eyes. That is its parent, except that a section belongs to the heading over it,
   * `1.1` to `1.` even with no indent, and a paragraph to the one right above it.
   */
  readonly container?: MergePart | undefined;
  /** The margin of what is inside it. */
  readonly margin: PartMargin;
  /** The blank lines above it. The root has those that end the file. */
  gap: readonly PartLine[];
  /** Set on a caption with no blank line above it. Its row then says how it would read with one. */
  readonly isGlued?: boolean;
  /** Set on a note that follows its step with no indent, as in some plans. It is that step's child all the same. */
  readonly followsStep?: boolean;
  /** The first line of an item. Other parts have none. */
  readonly head?: ItemHead | undefined;
  /** The head's text after the marker. */
  body: string;
  /** All of its own lines but the head. */
  readonly lines: PartLine[];
  /** A description, a title, or else the text. */
  name: string;
  /** Its name without what a renumbering changes. */
  words: string;
  /** The rank of a section's heading, and 0 for any other part. */
  readonly rank: number;
  /**
   * Set on a section: where on a Kanban board it is. The settings count as a section, and the archive starts with
   * its rule.
   */
  readonly zone?: number | undefined;
  /** 2 under a heading or caption for the archive, 1 under another for finished work, such as Done, and else 0. */
  readonly archiveLevel: number;
  task?: TaskLine | undefined;
  readonly entry?: Entry | undefined;
  /** The id that is written on it, if no other task has that id. Any other task has a handle instead. */
  readonly id?: string | undefined;
  readonly handle?: string | undefined;
  /** See `uniqueLabel`. */
  readonly label?: string | undefined;
}

export const NO_MARGIN: PartMargin = { path: EMPTY_LIST, indent: "" };

/** Indent is kept by its width, since a tab may come to start in another column. Code is kept as it is. */
function partLineOf(row: Row, margin: PartMargin): PartLine {
  if (margin.path.length === 0) return { row, margin, inner: row.text };
  const line = expandTabs(row.text);
  const own = followPath(row.text, margin.path).column;
  const content = followPath(row.text, row.path).column;
  const isLiteral = row.leaf === "fence" || row.leaf === "html";
  const start = row.leaf === "code" ? content + 4 : isLiteral ? content : skipSpace(line, own);
  return { row, margin, inner: line.slice(own, start) + fromColumn(row.text, start) };
}

function headOf(row: Row, around: PartMargin): { head: ItemHead; margin: PartMargin } | undefined {
  const opener = row.opens.find(({ type }) => type === "item");
  if (!opener) return undefined;
  const level = continuedPath(row).length + row.opens.indexOf(opener);
  const text = row.text.slice(0, opener.start);
  const inner = expandTabs(text).slice(followPath(row.text, around.path).column);
  const indent = { row: { ...row, text }, margin: around, inner };
  return {
    head: { row, opener, indent, between: row.path.slice(around.path.length, level) },
    margin: { path: row.path.slice(0, level + 1), indent: text },
  };
}

/** A part's own lines, wherever it stands. */
export function ownText({ body, lines }: MergePart): string {
  return lines.length === 0 ? body : [body, ...lines.map(({ inner }) => expandTabs(inner))].join("\n");
}

/** Prose is compared exactly. */
export const essentialWordsOf = onceForEach(({ kind, words }: MergePart): string =>
  kind === "text" ? words : essentialWords(words),
);

/** What a part says, without its layout, its numbering, its id and the order of its fields. */
export function comparableText(
  part: MergePart,
  dependencies: readonly unknown[] = part.task?.dependsOn ?? [],
): string {
  const { task, lines, words } = part;
  if (part.kind === "section") return ownText(part).replace(part.name, () => words);
  if (!task) return ownText(part);
  const fields = task.annotations
    .filter(({ field }) => field !== "id" && field !== "dependsOn")
    .sort((a, b) => FIELD_NAMES.indexOf(a.field) - FIELD_NAMES.indexOf(b.field))
    .map(({ field, value, typed }) => [field, value ?? typed]);
  const firstLine = [task.symbol, words, textOutsideFields(task)];
  const otherLines = lines.map(({ inner }) => inner.trim());
  return JSON.stringify([firstLine, fields, dependencies, otherLines]);
}

/** A part's children, with the lists under those that are text. */
export function partsDirectlyIn({ children }: MergePart): MergePart[] {
  return children.flatMap((child) => (child.kind === "text" ? [child, ...partsDirectlyIn(child)] : child));
}

export const withAllUnder = (part: MergePart): MergePart[] => [part, ...part.children.flatMap(withAllUnder)];

/** Whether a part is one line that names a list, as `**Someday**` and `Later:` do. */
export function isCaptionPart({ kind, lines, name }: MergePart): boolean {
  const isOneLine = kind === "text" && lines.length === 1 && lines[0]?.row.leaf === "paragraph";
  return isOneLine && looksLikeCaption(name.replace(/^[\s>]*/, "").trimEnd());
}

/** Innermost first. */
export function containersOf(part: MergePart): MergePart[] {
  const containers: MergePart[] = [];
  for (let each = part.container; each; each = each.container) containers.push(each);
  return containers;
}

export const taskAbove = (part: MergePart): MergePart | undefined =>
  containersOf(part).find(({ task }) => task);

const holdsTask = ({ task, children }: MergePart): boolean => task !== undefined || children.some(holdsTask);

/** The task that a part is a note of. A bullet with tasks under it is no mere note. */
export const taskOfNote = onceForEach((part: MergePart) => (holdsTask(part) ? undefined : taskAbove(part)));

export function taskOrSectionOver(part: MergePart): MergePart | undefined {
  return containersOf(part).find(({ kind, task }) => task || kind === "section");
}

/** A person may type an answer under its question, and `take` copies it to the question's side. The two are one note. */
export function isAnswerPart(part: MergePart): boolean {
  const isNote = part.kind === "item" && !part.task;
  return isNote && turnOf(part.name) === "answer" && taskOrSectionOver(part)?.task !== undefined;
}

function archiveLevelOf(heading: Heading): number {
  return isArchived(heading) ? 2 : Number(recordsFinishedWork(heading));
}

/** A caption such as `Done:` says as much about its list as a heading would. */
function archiveLevelUnder(parent: MergePart): number {
  if (!isCaptionPart(parent) || parent.margin.path.length > 0) return parent.archiveLevel;
  const asHeading = { title: parent.name, line: 0, last: 0, rank: 0, level: 0, parent: undefined };
  return Math.max(parent.archiveLevel, archiveLevelOf(asHeading));
}

/**
 * The parent of the part that starts on `row`. `above` is the previous part, and `step` the step whose notes hold
 * the row.
 */
function parentFor(row: Row, above: MergePart, step: MergePart | undefined): MergePart {
  const depth = continuedPath(row).length;
  let container = above;
  while (
    container.parent &&
    container !== step &&
    (container.kind === "text" || container.margin.path.length > depth)
  ) {
    container = container.parent;
  }
  const last = container.children.at(-1);
  const canHoldList = last?.kind === "text" && (container !== step || last.followsStep);
  return canHoldList && row.opens.some(({ type }) => type === "item") ? last : container;
}

export function siblingPart(part: MergePart, step: number): MergePart | undefined {
  return part.parent?.children[part.place + step];
}

/** The label, if it names only one task and the merge must keep it unique: any label in a plan, and `T004` anywhere. */
export function uniqueLabel({ entries, dialect }: View, label: string | undefined): string | undefined {
  if (label === undefined || isOwnId(label)) return undefined;
  return entries.byLabel.get(label)?.length === 1 && (dialect.numbersAreLabels || isSerial(label))
    ? label
    : undefined;
}

/** All parts in file order. The first is the root. */
export function partsOf(view: View): [MergePart, ...MergePart[]] {
  const root: MergePart = {
    kind: "root",
    index: 0,
    place: 0,
    children: [],
    margin: NO_MARGIN,
    gap: EMPTY_LIST,
    body: "",
    lines: [],
    name: "",
    words: "",
    rank: 0,
    archiveLevel: 0,
  };
  const parts: [MergePart, ...MergePart[]] = [root];
  const headings = new Map(view.structure.headings.map((heading) => [heading.line, heading]));
  const notesFollow = view.dialect.notesFollow;
  const zones = kanbanZones(view);
  const archive = view.laneLayout?.archive;
  if (archive && zones.rule !== undefined) headings.set(zones.rule, archive);

  const byLine = new Map<number | undefined, MergePart>();
  let last = root;
  let gap: Row[] = [];
  let notes: (LineSpan & { step: MergePart }) | undefined;

  const { rows } = view.blocks;
  rows.forEach((parsed, line) => {
    // In a plan whose notes follow their steps, a caption right below a step starts its notes instead.
    const isGlued = !notesFollow && isGluedCaption(rows, line);
    const isSettings = line === zones.settings;
    const row = isGlued || isSettings ? { ...parsed, path: EMPTY_LIST, first: true } : parsed;
    const isArchiveTitle = line > (zones.rule ?? Infinity) && line <= (archive?.line ?? 0);
    if ((row.leaf && !row.first) || isArchiveTitle) {
      last.lines.push(partLineOf(row, last.margin));
      if (last.kind === "text") {
        last.name += `\n${last.lines.at(-1)?.inner}`;
        last.words = last.name;
      }
      return;
    }
    if (!row.leaf && !row.opens.some(({ type }) => type === "item")) {
      gap.push(row);
      return;
    }
    const heading = row.path.length === 0 ? headings.get(line) : undefined;
    const step = notes && notes.first <= line && line <= notes.last ? notes.step : undefined;
    const isSection = heading !== undefined || isSettings;
    const holder = isSection ? root : parentFor(row, last, step);
    // The steps of a section are one list, whatever text stands above them.
    const isStep = notesFollow && view.entryAt(line)?.item.level === 0;
    const parent = (isStep && holder.kind === "text" && holder.parent) || holder;
    const margin = parent === step ? NO_MARGIN : parent.margin;
    const item = headOf(row, margin);
    const entry = item && item.head.opener === row.opens.at(-1) ? view.entryAt(line) : undefined;
    const task = entry && view.lineOf(entry);
    const lines = item ? [] : [partLineOf(row, margin)];
    const body = item ? row.text.slice(item.head.opener.content) : "";
    const hasOwnId = entry?.id === task?.values.id;
    const name = task?.description ?? heading?.title ?? lines[0]?.inner ?? body.trimEnd();
    const outer = byLine.get(entry && isFlatSubtask(entry) ? entry.parent?.item.line : heading?.parent?.line);
    const above = parent.children.at(-1);
    const continuesText = !item && !isSection && above?.kind === "text" && above.children.length === 0;
    last = {
      kind: item ? "item" : isSection ? "section" : "text",
      index: parts.length,
      place: parent.children.length,
      parent,
      children: [],
      container: continuesText ? above : (outer ?? parent),
      margin: item?.margin ?? margin,
      gap: gap.map((each) => partLineOf(each, margin)),
      isGlued,
      followsStep: step && margin.path.length === 0,
      head: item?.head,
      body,
      lines,
      name,
      words: task ? wordsOfTask(name, entry.label !== undefined) : wordsOfTitle(name),
      rank: heading?.rank ?? 0,
      zone: isSection ? zones.zoneAt(line) : undefined,
      archiveLevel: heading ? archiveLevelOf(heading) : archiveLevelUnder(parent),
      task,
      entry,
      id: hasOwnId ? entry?.id : undefined,
      handle: hasOwnId ? undefined : entry?.id,
      label: uniqueLabel(view, entry?.label),
    };
    const following = entry && followingText(view, entry);
    if (following) notes = { ...following, step: last };
    gap = [];
    if (heading || entry?.label) byLine.set(heading?.line ?? line, last);
    parts.push(last);
    parent.children.push(last);
  });
  root.gap = gap.map((row) => partLineOf(row, NO_MARGIN));
  return parts;
}
