// Who may give a task back.

import { mention } from "../tasks/names/mention.ts";
import { type Claim, keepsTaken } from "../tasks/ready/claim.ts";
import type { Task } from "../tasks/types.ts";
import { TaskError } from "../text/error.ts";
import { claimedError } from "./starts.ts";

/** Refuses to release a task that is not the caller's to give back. */
export function checkRelease(task: Task, claim: Claim | undefined, now: Date, force = false): void {
  if (task.status !== "open" && task.status !== "in-progress") {
    const reason = `${mention(task)} is ${task.status}, so nobody holds it. To work on it again, reopen it.`;
    throw new TaskError("invalid-argument", reason);
  }
  if (!keepsTaken(claim)) return;
  const isElsewhere = claim.branch !== undefined;
  if (task.status === "open" && (isElsewhere || (claim.isDoubtful && claim.status === "in-progress"))) {
    const reason = isElsewhere
      ? "It can only be released there."
      : "It was taken in another file, which this one may have been renamed from or to.";
    throw claimedError(task, claim, now, `${reason} To take it from here, start it with --force.`);
  }
  if (!claim.isMine && !claim.isDelegated && !force)
    throw claimedError(task, claim, now, "To release it all the same, add --force.");
}
