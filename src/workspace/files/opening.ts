// What to open when someone asks for one file or folder to work on from now on.
import { existsSync } from "node:fs";
import { isUnder } from "../../store/paths.ts";
import { TaskError } from "../../text/error.ts";
import { quote } from "../../text/plain.ts";
import { expandPath, isMarkdown } from "../project.ts";
import { locateTaskFile } from "../task-file.ts";
import { fileWithPart } from "./across.ts";
import { hasTasks } from "./has-tasks.ts";
import type { Scope } from "./scope.ts";

/** The task file that has `given` in its path, if there is nothing at that very path. */
function byPart(scope: Scope, given: string): string | undefined {
  return existsSync(expandPath(scope.reader.around, given)) ? undefined : fileWithPart(scope, given)?.path;
}

/** What a folder with no TODO.md stands for: its one task file, itself if it has several, and else nothing. */
function heldBy(scope: Scope, folder: string): string | undefined {
  const [first, second] = scope
    .projectPaths()
    .filter((path) => isUnder(folder, path) && hasTasks(scope, path));
  return second === undefined ? first : folder;
}

/**
 * A file, which may have to be created, or a folder of task files, which a new TODO.md would hide.
 * `undefined` stands for all of the project's.
 */
export function pathToOpen(scope: Scope, given: string): string | undefined {
  const { around } = scope.reader;
  const target = expandPath(around, given);
  const file = (isMarkdown(given) ? undefined : byPart(scope, given)) ?? locateTaskFile(around, given);
  const held = existsSync(file) ? undefined : heldBy(scope, target);
  if (held === undefined) return file;
  return file === scope.projectFile ? undefined : held;
}

/** As `pathToOpen`, for someone who only wants to look: there must be something there. */
export function pathToShow(scope: Scope, given: string): string {
  const { around } = scope.reader;
  const target = byPart(scope, given) ?? expandPath(around, given);
  if (!existsSync(target)) {
    throw new TaskError(
      "not-found",
      `There is no file ${quote(given)}, and no task file has that in its path.`,
    );
  }
  const file = locateTaskFile(around, target);
  return existsSync(file) ? file : (heldBy(scope, target) ?? target);
}
