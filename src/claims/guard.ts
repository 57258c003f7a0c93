// What a change to a task file means for claims: it may be refused, it may make some, and it may end some.
// All of this runs under the file's lock, which a slow writer can lose.

import { ignoringFailure } from "../store/failure.ts";
import type { TaskFile } from "../tasks/file.ts";
import { keepsTaken } from "../tasks/ready/claim.ts";
import type { Change, TaskDocument } from "../tasks/types.ts";
import { viewOf } from "../tasks/view/of-document.ts";
import { messageOf, TaskError } from "../text/error.ts";
import { effectsOf, type TaskEffects } from "./effects.ts";
import { endingsIn, followRecord } from "./follow.ts";
import { isOnlyWorktree } from "./git/repository.ts";
import type { CallContext } from "./holder.ts";
import { type FileClaims, lookUpClaims, placeOfClaims } from "./lookup.ts";
import { type LostClaim, tellHolders } from "./lost.ts";
import { markPresent } from "./presence.ts";
import { type ClaimRecord, holdsByClaimAlone, isHeld, readOwnRecords } from "./records.ts";
import { recordsOfReopening } from "./release.ts";
import type { Remote } from "./remote/setting.ts";
import { remoteStarts } from "./remote/starts.ts";
import { updateRecords, withUpdates } from "./saving.ts";
import {
  checkStart,
  newRecordId,
  recordOfStart,
  startsIn,
  type TaskStart,
  warningsOfQuestions,
} from "./starts.ts";

export interface ClaimOptions {
  /** Starts a task even if someone else holds it, or another branch has dealt with it. */
  readonly force?: boolean | undefined;
  /** A start makes a claim even for a caller with no name. Without this, that caller's box is a person's. */
  readonly alwaysClaims?: boolean | undefined;
  /** The remote at which the caller has its turn. */
  readonly turnAt?: Remote | undefined;
  readonly dryRun?: boolean | undefined;
}

export interface GuardedChange {
  /** It grows if a claim cannot be stored. */
  readonly warnings: readonly string[];
  /** The id for the change in the journal, if it starts or releases a task with no change to its box. */
  readonly entry: string | undefined;
  /** Whether it sets aside what other branches have done with a task. */
  readonly setsAside?: boolean;
  /**
   * Stores the new claims. This comes before the box is written, or a crash would leave a box that never expires. It says
   * no if our copy's claims have changed since they were judged.
   */
  begin(): boolean;
  /** Once the box is written. If a rival has taken the task meanwhile, it gives up and says no. */
  finish(): boolean;
  /** For a change that was not made. */
  abandon(): void;
}

/** For a change that starts and ends no task. One that arrives in progress was not started by whoever moves it. */
export const UNGUARDED: GuardedChange = {
  warnings: [],
  entry: undefined,
  begin: () => true,
  finish: () => true,
  abandon() {},
};

const hasNoTask = (document: TaskDocument): boolean => viewOf(document).entries.all.length === 0;

/**
 * Whether another worktree has taken a task of `starts` since it was found free. `made` are our own new claims.
 * There is no lock that worktrees share. But each writes first and looks second, so one of two rivals sees the other.
 */
function hasRival(
  context: CallContext,
  file: TaskFile,
  effects: TaskEffects,
  starts: readonly TaskStart[],
  made: readonly ClaimRecord[],
): boolean {
  const wereFree = new Set(starts.filter(({ claim }) => !keepsTaken(claim)).map(({ task }) => task.id));
  const repository = wereFree.size > 0 && placeOfClaims(file.path).repository;
  if (!repository || isOnlyWorktree(repository)) return false;
  const ignored = made.map(({ id }) => id);
  const { claims } = lookUpClaims(context, [file], ignored).get(file.document) as FileClaims;
  return [...claims].some(
    ([id, claim]) => keepsTaken(claim) && wereFree.has(effects.follow(file.document.require(id))?.id ?? ""),
  );
}

function takenOver({ task, source }: TaskStart): LostClaim[] {
  return source && isHeld(source) ? [{ record: source, task, status: "in-progress" }] : [];
}

/**
 * `known` gives the claims on `file`, which is the text that `change` was made to. New claims note `feature`. `entry` is the
 * change's id in the journal, if that is settled already.
 */
