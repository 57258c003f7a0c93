// How a team's work stands, over all copies of the task files. `status` and the pane's third view both show this.

import { modifiedAt } from "../../claims/git/branches.ts";
import { textsAtTime } from "../../claims/git/earlier.ts";
import { pairsBetween, versionOf } from "../../merge/versions.ts";
import { addDays, localDay } from "../../tasks/line/dates.ts";
import { isFinished } from "../../tasks/line/status.ts";
import { type Claim, isFinishedElsewhere, statusAsSeen } from "../../tasks/ready/claim.ts";
import { canGoAhead } from "../../tasks/ready/readiness.ts";
import { isPersons } from "../../tasks/ready/standing.ts";
import { troublesOf } from "../../tasks/ready/troubles.ts";
import type { Task } from "../../tasks/types.ts";
import { viewOf } from "../../tasks/view/of-document.ts";
import { groupBy } from "../../text/group.ts";
import { someNames } from "../../text/plain.ts";
import { type Scope, widened } from "../../workspace/files/scope.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type ListedTask, listingOf } from "./listing.ts";
import { claimIn, type ShownFile, type ShownFiles } from "./shown-files.ts";

export interface ReportedTask extends ListedTask {
  readonly claim: Claim | undefined;
  /** Where it is so, if not in our copy. */
  readonly branch: string | undefined;
  /** A question, or the reason for a failure. */
  readonly text?: string | undefined;
  /** That question or failure may be about other work. */
  readonly isDoubtful?: true | undefined;
}

const PARTS = ["questions", "failures", "forPerson", "inProgress", "unmerged", "finished", "added"] as const;
export type ReportPart = (typeof PARTS)[number];

export interface TeamReport {
  /** The first day that `finished` and `added` cover. */
  readonly since: string;
  readonly parts: Readonly<Record<ReportPart, readonly ReportedTask[]>>;
  readonly warnings: readonly string[];
}

/** A question in any plan needs a person, so the report covers them all unless files were chosen. */
export function scopeForReport(scope: Scope): Scope {
  return scope.isConfined ? scope : widened(scope, scope.projectPaths());
}

/** A task as an earlier text of its file had it. */
interface EarlierTask {
  readonly file: ShownFile;
  /** Among that file's tasks now, if it is still there. */
  readonly index: number | undefined;
  readonly description: string;
  readonly wasFinished: boolean;
}

function tasksThen(file: ShownFile, text: string | undefined): EarlierTask[] | undefined {
  const before = text === undefined ? undefined : versionOf(file.document, text);
  if (!before) return undefined;
  const pairs = pairsBetween(before, viewOf(file.document));
  return before.entries.all.map((old) => {
    const [pair, line] = [pairs(old), before.lineOf(old)];
    const index = pair && !pair.isOverwritten ? pair.now.index : undefined;
    return {
      file,
      index,
      description: line.description,
      wasFinished: isFinished(before.dialect.statusOf(line)),
    };
  });
}

const finishedOn = (task: Task): string | undefined => (task.status === "done" ? task.done : task.cancelled);
const lacksDates = (task: Task): boolean => !task.created || (isFinished(task.status) && !finishedOn(task));

/** The tasks of our own copies that were finished, and added, from a day on. Git is asked about lines that have no dates. */
function changesSince(
  workspace: Workspace,
  files: readonly ShownFile[],
  since: string,
): { finished: Set<Task>; added: Set<Task>; unknown: string[] } {
  const start = new Date(`${since}T00:00`);
  const undated = files.filter(({ document }) => document.tasks.some(lacksDates));
  const texts = textsAtTime(workspace, undated.length > 0 ? files.map(({ path }) => path) : [], start);
  const [finished, added, unknown] = [new Set<Task>(), new Set<Task>(), [] as string[]];
  const earlier = new Map(files.map((file) => [file, tasksThen(file, texts.get(file.path))]));
  const gone = groupBy(
    [...earlier.values()].flatMap((tasks = []) => tasks.filter(({ index }) => index === undefined)),
    ({ description }) => description,
  );
  for (const [file, tasks] of earlier) {
    const then = tasks && new Map(tasks.map((each) => [each.index, each]));
    if (!then && undated.includes(file) && modifiedAt(file.path) >= start.getTime()) unknown.push(file.name);
    for (const [index, task] of file.document.tasks.entries()) {
      const day = finishedOn(task);
      // One that has left another file with the same words was moved.
      const old = then?.get(index) ?? gone.get(task.description)?.find((each) => each.file !== file);
      if (isFinished(task.status) && (day ? day >= since : then && !old?.wasFinished)) finished.add(task);
      if (task.created ? task.created >= since : then && !old) added.add(task);
    }
  }
  return { finished, added, unknown };
}

export function reportOf(
  workspace: Workspace,
  shown: ShownFiles,
  since = addDays(localDay(shown.now), -1),
): TeamReport {
  const changes = changesSince(workspace, shown.files, since);
  const parts = Object.fromEntries(PARTS.map((part) => [part, [] as ReportedTask[]])) as Record<
    ReportPart,
    ReportedTask[]
  >;
  for (const { file, task } of listingOf(shown, {}).found) {
    const { document, added } = file;
    const claim = claimIn(shown, file, task);
    const own = { file, task, claim, branch: added?.copy.branch };
    const claimed = { ...own, branch: own.branch ?? claim?.branch };
    const troubles = troublesOf(document, task, shown.claimOf);
    for (const { kind, text, branch = own.branch, isDoubtful } of troubles)
      parts[kind === "question" ? "questions" : "failures"].push({ ...own, text, branch, isDoubtful });
    const status = statusAsSeen(task, claim);
    if (status === "open" && troubles.length === 0 && isPersons(document, task) && canGoAhead(document, task))
      parts.forPerson.push(own);
    const reopening = shown.claimOf.newsOf(document).reopeningOf(task);
    if (status === "in-progress") parts.inProgress.push(claimed);
    else if (reopening?.status === "in-progress") parts.inProgress.push({ ...own, branch: reopening.branch });
    if (added ? isFinished(status) : isFinishedElsewhere(claim)) parts.unmerged.push(claimed);
    if (changes.finished.has(task)) parts.finished.push(own);
    const isNew = added
      ? (task.created ?? localDay(new Date(added.copy.changedAt))) >= since
      : changes.added.has(task);
    if (isNew) parts.added.push(own);
  }
  // What other copies have added is news, and a new plan's own tasks may be many.
  parts.added.sort((a, b) => Number(a.branch === undefined) - Number(b.branch === undefined));
  const gap = `Git has no history of ${someNames(changes.unknown)} that goes back to ${since}, so tasks without dates do not count as finished or added there.`;
  const unreadable = shown.unreadable.map(({ error }) => error.message);
  return {
    since,
    parts,
    warnings: [...unreadable, ...shown.claimOf.warnings(), ...(changes.unknown.length > 0 ? [gap] : [])],
  };
}
