// One turn at the remote: fetch the records, win tasks, and send what is due. The processes of a clone take turns.
// Whether a push got through is never taken from its reply alone, which can be lost: the refs are read again.
import { join } from "node:path";
import { folderLock } from "../../store/lock.ts";
import { TaskError } from "../../text/error.ts";
import { groupBy } from "../../text/group.ts";
import { isHeld } from "../records.ts";
import {
  type FetchedRefs,
  isUnsent,
  type Ledger,
  ledgerPath,
  type OwnRecord,
  onRemote,
  readLedger,
  updateLedger,
} from "./ledger.ts";
import { mergedInDefault } from "./merged.ts";
import {
  asItIsNow,
  type FetchedRecord,
  gistOfRecord,
  hasRunOut,
  type RemoteRecord,
  refOfTask,
} from "./record.ts";
import { fetchRefs, pushRefs, type RefUpdate, removalOf } from "./refs.ts";
import { updatesOfReplaced } from "./replaced.ts";
import { loseClaim, type RemoteContext, restateRecords } from "./restate.ts";
import type { Remote } from "./setting.ts";

const KEPT_MS = 14 * 24 * 3_600_000;
/** A push can be refused because a rival's was in progress. */
const PUSHES = 3;
/** This keeps git's command line within what Windows allows. */
const MOST_IN_A_PUSH = 100;

export interface RemoteTurn {
  /** Afterwards each of `wanted` is on the remote, or else the records have changed. */
  win(wanted: readonly OwnRecord[]): Promise<void>;
  /** `cleansUp` makes obsolete records worth a push by themselves. */
  send(cleansUp: boolean): Promise<void>;
}

function withObsolete(
  context: RemoteContext,
  { git }: Remote,
  { records, defaultBranch }: FetchedRefs,
): FetchedRecord[] {
  const now = context.now().getTime();
  // A live claim stays. So does a release for as long, since its box may be on a branch that we have not fetched.
  const mayStillHold = (record: RemoteRecord): boolean =>
    record.released ? record.until > now : isHeld(record) && !hasRunOut(record, now);
  const settled = records.flatMap(({ record }) => (record && !mayStillHold(record) ? asItIsNow(record) : []));
  const merged = [...groupBy(settled, ({ file }) => file)].flatMap(([file, some]) => {
    const doc = defaultBranch && context.read(join(git.cwd, file));
    return doc ? mergedInDefault({ git, doc, records: some }, defaultBranch.commit) : [];
  });
  return records.map((each) => {
    const isOld =
      Math.max(each.time, each.record && isHeld(each.record) ? each.record.until : 0) < now - KEPT_MS;
    return { ...each, isObsolete: isOld || merged.some(({ id }) => id === each.record?.id) };
  });
}

/** One of our records, once it is known what the remote has. Nothing if it is ours no longer. */
function afterReading(context: RemoteContext, fetched: FetchedRefs, own: OwnRecord): OwnRecord[] {
  const there = onRemote(fetched, own);
  if (own.isLeft && there?.record && gistOfRecord(there.record) === gistOfRecord(own.record)) return [];
  if (there?.record)
    return there.isObsolete && !isUnsent(own) && !isHeld(own.record)
      ? []
      : [{ ...own, sent: gistOfRecord(there.record) }];
  const now = context.now().getTime();
  // The push of a process that was killed may still arrive.
  const mayArrive = own.isStarting && own.sent === undefined && own.record.until > now;
  // One with later words still tells which of our tasks a record with the earlier words means.
  const isOfUse = (!isHeld(own.record) || !!own.record.later) && own.record.changed > now - KEPT_MS;
  if (own.isOver) return mayArrive || isOfUse ? [{ ...own, sent: undefined }] : [];
  if (own.isStarting) {
    const occupant = fetched.records.find(({ ref }) => ref === own.ref);
    return own.sent === undefined && occupant?.commit === own.displaced?.commit ? [own] : [];
  }
  if (own.sent === undefined) return [own];
  if (isHeld(own.record)) loseClaim(context, own);
  // Work that was finished after the claim was lost is still news.
  if (!isHeld(own.record) && isUnsent(own)) return [{ ...own, sent: undefined }];
  return own.record.later ? [{ ...own, sent: undefined, isOver: true, isLost: true }] : [];
}

function updateOf(ledger: Ledger, own: OwnRecord): RefUpdate[] {
  const { record, isOver, isStarting, displaced } = own;
  const there = onRemote(ledger, own);
  const putBack = isStarting ? displaced?.record : undefined;
  if (there) return [{ ref: there.ref, expected: there.commit, record: isOver ? putBack : record }];
  if (isOver) return [];
  const ref = own.ref ?? refOfTask(record);
  if (isStarting) return [{ ref, expected: displaced?.commit, record }];
  // Only a start displaces a record. Any other goes beside it.
  const isFree = !ledger.records.some((each) => each.ref === ref);
  return [{ ref: isFree ? ref : `${ref}-${record.id}`, expected: undefined, record }];
}

