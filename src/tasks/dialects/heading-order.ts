// The order of a plan whose numbered headings go in turn. The boxes under one of them are ready together.
import { withAncestors } from "../../text/ancestors.ts";
import { memoized } from "../../text/memo.ts";
import { readTitle } from "../plan/titles.ts";
import type { PlanHeading, PlanOutline, PlanTask, Stage } from "./order.ts";

export function inTurnOfHeadings<Task extends PlanTask>(plan: PlanOutline<Task>): Stage<Task>[] {
  const read = memoized(readTitle);
  const withSubtasks = (task: Task): Task[] => [task, ...plan.childrenOf(task).flatMap(withSubtasks)];
  const turns: { heading: PlanHeading; tasks: Task[] }[] = [];
  const others: Task[] = [];
  for (const task of plan.tasks) {
    const above = withAncestors(plan.headingOf(task));
    const heading =
      above.findLast(({ title }) => read(title).numbering) ??
      above.findLast(({ title }) => read(title).role === "first");
    if (heading && heading !== turns.at(-1)?.heading) turns.push({ heading, tasks: [] });
    for (const each of withSubtasks(task)) (heading ? turns.at(-1)?.tasks : others)?.push(each);
  }
  const phases = turns.filter(({ heading }) => read(heading.title).numbering).length;
  if (phases === 0) return [];
  const stages: Stage<Task>[] = [];
  for (const { tasks } of turns) stages.push({ waiting: tasks, holding: tasks, after: stages.slice(-1) });
  // Where the work is laid out in phases, a checklist outside them is mostly goals or a summary, and comes last.
  return phases > 1 ? [...stages, { waiting: others, holding: [], after: stages.slice(-1) }] : stages;
}
