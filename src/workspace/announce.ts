// An agent tells its session-start hook which session it runs, and does not tell its MCP server, which has to renew that
// session's claims. Both are started by one process, so the hook leaves a note under that process's id.
import { statSync } from "node:fs";
import { hostname } from "node:os";
import { awaitRenewal, filesOf, writeFor } from "../claims/presence.ts";
import { ignoringFailure } from "../store/failure.ts";
import { readIfAble } from "../store/read.ts";
import { type AgentSession, insideFile, sessionsIn } from "./caller.ts";
import type { Workspace } from "./workspace.ts";

const NOTE_VERSION = 1;

/** Containers can share a state folder, and have the same process ids. */
function processName(pid: number): string {
  const namespace = statSync("/proc/self/ns/pid", { throwIfNoEntry: false })?.ino;
  return `process ${pid} in ${namespace} on ${hostname()}`;
}

/** Notes the other agents whose variables `session` has only inherited, so that its shell can tell its own from those. */
export function noteOuterSessions(workspace: Workspace, { agent, id }: AgentSession): void {
  for (const outer of sessionsIn(workspace.env).filter((each) => each.agent !== agent))
    ignoringFailure(() => writeFor(workspace, id, insideFile(outer)));
}

/** The workspace's caller is `session`, and `pid` is the agent's process. */
export function announceSession(workspace: Workspace, { agent, id }: AgentSession, pid: number): void {
  const note = JSON.stringify({ version: NOTE_VERSION, agent, id, time: workspace.now().getTime() });
  awaitRenewal(workspace);
  noteOuterSessions(workspace, { agent, id });
  ignoringFailure(() => writeFor(workspace, processName(pid), "session.json", note));
}

/** The session that the process `pid` began last. A note from before `since` may be of an earlier process with that id. */
export function announcedSession(workspace: Workspace, pid: number, since: number): AgentSession | undefined {
  try {
    const [file] = filesOf(workspace, processName(pid));
    const { version, agent, id, time } = JSON.parse((file && readIfAble(file)?.text) ?? "{}");
    return version === NOTE_VERSION && time >= since ? { agent, id } : undefined;
  } catch {
    // It is just being written.
    return undefined;
  }
}