export function guardChange(
  context: CallContext,
  file: TaskFile,
  change: Change,
  known: () => FileClaims,
  options: ClaimOptions,
  feature?: string,
  entry = newRecordId(),
): GuardedChange {
  if (hasNoTask(file.document) && hasNoTask(change.document)) return UNGUARDED;
  const { force, alwaysClaims } = options;
  const now = context.now();
  const effects = effectsOf(file.document, change);
  // Asking git takes time, so an edit that has nothing to do with anyone's work is spared that.
  const judged = effects.mayTouchClaims ? known() : undefined;
  const place = judged?.place ?? placeOfClaims(file.path);
  const own = judged?.own ?? readOwnRecords(context.env, place);
  const starts = judged ? startsIn(file.document, effects, judged) : [];
  const started = starts.map(({ task }) => task);
  const onRemote = judged && remoteStarts(context, judged, change.document, started, options);
  const reopenings = judged && recordsOfReopening(file.document, effects, judged, { force, entry, now });
  const endings = judged && endingsIn(file.document, effects, judged, now, reopenings);
  const warnings = [
    ...starts.flatMap((start) => checkStart(start, now, force)),
    ...(endings?.warnings ?? []),
    ...(judged ? warningsOfQuestions(file.document, effects, judged) : []),
    ...(starts.length > 0 ? (judged?.warnings ?? []) : []),
    ...(onRemote?.warnings ?? []),
  ];
  onRemote?.requireWon();
  const setting = { place, document: change.document, entry, alwaysClaims, feature };
  const made = [
    ...starts.map((start) => recordOfStart(context, setting, start)),
    ...(reopenings?.values() ?? []),
  ];
  const followed = own.map((record) => {
    const next = followRecord(context, record, file.document, effects, judged);
    const isReleased = isHeld(record) && next.status === "open" && holdsByClaimAlone(file.document);
    return isReleased ? { ...next, release: entry } : next;
  });
  const isMade = (record: ClaimRecord): boolean => made.some(({ id }) => id === record.id);

  /** False if `update` gives up. If nothing can be written, the change goes ahead: its box alone keeps others away. */
  function store(update: Parameters<typeof updateRecords>[2]): boolean {
    const makesClaim = made.some(({ holder }) => holder);
    try {
      if (makesClaim) markPresent(context);
      return updateRecords(context, place, update);
    } catch (error) {
      if (holdsByClaimAlone(file.document) && effects.mayTouchClaims) {
        const reason = `In this plan only a claim holds a task, and the claim could not be recorded. ${messageOf(error)}`;
        if (makesClaim || change.splices.length === 0)
          throw new TaskError("unwritable", reason, { cause: error });
      }
      if (reopenings?.size) {
        const reason = `The other branches' work cannot be set aside, as that could not be recorded. ${messageOf(error)}`;
        throw new TaskError("unwritable", reason, { cause: error });
      }
      const warning = `The claim could not be recorded, so nobody is told who holds this task, and it does not expire. ${messageOf(error)}`;
      if (makesClaim && !warnings.includes(warning)) warnings.push(warning);
      return true;
    }
  }

  /** A stored record once the change stands: a new claim now replaces the earlier ones, which end. */
  function settled(record: ClaimRecord): ClaimRecord {
    const self = made.find(({ id }) => id === record.id);
    if (self) return { ...record, replaces: self.replaces, changed: record.changed + 1 };
    const successor = made.find(({ replaces }) => replaces.includes(record.id));
    if (!successor || !isHeld(record)) return record;
    return {
      ...record,
      status: "open",
      lostTo: successor.id,
      changed: Math.max(now.getTime(), record.changed + 1),
    };
  }

  /** Whether someone has taken over a task that this change ends, since its claim was judged. */
  function wasTakenOverMeanwhile(stored: readonly ClaimRecord[]): boolean {
    const isEndedHere = (id: string): boolean =>
      endings?.lost.some(({ record }) => record.id === id) ?? false;
    const isNew = (record: ClaimRecord): boolean => !own.some(({ id }) => id === record.id);
    return stored.some((record) => isHeld(record) && isNew(record) && record.replaces.some(isEndedHere));
  }

  let isPending = false;
  function abandon(): void {
    const withoutMade = (stored: readonly ClaimRecord[]): ClaimRecord[] =>
      stored.filter((each) => !isMade(each));
    if (isPending) ignoringFailure(() => updateRecords(context, place, withoutMade));
    isPending = false;
  }

  return {
    warnings,
    entry: [...made, ...followed].some(({ takeover, release }) => [takeover, release].includes(entry))
      ? entry
      : undefined,
    setsAside: made.some(({ setsAside }) => setsAside),
    abandon,
    begin() {
      if (made.length === 0) return true;
      // A start that may yet lose must not replace the winner's claim, or a third worktree would find the task free.
      const pending = made.map((record) => ({ ...record, replaces: [] }));
      isPending = store((stored) =>
        JSON.stringify(stored) === JSON.stringify(own) ? [...pending, ...stored] : undefined,
      );
      return isPending;
    },
    finish() {
      const needsWriting =
        made.some(({ replaces }) => replaces.length > 0) || followed.some((record, at) => record !== own[at]);
      const settle = (stored: readonly ClaimRecord[]): ClaimRecord[] | undefined =>
        wasTakenOverMeanwhile(stored) ? undefined : withUpdates(stored, followed).map(settled);
      if ((!force && hasRival(context, file, effects, starts, made)) || (needsWriting && !store(settle))) {
        abandon();
        return false;
      }
      isPending = false;
      tellHolders(context, file.path, [...starts.flatMap(takenOver), ...(endings?.lost ?? [])]);
      return true;
    },
  };
}
