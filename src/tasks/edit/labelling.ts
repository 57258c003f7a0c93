// Gives a plan's new tasks the next free labels. Nothing is ever renumbered, because other text refers to labels.

import { headingAt, type InsertionSlot } from "../../markdown/insert.ts";
import type { Heading } from "../../markdown/structure.ts";
import { withAncestors } from "../../text/ancestors.ts";
import { TaskError } from "../../text/error.ts";
import { lazily } from "../../text/memo.ts";
import { onceForEach } from "../../text/once.ts";
import type { DialectRules } from "../dialects/rules.ts";
import { isSerial, labelGroup, readLabel, splitLabel } from "../line/labels.ts";
import { isOwnId } from "../line/own-ids.ts";
import { findEntry } from "../names/lookup.ts";
import { mention, mentions } from "../names/mention.ts";
import type { Entries, Entry } from "../view/entries.ts";
import { notedDependencies } from "../view/notes.ts";
import type { View } from "../view/view.ts";
import type { Draft, TaskRef } from "./draft.ts";

/** The label that starts a description, if it is of the kind that the plan gives. */
export function ownLabelIn(description: string, { newLabels }: DialectRules): string | undefined {
  const name = readLabel(description)?.name;
  return name !== undefined && newLabels === (isSerial(name) ? "serial" : "outline") ? name : undefined;
}

export function refuseTakenLabel(draft: Draft, label: string): void {
  const [holder] = draft.view.entries.byLabel.get(label) ?? [];
  if (!holder) return;
  const reason = `The label ${label} is taken, by ${mention(draft.named(holder))}. Leave it out, or start with a word.`;
  throw new TaskError("invalid-text", reason);
}

