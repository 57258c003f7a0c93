// The menu of the project's task files, from which the person chooses what the pane shows.
import { fileName } from "../../commands/file-name.ts";
import { openScope } from "../../workspace/files/scope.ts";
import { summarize } from "../../workspace/files/summary.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { MenuChoice } from "../pane/types.ts";

/** `go` gets the file to show, or `undefined` for all of the project's. */
export async function fileChoices(
  workspace: Workspace,
  go: (path: string | undefined) => Promise<void>,
): Promise<MenuChoice[]> {
  const { files } = summarize(await openScope(workspace, { all: true }));
  const choices = files.map(({ path, kind, finished, total }) => ({
    label: `${fileName(workspace, path)}  ${kind}  ${finished}/${total}`,
    run: () => go(path),
  }));
  return [...choices, { label: "All of the project's task files", run: () => go(undefined) }];
}
