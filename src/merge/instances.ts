// Finds the next instances that completing a recurring task made, so that both sides' become one.

import type { DialectRules } from "../tasks/dialects/rules.ts";
import type { TaskLine } from "../tasks/line.ts";
import { MOVING_DATES, nextDates, readRule, referenceDate } from "../tasks/recurrence.ts";
import { rewrite } from "../tasks/rewrite.ts";
import { groupBy } from "../text/group.ts";
import type { Node } from "./nodes.ts";
import { datesOf } from "./pairing.ts";
import { type Part, sibling } from "./parts.ts";
import type { Side, Versions } from "./sides.ts";

export interface Instance {
  readonly task: TaskLine;
  /** The task of the base that it comes from, and how many instances came between. */
  readonly of: Part;
  readonly rank: number;
  /** The line whose completion made it. */
  readonly after: TaskLine;
}

export function nextInstances(
  parts: Versions<readonly Part[]>,
  side: Side,
  nodes: ReadonlyMap<Part, Node>,
  dialect: DialectRules,
): Map<Part, Instance> {
  const isDone = ({ task }: Part): boolean => task !== undefined && dialect.statusOf(task) === "done";
  const isFresh = (part: Part | undefined): part is Part =>
    part?.task?.values.recurrence !== undefined && !nodes.get(part)?.base && !instances.has(part);
  const instances = new Map<Part, Instance>();
  const fresh = parts[side].filter(isFresh).reverse();
  const homeOf = (part: Part): number | undefined => part.parent && nodes.get(part.parent)?.base?.index;
  const nearby = groupBy(fresh, (part) => `${homeOf(part)} ${part.name}`);
  const anywhere = groupBy(fresh, ({ name }) => name);
  const firstFree = (group: Part[] = []): Part | undefined => {
    while (group.length > 0 && !isFresh(group.at(-1))) group.pop();
    return group.at(-1);
  };

  /** It follows the old one, even if it was renamed since. If it was moved, its name gives it away. */
  const successor = (of: Part, last: Part | undefined, after: TaskLine): Part | undefined => {
    const names = [after.description, of.name];
    const follower = last && sibling(last, 1);
    if (isFresh(follower) && names.includes(follower.name)) return follower;
    const [namesake] = [
      ...names.map((name) => nearby.get(`${homeOf(last ?? of)} ${name}`)),
      ...names.map((name) => anywhere.get(name)),
    ].flatMap((group) => firstFree(group) ?? []);
    return (
      namesake ?? (isFresh(follower) && isAsMade(follower.task as TaskLine, after) ? follower : undefined)
    );
  };

  for (const of of fresh.length > 0 ? parts.base : []) {
    let last = nodes.get(of)?.[side];
    let after = last?.task ?? of.task;
    if (!after?.values.recurrence || isDone(of)) continue;
    if (last ? !isDone(last) : after.values.onCompletion !== "delete") continue;
    for (let rank = 0; after; rank++) {
      last = successor(of, last, after);
      if (!last?.task) break;
      instances.set(last, { task: last.task, of, rank, after });
      after = isDone(last) ? last.task : undefined;
    }
  }
  return instances;
}

/** Whether a line has the dates that completing `after` gave it. */
function isAsMade(task: TaskLine, { values }: TaskLine): boolean {
  const rule = readRule(values.recurrence ?? "");
  if (!rule) return false;
  const gives = (today: string): string => datesOf({ values: nextDates(values, rule, today) ?? {} });
  const today = values.done ?? task.values.created;
  if (today) return gives(today) === datesOf(task);
  // With no trace of the day of completion, any dates fit a rule that counts from it.
  const early = gives("2000-01-01");
  return early === datesOf(task) || early !== gives("2100-01-01");
}

/**
 * The line to take as the base of two next instances. It has the dates that are to give way: those that nobody
 * chose, or of two such the earlier, since a rule may count from the day of completion.
 */
export function instanceBase(ours: Instance, theirs: Instance, dialect: DialectRules): TaskLine {
  const old = ours.of.task as TaskLine;
  const isChosen = ({ task, after, rank }: Instance): number =>
    isAsMade(task, after) ? Number(rank === 0 && datesOf(after) !== datesOf(old)) : 2;
  const day = ({ task }: Instance): string => referenceDate(task.values) ?? "";
  const [weaker = ours] = [ours, theirs].sort(
    (a, b) => isChosen(a) - isChosen(b) || day(a).localeCompare(day(b)),
  );
  const from = isChosen(weaker) === 2 ? old : weaker.task;
  const dates = Object.fromEntries(MOVING_DATES.map((name) => [name, from.values[name] ?? null]));
  const values = { ...dates, done: null, cancelled: null, spec: null };
  return rewrite(old, { symbol: " ", values, dropBlockId: true }, dialect).line;
}
