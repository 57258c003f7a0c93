// What claims need to know of a call: who makes it, from where, and how long its claims last.
import { basename } from "node:path";
import type { StoreContext } from "../store/context.ts";
import { projectRoot } from "../store/folders.ts";
import { realPath } from "../store/paths.ts";
import { clip, printable } from "../text/plain.ts";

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

/** A workspace has all of this, and is handed in as the context. */
export interface CallContext extends StoreContext {
  /** Relative paths start here. */
  readonly cwd: string;
  readonly caller: Caller;
}

/** The one who holds a claim. */
export interface Holder {
  readonly id: string;
  readonly name: string;
  /** For a subagent, the id of the holder that may end its claims. */
  readonly parent?: string | undefined;
}

const USUAL_LEASE_MS = 2 * 3_600_000;
const LONGEST_NAME = 60;

/** With no name and no agent, it is the user in this worktree. */
export function holderOf({ caller, cwd, env }: CallContext): Holder {
  const { session, sessionTitle = session, parent } = caller;
  if (session && sessionTitle)
    return { id: session, name: clip(printable(sessionTitle), LONGEST_NAME), parent };
  const root = projectRoot(realPath(cwd));
  return {
    id: `user in ${root}`,
    name: printable(`${env.USER || env.USERNAME || "the user"} in ${basename(root)}`),
  };
}

export function leaseOf({ lease }: Caller): number {
  return lease ?? USUAL_LEASE_MS;
}
