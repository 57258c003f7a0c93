// Tells holders that someone else has ended their claims.

import { mention } from "../tasks/names/mention.ts";
import type { StatusElsewhere } from "../tasks/ready/claim.ts";
import type { Task } from "../tasks/types.ts";
import { type CallContext, holderOf } from "./holder.ts";
import { notifyHolder } from "./presence.ts";
import type { ClaimRecord } from "./records.ts";

export interface LostClaim {
  readonly record: ClaimRecord;
  readonly task: Task;
  /** What the caller has made of the task. */
  readonly status: StatusElsewhere;
}

const VERBS: Readonly<Record<StatusElsewhere, string>> = {
  open: "released",
  "in-progress": "taken over",
  done: "finished",
  failed: "marked as failed",
  cancelled: "cancelled",
  removed: "deleted",
};

export function tellHolders(context: CallContext, path: string, lost: readonly LostClaim[]): void {
  for (const { record, task, status } of lost) {
    const caller = holderOf(context);
    if (!record.holder || record.holder.id === caller.id) continue;
    const text = `You no longer hold ${mention(task)} in ${path}: it was ${VERBS[status]} by ${caller.name}.`;
    notifyHolder(context, record.holder.id, text);
  }
}

/** After a takeover, or whatever else ended the claim, has been undone. */
export function tellOfReturn(context: CallContext, path: string, { holder }: ClaimRecord, task: Task): void {
  const text = `You hold ${mention(task)} in ${path} again: ${holderOf(context).name} gave it back.`;
  if (holder) notifyHolder(context, holder.id, text);
}
