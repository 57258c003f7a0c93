// Finds the next instances that completing a recurring task made, so that both sides' become one.
import type { TaskLine } from "../line.ts";
import { MOVING_DATES, nextDates, readRule, referenceDate } from "../recurrence.ts";
import { rewrite } from "../rewrite.ts";
import { statusOn } from "../task.ts";
import type { Dialect } from "../types.ts";
import type { Node } from "./nodes.ts";
import { datesOf } from "./pairing.ts";
import { type Part, sibling } from "./parts.ts";
import { groupBy } from "./sequence.ts";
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
  dialect: Dialect,
): Map<Part, Instance> {
  const isDone = ({ task }: Part): boolean => task !== undefined && statusOn(task, dialect) === "done";
  const isFresh = (part: Part | undefined): part is Part =>
    part?.task?.values.recurrence !== undefined && !nodes.get(part)?.base && !instances.has(part);
  const instances = new Map<Part, Instance>();
  const fresh = groupBy(parts[side].filter(isFresh), ({ name }) => name);

  for (const of of fresh.size > 0 ? parts.base : []) {
    const now = nodes.get(of)?.[side];
    let after = now?.task ?? of.task;
    if (!after?.values.recurrence || isDone(of)) continue;
    if (now ? !isDone(now) : after.values.onCompletion !== "delete") continue;
    const home = nodes.get((now ?? of).parent as Part);
    let last = now;
    for (let rank = 0; after; rank++) {
      const namesakes: Part[] = [
        ...(fresh.get(after.description) ?? []),
        ...(fresh.get(of.name) ?? []),
      ].filter(isFresh);
      const follower = last && sibling(last, 1);
      // The next instance follows the old one, unless it was moved. One that was renamed still has the rule.
      const isRenamed: boolean = isFresh(follower) && isAsMade(follower.task as TaskLine, after);
      const next: Part | undefined =
        namesakes.find((part) => part === follower) ??
        namesakes.find(({ parent }) => parent && nodes.get(parent) === home) ??
        namesakes[0] ??
        (isRenamed ? follower : undefined);
      if (!next?.task) break;
      instances.set(next, { task: next.task, of, rank, after });
      last = next;
      after = isDone(next) ? next.task : undefined;
    }
  }
  return instances;
}

/** Whether a line has the dates that completing `after` gave it. */
function isAsMade(task: TaskLine, { values }: TaskLine): boolean {
  const rule = readRule(values.recurrence ?? "");
  const today = values.done ?? task.values.created ?? referenceDate(values);
  const dates = rule && today && nextDates(values, rule, today);
  return Boolean(dates) && MOVING_DATES.every((name) => dates && dates[name] === task.values[name]);
}

/**
 * The line to take as the base of two next instances. It has the dates that are to give way: those that nobody
 * chose, or of two such the earlier, since a rule may count from the day of completion.
 */
export function instanceBase(ours: Instance, theirs: Instance, dialect: Dialect): TaskLine {
  const old = ours.of.task as TaskLine;
  const isChosen = ({ task, after, rank }: Instance): number =>
    isAsMade(task, after) ? Number(rank === 0 && datesOf({ task: after }) !== datesOf(ours.of)) : 2;
  const day = ({ task }: Instance): string => referenceDate(task.values) ?? "";
  const [weaker = ours] = [ours, theirs].sort(
    (a, b) => isChosen(a) - isChosen(b) || day(a).localeCompare(day(b)),
  );
  const from = isChosen(weaker) === 2 ? old : weaker.task;
  const dates = Object.fromEntries(MOVING_DATES.map((name) => [name, from.values[name] ?? null]));
  const values = { ...dates, done: null, cancelled: null, spec: null };
  return rewrite(old, { symbol: " ", values, dropBlockId: true }, dialect).line;
}
