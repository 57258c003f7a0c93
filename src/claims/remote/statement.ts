// What one of this clone's records should say now, from the file and the claims on this machine.

import { ignoringFailure } from "../../store/failure.ts";
import { isFinished } from "../../tasks/line/status.ts";
import { keepsTaken, type StatusElsewhere } from "../../tasks/ready/claim.ts";
import { joinTurns, wholeNotes } from "../../tasks/ready/questions.ts";
import type { Task, TaskDocument } from "../../tasks/types.ts";
import { type FileClaims, placeOfClaims } from "../lookup.ts";
import { claimedTask } from "../marks.ts";
import { type ClaimRecord, isHeld } from "../records.ts";
import { answeredAmong, branchNameOf, namesTask, notesToSend, wordsOf } from "./drafts.ts";
import type { OwnRecord } from "./ledger.ts";
import { isOthersBox } from "./merged.ts";
import { asItIsNow, type RemoteRecord, type TaskWords } from "./record.ts";
import { releasedTime } from "./released.ts";
import { remoteLeaseOf } from "./renewal.ts";
import { reasonToKeepLocal } from "./setting.ts";
import { tasksMeantBy } from "./words.ts";

export interface JudgedFile {
  readonly document: TaskDocument;
  readonly judged: FileClaims;
}

/** A local claim follows its task through any edit, which a record's few words cannot. */
export function taskOfRecord(
  document: TaskDocument,
  { record }: OwnRecord,
  claim?: ClaimRecord,
): Task | undefined {
  const claimed = claim && claimedTask(document, claim);
  if (claimed?.alternatives.length === 0) return claimed.task;
  const [entry] =
    [asItIsNow(record), record].map((each) => tasksMeantBy(document, each)).find(({ isSure }) => isSure)
      ?.entries ?? [];
  return entry && document.get(entry.id);
}

const hasEnded = (task: Task): boolean => task.status !== "open" && !isHeld(task);

const mayEndByHand = (record: RemoteRecord): boolean => isHeld(record) || record.status === "failed";

/** `undefined` if this machine shows nothing more of the work. */
function statusOf(
  { local, sources }: FileClaims,
  task: Task,
  record: RemoteRecord,
  isByCommand: boolean,
): StatusElsewhere | undefined {
  const [claim, source] = [local.claims.get(task.id), sources.get(task.id)];
  if (claim?.freedOn !== undefined) return "open";
  // Any other ending in sight may be someone else's, on a branch that was merged or checked out.
  if (hasEnded(task) && (isByCommand || mayEndByHand(record) || task.status === record.status))
    return task.status;
  // Questions and answers never turn into a claim, which gets a record of its own.
  if (record.status === "open") return "open";
  // A person's box has no claim behind it.
  if ((source && isHeld(source)) || (isHeld(task) && isHeld(record))) return "in-progress";
  // The work may be on another branch of ours, or in a stash.
  return keepsTaken(claim) && !isHeld(claim) && (claim.status === record.status || isHeld(record))
    ? claim.status
    : undefined;
}

function notesOf(
  document: TaskDocument,
  task: Task,
  status: StatusElsewhere,
  turns: readonly string[],
  own: OwnRecord,
): readonly string[] {
  if (status === "failed" && task.status !== status) return own.record.notes;
  if (status === "removed" || isFinished(status)) return notesToSend(answeredAmong(turns));
  return notesToSend(turns, status === "failed" ? wholeNotes(document, task).at(-1) : undefined);
}

function laterWords(
  { document, judged: { remote } }: JudgedFile,
  task: Task,
  { record, copy }: OwnRecord,
): TaskWords | null {
  const where = { copy, document, task };
  if (!remote || namesTask(remote, asItIsNow(record), where)) return record.later;
  if (namesTask(remote, record, where)) return null;
  return ignoringFailure(() => wordsOf(remote, where)) ?? record.later;
}

