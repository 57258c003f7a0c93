// `git-setup`: makes git merge the project's task files with this package, in this clone, and can share its claims.

import { checkRemote, setRemote } from "../../setup/git/remote.ts";
import { describeSetup, gitSetup } from "../../setup/git/setup.ts";
import { changeablePaths } from "../../workspace/files/scope.ts";
import type { Answer, CommandCall } from "../answer.ts";

export async function gitSetupCommand({
  workspace,
  scope,
  args,
  reader,
  dryRun,
}: CommandCall): Promise<Answer> {
  const remote = args.remote as string | null | undefined;
  if (remote) checkRemote(workspace, remote);
  // In Pi the scope is whatever file happens to be open, which is no choice of the user's for this command.
  const isWhole = !scope.isChosen || reader === "model";
  const setup = await gitSetup(workspace, {
    files: changeablePaths(scope, isWhole),
    withTheirKind: isWhole,
    dryRun,
  });
  const notice = remote === undefined ? [] : setRemote(workspace, remote, dryRun);
  return {
    data: { dryRun, ...setup, ...(remote !== undefined && { remote, notice: notice.join(" ") }) },
    lines: [...describeSetup(setup, dryRun), ...notice],
  };
}
