// What one of several workers can take next.

import type { Task, TaskDocument } from "../types.ts";
import { ancestorsOf } from "../view/family.ts";
import { type ClaimFinder, isFinishedElsewhere } from "./claim.ts";
import { type Filter, selectAcross, type TaskTest } from "./query.ts";
import { canGoAhead } from "./readiness.ts";
import type { SelectedTask } from "./sorting.ts";
import { isExtra, isPersons } from "./standing.ts";
import { askedOver } from "./troubles.ts";

export interface OfferFilter extends Filter {
  /** Set where the work is to be given out, and not only shown: a plan's required work, or its optional work too. */
  readonly taking?: "required" | "all" | undefined;
}

/** The nearest task above one that another branch has finished. Only a merge shows what that leaves of the subtask. */
export function finishedAbove(doc: TaskDocument, task: Task, claimOf: ClaimFinder): Task | undefined {
  return ancestorsOf(doc, task).find((above) => isFinishedElsewhere(claimOf(doc, above)));
}

export function isLeftAsOptional(doc: TaskDocument, task: Task, { taking }: OfferFilter): boolean {
  return taking === "required" && isExtra(doc, task);
}

/** The tasks that can be taken, most urgent first. One whose claim has expired is offered only if no other is. */
export function offeredTasks(
  docs: readonly TaskDocument[],
  filter: OfferFilter,
  claimOf: ClaimFinder,
): SelectedTask[] {
  const { anyOrder, taking } = filter;
  const isWithheld: TaskTest = (doc, task) =>
    finishedAbove(doc, task, claimOf) !== undefined ||
    askedOver(doc, task, claimOf) !== undefined ||
    isLeftAsOptional(doc, task, filter) ||
    (taking !== undefined && isPersons(doc, task));
  const select = (test: TaskTest): SelectedTask[] =>
    selectAcross(docs, { ...filter, ready: true }, (doc, task) => test(doc, task) && !isWithheld(doc, task));
  const free = select((doc, task) => {
    const claim = claimOf(doc, task);
    return (claim ? claim.freedOn !== undefined : task.status === "open") && canGoAhead(doc, task, anyOrder);
  });
  if (free.length > 0) return free;
  return select((doc, task) => claimOf(doc, task)?.isExpired === true && canGoAhead(doc, task, anyOrder));
}
