// What the session-start hook leaves for the agent's server and shell, which are not told their session.
import { awaitRenewal, writeFor } from "../claims/presence.ts";
import { ignoringFailure } from "../store/failure.ts";
import { type AgentSession, insideFile, sessionsAround } from "./caller.ts";
import { NOTE_FILE, NOTE_VERSION, processName } from "./session-note.ts";
import type { Workspace } from "./workspace.ts";

/** Notes the other agents whose variables `session` has only inherited, so that its shell can tell its own from those. */
export function noteOuterSessions(workspace: Workspace, { agent, id }: AgentSession): void {
  for (const outer of sessionsAround(workspace.env).filter((each) => each.agent !== agent))
    ignoringFailure(() => writeFor(workspace, id, insideFile(outer)));
}

/** The workspace's caller is `session`, and `pid` is the agent's process. */
export function announceSession(workspace: Workspace, { agent, id }: AgentSession, pid: number): void {
  const note = JSON.stringify({ version: NOTE_VERSION, agent, id, time: workspace.now().getTime() });
  awaitRenewal(workspace);
  noteOuterSessions(workspace, { agent, id });
  ignoringFailure(() => writeFor(workspace, processName(pid), NOTE_FILE, note));
}
