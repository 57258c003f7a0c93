// Makes a clone share its claims through a git remote, or stop. It only writes a setting, and uses no network.
import { runGit } from "../../claims/git/run.ts";
import { REMOTE_SETTING } from "../../claims/remote/setting.ts";
import { TaskError } from "../../text/error.ts";
import { quote, someNames } from "../../text/plain.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** Git's exit status for a setting that was not there to unset. */
const NOT_SET = 5;

export function checkRemote(workspace: Workspace, name: string): void {
  const names = runGit(workspace, ["remote"]).stdout.split("\n").filter(Boolean);
  if (names.includes(name)) return;
  const choices = names.length > 0 ? `Give one of: ${someNames(names)}.` : "Add one with git remote add.";
  throw new TaskError("not-found", `This clone has no remote ${quote(name)}. ${choices}`);
}

/** `null` ends the sharing. It gives the lines to say. */
export function setRemote(workspace: Workspace, name: string | null, dryRun: boolean): string[] {
  const change = name === null ? ["--unset-all", REMOTE_SETTING] : ["--replace-all", REMOTE_SETTING, name];
  const result = dryRun ? undefined : runGit(workspace, ["config", "--local", ...change]);
  if (result && result.status !== 0 && result.status !== NOT_SET)
    throw new TaskError("git", `Cannot set ${REMOTE_SETTING}. Git says: ${result.stderr}`);
  const verb = dryRun ? "would go" : "now go";
  if (name === null)
    return [`Claims ${verb} to no remote. Those that are there expire, or are removed by other clones.`];
  return [
    `Claims ${verb} through ${name}, so take and start need to reach it.`,
    `Every reader of ${name} will see the words of each task that is taken, finished or asked about here, and of what it stands under, even uncommitted ones, with its questions, answers and reason for failure, and the names of the holder, the branch and this machine.`,
  ];
}
