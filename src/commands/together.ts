// The parts of an answer that every change to several files has.
import { printable } from "../text/plain.ts";
import type { ChangeOfFile, FilesPlan, TextChange } from "../workspace/together.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { FileEdit } from "./answer.ts";
import { fileName } from "./file-name.ts";

/** For the one diff. */
export function editsOf(changes: readonly ChangeOfFile<TextChange>[]): FileEdit[] {
  return changes.map(({ path, change: { source, splices }, removed }) => ({
    path,
    source,
    splices,
    removed,
  }));
}

/** Those of the whole change, and then each file's own with its name. */
export function warningsIn(
  workspace: Workspace,
  { changes, warnings }: FilesPlan<TextChange> & { readonly warnings: readonly string[] },
): string[] {
  const ofFiles = changes.flatMap(({ path, change }) =>
    change.warnings.map((warning) => `${fileName(workspace, path)}: ${warning}`),
  );
  return [...warnings, ...ofFiles].map(printable);
}
