// Warns a reader of a change to several files that has not ended. A reader takes no lock, so it cannot tell a killed writer from a busy one.
import { resolve } from "node:path";
import { projectRoot } from "../store/folders.ts";
import { isUnder, pathFrom, realPath } from "../store/paths.ts";
import { unfinishedChanges } from "../store/together/unfinished.ts";
import { count, someNames } from "../text/plain.ts";
import type { Workspace } from "./workspace.ts";

/** For the changes in the caller's project, and those to the files `named`. */
export function unfinishedWarnings({ env, cwd }: Workspace, named: readonly string[] = []): string[] {
  const notes = unfinishedChanges(env);
  if (notes.length === 0) return [];
  const here = realPath(cwd);
  const [root, ...given] = [projectRoot(here), ...named.map((path) => realPath(resolve(cwd, path)))];
  return notes
    .filter(({ files }) => files.some(({ path }) => isUnder(root, path) || given.includes(path)))
    .map(({ files }) => {
      const names = someNames(files.map(({ path }) => pathFrom(here, path)));
      return `A change to ${count(files.length, "file")} (${names}) is under way or was cut short, so some text may be in two places. The next change to one of them, or undo, settles it.`;
    });
}

/** A document has no place for them, so a program gets them as Node's own warnings. */
export function warnProgram(workspace: Workspace, named?: readonly string[]): void {
  for (const warning of unfinishedWarnings(workspace, named))
    process.emitWarning(warning, "UnfinishedChange");
}
