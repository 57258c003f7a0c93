// `git-setup`: makes git merge the project's task files with this package, in this clone.

import { describeSetup, gitSetup } from "../setup/git/setup.ts";
import { changeablePaths } from "../workspace/files/scope.ts";
import type { Answer, CommandCall } from "./answer.ts";

export async function gitSetupCommand({ workspace, scope, reader, dryRun }: CommandCall): Promise<Answer> {
  // In Pi the scope is whatever file happens to be open, which is no choice of the user's for this command.
  const isWhole = !scope.isChosen || reader === "model";
  const setup = await gitSetup(workspace, {
    files: changeablePaths(scope, isWhole),
    withTheirKind: isWhole,
    dryRun,
  });
  return { data: { dryRun, ...setup }, lines: describeSetup(setup, dryRun) };
}
