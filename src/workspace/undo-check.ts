// The store takes a change back line by line. This parses the outcome, to see what that does to the tasks.
import { parseBlocks, reparseBlocks, rowAt } from "../markdown/blocks.ts";
import { invert, type Matches } from "../store/lines/align.ts";
import { NONE } from "../store/lines/outline.ts";
import type { Outcome, Triangle } from "../store/lines/replay.ts";
import type { Verdict } from "../store/undo.ts";
import { dependenciesOf, describeCycle } from "../tasks/dependencies.ts";
import type { Entry } from "../tasks/entries.ts";
import { cycles } from "../tasks/graph.ts";
import { findEntry, label } from "../tasks/lookup.ts";
import { notesOf } from "../tasks/notes.ts";
import { View } from "../tasks/view.ts";
import { quote } from "../text/plain.ts";

/** The file before the change and after it, today, and after the undo. */
type Views = Readonly<Record<"original" | "changed" | "today" | "undone", View>>;

/** Whether `one` leads to `other`, where both are lines or both are nothing. */
function corresponds(one: number | undefined, other: number | undefined, matches: Matches): boolean {
  return one === undefined ? other === undefined : matches[one] === other && other !== undefined;
}

function sameParent(one: Entry, other: Entry, matches: Matches): boolean {
  return corresponds(one.parent?.item.line, other.parent?.item.line, matches);
}

function sameSection(one: Entry, other: Entry, matches: Matches): boolean {
  return corresponds(one.item.heading?.line, other.item.heading?.line, matches);
}

function samePlace(one: Entry, other: Entry, matches: Matches): boolean {
  return sameParent(one, other, matches) && sameSection(one, other, matches);
}

/** Without its indent and marker, which change when a neighbour does. */
function wording(view: View, { item }: Entry): string {
  return rowAt(view.blocks, item.line).text.slice(item.opener.content);
}

function lineOf(view: View, { item }: Entry): string {
  return `line ${item.line + 1}, ${quote(rowAt(view.blocks, item.line).text)}`;
}

/** A task stays as it is today, unless the change itself moved it and nobody has touched it since. */
function harmToTasks(views: Views, { toGoal, toToday, today: text }: Triangle, outcome: Outcome): string[] {
  const { original, changed, today, undone } = views;
  const [origins, onward] = [invert(toToday, text.lines.length), invert(outcome.inToday, text.lines.length)];
  const harm = (task: Entry): string | undefined => {
    const was = changed.entryAt(origins[task.item.line] ?? NONE);
    const first = was && original.entryAt(toGoal[was.item.line] ?? NONE);
    const next = undone.entryAt(onward[task.item.line] ?? NONE);
    const old = new Set(was && notesOf(changed, was));
    const notes = notesOf(today, task).filter((note) => !old.has(note));
    const untouched =
      was &&
      notes.length === 0 &&
      wording(changed, was) === wording(today, task) &&
      // A subtask that only went along with its parent was not moved itself.
      (task.parent ? sameParent : samePlace)(was, task, toToday);
    if (!next) return untouched && !first ? undefined : "lose the task";
    if (untouched && (!first || !samePlace(was, first, toGoal))) return undefined;
    if (!sameParent(task, next, onward)) return "change the parent of the task";
    if (!sameSection(task, next, onward)) return "change the section of the task";
    const left = new Set(notesOf(undone, next));
    return notes.every((note) => left.has(note)) ? undefined : "change a note of the task";
  };
  return today.entries.all.flatMap((task) => {
    const what = harm(task);
    return what ? `${what} at ${lineOf(today, task)}` : [];
  });
}

/** What was a task before the change must come back as one, and under the parent that it had or has today. */
function badReturns({ original, today, undone }: Views, { inGoal, inToday }: Outcome): string[] {
  return inGoal.flatMap((from, line) => {
    const [first, now, next] = [
      original.entryAt(from),
      today.entryAt(inToday[line] ?? NONE),
      undone.entryAt(line),
    ];
    // Lines that are there today and no task were made so by someone else, and lost tasks are told elsewhere.
    if (!first || (inToday[line] !== NONE && !(now && next))) return [];
    if (next && (sameParent(next, first, inGoal) || (now && sameParent(next, now, inToday)))) return [];
    return `put ${label(original.named(first))} back ${next ? "under the wrong parent" : "where it is no task"}`;
  });
}

function dependsOn(view: View, holder: Entry, id: string): boolean {
  const task = findEntry(view.entries, holder.id);
  return task !== undefined && view.lineOf(task).dependsOn.includes(id);
}

/** A cycle that the file has today, or had before the change, is not the undo's doing. */
function newCycle({ original, today, undone }: Views): string[] {
  for (const task of undone.entries.dependents) {
    const added = dependenciesOf(undone, task).filter(({ id }) => !dependsOn(today, task, id));
    const edges = (entry: Entry): Entry[] => (entry === task ? added : dependenciesOf(undone, entry));
    for (const path of cycles([task], edges)) {
      const isOld = path.every((one, at) => dependsOn(original, one, (path[at + 1] ?? task).id));
      if (path[0] === task && !isOld)
        return [`make a circular dependency, ${describeCycle(path.map(undone.named))}`];
    }
  }
  return [];
}

/** Taking away what someone has come to depend on is refused. Bringing back a dependency on nothing is told. */
function looseEnds({ original, today, undone }: Views): Verdict {
  const [objections, warnings]: [string[], string[]] = [[], []];
  for (const task of undone.entries.dependents) {
    for (const id of undone.lineOf(task).dependsOn) {
      if (findEntry(undone.entries, id)) continue;
      if (dependsOn(original, task, id) && !findEntry(original.entries, id)) continue;
      const [target, holder] = [findEntry(today.entries, id), label(undone.named(task))];
      if (target)
        objections.push(
          `leave ${holder} depending on ${id}, which it takes away at ${lineOf(today, target)}`,
        );
      else if (!dependsOn(today, task, id))
        warnings.push(`${holder} depends on ${id} again, but no task has that id now.`);
    }
  }
  return { objections, warnings };
}

export function judge(shape: Triangle, outcome: Outcome): Verdict {
  const today = new View(parseBlocks(shape.today.text));
  const viewOf = ({ text }: { text: string }): View => today.next(reparseBlocks(today.blocks, text));
  const views = { original: viewOf(shape.goal), changed: viewOf(shape.base), today, undone: viewOf(outcome) };
  const { objections, warnings } = looseEnds(views);
  const harm = harmToTasks(views, shape, outcome);
  return {
    objections: [...harm, ...badReturns(views, outcome), ...newCycle(views), ...objections],
    warnings,
  };
}
