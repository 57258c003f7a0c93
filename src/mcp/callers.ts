// Who makes each call to the server, and keeping those callers' claims alive while it runs.

import { randomUUID } from "node:crypto";
import { type Caller, holderOf } from "../claims/holder.ts";
import { keepRenewing, RENEWAL_MS } from "../claims/presence.ts";
import { syncSoon } from "../claims/remote/renewal.ts";
import {
  type AgentSession,
  agentCalled,
  callerFrom,
  handedSession,
  sessionsIn,
  threadSession,
} from "../workspace/caller.ts";
import { announcedSession } from "../workspace/session-note.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** What a request says about its sender. */
interface Sender {
  /** The program's name for itself. */
  readonly client: string | undefined;
  /** What our hook has added to the call. */
  readonly handed?: unknown;
  /** Codex names the conversation here. */
  readonly meta?: Readonly<Record<string, unknown>> | undefined;
}

export interface ServedCallers {
  callerFor(sender: Sender): Caller;
  /** Lets their claims expire. */
  leave(): void;
}

/** These run one session at a time, so a new one, as after `/clear`, ends the last. */
const WITH_ONE_SESSION = ["Claude Code", "Gemini"];

/** An agent starts its hook and its server at about the same time, in either order. */
const START_GAP_MS = 60_000;

/** `name` is what `--as` says. */
export function servedCallers(workspace: Workspace, name: string | undefined): ServedCallers {
  const [ownId, host, since] = [randomUUID(), process.ppid, workspace.now().getTime() - START_GAP_MS];
  const stops = new Map<string, (leaves: boolean) => void>();
  let announced: string | undefined;
  let onlySession: AgentSession | undefined;

  function leave(): void {
    for (const stop of stops.values()) stop(true);
    stops.clear();
  }

  function serve(session: AgentSession): Caller {
    const caller = { ...callerFrom(workspace.env, { session: name }, [session]), staysRunning: true };
    // Every session is the same holder if it has a name.
    const isNew = !session.parent && caller.sessionTitle && session.id !== onlySession?.id;
    if (isNew && WITH_ONE_SESSION.includes(session.agent)) {
      leave();
      onlySession = session;
    }
    const holder = holderOf({ ...workspace, caller }).id;
    if (!stops.has(holder)) stops.set(holder, keepRenewing({ ...workspace, caller }, syncSoon));
    return caller;
  }

  /** A resumed session may work on its task for long before its first call. */
  function followHost(): void {
    const session = announcedSession(workspace.env, host, since);
    if (!session || session.id === announced) return;
    announced = session.id;
    serve(session);
  }
  setInterval(followHost, RENEWAL_MS).unref();

  return {
    callerFor({ client = "MCP", handed, meta: { threadId, sessionId } = {} }) {
      followHost();
      const agent = agentCalled(client) ?? client;
      const thread =
        typeof threadId === "string" && threadId ? threadSession(agent, threadId, sessionId) : undefined;
      // Another agent's variable was only inherited, and all that were started from that agent have it.
      const known = [onlySession, ...sessionsIn(workspace.env)].find((session) => session?.agent === agent);
      return serve(thread ?? handedSession(handed) ?? known ?? { agent, id: ownId });
    },
    leave() {
      followHost();
      leave();
    },
  };
}
