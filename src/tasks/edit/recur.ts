// The next instance of a recurring task. Nothing links two instances, so they are known by their text and dates.

import type { ItemTree } from "../../markdown/insert.ts";
import { newItem } from "../../markdown/item-prefix.ts";
import type { Item } from "../../markdown/structure.ts";
import { quote } from "../../text/plain.ts";
import { labelGroup, splitLabel } from "../line/labels.ts";
import type { TaskLine } from "../line/line.ts";
import {
  MOVING_DATES,
  type MovingDates,
  nextDates,
  RULE_EXAMPLES,
  readRule,
  referenceDate,
} from "../line/recurrence.ts";
import { rewrite } from "../line/rewrite.ts";
import { isFinished } from "../line/status.ts";
import { mention } from "../names/mention.ts";
import { holdsFinishedWork } from "../names/section-roles.ts";
import type { Entry } from "../view/entries.ts";
import type { Draft, TaskRef } from "./draft.ts";
import { halves } from "./halves.ts";
import { Labeller, ownLabelIn } from "./labelling.ts";
import { LineIndex } from "./line-index.ts";
import { insertAll, slotAfter } from "./place.ts";
import { renamed } from "./rename.ts";

/** In a plan, each instance has a label of its own. */
function seriesName({ dialect }: Draft, { description }: TaskLine): string {
  return ownLabelIn(description, dialect) === undefined ? description : splitLabel(description).rest;
}

export const seriesKey = (draft: Draft, line: TaskLine): string =>
  `${line.values.recurrence}\n${seriesName(draft, line)}`;

function series(draft: Draft): LineIndex {
  return new LineIndex(draft.view.entries.all, (entry) => {
    const line = draft.lineOf(entry);
    return line.values.recurrence === undefined ? [] : [seriesKey(draft, line)];
  });
}

/** The other tasks under the same parent with the description and the rule of `line`. */
function sameSeries(draft: Draft, entry: Entry, line: TaskLine): Entry[] {
  const found = draft.indexBy(series).find(seriesKey(draft, line));
  return found.filter((other) => other !== entry && (!entry.parent || other.parent === entry.parent));
}

/**
 * The dates of the instance after `line`, which is the task's line now or before an edit. If there are none, it
 * gives the reason as a string.
 */
function datesAfter(draft: Draft, entry: Entry, line: TaskLine): MovingDates | string {
  const { values, annotations } = line;
  const recurrence = values.recurrence ?? "";
  const rule = readRule(recurrence);
  if (!rule) return `${quote(recurrence)} is not a known rule. Use ${RULE_EXAMPLES}`;
  const reference = MOVING_DATES.map((name) => annotations.find(({ field }) => field === name)).find(Boolean);
  if (reference && reference.value === undefined) return `${quote(reference.typed)} is not a real date`;
  // The other instances tell whether February 28 stands for the 31st. They are ignored in an Obsidian vault, to give
  // the same dates as the Tasks plugin, which stays on the 28th.
  const instances = draft.inVault ? [] : sameSeries(draft, entry, line);
  const others = instances.flatMap((other) => referenceDate(draft.lineOf(other).values) ?? []);
  return nextDates(values, rule, draft.today, others) ?? `${quote(recurrence)} gives no further date`;
}

/** The item that stands where a task's next instance is put. */
const itemOfNext = ({ dialect }: Draft, { item }: Entry): Item | undefined =>
  dialect.recursAbove ? item.previous : item.next;

/**
 * The instance that an earlier completion made: a twin beside the task with the very dates that are due next.
 * Where the rule counts from the day of completion those are not known, and it is the open twin that follows.
 */
function existingInstance(draft: Draft, entry: Entry, line: TaskLine, dates: MovingDates): Entry | undefined {
  const { parent, heading, caption } = entry.item;
  const countsFromToday = !referenceDate(line.values) || readRule(line.values.recurrence ?? "")?.whenDone;
  const dateOf = (other: Entry): string | undefined => referenceDate(draft.lineOf(other).values);
  return sameSeries(draft, entry, line).find((other) => {
    const isInSameList = other.item.heading === heading && other.item.caption === caption;
    if (other.item.parent !== parent || !(isInSameList || holdsFinishedWork(heading))) return false;
    if (dateOf(other) === referenceDate(dates)) return true;
    return (
      countsFromToday &&
      other.item === itemOfNext(draft, entry) &&
      dateOf(other) &&
      !isFinished(draft.status(other))
    );
  });
}

/**
 * A task that was done and then reopened has its next instance already. When the task is renamed or gets other dates,
 * that instance changes with it. Otherwise it would no longer be known, and completing the task would make a second.
 */
