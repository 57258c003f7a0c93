// What one of several workers can take next, and if there is nothing, why.

import { printable } from "../../text/plain.ts";
import { DIALECTS } from "../dialects/index.ts";
import { mayHideTask } from "../lint/problem.ts";
import { mention, mentions } from "../names/mention.ts";
import type { Task, TaskDocument, TaskMessage } from "../types.ts";
import { ancestorsOf } from "../view/family.ts";
import { type Claim, type ClaimFinder, claimText, isFinishedElsewhere, keepsTaken } from "./claim.ts";
import { type Filter, selectAcross, type TaskTest } from "./query.ts";
import { blockersOf, canGoAhead, isReady, startsLater, withInherited } from "./readiness.ts";
import type { SelectedTask } from "./sorting.ts";
import { hasWorkLeft, isLeftBehind, workUnder } from "./work.ts";

export type WorkState = "ready" | "finished" | "waiting" | "holding" | "behind" | "stuck";

export interface Outlook {
  readonly state: Exclude<WorkState, "ready">;
  /** Why there is nothing to take, and what to do about it. */
  readonly reason: string;
}

/** A task that is not over, with all that it waits for. */
interface RemainingTask extends SelectedTask {
  readonly claim: Claim | undefined;
  readonly awaited: readonly Task[];
}

interface NamedFile {
  readonly name: string;
  readonly document: TaskDocument;
  readonly exists: boolean;
}

/** What was looked at for work. */
interface WorkSources {
  readonly files: readonly NamedFile[];
  /** Why each of the rest could not be read. */
  readonly unreadable: readonly string[];
  /** The project's other task files. It is only asked when no work is left. */
  otherFiles(): readonly NamedFile[];
}

const NAMED_TASKS = 4;

/** The nearest task above one that another branch has finished. Only a merge shows what that leaves of the subtask. */
function finishedAbove(doc: TaskDocument, task: Task, claimOf: ClaimFinder): Task | undefined {
  return ancestorsOf(doc, task).find((above) => isFinishedElsewhere(claimOf(doc, above)));
}

/** The tasks that can be taken, most urgent first. One whose claim has expired is offered only if no other is. */
export function offeredTasks(
  docs: readonly TaskDocument[],
  filter: Filter,
  claimOf: ClaimFinder,
): SelectedTask[] {
  const select = (test: TaskTest): SelectedTask[] =>
    selectAcross(
      docs,
      { ...filter, ready: true },
      (doc, task) => test(doc, task) && !finishedAbove(doc, task, claimOf),
    );
  const free = select((doc, task) => isReady(doc, task) && !claimOf(doc, task));
  if (free.length > 0) return free;
  return select((doc, task) => claimOf(doc, task)?.isExpired === true && canGoAhead(doc, task));
}

/** The tasks that match and have work left, and all that those wait for. */
function remainingTasks(
  docs: readonly TaskDocument[],
  filter: Filter,
  claimOf: ClaimFinder,
): RemainingTask[] {
  const isLeft: TaskTest = (doc, task) => hasWorkLeft(doc, task) && !isLeftBehind(doc, task);
  const matching = selectAcross(docs, { ...filter, status: undefined, ready: true }, isLeft);
  const found = new Map(matching.map(({ task, document }) => [task, document]));
  const remaining: RemainingTask[] = [];
  for (const [task, document] of found) {
    const claim = claimOf(document, task);
    const above = finishedAbove(document, task, claimOf);
    const own = above ? [above] : [...workUnder(document, task), ...blockersOf(document, task)];
    const awaited = isFinishedElsewhere(claim) ? [] : own;
    remaining.push({ task, document, claim, awaited });
    // A dependency in another note is followed only if that note is among the documents.
    for (const next of awaited) if (document.get(next.id) === next) found.set(next, document);
  }
  return remaining;
}

function firstFew(sentences: readonly string[]): string {
  const more = sentences.length - NAMED_TASKS;
  return `${sentences.slice(0, NAMED_TASKS).join("; ")}${more > 0 ? `; and ${more} more` : ""}.`;
}

/** What only a person can change about a task, if there is anything. */
function obstacleOf(
  { document, task, claim, awaited }: RemainingTask,
  known: ReadonlySet<Task>,
): string | undefined {
  const dated = withInherited(document, task);
  const outside = awaited.find((other) => !known.has(other));
  if (task.status === "failed") return "has failed";
  if (startsLater(dated, document.today)) return `starts on ${dated.start}`;
  if (outside) return `waits for ${mention(outside)} in another note`;
  if (isLeftBehind(document, task)) return "is under a task that is finished";
  if (task.status === "in-progress" && !claim && workUnder(document, task).length === 0)
    return "is in progress with no known holder";
  return canGoAhead(document, task) ? "is free, but the filter leaves it out" : undefined;
}

