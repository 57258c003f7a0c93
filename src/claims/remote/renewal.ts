// When a claim on the remote is renewed. A call that only reads must not wait for that, so it leaves it to another process.
import { spawn } from "node:child_process";
import { ignoringFailure } from "../../store/failure.ts";
import { ownProgram } from "../../store/own-program.ts";
import { memoized } from "../../text/memo.ts";
import type { CallContext } from "../holder.ts";
import { lastSeen } from "../presence.ts";
import { isHeld } from "../records.ts";
import { digestOfCopy, isUnsent, type OwnRecord, readLedger, updateLedger } from "./ledger.ts";
import { remoteOfFolder } from "./setting.ts";

const SHORTEST_LEASE_MS = 10 * 60_000;
const RENEWALS_IN_A_LEASE = 4;
/** How long a remote is left alone while a try has not ended well. */
const REST_MS = 30_000;

/** A renewal waits until it is worth a push. So the lease there is longer, or it would run out before the local one. */
export const remoteLeaseOf = (local: number): number =>
  Math.max(SHORTEST_LEASE_MS, Math.ceil(local / (1 - 1 / RENEWALS_IN_A_LEASE)));

/** A record's new end, if its holder's calls have earned one that is worth a push. Any call renews a person's box. */
export function renewedUntil(
  context: CallContext,
  { record, holder, lease, isOver, isOutOfSight }: OwnRecord,
): number | undefined {
  if (!isHeld(record) || isOver || (holder === undefined && isOutOfSight)) return undefined;
  const until = (holder === undefined ? context.now().getTime() : lastSeen(context, holder)) + lease;
  return until - record.until >= lease / RENEWALS_IN_A_LEASE ? until : undefined;
}

/** Starts `sync` in the background, if this clone has a record to send or to renew, or one whose file was edited by hand. */
export function syncSoon(context: CallContext): void {
  const remote = remoteOfFolder(context, context.cwd);
  if (!remote) return;
  const now = context.now().getTime();
  const { own, triedAt = 0 } = readLedger(remote);
  const digestAt = memoized(digestOfCopy);
  const isDue = own.some(
    (each) =>
      isUnsent(each) || renewedUntil(context, each) !== undefined || each.restatedAt !== digestAt(each.copy),
  );
  if (!isDue || Math.abs(now - triedAt) < REST_MS) return;
  ignoringFailure(() => {
    updateLedger(remote, () => ({ triedAt: now }));
    const [node, script] = ownProgram();
    // Under a name of its own, it does not pass for a call of any holder.
    const args = [script, "sync", "--as", "remark-tasks sync"];
    const { cwd, env } = context;
    spawn(node, args, { cwd, env, stdio: "ignore", detached: true, windowsHide: true })
      .on("error", () => {})
      .unref();
  });
}