/** What has to be sent: our own changes, and those to the records that we have replaced. */
function dueUpdates(context: RemoteContext, remote: Remote, ledger: Ledger): RefUpdate[] {
  const startsFirst = ledger.own.filter(isUnsent).sort((a, b) => Number(isWanted(b)) - Number(isWanted(a)));
  return [...startsFirst.flatMap((own) => updateOf(ledger, own)), ...updatesOfReplaced(context, remote)];
}

const isWanted = (own: OwnRecord): boolean =>
  own.isStarting === true && !own.isOver && own.sent === undefined;

/** Whether a turn would have anything to send. */
export function hasNews(context: RemoteContext, remote: Remote): boolean {
  restateRecords(context, remote, false);
  return dueUpdates(context, remote, readLedger(remote)).length > 0;
}

/** Fetches, and then runs `work`. It throws if the remote cannot be reached. */
export function inTurnAt<Result>(
  context: RemoteContext,
  remote: Remote,
  work: (turn: RemoteTurn) => Promise<Result>,
): Promise<Result> {
  function keep(fetched: FetchedRefs, fetchedAt: number | undefined): void {
    updateLedger(remote, ({ own }) => ({
      ...fetched,
      fetchedAt,
      own: own.flatMap((each) => afterReading(context, fetched, each)),
    }));
  }

  async function fetch(): Promise<void> {
    const fetchedAt = context.now().getTime();
    updateLedger(remote, () => ({ triedAt: fetchedAt }));
    const fetched = await fetchRefs(remote);
    keep(
      { records: withObsolete(context, remote, fetched), defaultBranch: fetched.defaultBranch },
      fetchedAt,
    );
  }

  /** Pushes until `isDone`. The first push of a start or a clean-up also removes obsolete records. */
  async function push(
    isDone: (ledger: Ledger) => boolean,
    purpose: "start" | "clean-up" | "news",
  ): Promise<void> {
    for (let refusals = 0; ; ) {
      const ledger = readLedger(remote);
      const obsolete = ledger.records.filter(
        ({ isObsolete }) => isObsolete && purpose !== "news" && refusals === 0,
      );
      if (isDone(ledger) && (purpose === "start" || obsolete.length === 0)) return;
      const all = [...dueUpdates(context, remote, ledger), ...obsolete.map(removalOf)];
      const updates = [...groupBy(all, ({ ref }) => ref).values()]
        .map(([first]) => first as RefUpdate)
        .slice(0, MOST_IN_A_PUSH);
      const { written, failure } = await pushRefs(remote, updates);
      if (!failure && purpose !== "start") {
        const kept = ledger.records.filter((each) => !updates.some(({ ref }) => ref === each.ref));
        keep({ records: [...kept, ...written], defaultBranch: ledger.defaultBranch }, ledger.fetchedAt);
        continue;
      }
      // A winner reads again too, since a rival whose plan differs may have won another ref for the same task.
      await fetch();
      const fetched = readLedger(remote);
      const hasArrived =
        !failure && written.some(({ commit }) => fetched.records.some((each) => each.commit === commit));
      if (hasArrived) continue;
      refusals++;
      if (!isDone(fetched) && (refusals >= PUSHES || failure?.hasTimedOut)) {
        const reason = failure?.reason ?? "It took the push, but does not show the ref.";
        throw new TaskError("git", `Cannot push the claims to ${remote.name}. ${reason}`);
      }
    }
  }

  const turn: RemoteTurn = {
    async win(wanted) {
      restateRecords(context, remote, true);
      const displaced = new Set(wanted.map((each) => each.displaced?.record?.id));
      // An outdated record of our own must not be displaced, or it would pass for a rival's, and be put back.
      if (readLedger(remote).own.some((own) => displaced.has(own.record.id) && isUnsent(own)))
        return turn.send(false);
      updateLedger(remote, ({ own }) => ({
        own: [...own.filter(({ record }) => !displaced.has(record.id)), ...wanted],
      }));
      await push(({ own }) => !own.some(isWanted), "start");
    },
    async send(cleansUp) {
      restateRecords(context, remote, true);
      await push(
        (ledger) => dueUpdates(context, remote, ledger).length === 0,
        cleansUp ? "clean-up" : "news",
      );
      updateLedger(remote, () => ({ triedAt: undefined }));
    },
  };
  return folderLock(ledgerPath(remote), async () => {
    await fetch();
    return work(turn);
  });
}
