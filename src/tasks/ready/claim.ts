// A claim says who has a task, or what has become of it on another branch. No document holds that: the workspace
// works it out and hands it in.

import { groupBy } from "../../text/group.ts";
import { count, printable } from "../../text/plain.ts";
import type { Status } from "../line/status.ts";
import type { Task, TaskDocument } from "../types.ts";
import type { Question } from "./questions.ts";

/** What a task can be in another copy of its file. */
export type StatusElsewhere = Status | "removed";

export interface Claim {
  /** `in-progress`, unless the task has failed, been finished or been removed elsewhere. */
  readonly status: Exclude<StatusElsewhere, "open">;
  /** The other branch where that is so. A worktree with no branch goes by its folder's name. */
  readonly branch: string | undefined;
  /** Present if it is known from another machine's record on the remote. `branch` then starts with this and a colon. */
  readonly machine?: string;
  /** It is unknown for a box on another branch that has no record on this machine. */
  readonly holder: string | undefined;
  readonly isMine: boolean;
  /** Present if a subagent of the caller holds it. */
  readonly isDelegated?: true;
  readonly since: Date | undefined;
  /** When it expires, unless its holder calls again. */
  readonly until: Date | undefined;
  readonly isExpired: boolean;
  /** It may be on other work: the task on that branch has other words or another place, or it was taken in a like file. */
  readonly isDoubtful?: true;
  /** The branch from which someone has reopened or released the task, although our own box is failed or in progress. */
  readonly freedOn?: string;
}

/** By the ids of one document's tasks. */
export type Claims = ReadonlyMap<string, Claim>;

/** A note that another copy has added to a task. */
export interface NoteElsewhere {
  readonly branch: string;
  readonly text: string;
  /** The task there has other words or another place, so the note may be about other work. */
  readonly isDoubtful?: true;
}

/** Some notes by where they are, such as `on fix`. */
export function notesByPlace(notes: readonly NoteElsewhere[]): [place: string, texts: string[]][] {
  const placeOf = ({ branch, isDoubtful }: NoteElsewhere): string =>
    printable(`on ${branch}${isDoubtful ? ", perhaps of another task" : ""}`);
  return [...groupBy(notes, placeOf)].map(([place, some]) => [place, some.map(({ text }) => text)]);
}

/** What all copies of one file say about its tasks, beside their claims. */
export interface TaskNews {
  questionsOf(task: Task): readonly Question[];
  notesOf(task: Task): readonly NoteElsewhere[];
  /** The task's last note on a branch, if that branch has written it. */
  lastNoteOn(task: Task, branch: string | undefined): string | undefined;
  /** For a task that is finished here, where it no longer is. */
  reopeningOf(task: Task): { readonly branch: string; readonly status: Status } | undefined;
}

export interface ClaimFinder {
  (doc: TaskDocument, task: Task): Claim | undefined;
  newsOf(doc: TaskDocument): TaskNews;
}

const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;

/** Whether a claim keeps a task from being given to anyone. */
export function keepsTaken(claim: Claim | undefined): claim is Claim {
  return claim !== undefined && !claim.isExpired;
}

export function isFinishedElsewhere(claim: Claim | undefined): boolean {
  return claim !== undefined && claim.status !== "in-progress" && claim.status !== "failed";
}

/** A task's status in whichever copy has got furthest with it. What is only perhaps finished there is not finished. */
export function statusAsSeen(task: Task, claim: Claim | undefined): Status {
  if (claim?.freedOn !== undefined) return "open";
  if (claim?.isDoubtful && isFinishedElsewhere(claim)) return task.status;
  return claim?.status === "removed" ? "cancelled" : (claim?.status ?? task.status);
}

export function timeAgo(time: Date, now: Date): string {
  const elapsed = now.getTime() - time.getTime();
  const unit = UNITS.find(([, length]) => elapsed >= length);
  return unit ? `${count(Math.floor(elapsed / unit[1]), unit[0])} ago` : "just now";
}

/** Such as "done on main", "started by alice 5 minutes ago" or "in progress on fix, started by bob just now, expired". */
export function describeClaim(claim: Claim, when: (since: Date) => string): string {
  const { status, branch, holder, since, isExpired } = claim;
  if (claim.freedOn !== undefined) return printable(`reopened on ${claim.freedOn}`);
  const isHeld = status === "in-progress";
  // From here, a task that went to another file looks like one that was deleted.
  const state = status === "removed" ? "moved or removed" : status.replace("-", " ");
  const parts = [
    branch === undefined
      ? !isHeld &&
        (claim.isDoubtful ? `perhaps ${status} in a like file` : `${status} in a stash or a rebase`)
      : `${claim.isDoubtful ? "perhaps " : ""}${state} on ${branch}`,
    isHeld && holder && since && `started by ${holder} ${when(since)}`,
    isHeld && claim.isDoubtful && branch === undefined && "in a like file",
    isExpired && "expired",
  ];
  return printable(parts.filter(Boolean).join(", "));
}

/** As `describeClaim`, with its age. */
export function claimText(claim: Claim, now: Date): string {
  return describeClaim(claim, (since) => timeAgo(since, now));
}

/** For where there is little room: "bob on fix". */
export function briefClaimText(claim: Claim, now: Date): string {
  const { status, holder, branch, isExpired } = claim;
  if (status !== "in-progress" || !holder) return claimText(claim, now);
  return printable(`${holder}${branch === undefined ? "" : ` on ${branch}`}${isExpired ? ", expired" : ""}`);
}

/** A task with the status and the notes that other copies give it. It is `task` itself if they add nothing. */
export function taskAsSeen(doc: TaskDocument, task: Task, claimOf: ClaimFinder): Task {
  const news = claimOf.newsOf(doc);
  const status = news.reopeningOf(task)?.status ?? statusAsSeen(task, claimOf(doc, task));
  const notes = news.notesOf(task).map(({ text }) => text);
  return status === task.status && notes.length === 0
    ? task
    : { ...task, status, notes: [...task.notes, ...notes] };
}
