// What a change does to the tasks that someone may hold. An edit of a task says so itself. Plain splices do not, so
// for those the two versions are paired.

import { pairsBetween } from "../merge/versions.ts";
import { followTask } from "../tasks/edit/chain.ts";
import type { Change, Task, TaskDocument } from "../tasks/types.ts";
import { viewOf } from "../tasks/view/of-document.ts";
import { isHeld } from "./records.ts";

/** Each function takes a task of the text before the change. */
export interface TaskEffects extends Pick<Change, "document" | "started" | "alreadyStarted" | "removed"> {
  /** Whether any task gets a status, or goes. */
  readonly mayTouchClaims: boolean;
  /** The tasks that were given the status open, even if they had it. */
  readonly reopened: readonly Task[];
  /** The task as the change leaves it. */
  follow(old: Task): Task | undefined;
  /** If not, what `follow` gives may be other work. */
  isSure(old: Task): boolean;
  /** Whether the task was given a status, even the one that it had. */
  givesStatus(old: Task): boolean;
}

function statedEffects(before: TaskDocument, change: Change): TaskEffects {
  const { document, started, alreadyStarted, removed, operations } = change;
  const withStatus = operations.flatMap((each) =>
    each.type === "edit" && each.fields.status ? each.id : [],
  );
  return {
    document,
    started,
    alreadyStarted,
    removed,
    mayTouchClaims: withStatus.length + started.length + alreadyStarted.length + removed.length > 0,
    reopened: operations.flatMap((each) =>
      each.type === "edit" && each.fields.status === "open" ? (before.get(each.id) ?? []) : [],
    ),
    follow: (old) => followTask(old, change),
    isSure: () => true,
    givesStatus: (old) => withStatus.some((id) => before.get(id)?.id === old.id),
  };
}

function pairedEffects(before: TaskDocument, change: Change): TaskEffects {
  const { document, operations } = change;
  const stated = statedEffects(before, change);
  const pairOf = pairsBetween(viewOf(before), viewOf(document));
  // A chain can have edits of tasks beside its splices.
  const edited = new Set(operations.map((each) => each.type === "edit" && before.get(each.id)?.id));
  const selves = new Map(
    viewOf(before).entries.all.map((entry) => {
      const [old, pair] = [before.require(entry.id), pairOf(entry)];
      if (edited.has(old.id) && !pair?.isSure) return [old.id, { task: stated.follow(old), isSure: true }];
      // A task with wholly other words in its place is other work.
      if (!pair || pair.isOverwritten) return [old.id, { task: undefined, isSure: true }];
      const task = document.require(pair.now.id);
      const isReworded = (): boolean => pair.alternatives.length === 0 && !document.get(old.id);
      return [old.id, { task, isSure: pair.isSure || (isReworded() && stated.follow(old) === task) }];
    }),
  );
  const follow = (old: Task): Task | undefined => selves.get(old.id)?.task;
  const wereStarted = new Set(before.tasks.filter(isHeld).map(follow));
  const started = document.tasks.filter(
    (task) => isHeld(task) && (!wereStarted.has(task) || stated.started.includes(task)),
  );
  const changesStatus = before.tasks.some((old) => follow(old)?.status !== old.status);
  return {
    ...stated,
    started,
    alreadyStarted: stated.alreadyStarted.filter((task) => !started.includes(task)),
    mayTouchClaims: stated.mayTouchClaims || changesStatus || started.length > 0,
    follow,
    isSure: (old) => selves.get(old.id)?.isSure === true,
  };
}

export function effectsOf(before: TaskDocument, change: Change): TaskEffects {
  return (change.isSpliced ? pairedEffects : statedEffects)(before, change);
}