/** For tasks that nobody holds. If none of them has an obstacle of its own, they can only be waiting for each other. */
function whyStuck(left: readonly RemainingTask[], known: ReadonlySet<Task>, now: Date): string {
  const obstacles = left.flatMap((each) => {
    const { task, claim } = each;
    const obstacle = claim?.status === "failed" ? `(${claimText(claim, now)})` : obstacleOf(each, known);
    return obstacle ? `${mention(task)} ${obstacle}` : [];
  });
  if (obstacles.length > 0) return `The work is stuck: ${firstFew(obstacles)}`;
  const tasks = left.map(({ task }) => task);
  return `The work is stuck in a cycle, which lint names: ${mentions(tasks, NAMED_TASKS)}.`;
}

/** The first message that may hide a task. In a plan, so may bullets that have no boxes. */
function hidingMessage({ messages, dialect }: TaskDocument): TaskMessage | undefined {
  return messages.find(
    ({ ruleId }) => mayHideTask(ruleId) || (ruleId === "no-boxes" && DIALECTS[dialect].expectsTasks),
  );
}

function hasOpenWork(doc: TaskDocument): boolean {
  return doc.tasks.some((task) => hasWorkLeft(doc, task) && !isLeftBehind(doc, task));
}

/** For when every task that could be read, and that matches, is over here or in `elsewhere`. */
function outlookWithNothingLeft(
  { files, unreadable, otherFiles }: WorkSources,
  isFiltered: boolean,
  elsewhere: readonly string[],
): Outlook {
  const hidden = files.flatMap(({ name, document }) => {
    const message = hidingMessage(document);
    return message ? `${name}, line ${message.line}: ${message.reason}` : [];
  });
  const [doubt] = [...unreadable, ...hidden];
  if (doubt)
    return { state: "stuck", reason: printable(`The work is stuck, as a task may be hidden. ${doubt}`) };
  const namesOf = (some: readonly NamedFile[]): string => firstFew(some.map(({ name }) => printable(name)));
  const open = otherFiles().filter(({ document }) => hasOpenWork(document) || hidingMessage(document));
  const existing = files.filter(({ exists }) => exists);
  const sentences = [
    existing.length > 0
      ? `No work ${isFiltered ? "that matches " : ""}is left in ${namesOf(existing)}`
      : `There is no file ${namesOf(files)}`,
    elsewhere.length > 0 && `Not merged here yet: ${firstFew(elsewhere)}`,
    open.length > 0 && `Other task files have open work: ${namesOf(open)}`,
  ];
  return { state: "finished", reason: sentences.filter(Boolean).join(" ") };
}

/** Why `offeredTasks` gives none. Of several reasons, the one that will most quickly bring new work wins. */
export function outlookWithNothingOffered(
  sources: WorkSources,
  filter: Filter,
  claimOf: ClaimFinder,
  now: Date,
): Outlook {
  const docs = sources.files.map(({ document }) => document);
  const all = remainingTasks(docs, filter, claimOf);
  const told = (tasks: readonly RemainingTask[]): string[] =>
    tasks.flatMap(({ task, claim }) => (claim ? `${mention(task)} (${claimText(claim, now)})` : []));
  const elsewhere = all.filter(({ claim }) => isFinishedElsewhere(claim));
  const left = all.filter(({ claim }) => !isFinishedElsewhere(claim));
  // What was finished there may be other work than these, and what was removed may have gone to another file.
  const doubtful = elsewhere.filter(({ claim }) => claim?.isDoubtful || claim?.status === "removed");
  if (left.length + doubtful.length === 0)
    return outlookWithNothingLeft(
      sources,
      remainingTasks(docs, {}, claimOf).length > all.length,
      told(elsewhere),
    );

  const mergeable = new Set(elsewhere.map(({ task }) => task));
  const needed = new Set([
    ...doubtful.map(({ task }) => task),
    ...left.flatMap(({ document, task, claim, awaited }) => {
      const isOfferable = claim ? claim.isExpired : task.status === "open";
      const wouldBeReady = isOfferable && !startsLater(withInherited(document, task), document.today);
      return wouldBeReady && awaited.every((other) => mergeable.has(other)) ? awaited : [];
    }),
  ]);
  if (needed.size > 0) {
    const tasks = firstFew(told(elsewhere.filter(({ task }) => needed.has(task))));
    return {
      state: "behind",
      reason: `The next task needs work from another branch: ${tasks} Merge that first. If that brings nothing, the work is not committed there yet.`,
    };
  }

  const held = left.filter(({ claim }) => keepsTaken(claim) && claim.status === "in-progress");
  const others = held.filter(({ claim }) => !claim?.isMine);
  if (others.length > 0)
    return {
      state: "waiting",
      reason: `Others hold what is left, or what it needs: ${firstFew(told(others))}`,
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

  return { state: "stuck", reason: whyStuck(left, new Set(all.map(({ task }) => task)), now) };
}
