// Who holds the claims that are made through the server, and keeping those alive while it runs.
import { randomUUID } from "node:crypto";
import { agentCalled, callerFrom, holderOf, sessionsIn } from "../workspace/caller.ts";
import { keepRenewing } from "../workspace/claims/presence.ts";
import type { Caller, Workspace } from "../workspace/workspace.ts";

export interface ServedCallers {
  /** `client` is the program's name for itself. `thread` is the conversation, which Codex sends with each call. */
  callerFor(client: string | undefined, thread: unknown): Caller;
  /** Lets their claims expire. */
  leave(): void;
}

/** `name` is what `--as` says. */
export function servedCallers(workspace: Workspace, name: string | undefined): ServedCallers {
  const ownId = randomUUID();
  const stops = new Map<string, (leaves: boolean) => void>();
  return {
    callerFor(client = "MCP", thread) {
      const agent = agentCalled(client);
      // With its host's session, the agent is one holder in its tools, its shell and its hook. But another agent's
      // variable was only inherited, and all that were started from that agent have it.
      const inherited = sessionsIn(workspace.env).filter((session) => session.agent === agent);
      const id = typeof thread === "string" && thread ? thread : undefined;
      const sessions =
        id || inherited.length === 0 ? [{ agent: agent ?? client, id: id ?? ownId }] : inherited;
      const caller = { ...callerFrom(workspace.env, { session: name }, sessions), staysRunning: true };
      const holder = holderOf({ ...workspace, caller }).id;
      if (!stops.has(holder)) stops.set(holder, keepRenewing({ ...workspace, caller }));
      return caller;
    },
    leave() {
      for (const stop of stops.values()) stop(true);
      stops.clear();
    },
  };
}
