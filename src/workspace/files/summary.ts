// What kind of task file each one is, and how far along.

import type { TaskFile } from "../../tasks/file.ts";
import type { Dialect } from "../../tasks/types.ts";
import { type Progress, progressOf } from "../../tasks/view/family.ts";
import { isTodoFile } from "../project.ts";
import { readAmong, type Scope, type TaskFiles } from "./scope.ts";

/** `todo` is a TODO.md, `note` an Obsidian note, and `list` any other markdown. The rest are named after their tool. */
export type FileKind = "todo" | "note" | "list" | Exclude<Dialect, "pi" | "obsidian">;

export interface FileSummary extends TaskFile, Progress {
  readonly kind: FileKind;
  /** It is the TODO.md that commands work on when no file is asked for. */
  readonly isDefault: boolean;
  /** It is the plan of spec-kit's current feature. */
  readonly isCurrent: boolean;
}

const KINDS: Readonly<Partial<Record<Dialect, FileKind>>> = { pi: "list", obsidian: "note" };

/** The scope's task files. Unlike `scope.read()`, this makes up no missing TODO.md and throws for no unreadable one. */
export function summarize(scope: Scope): Pick<TaskFiles, "unreadable"> & { files: FileSummary[] } {
  const { reader } = scope;
  const { files, unreadable } = readAmong(reader, scope.paths(), scope.named);
  const current = reader.around.currentPlanAt(reader.around.cwd);
  const summaries = files.map(({ path, document }) => ({
    path,
    document,
    kind: isTodoFile(path) ? "todo" : (KINDS[document.dialect] ?? (document.dialect as FileKind)),
    ...progressOf(document.tasks),
    isDefault: path === scope.projectFile,
    isCurrent: path === current,
  }));
  return { files: summaries, unreadable };
}
