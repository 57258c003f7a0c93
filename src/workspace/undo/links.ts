// Checks what an undo does to the dependencies between tasks.
import type { UndoVerdict } from "../../store/take-back.ts";
import { findEntry } from "../../tasks/names/lookup.ts";
import { mention } from "../../tasks/names/mention.ts";
import { describeCycle, linksOf } from "../../tasks/ready/dependencies.ts";
import { awaitedBy, deadlocks, waitPath } from "../../tasks/ready/graph.ts";
import type { Entry } from "../../tasks/view/entries.ts";
import type { View } from "../../tasks/view/view.ts";
import type { Matches } from "../../text/match.ts";
import { counterpartIn, quoteTaskLine, type UndoTexts } from "./texts.ts";

/** `task` waits for `awaited` in the undo's result. Does it in `view` too? `matches` lead from the result to `view`. */
function waitsIn(view: View, matches: Matches, task: Entry, awaited: Entry): boolean {
  const [one, other] = [counterpartIn(view, task, matches), counterpartIn(view, awaited, matches)];
  return one !== undefined && other !== undefined && awaitedBy(linksOf(view), one).includes(other);
}

/** An objection if tasks would wait for each other, unless they do so today or did before the change. */
export function newDeadlock({ original, today, undone, lines }: UndoTexts): string[] {
  const links = linksOf(undone);
  // This one pass settles nearly every undo. What follows searches once for each wait that is new.
  if (deadlocks(links, undone.entries.dependents).next().done) return [];
  for (const task of undone.entries.all) {
    for (const awaited of awaitedBy(links, task)) {
      if (waitsIn(today, lines.undoneToToday, task, awaited)) continue;
      const wayBack = waitPath(links, awaited, task);
      if (!wayBack) continue;
      const cycle = [task, ...wayBack.slice(0, -1)];
      const isOld = cycle.every((one, at) =>
        waitsIn(original, lines.undoneToOriginal, one, cycle[at + 1] ?? task),
      );
      if (!isOld) return [`make a circular dependency, ${describeCycle(cycle.map(undone.named))}`];
    }
  }
  return [];
}

function namesDependency(view: View, holder: Entry, id: string): boolean {
  const task = findEntry(view.entries, holder.id);
  return task !== undefined && view.lineOf(task).dependsOn.includes(id);
}

/**
 * Dependencies that would name no task. Taking away what someone has come to depend on is refused. Bringing back
 * a dependency whose task has been deleted since is only warned of, because it blocks nothing.
 */
export function danglingDependencies(
  { original, today, undone }: UndoTexts,
  isInOtherNote: (id: string) => boolean,
): UndoVerdict {
  const objections: string[] = [];
  const warnings: string[] = [];
  for (const task of undone.entries.dependents) {
    for (const id of undone.lineOf(task).dependsOn) {
      const wasDangling = namesDependency(original, task, id) && !findEntry(original.entries, id);
      if (findEntry(undone.entries, id) || wasDangling || isInOtherNote(id)) continue;
      const [target, holder] = [findEntry(today.entries, id), mention(undone.named(task))];
      if (target) {
        objections.push(
          `leave ${holder} depending on ${id}, which it takes away at ${quoteTaskLine(today, target)}`,
        );
      } else if (!namesDependency(today, task, id)) {
        warnings.push(`${holder} depends on ${id} again, but no task has that id now.`);
      }
    }
  }
  return { objections, warnings };
}
