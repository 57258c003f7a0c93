// A box is written only once its task is won on the remote. The guard asks here, and `exchange.ts` does the winning.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathFrom } from "../../store/paths.ts";
import { joinTurns } from "../../tasks/ready/questions.ts";
import type { Task, TaskDocument } from "../../tasks/types.ts";
import { TaskError } from "../../text/error.ts";
import { printable } from "../../text/plain.ts";
import { mergeBases, resolveCommits } from "../git/history.ts";
import type { CallContext } from "../holder.ts";
import type { FileClaims } from "../lookup.ts";
import { isHeld } from "../records.ts";
import { draftRecord, notesToSend, ownRecordsOn } from "./drafts.ts";
import { type Ledger, type OwnRecord, readLedger } from "./ledger.ts";
import { asItIsNow, type RemoteRecord, refAfter, refOfTask } from "./record.ts";
import { type Remote, reasonToKeepLocal } from "./setting.ts";
import { tasksMeantBy } from "./words.ts";

/** Ends an attempt at a change, which is made again once the records are fetched and those of `wanted` are sent. */
export class NeedsRemote extends Error {
  readonly remote: Remote;
  readonly wanted: readonly OwnRecord[];

  constructor(remote: Remote, wanted: readonly OwnRecord[]) {
    super(`The task has to be claimed on ${remote.name} first.`);
    this.remote = remote;
    this.wanted = wanted;
  }
}

export interface RemoteStarts {
  readonly warnings: readonly string[];
  /** For starts that nothing else stands against. */
  requireWon(): void;
}

/** A reworded task keeps the ref of its old words. If a new task gets those words, all who want it compete for the next ref. */
function refToWin(
  { records }: Ledger,
  record: RemoteRecord,
  doc: TaskDocument,
  task: Task,
): Pick<OwnRecord, "ref" | "displaced"> {
  for (let ref = refOfTask(record); ; ref = refAfter(ref)) {
    const displaced = records.find((each) => each.ref === ref);
    const theirs = displaced?.record && !displaced.isObsolete ? asItIsNow(displaced.record) : undefined;
    if (!theirs) return { ref, displaced };
    const { entries, isSure } = tasksMeantBy(doc, theirs);
    const isSurelyOurs = theirs.file === asItIsNow(record).file && isSure && entries[0]?.id === task.id;
    if (isSurelyOurs) return { ref, displaced };
  }
}

/** With no merge base, nothing shows which tasks the default branch has finished and then cleared away. */
function checkHistory({ git, repository }: Remote, { defaultBranch }: Ledger): void {
  if (!defaultBranch || !existsSync(join(repository.commonFolder, "shallow"))) return;
  const [head] = resolveCommits(git, ["HEAD"]);
  if (head && mergeBases(git, head, [defaultBranch.commit]).size > 0) return;
  throw new TaskError(
    "git",
    "This clone is too shallow to show what the remote's default branch has finished. Run git fetch --unshallow.",
  );
}

/** `turnAt` is the remote at which the caller has its turn, and so has fresh records. `tasks` are those of `document`. */
export function remoteStarts(
  context: CallContext,
  { remote, ledger: seen, place: { copy } }: FileClaims,
  document: TaskDocument,
  tasks: readonly Task[],
  { turnAt, dryRun }: { readonly turnAt?: Remote | undefined; readonly dryRun?: boolean | undefined },
): RemoteStarts | undefined {
  if (!remote || !seen || tasks.length === 0) return undefined;
  const reason = reasonToKeepLocal(turnAt?.git.cwd === remote.git.cwd ? turnAt : remote, copy);
  if (reason) {
    const name = pathFrom(remote.repository.root, copy);
    const warning = `Nothing of ${name} is sent to ${remote.name}, since ${reason}. So other machines do not see this claim.`;
    return { warnings: [printable(warning)], requireWon() {} };
  }
  if (dryRun) return undefined;
  if (turnAt?.repository.commonFolder !== remote.repository.commonFolder) throw new NeedsRemote(remote, []);
  checkHistory(remote, seen);

  const isLive = ({ sent, record }: OwnRecord): boolean =>
    sent !== undefined && isHeld(record) && record.until > context.now().getTime();
  return {
    warnings: [],
    requireWon() {
      const ledger = readLedger(remote);
      const wanted = tasks
        .filter((task) => !ownRecordsOn(remote, ledger, { copy, document, task }).some(isLive))
        .map((task): OwnRecord => {
          const own = draftRecord(context, remote, seen, { copy, document, task }, "in-progress");
          // The push counts only if the ref is still as it was when the task was found free.
          const { ref, displaced } = refToWin(seen, own.record, document, task);
          // `start` copies no question here, and none must vanish with the record that had it.
          const inherited = displaced?.isObsolete ? [] : (displaced?.record?.notes ?? []);
          const notes = notesToSend(joinTurns(inherited, own.record.notes));
          return { ...own, record: { ...own.record, notes }, ref, displaced, isStarting: true };
        });
      if (wanted.length > 0) throw new NeedsRemote(remote, wanted);
    },
  };
}
