// A project as one front sees it: its folder, environment, clock and caller, and the files that are open in it.
// Pi loads this at start-up, so it imports nothing heavy.
import { resolve } from "node:path";
import type { CallContext } from "../claims/holder.ts";
import { createFileCache } from "../store/cache.ts";

/** By this our opencode plugin and our Pi extension tell a shell its session. */
export const HANDED_SESSION = "REMARK_TASKS_SESSION";

/** Plain data, so `{ ...workspace, caller }` has the same open documents under another caller. */
export interface Workspace extends CallContext {
  /** For a caller that must stay inside one folder. Without it, any file can be named. */
  readonly bounds?: Bounds | undefined;
}

/** Real paths. */
interface Bounds {
  readonly folder: string;
  /** For a caller that has gone to another worktree: the folder that it came from, which stays within reach. */
  readonly origin?: string | undefined;
  /** A task file that the user has chosen, which may lie outside the folder and have any name. Its spec files go with it. */
  readonly exception: string | undefined;
}

export interface WriteOptions {
  /** Works the change out, and neither locks nor writes. */
  readonly dryRun?: boolean | undefined;
}

type WorkspaceOptions = Pick<Workspace, "cwd"> & Partial<Omit<Workspace, "cwd">>;

export function systemClock(): Date {
  return new Date();
}

/** By default, a workspace has the process's environment and clock, no session, and no queue but the store's. */
export function createWorkspace(options: WorkspaceOptions): Workspace {
  return {
    cwd: resolve(options.cwd),
    env: options.env ?? process.env,
    now: options.now ?? systemClock,
    caller: options.caller ?? {},
    bounds: options.bounds,
    queue: options.queue ?? ((_path, work) => work()),
    progress: options.progress,
    cache: options.cache ?? createFileCache(),
  };
}
