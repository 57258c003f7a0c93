// Completing a recurring task adds its next instance. If both sides complete it, the result must have only one.

import type { DialectRules } from "../tasks/dialects/rules.ts";
import type { TaskLine } from "../tasks/line/line.ts";
import { MOVING_DATES, nextDates, readRule, referenceDate } from "../tasks/line/recurrence.ts";
import { rewrite } from "../tasks/line/rewrite.ts";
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
  const mayBeInstance = (part: MergePart | undefined): part is MergePart =>
    part?.task?.values.recurrence !== undefined && !nodes.get(part)?.base && !instances.has(part);
  const instances = new Map<MergePart, NextInstance>();
  const candidates = parts[side].filter(mayBeInstance).reverse();
  const homeOf = (part: MergePart): number | undefined => part.parent && nodes.get(part.parent)?.base?.index;
  const nearby = groupBy(candidates, (part) => `${homeOf(part)} ${part.name}`);
  const anywhere = groupBy(candidates, ({ name }) => name);
  const firstFree = (group: MergePart[] = []): MergePart | undefined => {
    while (group.length > 0 && !mayBeInstance(group.at(-1))) group.pop();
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
    if (mayBeInstance(follower) && names.includes(follower.name)) return follower;
    const [namesake] = [
      ...names.map((name) => nearby.get(`${homeOf(last ?? original)} ${name}`)),
      ...names.map((name) => anywhere.get(name)),
    ].flatMap((group) => firstFree(group) ?? []);
    return (
      namesake ??
      (mayBeInstance(follower) && hasDatesByRule(follower.task as TaskLine, completed) ? follower : undefined)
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

/** Whether `task` has the dates that the completed task's rule gives, as against dates that someone set. */
export function hasDatesByRule(task: TaskLine, { values }: TaskLine): boolean {
  const rule = readRule(values.recurrence ?? "");
  if (!rule) return false;
  const datesIfDoneOn = (today: string): string =>
    movingDatesOf({ values: nextDates(values, rule, today) ?? {} });
  const today = values.done ?? task.values.created;
  if (today) return datesIfDoneOn(today) === movingDatesOf(task);
  // The day of completion is unknown. If the rule counts from that day, any dates may be right.
  const early = datesIfDoneOn("2000-01-01");
  return early === movingDatesOf(task) || early !== datesIfDoneOn("2100-01-01");
}

/**
 * Makes up a base for a next instance that both sides added. A side whose dates differ from the base's wins the merge.
 * So if ours is due on the 12th by the rule, and theirs was put off to the 15th, the base gets the 12th. If both
 * follow from the rule, it gets the earlier dates, since a rule may count from the day of completion.
 */
export function instanceBase(ours: NextInstance, theirs: NextInstance, dialect: DialectRules): TaskLine {
  const old = ours.original.task as TaskLine;
  // 0: the dates follow from the base. 1: they follow from dates that the side changed. 2: the side set them.
  const deliberateness = ({ task, completed, generation }: NextInstance): number =>
    hasDatesByRule(task, completed)
      ? Number(generation === 0 && movingDatesOf(completed) !== movingDatesOf(old))
      : 2;
  const day = ({ task }: NextInstance): string => referenceDate(task.values) ?? "";
  const [lessDeliberate = ours] = [ours, theirs].sort(
    (a, b) => deliberateness(a) - deliberateness(b) || day(a).localeCompare(day(b)),
  );
  const from = deliberateness(lessDeliberate) === 2 ? old : lessDeliberate.task;
  const dates = Object.fromEntries(MOVING_DATES.map((name) => [name, from.values[name] ?? null]));
  const values = { ...dates, done: null, cancelled: null, spec: null };
  return rewrite(old, { symbol: " ", values, dropBlockId: true }, dialect).line;
}
