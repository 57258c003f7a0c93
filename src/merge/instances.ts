// Finds the next instances that completing a recurring task made, so that those of the two sides become one.

import type { DialectRules } from "../tasks/dialects/rules.ts";
import type { TaskLine } from "../tasks/line.ts";
import { MOVING_DATES, nextDates, readRule, referenceDate } from "../tasks/recurrence.ts";
import { rewrite } from "../tasks/rewrite.ts";
import { groupBy } from "../text/group.ts";
import type { MergeNode } from "./nodes.ts";
import { movingDatesOf } from "./pairing.ts";
import { type MergePart, siblingPart } from "./parts.ts";
import type { MergeSide, ThreeVersions } from "./sides.ts";

export interface NextInstance {
  readonly task: TaskLine;
  /** The task of the base that it comes from. */
  readonly original: MergePart;
  /** How many instances came between the two. */
  readonly generation: number;
  /** The line whose completion made it. */
  readonly completed: TaskLine;
}

export function nextInstances(
  parts: ThreeVersions<readonly MergePart[]>,
  side: MergeSide,
  nodes: ReadonlyMap<MergePart, MergeNode>,
  dialect: DialectRules,
): Map<MergePart, NextInstance> {
  const isDone = ({ task }: MergePart): boolean => task !== undefined && dialect.statusOf(task) === "done";
  // Only a recurring task that is new, and not yet known as an instance, can be one.
  const isUnclaimed = (part: MergePart | undefined): part is MergePart =>
    part?.task?.values.recurrence !== undefined && !nodes.get(part)?.base && !instances.has(part);
  const instances = new Map<MergePart, NextInstance>();
  const candidates = parts[side].filter(isUnclaimed).reverse();
  const homeOf = (part: MergePart): number | undefined => part.parent && nodes.get(part.parent)?.base?.index;
  const nearby = groupBy(candidates, (part) => `${homeOf(part)} ${part.name}`);
  const anywhere = groupBy(candidates, ({ name }) => name);
  const firstFree = (group: MergePart[] = []): MergePart | undefined => {
    while (group.length > 0 && !isUnclaimed(group.at(-1))) group.pop();
    return group.at(-1);
  };

  /** The next instance is the line below the last one, even if it was renamed. A moved one is found by its name. */
  const successor = (
    original: MergePart,
    last: MergePart | undefined,
    completed: TaskLine,
  ): MergePart | undefined => {
    const names = [completed.description, original.name];
    const follower = last && siblingPart(last, 1);
    if (isUnclaimed(follower) && names.includes(follower.name)) return follower;
    const [namesake] = [
      ...names.map((name) => nearby.get(`${homeOf(last ?? original)} ${name}`)),
      ...names.map((name) => anywhere.get(name)),
    ].flatMap((group) => firstFree(group) ?? []);
    return (
      namesake ??
      (isUnclaimed(follower) && hasDatesAsMade(follower.task as TaskLine, completed) ? follower : undefined)
    );
  };

  for (const original of candidates.length > 0 ? parts.base : []) {
    let last = nodes.get(original)?.[side];
    let completed = last?.task ?? original.task;
    if (!completed?.values.recurrence || isDone(original)) continue;
    // A task that is gone may have been completed too, if it is one that is deleted on completion.
    if (last ? !isDone(last) : completed.values.onCompletion !== "delete") continue;
    for (let generation = 0; completed; generation++) {
      last = successor(original, last, completed);
      if (!last?.task) break;
      instances.set(last, { task: last.task, original, generation, completed });
      completed = isDone(last) ? last.task : undefined;
    }
  }
  return instances;
}

/** Whether a line has the dates that completing the given task gave it. */
function hasDatesAsMade(task: TaskLine, { values }: TaskLine): boolean {
  const rule = readRule(values.recurrence ?? "");
  if (!rule) return false;
  const gives = (today: string): string => movingDatesOf({ values: nextDates(values, rule, today) ?? {} });
  const today = values.done ?? task.values.created;
  if (today) return gives(today) === movingDatesOf(task);
  // With no trace of the day of completion, any dates fit a rule that counts from it.
  const early = gives("2000-01-01");
  return early === movingDatesOf(task) || early !== gives("2100-01-01");
}

/**
 * The line to take as the base of two next instances. Whichever side's dates it has, the other side's then win.
 * So it gets the dates that nobody chose. If neither side chose, it gets the earlier ones, since a rule may count
 * from the day of completion.
 */
export function instanceBase(ours: NextInstance, theirs: NextInstance, dialect: DialectRules): TaskLine {
  const old = ours.original.task as TaskLine;
  // 0: the dates follow from the base. 1: they follow from dates that the side changed. 2: the side set them.
  const deliberateness = ({ task, completed, generation }: NextInstance): number =>
    hasDatesAsMade(task, completed)
      ? Number(generation === 0 && movingDatesOf(completed) !== movingDatesOf(old))
      : 2;
  const day = ({ task }: NextInstance): string => referenceDate(task.values) ?? "";
  const [weaker = ours] = [ours, theirs].sort(
    (a, b) => deliberateness(a) - deliberateness(b) || day(a).localeCompare(day(b)),
  );
  const from = deliberateness(weaker) === 2 ? old : weaker.task;
  const dates = Object.fromEntries(MOVING_DATES.map((name) => [name, from.values[name] ?? null]));
  const values = { ...dates, done: null, cancelled: null, spec: null };
  return rewrite(old, { symbol: " ", values, dropBlockId: true }, dialect).line;
}
