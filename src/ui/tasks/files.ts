// The pane shows one task file at a time. This chooses the first one, and offers the others.
import { fileName } from "../../commands/file-name.ts";
import { isFinished } from "../../tasks/status.ts";
import { openScope, type Scope } from "../../workspace/files/scope.ts";
import { summarize } from "../../workspace/files/summary.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { MenuChoice } from "../pane/types.ts";

/** The first file of a scope that has work left. */
export function firstFileOf(scope: Scope): string {
  const { files } = scope.read();
  const live = files.find(({ document }) => document.tasks.some((task) => !isFinished(task.status)));
  return (live ?? files[0])?.path ?? scope.projectFile;
}

/** `go` gets the file to show, and whether that file was asked for or only comes first among the project's. */
export async function fileChoices(
  workspace: Workspace,
  go: (path: string, isChosen: boolean) => Promise<void>,
): Promise<MenuChoice[]> {
  const { files } = summarize(await openScope(workspace, { all: true }));
  const choices = files.map(({ path, kind, finished, total }) => ({
    label: `${fileName(workspace, path)}  ${kind}  ${finished}/${total}`,
    run: () => go(path, true),
  }));
  // With a TODO.md, choosing that is the way back to the project's own tasks.
  if (files.some(({ isDefault }) => isDefault)) return choices;
  const run = async (): Promise<void> => go(firstFileOf(await openScope(workspace)), false);
  return [...choices, { label: "All of the project's task files", run }];
}
