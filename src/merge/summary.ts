// Says in words what happened to the tasks between two versions of a file, for `undo` and `log`.

import { FIELD_NAMES, FIELDS } from "../tasks/line/fields.ts";
import type { Status } from "../tasks/line/status.ts";
import type { TaskDocument } from "../tasks/types.ts";
import { viewOf } from "../tasks/view/of-document.ts";
import type { View } from "../tasks/view/view.ts";
import { groupBy } from "../text/group.ts";
import { NO_MATCH, unmoved } from "../text/match.ts";
import { printable, quote } from "../text/plain.ts";
import { matchParts } from "./match.ts";
import { containersOf, type MergePart, ownText, partsOf, taskAbove } from "./parts.ts";

const NAMED_TASKS = 3;

const VERBS: Readonly<Record<Status, string>> = {
  open: "reopened",
  "in-progress": "started",
  done: "completed",
  failed: "marked as failed",
  cancelled: "cancelled",
};

/** The fields that a user sets. The others, such as ✅, are written along with some other change. */
const SET_FIELDS = FIELD_NAMES.filter((name) => FIELDS[name].parameter);

function notesIn(part: MergePart): string {
  return [
    part.lines.map(({ inner }) => inner.trim()),
    part.children.filter(({ task }) => !task).map((note) => ownText(note) + notesIn(note)),
  ].join();
}

const sectionOver = (part: MergePart): MergePart | undefined =>
  containersOf(part).find(({ kind }) => kind === "section");

/** Verbs to put before the task's name, such as `completed` or `set due to 2027-03-05 on`. */
function changesTo(old: MergePart, now: MergePart, { dialect }: View): string[] {
  const [before, after] = [old.task, now.task];
  if (!before || !after) return [];
  const status = dialect.statusOf(after);
  const fields = SET_FIELDS.filter((name) => before.values[name] !== after.values[name]).map((name) => {
    const value = after.values[name];
    return value === undefined
      ? `cleared ${FIELDS[name].parameter} of`
      : `set ${FIELDS[name].parameter} to ${printable(value)} on`;
  });
  return [
    ...(status === dialect.statusOf(before) ? [] : [VERBS[status]]),
    ...(old.name === now.name ? [] : [`renamed ${quote(old.name)} to`]),
    ...fields,
    ...(notesIn(old) === notesIn(now) ? [] : ["changed the notes of"]),
  ];
}

/** When `A, B` becomes `B, A`, either may be the one that was moved. So both are `swapped`. */
function movesAmong(
  kept: readonly MergePart[],
  partnerOf: (part: MergePart | undefined) => MergePart | undefined,
): { moved: Set<MergePart>; swapped: MergePart[] } {
  const oldOf = (part: MergePart): MergePart => partnerOf(part) as MergePart;
  const hasOtherPlace = (part: MergePart): boolean =>
    [taskAbove, sectionOver].some(
      (above) => (above(part) && (partnerOf(above(part)) ?? above(part))) !== above(oldOf(part)),
    );
  const [moved, swapped] = [new Set(kept.filter(hasOtherPlace)), [] as MergePart[]];
  const stayed = kept.filter((part) => !moved.has(part));
  for (const siblings of groupBy(stayed, (part) => taskAbove(part) ?? sectionOver(part) ?? "top").values()) {
    const before = siblings.toSorted((a, b) => oldOf(a).index - oldOf(b).index);
    const displaced = before.filter((part, at) => part !== siblings[at]);
    if (displaced.length === 2) swapped.push(...displaced);
    else if (displaced.length > 0) {
      const inOrder = unmoved(siblings.map((part) => oldOf(part).index));
      for (const [at, part] of siblings.entries()) if (inOrder[at] === NO_MATCH) moved.add(part);
    }
  }
  return { moved, swapped };
}

/** Something that happened to a task. `verb` goes before the task's name. */
export interface TaskEvent {
  readonly verb: string;
  readonly name: string;
}

/** Such as `completed "Sweep", "Paint"; added "Mop"`. */
export function tellEvents(events: readonly TaskEvent[]): string {
  const sentences = [...groupBy(events, ({ verb }) => verb)].map(([verb, group]) => {
    const more = group.length > NAMED_TASKS ? ` and ${group.length - NAMED_TASKS} more` : "";
    const names = group.slice(0, NAMED_TASKS).map(({ name }) => quote(name));
    return `${verb} ${names.join(", ")}${more}`;
  });
  return [...sentences.slice(0, NAMED_TASKS), ...(sentences.length > NAMED_TASKS ? ["and more"] : [])].join(
    "; ",
  );
}

/** Empty if no task has changed. */
export function summarizeChange(before: TaskDocument, after: TaskDocument): string {
  const [old, now] = [partsOf(viewOf(before)), partsOf(viewOf(after))];
  const pairing = matchParts(old, now);
  const partnerOf = (part: MergePart | undefined): MergePart | undefined => part && pairing.partnerOf(part);
  const isUnpaired = (part: MergePart | undefined): boolean =>
    part?.task !== undefined && !partnerOf(part)?.task;
  const kept = now.filter((part) => part.task && !isUnpaired(part));
  const { moved, swapped } = movesAmong(kept, partnerOf);
  // The subtasks of an added, deleted or moved task are not listed.
  const events = [
    ...kept.flatMap((part) =>
      changesTo(partnerOf(part) as MergePart, part, viewOf(after)).map((verb) => ({ verb, part })),
    ),
    ...now
      .filter((part) => isUnpaired(part) && !isUnpaired(taskAbove(part)))
      .map((part) => ({ verb: "added", part })),
    ...old
      .filter((part) => isUnpaired(part) && !isUnpaired(taskAbove(part)))
      .map((part) => ({ verb: "deleted", part })),
    ...[...moved]
      .filter((part) => !moved.has(taskAbove(part) as MergePart))
      .map((part) => ({ verb: "moved", part })),
    ...swapped.map((part) => ({ verb: "swapped", part })),
  ];
  return tellEvents(events.map(({ verb, part }) => ({ verb, name: part.name })));
}