/** A claim goes with its task to another file, and another worktree may take the task over. */
function placeOfClaim({ copy }: ClaimRecord): Pick<OwnRecord, "copy"> & Partial<OwnRecord> {
  const { repository } = placeOfClaims(copy);
  return { copy, ...(repository && { worktree: repository.root }) };
}

export function withSource(own: OwnRecord, source: ClaimRecord | undefined): OwnRecord {
  if (!isHeld(own.record)) return own;
  if (!source?.holder || !isHeld(source))
    return own.holder ? own : { ...own, record: { ...own.record, isPersons: true } };
  const record = { ...own.record, holder: source.holder.name, isPersons: undefined };
  const lease = remoteLeaseOf(source.lease);
  return { ...own, record, lease, claim: source.id, holder: source.holder.id, ...placeOfClaim(source) };
}

/** The record's questions and answers with this machine's, and whether this machine lacks any of them. */
function turnsOf(
  { local }: FileClaims,
  task: Task,
  { record }: OwnRecord,
  takenBack: OwnRecord["takenBack"],
): { turns: string[]; lacksSome: boolean } {
  const questions = local.news().questionsOf(task);
  const here = questions.flatMap(({ note, answers }) => [note, ...answers]);
  const turns = takenBack === "turns" ? here : joinTurns(record.notes, here);
  return { turns, lacksSome: turns.length > here.length };
}

/** For a copy that says nothing about the record. Only a claim can tell what has become of a held task. */
function asClaimSays(own: OwnRecord, claim: ClaimRecord | undefined): OwnRecord {
  const status = own.isStarting ? "open" : (isHeld(own.record) && claim?.status) || own.record.status;
  return { ...own, record: { ...own.record, status } };
}

export function restated(
  file: JudgedFile | undefined,
  own: OwnRecord,
  claim: ClaimRecord | undefined,
  now: number,
  takenBack: OwnRecord["takenBack"],
): OwnRecord {
  const task = file && taskOfRecord(file.document, own, claim);
  if (!file || !task) return { ...asClaimSays(own, claim), isOutOfSight: true };
  const { document, judged } = file;
  const { remote } = judged;
  // The `[!]` on main says nothing of a second try on a branch, nor does a tick on a branch that is being reviewed.
  const endsByHand =
    hasEnded(task) && task.status !== own.record.status && mayEndByHand(own.record) && !takenBack;
  if (endsByHand && remote && isOthersBox(remote.git, document, asItIsNow(own.record), task.status))
    return asClaimSays(own, claim);
  const shown = statusOf(judged, task, own.record, takenBack !== undefined);
  if (!shown && !isHeld(own.record) && !takenBack) return { ...own, record: { ...own.record, isAway: true } };

  const status = shown ?? "open";
  const { turns, lacksSome } = turnsOf(judged, task, own, takenBack);
  const said = { later: laterWords(file, task, own), notes: notesOf(document, task, status, turns, own) };
  // The task may have gone to a file of which nothing is sent.
  const isNews = said.later !== own.record.later || said.notes.join() !== own.record.notes.join();
  const isPrivate = isNews && (!remote || reasonToKeepLocal(remote, own.copy));
  const isGivenBack = remote && status === "open" && own.claim !== undefined && own.record.status !== "open";
  const earlier = status === "open" ? own.record.released : null;
  // The work has gone to the branch on which it has that status.
  const { repository } = judged.place;
  const branch =
    status === task.status
      ? repository && branchNameOf(repository)
      : judged.local.claims.get(task.id)?.branch;
  const record = {
    ...own.record,
    ...(!isPrivate && said),
    status,
    released: isGivenBack ? releasedTime(remote.git, document, own, now) : earlier,
    isAway: (status === "open" && lacksSome) || undefined,
    branch: ((status !== own.record.status || takenBack) && branch) || own.record.branch,
  };
  return withSource({ ...own, isOutOfSight: false, record }, judged.sources.get(task.id));
}
