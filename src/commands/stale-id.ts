// An id that a model remembers can go stale. It must then find nothing, and not a task that merely mentions it.
import type { CacheKind } from "../store/cache.ts";
import { ignoringFailure } from "../store/failure.ts";
import { looseId } from "../tasks/names/loose.ts";
import type { Scope } from "../workspace/files/scope.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { FileCall } from "./answer.ts";

/** What a random id or a handle can be. One in sixty looks like a word. */
const MADE_BY_US = /^[0-9A-Za-z]{6}$/;

/** The ids that people chose, as in `🆔 api`, in lower case. They are kept under the empty path. */
const CHOSEN_IDS: CacheKind<Set<string>> = { name: "chosen ids", sizeOf: () => 0 };

/** Call this whenever a model may learn the ids in `scope`, since they cannot be told from words once they are gone. */
export function rememberIds({ cache }: Workspace, scope: Scope): void {
  const ids = cache.get(CHOSEN_IDS, "") ?? new Set<string>();
  cache.set(CHOSEN_IDS, "", ids);
  // A file that cannot be read is for the command to report.
  ignoringFailure(() => {
    for (const { document } of scope.read().files)
      for (const { id } of document.tasks) if (!MADE_BY_US.test(id)) ids.add(id.toLowerCase());
  });
}

/** Whether `name` is taken as an id alone, and never searched for as a word. */
export function isOnlyAnId({ reader, workspace }: FileCall, name: string): boolean {
  const id = looseId(name);
  const wasChosen = workspace.cache.get(CHOSEN_IDS, "")?.has(id.toLowerCase()) ?? false;
  return reader === "model" && (MADE_BY_US.test(id) || wasChosen);
}
