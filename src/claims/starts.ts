// The tasks that a change starts: whether the caller may have each, and the claim that is stored for it.

import { randomBytes } from "node:crypto";
import { mention } from "../tasks/names/mention.ts";
import { type Claim, claimText, keepsTaken } from "../tasks/ready/claim.ts";
import { wordsOfTurn } from "../tasks/ready/questions.ts";
import type { Task, TaskDocument } from "../tasks/types.ts";
import { TaskError } from "../text/error.ts";
import { quote } from "../text/plain.ts";
import type { TaskEffects } from "./effects.ts";
import { branchOf } from "./git/repository.ts";
import { type CallContext, holderOf, leaseOf } from "./holder.ts";
import type { FileClaims, PlacedFile } from "./lookup.ts";
import { marksOf } from "./marks.ts";
import { RUNNING_LEASE_MS } from "./presence.ts";
import { type ClaimRecord, holdsByClaimAlone, isHeld, toldOf, withToldNotes } from "./records.ts";
import { type FetchedRecord, stampOnTask } from "./remote/record.ts";
import { notesInSight } from "./untold-notes.ts";

/** A task as the change leaves it, and what `FileClaims` said of it before. */
export interface TaskStart {
  readonly task: Task;
  /** Its box was in progress before the change. */
  readonly wasStarted: boolean;
  readonly claim: Claim | undefined;
  readonly source: ClaimRecord | undefined;
  readonly records: readonly ClaimRecord[];
  /** The claims and endings that other machines have on it. */
  readonly fetched: readonly FetchedRecord[];
}

/** A task that was in progress already counts too, because to start it is to claim it. */
export function startsIn(before: TaskDocument, effects: TaskEffects, judged: FileClaims): TaskStart[] {
  const { claims, sources, records, fleet } = judged;
  // The change may reword a task as it starts it, which gives it another handle.
  const oldIds = new Map(
    [...records.keys(), ...claims.keys(), ...(fleet?.records.keys() ?? [])].map((id) => [
      effects.follow(before.require(id))?.id,
      id,
    ]),
  );
  return [...effects.started, ...effects.alreadyStarted].filter(isHeld).map((task) => {
    const id = oldIds.get(task.id) ?? "";
    const wasStarted = effects.alreadyStarted.includes(task);
    return {
      task,
      wasStarted,
      claim: claims.get(id),
      source: sources.get(id),
      records: records.get(id) ?? [],
      fetched: fleet?.records.get(id)?.filter(({ record }) => record?.status !== "open") ?? [],
    };
  });
}

export function claimedError(task: Task, claim: Claim, now: Date, wayOut: string): TaskError {
  return new TaskError("claimed", `${mention(task)} is taken: ${claimText(claim, now)}. ${wayOut}`);
}

/** Refuses a task that is not the caller's to start, and otherwise gives the warnings. */
export function checkStart({ task, claim }: TaskStart, now: Date, force = false): string[] {
  if (!claim) return [];
  if (keepsTaken(claim) && !force && !(claim.isMine && isHeld(claim)))
    throw claimedError(task, claim, now, "Take another task. On the command line, --force takes this one.");
  return claim.isMine
    ? [`${task.name} was ${claimText(claim, now)}.`]
    : [`${task.name} was taken over, and some of its work may be done: ${claimText(claim, now)}.`];
}

/** `take` never gives a task that waits for an answer, but anyone may start one. */
export function warningsOfQuestions(
  before: TaskDocument,
  { started }: TaskEffects,
  { news }: FileClaims,
): string[] {
  return started.flatMap((task) => {
    const old = before.get(task.id);
    const open = old && news.questionsOf(old).find(({ isAnswered }) => !isAnswered);
    return open ? `${task.name} has an open question: ${quote(wordsOfTurn(open.note))}.` : [];
  });
}

/** Where and how the tasks of one change are started. */
export interface StartSetting {
  readonly place: PlacedFile;
  /** The text that the change leaves. */
  readonly document: TaskDocument;
  /** The id that the change gets in the journal if it takes a task over. */
  readonly entry: string;
  readonly alwaysClaims: boolean | undefined;
  readonly feature: string | undefined;
}

export const newRecordId = (): string => randomBytes(6).toString("hex");

/** A person's start has no holder. It is stored to replace the earlier claims, and so that `take` goes on in its file. */
export function recordOfStart(
  context: CallContext,
  { place: { copy, repository }, document, entry, alwaysClaims, feature }: StartSetting,
  { task, wasStarted, claim, source, records, fetched }: TaskStart,
): ClaimRecord {
  const { caller } = context;
  const now = context.now().getTime();
  // To start one's own task again goes on with the claim that it has.
  const continued = claim?.isMine && !claim.isExpired && source?.copy === copy ? source : undefined;
  const hasNoBox = holdsByClaimAlone(document);
  const holder =
    caller.session !== undefined || alwaysClaims || continued || hasNoBox ? holderOf(context) : undefined;
  const marks = marksOf(task, document);
  const displacesRecord = fetched.length > 0 && keepsTaken(claim);
  // A start that changes no byte is journalled as a takeover is, so that it can be undone.
  const isTakeover =
    (wasStarted || hasNoBox || displacesRecord) &&
    !continued &&
    (holder !== undefined || claim !== undefined);
  return {
    id: newRecordId(),
    copy,
    task: marks,
    holder,
    starter: holder ? undefined : holderOf(context).id,
    told: continued
      ? toldOf(marks, continued.told)
      : withToldNotes(
          toldOf(marks),
          notesInSight(document, task, copy).map(({ text }) => text),
        ),
    status: holder ? "in-progress" : "open",
    since: continued?.since ?? now,
    changed: now,
    lease: caller.staysRunning ? RUNNING_LEASE_MS : (caller.lease ?? continued?.lease ?? leaseOf(caller)),
    branch: repository && branchOf(repository),
    replaces: [...records.map(({ id }) => id), ...fetched.map((each) => stampOnTask(each, task.id))],
    overrules: (claim && !isHeld(claim)) || continued?.overrules,
    takeover: isTakeover ? entry : continued?.takeover,
    feature,
  };
}
