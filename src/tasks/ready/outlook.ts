// Why one of several workers has nothing to take.

import { firstFew } from "../../text/plain.ts";
import { mention, mentions } from "../names/mention.ts";
import type { Task, TaskDocument } from "../types.ts";
import {
  type Claim,
  type ClaimFinder,
  claimText,
  isFinishedElsewhere,
  keepsTaken,
  statusAsSeen,
} from "./claim.ts";
import { type NamedFile, outlookWithNothingLeft, toldIn, type WorkSources } from "./finished.ts";
import { finishedAbove, isLeftAsOptional, type OfferFilter } from "./offers.ts";
import { selectAcross, type TaskTest } from "./query.ts";
import { blockersOf, canGoAhead, startsLater, whyBlocked, withInherited } from "./readiness.ts";
import type { SelectedTask } from "./sorting.ts";
import { isPersons, unboxedBefore } from "./standing.ts";
import { askedOver, type Trouble, troubleSentences, troublesOf } from "./troubles.ts";
import { isLeftBehind, isOpenWork, workUnder } from "./work.ts";

export type WorkState = "ready" | "finished" | "waiting" | "holding" | "behind" | "stuck";

export interface Outlook {
  readonly state: Exclude<WorkState, "ready">;
  /** Why there is nothing to take, and what to do about it. */
  readonly reason: string;
  /** Whether the work may go on with no help from the caller: once others finish theirs, or someone answers a question. */
  readonly isWorthWaiting?: boolean;
}

/** A task that is not over, with all that it waits for. */
interface RemainingTask extends SelectedTask {
  readonly claim: Claim | undefined;
  readonly awaited: readonly Task[];
  /** The task whose open question it waits for. */
  readonly asked: Task | undefined;
}

const NAMED_TASKS = 4;

/** The tasks that match and have work left, and all that those wait for. */
function remainingTasks(
  docs: readonly TaskDocument[],
  filter: OfferFilter,
  claimOf: ClaimFinder,
): RemainingTask[] {
  const isLeft: TaskTest = (doc, task) =>
    isOpenWork(doc, task) && (!isLeftAsOptional(doc, task, filter) || claimOf(doc, task)?.isMine === true);
  const matching = selectAcross(docs, { ...filter, status: undefined, ready: true }, isLeft);
  const found = new Map(matching.map(({ task, document }) => [task, document]));
  const remaining: RemainingTask[] = [];
  for (const [task, document] of found) {
    const claim = claimOf(document, task);
    const above = finishedAbove(document, task, claimOf);
    const blockers = filter.anyOrder ? whyBlocked(document, task).dependencies : blockersOf(document, task);
    const own = above ? [above] : [...workUnder(document, task), ...blockers];
    const awaited = isFinishedElsewhere(claim) ? [] : own;
    remaining.push({ task, document, claim, awaited, asked: askedOver(document, task, claimOf) });
    // A dependency in another note is followed only if that note is among the documents.
    for (const next of awaited) if (document.get(next.id) === next) found.set(next, document);
  }
  return remaining;
}

/** What only a person can change about a task, if there is anything. */
function obstacleOf(
  { document, task, claim, awaited, asked }: RemainingTask,
  known: ReadonlySet<Task>,
  filter: OfferFilter,
): string | undefined {
  const dated = withInherited(document, task);
  const outside = awaited.find((other) => !known.has(other));
  if (asked) return "waits for an answer";
  if (statusAsSeen(task, claim) === "failed")
    return task.status !== "failed" && claim?.isDoubtful
      ? "has perhaps failed (to try it again, reopen it)"
      : "has failed";
  if (startsLater(dated, document.today)) return `starts on ${dated.start}`;
  if (outside) return `waits for ${mention(outside)} in another note`;
  if (isLeftBehind(document, task)) return "is under a task that is finished";
  if (task.status === "in-progress" && !claim && workUnder(document, task).length === 0)
    return "is in progress with no known holder (to free it, release it or set it to open)";
  if (!canGoAhead(document, task, filter.anyOrder)) return undefined;
  if (filter.taking && isPersons(document, task)) return "is for a person";
  return isLeftAsOptional(document, task, filter)
    ? "is waited for, but only --optional takes it"
    : "is free, but the filter leaves it out";
}

/** For tasks that nobody holds. If none of them has an obstacle of its own, they can only be waiting for each other. */
function whyStuck(left: readonly RemainingTask[], known: ReadonlySet<Task>, filter: OfferFilter): string {
  const obstacles = left.flatMap((each) => {
    const obstacle = obstacleOf(each, known, filter);
    return obstacle ? `${mention(each.task)} ${obstacle}` : [];
  });
  if (obstacles.length > 0) return `The work is stuck: ${firstFew(obstacles)}`;
  const tasks = left.map(({ task }) => task);
  return `The work is stuck in a cycle, which lint names: ${mentions(tasks, NAMED_TASKS)}.`;
}

