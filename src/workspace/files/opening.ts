// What to open when someone asks for one file or folder to work on from now on.
import { existsSync } from "node:fs";
import { isFolder } from "../../store/folders.ts";
import { TaskError } from "../../text/error.ts";
import { quote } from "../../text/plain.ts";
import { expandPath, isMarkdown, locateTaskFile } from "../project.ts";
import { fileWithPart } from "./across.ts";
import { isUnder } from "./listing.ts";
import { hasTasks, type Scope } from "./scope.ts";

/** The task file that has `given` in its path, if there is nothing at that very path. */
function byPart(scope: Scope, given: string): string | undefined {
  return existsSync(expandPath(scope.reader.around, given)) ? undefined : fileWithPart(scope, given)?.path;
}

/**
 * A file, which may have to be created, or a folder of task files. A new TODO.md in such a folder would hide them.
 * `undefined` stands for all of the project's.
 */
export function pathToOpen(scope: Scope, given: string): string | undefined {
  const { around } = scope.reader;
  const target = expandPath(around, given);
  const file = (isMarkdown(given) ? undefined : byPart(scope, given)) ?? locateTaskFile(around, given);
  const holdsOthers = (): boolean =>
    scope.projectPaths().some((path) => isUnder(target, path) && hasTasks(scope, path));
  if (existsSync(file) || !isFolder(target) || !holdsOthers()) return file;
  return file === scope.projectFile ? undefined : target;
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
  return existsSync(file) ? file : target;
}
