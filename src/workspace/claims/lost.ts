// Tells holders that someone else has ended their claims.
import type { StatusElsewhere } from "../../tasks/claim.ts";
import { mention } from "../../tasks/mention.ts";
import type { Task } from "../../tasks/types.ts";
import { holderOf } from "../caller.ts";
import type { Workspace } from "../workspace.ts";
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

export function tellHolders(workspace: Workspace, path: string, lost: readonly LostClaim[]): void {
  for (const { record, task, status } of lost) {
    const caller = holderOf(workspace);
    if (!record.holder || record.holder.id === caller.id) continue;
    const text = `You no longer hold ${mention(task)} in ${path}: it was ${VERBS[status]} by ${caller.name}.`;
    notifyHolder(workspace, record.holder.id, text);
  }
}

/** After a takeover has been undone. */
export function tellOfReturn(workspace: Workspace, path: string, { holder }: ClaimRecord, task: Task): void {
  const text = `You hold ${mention(task)} in ${path} again: ${holderOf(workspace).name} gave it back.`;
  if (holder) notifyHolder(workspace, holder.id, text);
}
