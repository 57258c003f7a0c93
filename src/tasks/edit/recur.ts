// The next instance of a recurring task.
import { newItem } from "../../markdown/lead.ts";
import { quote } from "../../text/plain.ts";
import type { Entry } from "../entries.ts";
import type { TaskLine } from "../line.ts";
import { label } from "../lookup.ts";
import {
  MOVING_DATES,
  type MovingDates,
  nextDates,
  RULE_EXAMPLES,
  readRule,
  referenceDate,
} from "../recurrence.ts";
import { rewrite } from "../rewrite.ts";
import { isFinished } from "../status.ts";
import type { Draft, Mark } from "./draft.ts";
import { put } from "./place.ts";
import { FINISHED_WORK, sectionsTitled } from "./sections.ts";

/** The dates of the next instance, or why there is none. */
function plan({ values, annotations }: TaskLine, recurrence: string, today: string): MovingDates | string {
  const rule = readRule(recurrence);
  if (!rule) return `${quote(recurrence)} is not a known rule. Use ${RULE_EXAMPLES}`;
  const reference = MOVING_DATES.map((name) => annotations.find(({ field }) => field === name)).find(Boolean);
  if (reference && reference.value === undefined) return `${quote(reference.typed)} is not a real date`;
  return nextDates(values, rule, today) ?? `${quote(recurrence)} gives no further date`;
}

/**
 * The instance that an earlier completion made: a twin beside the task with the very dates that are due next.
 * Where the rule counts from the day of completion those are not known, and it is the open twin that follows.
 */
function existingInstance(draft: Draft, entry: Entry, dates: MovingDates): Entry | undefined {
  const { view } = draft;
  const { values: own, description } = view.lineOf(entry);
  const { parent, heading, next } = entry.item;
  const countsFromToday = !referenceDate(own) || readRule(own.recurrence ?? "")?.whenDone;
  const isPutAway = sectionsTitled(view, FINISHED_WORK).has(heading);
  return (entry.parent?.children ?? view.entries.all).find((other) => {
    const line = view.lineOf(other);
    if (other === entry || line.description !== description || line.values.recurrence !== own.recurrence)
      return false;
    if (other.item.parent !== parent || (other.item.heading !== heading && !isPutAway)) return false;
    if (referenceDate(line.values) === referenceDate(dates)) return true;
    return (
      countsFromToday && other.item === next && referenceDate(line.values) && !isFinished(draft.status(other))
    );
  });
}

export function recur(draft: Draft, mark: Mark): void {
  const entry = draft.entry(mark);
  const line = draft.view.lineOf(entry);
  const { recurrence, id, created } = line.values;
  if (recurrence === undefined) return;
  const dates = plan(line, recurrence, draft.today);
  if (typeof dates === "string") {
    draft.warnings.push(`No next instance of ${draft.quoted(entry)} was made: ${dates}.`);
    return;
  }
  const existing = existingInstance(draft, entry, dates);
  if (existing) {
    draft.warnings.push(`The next instance is there already: ${label(draft.view.named(existing))}.`);
    return;
  }
  const values = {
    ...dates,
    ...{ done: null, cancelled: null, modified: null, spec: null },
    id: id && draft.freshId(),
    created: (id ?? created) && draft.today,
  };
  const next = rewrite(line, { symbol: " ", values, dropBlockId: true }, draft.dialect).line.text.trimEnd();
  const action = `add the next instance of ${draft.quoted(entry)}`;
  draft.record(
    "recurred",
    draft.markAt(put(draft, { type: "after", item: entry.item }, newItem(next), action)),
  );
}
