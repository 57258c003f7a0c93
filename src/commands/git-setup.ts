// `git-setup`: makes git merge the task file with this package, in this clone.
import { describeSetup, gitSetup } from "../workspace/git/setup.ts";
import type { Answer, CommandCall } from "./answer.ts";

export async function gitSetupCommand({ workspace, path, dryRun }: CommandCall): Promise<Answer> {
  const setup = await gitSetup(workspace, { file: path, dryRun });
  return { data: { dryRun, ...setup }, lines: describeSetup(setup, dryRun) };
}