/** The message about the work with no boxes that the first of some tasks waits for. */
function unboxedAwaited(files: readonly NamedFile[], left: readonly RemainingTask[]): string | undefined {
  const waiting = left.find(({ document, task }) => unboxedBefore(document, task));
  const file = files.find(({ document }) => document === waiting?.document);
  const work = waiting && unboxedBefore(waiting.document, waiting.task);
  const message =
    work && file?.messages().find(({ ruleId, line }) => ruleId === "unboxed-work" && line === work.line + 1);
  return file && message && toldIn(file, message);
}

/** Of several causes, the one that will most quickly bring new work wins. */
function mainCause(
  sources: WorkSources,
  all: readonly RemainingTask[],
  filter: OfferFilter,
  claimOf: ClaimFinder,
  now: Date,
): Outlook {
  const docs = sources.files.map(({ document }) => document);
  const told = (tasks: readonly RemainingTask[]): string[] =>
    tasks.flatMap(({ task, claim }) => (claim ? `${mention(task)} (${claimText(claim, now)})` : []));
  const elsewhere = all.filter(({ claim }) => isFinishedElsewhere(claim));
  const left = all.filter(({ claim }) => !isFinishedElsewhere(claim));
  // What was finished there may be other work than these, and what was removed may have gone to another file.
  const doubtful = elsewhere.filter(({ claim }) => claim?.isDoubtful || claim?.status === "removed");
  if (left.length + doubtful.length === 0) {
    const { taking } = filter;
    const withOptional = remainingTasks(docs, { ...filter, taking: undefined }, claimOf);
    return outlookWithNothingLeft(sources, {
      byFilter: remainingTasks(docs, { taking }, claimOf).length > all.length,
      optional: withOptional.filter(({ claim }) => !isFinishedElsewhere(claim)).length,
      elsewhere: told(elsewhere),
    });
  }

  const mergeable = new Set(elsewhere.map(({ task }) => task));
  const needed = new Set([
    ...doubtful.map(({ task }) => task),
    ...left.flatMap(({ document, task, claim, awaited, asked }) => {
      const isOfferable = !asked && (claim ? claim.isExpired : task.status === "open");
      const wouldBeReady = isOfferable && !startsLater(withInherited(document, task), document.today);
      return wouldBeReady && awaited.every((other) => mergeable.has(other)) ? awaited : [];
    }),
  ]);
  if (needed.size > 0) {
    const tasks = firstFew(told(elsewhere.filter(({ task }) => needed.has(task))));
    return {
      state: "behind",
      reason: `The next task waits for work on another branch: ${tasks} It can go on once that branch is merged here, which is for the user to decide. If that work is rejected, release --force gives the task back.`,
    };
  }

  const held = left.filter(({ claim }) => keepsTaken(claim) && claim.status === "in-progress");
  const others = held.filter(({ claim }) => !claim?.isMine);
  if (others.length > 0)
    return {
      state: "waiting",
      reason: `Others hold what is left, or what it needs: ${firstFew(told(others))}`,
      isWorthWaiting: true,
    };
  if (held.length > 0) {
    const tasks = mentions(
      held.map(({ task }) => task),
      NAMED_TASKS,
    );
    return {
      state: "holding",
      reason: `You hold what is left, or what it needs: ${tasks}. Finish that, or reopen it to give it back.`,
    };
  }

  const isWorthWaiting = left.some(({ asked }) => asked);
  const unboxed = !filter.anyOrder && unboxedAwaited(sources.files, left);
  if (unboxed)
    return {
      state: "stuck",
      reason: `The work is stuck, as what comes first is no task. ${unboxed}`,
      isWorthWaiting,
    };
  return {
    state: "stuck",
    reason: whyStuck(left, new Set(all.map(({ task }) => task)), filter),
    isWorthWaiting,
  };
}

/** Why `offeredTasks` gives none, with the open questions and the failures among what is left. */
export function outlookWithNothingOffered(
  sources: WorkSources,
  filter: OfferFilter,
  claimOf: ClaimFinder,
  now: Date,
): Outlook {
  const docs = sources.files.map(({ document }) => document);
  const all = remainingTasks(docs, filter, claimOf);
  const outlook = mainCause(sources, all, filter, claimOf, now);
  const troubled = new Map(
    all.flatMap(({ document, task, asked = task }) => [
      [asked, document],
      [task, document],
    ]),
  );
  const troubles = [...troubled].flatMap(([task, document]): Trouble[] =>
    troublesOf(document, task, claimOf),
  );
  const sentences = troubleSentences([...troubles, ...sources.troublesOfAdded()]);
  return { ...outlook, reason: [outlook.reason, ...sentences].join(" ") };
}
