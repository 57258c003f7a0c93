// `sync`: one turn at the remote that holds a team's claims.

import { readLedger } from "../../claims/remote/ledger.ts";
import { remoteOfFolder } from "../../claims/remote/setting.ts";
import { count } from "../../text/plain.ts";
import { syncWith } from "../../workspace/remote.ts";
import type { Answer, CommandCall } from "../answer.ts";
import { invalidArgument } from "../arguments.ts";

export async function syncCommand({ workspace, dryRun }: CommandCall): Promise<Answer> {
  const remote = remoteOfFolder(workspace, workspace.cwd);
  if (!remote)
    throw invalidArgument(
      "This clone shares no claims. Run git-setup --remote origin, or set REMARK_TASKS_REMOTE.",
    );
  if (!dryRun) await syncWith(workspace, remote, true);
  const records = readLedger(remote).records.filter(({ isObsolete }) => !isObsolete).length;
  const outcome = dryRun
    ? `Dry run, nothing fetched or sent. ${remote.name} had`
    : `In step with ${remote.name}, which has`;
  return {
    data: { dryRun, remote: remote.name, records, warnings: [] },
    lines: [`${outcome} ${count(records, "record")}.`],
  };
}