export function updateNextInstance(draft: Draft, ref: TaskRef, old: TaskLine): void {
  const entry = draft.entry(ref);
  const line = draft.lineOf(entry);
  const seriesOf = ({ description, values }: TaskLine): string =>
    [description, values.recurrence, ...MOVING_DATES.map((name) => values[name])].join("\n");
  if (!old.values.recurrence || seriesOf(old) === seriesOf(line)) return;
  const [oldDates, dates] = [datesAfter(draft, entry, old), datesAfter(draft, entry, line)];
  if (typeof oldDates === "string" || typeof dates === "string") return;
  const instance = existingInstance(draft, entry, old, oldDates);
  // Another task is changed only while it is still as it was made: open, and directly beside it.
  if (!instance || instance.item !== itemOfNext(draft, entry) || draft.status(instance) !== "open") return;

  const isRedated = JSON.stringify(dates) !== JSON.stringify(oldDates);
  const newDates = Object.fromEntries(
    isRedated ? MOVING_DATES.map((name) => [name, dates[name] ?? null]) : [],
  );
  const values = { ...newDates, recurrence: line.values.recurrence };
  const description = draft.dialect.numbersAreLabels
    ? renamed(draft, instance, seriesName(draft, line))
    : line.description;
  draft.write(draft.refOf(instance), { description, values });
  draft.warnings.push(`Its next instance, on line ${instance.item.line + 1}, was changed to match.`);
}

/** A rule with text after it is not read, which would otherwise end the series in silence. */
function warnOfUnreadRule(draft: Draft, entry: Entry): void {
  const rule = draft
    .lineOf(entry)
    .strayAnnotations.find(({ field, typed }) => field === "recurrence" && readRule(typed));
  if (rule)
    draft.warnings.push(
      `No next instance of ${draft.quoted(entry)} was made, because text follows its rule ${quote(rule.typed)}. Undo this, and put the fields last.`,
    );
}

/** The first line of the next instance of a task that has just been completed, if one is to be made. */
function nextInstance(draft: Draft, ref: TaskRef, labeller: Labeller): string | undefined {
  if (draft.lineOf(draft.entry(ref)).values.recurrence === undefined) {
    warnOfUnreadRule(draft, draft.entry(ref));
    return undefined;
  }
  draft.readAgain();
  const entry = draft.entry(ref);
  const line = draft.lineOf(entry);
  const dates = datesAfter(draft, entry, line);
  if (typeof dates === "string") {
    draft.warnings.push(`No next instance of ${draft.quoted(entry)} was made: ${dates}.`);
    return undefined;
  }
  const existing = existingInstance(draft, entry, line, dates);
  if (existing) {
    draft.warnings.push(`The next instance is there already: ${mention(draft.named(existing))}.`);
    return undefined;
  }
  const { id, created } = line.values;
  // Where the Tasks plugin's settings decide the dates, an instance gets what a new task would.
  const { stampedStatuses, newTaskFields } = draft.dialect;
  const values = {
    ...dates,
    ...{ done: null, cancelled: null, modified: null, spec: null },
    ...(stampedStatuses
      ? { id: null, created: newTaskFields.includes("created") ? draft.today : null }
      : { id: id && draft.freshId(), created: (id ?? created) && draft.today }),
  };
  const isLabelled = seriesName(draft, line) !== line.description;
  const description = isLabelled
    ? labeller.labelled(seriesName(draft, line), labelGroup(entry.label ?? ""))
    : undefined;
  const { text } = rewrite(line, { symbol: " ", description, values, dropBlockId: true }, draft.dialect).line;
  return text.trimEnd();
}

/** Each instance goes beside the task `ref`. */
function insertInstances(draft: Draft, instances: readonly (ItemTree & { ref: TaskRef })[]): void {
  const [first] = instances;
  if (!first) return;
  const insertions = instances.map((each) => ({
    slot: draft.dialect.recursAbove
      ? ({ type: "before", item: draft.entry(each.ref).item } as const)
      : slotAfter(draft.view, draft.entry(each.ref)),
    items: [each],
  }));
  const inserted = insertAll(
    draft,
    insertions,
    `add the next instance of ${draft.quoted(draft.entry(first.ref))}`,
  );
  if (inserted) for (const each of instances) draft.record("recurred", draft.newRef(inserted.lineOf(each)));
  else for (const half of halves(instances)) insertInstances(draft, half);
}

/** Inserts the next instances of tasks that have just been completed. No two may be of one series. */
export function recur(draft: Draft, refs: readonly TaskRef[]): void {
  const labeller = new Labeller(draft);
  const instances = refs.flatMap((ref) => {
    const text = nextInstance(draft, ref, labeller);
    return text === undefined ? [] : { ref, write: newItem(text) };
  });
  insertInstances(draft, instances);
}
