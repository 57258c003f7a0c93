// A project as one front sees it: its folder, environment, clock and caller, and the files that are open in it.
// Pi loads this at start-up, so it imports nothing heavy.
import { resolve } from "node:path";
import { createFileCache } from "../store/cache.ts";
import type { StoreContext } from "../store/context.ts";

/** By this our hooks and plugins tell a shell its session, where the agent's own variable is missing or not enough. */
export const HANDED_SESSION = "REMARK_TASKS_SESSION";

/** Who is asking. A person at the command line has none of these. */
export interface Caller {
  /** A name, or an agent's session. It is recorded with each change, holds claims, and limits undo to its own changes. */
  readonly session?: string | undefined;
  /** What others are told that an agent's session is called. A name that was given is shown as it is. */
  readonly sessionTitle?: string | undefined;
  /** For a subagent, the `session` of the agent that started it. */
  readonly parent?: string | undefined;
  /** In milliseconds, how long a claim lasts from its holder's last call. */
  readonly lease?: number | undefined;
  /** It is a process that keeps running and renews its claims, so they can be short. */
  readonly staysRunning?: boolean | undefined;
  /** Names the owner in a board's lock. The other programs expect the path of the session's file. */
  readonly sessionFile?: string | undefined;
  /** Asked whether to take a board's lock that is over 30 minutes old. Without it, such a lock is an error. */
  readonly confirmStale?: ((question: string) => boolean | Promise<boolean>) | undefined;
}

/** Plain data, so `{ ...workspace, caller }` has the same open documents under another caller. */
export interface Workspace extends StoreContext {
  /** Relative paths start here. */
  readonly cwd: string;
  readonly caller: Caller;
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
    cache: options.cache ?? createFileCache(),
  };
}
