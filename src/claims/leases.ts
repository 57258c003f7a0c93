// How long claims last, and what each looks like to the caller at this moment.
import type { Claim } from "../tasks/ready/claim.ts";
import { lazily, memoized } from "../text/memo.ts";
import type { BoxElsewhere } from "./git/copies.ts";
import { type CallContext, holderOf, leaseOf } from "./holder.ts";
import { awaitedUntil, lastSeen, RUNNING_LEASE_MS } from "./presence.ts";
import type { ClaimRecord } from "./records.ts";

export interface Leases {
  /** Whether a later claim on its task has taken its place. */
  isReplaced(record: ClaimRecord): boolean;
  /** Whether it is not replaced, and its holder has called within its lease. A record that has ended can be live too. */
  isLive(record: ClaimRecord): boolean;
  /** `status` is that of the task's box. If the record has another, as after a release, the claim is given as expired. */
  claimOfRecord(record: ClaimRecord, branch: string | undefined, status: Claim["status"]): Claim;
  /** With no record, a box lasts one lease from the last change to its copy. */
  claimOfBox(box: BoxElsewhere): Claim;
}

/** `stored` are the claims on every copy of one file. */
export function leasesOf(context: CallContext, stored: readonly ClaimRecord[]): Leases {
  const { caller } = context;
  const now = context.now().getTime();
  const me = lazily(() => holderOf(context).id);
  const lastCallOf = memoized((holder) => (holder === me() ? now : lastSeen(context, holder)));
  const replaced = new Set(stored.flatMap(({ replaces }) => replaces));
  const graceOf = memoized((holder) => awaitedUntil(context, holder));

  const expiryOf = ({ holder, lease }: ClaimRecord): number =>
    holder ? Math.max(lastCallOf(holder.id) + lease, lease === RUNNING_LEASE_MS ? graceOf(holder.id) : 0) : 0;
  const isReplaced = ({ id }: ClaimRecord): boolean => replaced.has(id);
  const isLive = (record: ClaimRecord): boolean => !isReplaced(record) && expiryOf(record) > now;

  return {
    isReplaced,
    isLive,
    claimOfRecord(record, branch, status) {
      const isCallers = record.holder?.id === me();
      const hasEnded = record.status !== status;
      return {
        status,
        branch,
        holder: isCallers && caller.sessionTitle !== undefined ? "this session" : record.holder?.name,
        isMine: isCallers && !isReplaced(record),
        ...(record.holder?.parent === me() && { isDelegated: true }),
        since: new Date(record.since),
        until: new Date(hasEnded ? record.changed : Math.max(expiryOf(record), record.since)),
        isExpired: hasEnded || !isLive(record),
      };
    },
    claimOfBox({ status, copy }) {
      const until = status === "in-progress" ? copy.changedAt + leaseOf(caller) : undefined;
      return {
        status,
        branch: copy.branch,
        holder: undefined,
        isMine: false,
        since: undefined,
        until: until === undefined ? undefined : new Date(until),
        isExpired: until !== undefined && until <= now,
      };
    },
  };
}
