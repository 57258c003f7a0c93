// `git-setup`: makes git merge the task file with this package, in this clone.
import { onlyFileOf } from "../workspace/files/scope.ts";
import { describeSetup, gitSetup } from "../workspace/git/setup.ts";
import type { Answer, CommandCall } from "./answer.ts";

export async function gitSetupCommand({ workspace, scope, dryRun }: CommandCall): Promise<Answer> {
  const path = scope.home ?? onlyFileOf(scope, "git-setup");
  const setup = await gitSetup(workspace, { file: path, dryRun });
  return { data: { dryRun, ...setup }, lines: describeSetup(setup, dryRun) };
}