/** `2` for "2. Routes". */
function numberOfTitle(title: string): string | undefined {
  return /^(?:#+ )?[*_]*(\d{1,3}(?:\.\d{1,3})*)[.):]?\s/.exec(title)?.[1];
}

function numberOfSection(heading: Heading | undefined): string | undefined {
  return withAncestors(heading)
    .map(({ title }) => numberOfTitle(title))
    .findLast(Boolean);
}

/** In a plan whose sections number its tasks, a new section gets the next number. */
export function numberedTitle({ dialect, structure, entries }: View, title: string): string {
  const isByHeading = ({ label, parent, item }: Entry): boolean =>
    !parent && label !== undefined && labelGroup(label) === (numberOfSection(item.heading) ?? "");
  if (dialect.newLabels !== "outline" || numberOfTitle(title) || !entries.all.some(isByHeading)) return title;
  const numbers = [
    ...structure.headings.map((heading) => numberOfTitle(heading.title)),
    ...entries.byLabel.keys(),
  ];
  return `${numbers.reduce((highest, each) => Math.max(highest, Number.parseInt(each ?? "", 10) || 0), 0) + 1}. ${title}`;
}

/** The group of a new top-level task: its section's number if the tasks there follow that, else its neighbour's. */
export function groupAt(view: View, slot: InsertionSlot): string | undefined {
  const newTitle = slot.type === "below" ? slot.titles.findLast(({ leaf }) => leaf === "heading") : undefined;
  if (newTitle) return numberOfTitle(newTitle.text);
  const heading = headingAt(view.structure, slot);
  const number = numberOfSection(heading);
  const others = view.entries.all.filter(
    ({ item, label, parent }) => item.heading === heading && label && !parent,
  );
  const line = slot.type === "below" ? slot.line : slot.item.line;
  const neighbour = others.findLast(({ item }) => item.line <= line) ?? others[0];
  const groupOfTask = ({ label = "" }: Entry): string | undefined => labelGroup(label);
  return !neighbour || others.some((other) => groupOfTask(other) === number)
    ? number
    : groupOfTask(neighbour);
}

const shapeOfLabel = (label: string): string => label.replace(/\d+/g, "0");

/** How far some labels have counted. */
class LabelCounts {
  /** The highest number after each stem: `T`, `2.`, or nothing for the top of an outline. */
  readonly highest = new Map<string, number>();
  /** How many digits the last serial label has. */
  serialWidth: number | undefined;

  constructor(labels: Iterable<string> = []) {
    for (const label of labels) this.add(label);
  }

  add(label: string): void {
    for (const { 0: digits, index } of label.matchAll(/\d+/g)) {
      const stem = label.slice(0, index);
      this.highest.set(stem, Math.max(Number(digits), this.highest.get(stem) ?? 0));
      if (stem === "T") this.serialWidth = digits.length;
    }
  }
}

/** Every add of a batch asks about the text that the batch started from. */
const countsIn = onceForEach(
  ({ byLabel }: Entries) => new LabelCounts([...byLabel.keys()].filter((label) => !isOwnId(label))),
);

/**
 * Whether the text still speaks of a label that no task has: in its prose, or in Kiro's waves. A new task would inherit
 * what is said there. A bare `1.2` says nothing, since requirements are numbered alike.
 */
export function isMentioned(view: View, label: string): boolean {
  return (
    view.blocks.source.includes(isSerial(label) ? label : `"${label}"`) || labelsInNotes(view).has(label)
  );
}

const labelsInNotes = onceForEach(
  (view: View) => new Set(view.entries.all.flatMap((entry) => notedDependencies(view, entry))),
);

/** Hands out the labels of one edit. */
export class Labeller {
  readonly #draft: Draft;
  readonly #given = new Set<string>();
  readonly #counts = new LabelCounts();
  readonly #countsElsewhere = lazily(() => new LabelCounts(this.#draft.labelsElsewhere?.()));

  constructor(draft: Draft) {
    this.#draft = draft;
  }

  /** Notes a label that was typed, so that no other new task gets it. */
  reserve(description: string): void {
    const label = ownLabelIn(description, this.#draft.dialect);
    if (label === undefined) return;
    refuseTakenLabel(this.#draft, label);
    if (this.#given.has(label))
      throw new TaskError("invalid-text", `Two new tasks have the label ${label}. Leave it out of one.`);
    this.#given.add(label);
    this.#counts.add(label);
  }

  /** A new label is bold, or ends in a dot or a colon, if the last one of its shape is and does. */
  #spell(label: string): string {
    const { view } = this.#draft;
    const model = view.entries.all.findLast(
      (entry) =>
        shapeOfLabel(entry.label ?? "") === shapeOfLabel(label) && !view.lineOf(entry).label?.isStarred,
    );
    const spelled =
      model?.label && splitLabel(view.lineOf(model).description).label.replace(model.label, label);
    if (spelled && !spelled.includes("~")) return spelled;
    return /^\d+$/.test(label) ? `${label}.` : label;
  }

  /** `description` with the next label in `group` in front, unless it has one or the file gives none. */
  labelled(description: string, group: string | undefined): string {
    const { dialect, view, base } = this.#draft;
    const kind = dialect.newLabels;
    const goesWithout =
      base.entries.all.length > 0 && countsIn(base.entries).highest.size + this.#given.size === 0;
    if (kind === "none" || goesWithout || ownLabelIn(description, dialect) !== undefined) return description;
    const stem =
      kind === "serial" ? "T" : group && /^\d/.test(group) ? `${group.replace(/[a-z]$/, "")}.` : "";
    const counts = [this.#counts, countsIn(view.entries), countsIn(base.entries), this.#countsElsewhere()];
    let number = Math.max(...counts.map(({ highest }) => highest.get(stem) ?? 0)) + 1;
    const width = counts.find(({ serialWidth }) => serialWidth)?.serialWidth ?? 3;
    const next = (): string => stem + String(number++).padStart(kind === "serial" ? width : 1, "0");
    let label = next();
    while (isMentioned(base, label)) label = next();
    this.#counts.add(label);
    return `${this.#spell(label)} ${description}`;
  }
}

/** After a rename has given a task another label, those that depend on it by the old one get the new. */
export function followRelabelling(draft: Draft, ref: TaskRef, old: string | undefined): void {
  const { label } = draft.entry(ref);
  const { entries } = draft.view;
  if (old === undefined || label === undefined || label === old || findEntry(entries, old)) return;
  if (labelsInNotes(draft.view).has(old))
    throw new TaskError(
      "unsafe-edit",
      `Another task's note depends on ${old}. Change that note first, or keep the label.`,
    );
  const dependents = entries.dependents.filter((entry) => draft.lineOf(entry).dependsOn.includes(old));
  for (const entry of dependents) {
    const names = draft.lineOf(entry).dependsOn.map((name) => (name === old ? label : name));
    draft.write(draft.refOf(entry), { values: { dependsOn: names.join(",") } });
  }
  if (dependents.length > 0)
    draft.warnings.push(
      `${old} is now ${label} in the dependencies of ${mentions(dependents.map(draft.named))}.`,
    );
}

/** Where a task stands, as far as its label is about that. */
export function surroundingsOf(view: View, entry: Entry): string {
  const { item, parent, index } = entry;
  let above = view.entries.all[index - 1];
  while (above && above !== parent) above = above.parent;
  return JSON.stringify([
    withAncestors(item.heading).map(({ title }) => title),
    parent?.id,
    above === parent,
  ]);
}

/** Warns if a task has moved to where its label does not say. `before` are its old surroundings. */
export function warnOfLeavingGroup(draft: Draft, entry: Entry, before: string): void {
  const { label, parent, item } = entry;
  if (label === undefined || isOwnId(label) || surroundingsOf(draft.view, entry) === before) return;
  const group = labelGroup(label);
  const isInParentItem = parent !== undefined && parent.item.last >= item.line;
  if (
    group !== undefined &&
    group === (isInParentItem ? parent.label : !parent && numberOfSection(item.heading))
  )
    return;
  draft.warnings.push(
    `${label} has moved out of its group. It keeps its label, because nothing is renumbered.`,
  );
}
