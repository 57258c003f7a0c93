// Who a call comes from: the name that it gives, or the agent's session that it runs in.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Caller } from "../claims/holder.ts";
import type { Environment } from "../store/context.ts";
import { digest, holderFolder, stateFolders } from "../store/state-folders.ts";
import { TaskError } from "../text/error.ts";
import { quote } from "../text/plain.ts";
import { sessionAbove } from "./session-note.ts";
import { HANDED_SESSION } from "./workspace.ts";

export interface CallerChoice {
  /** The caller's name. By default REMARK_TASKS_AS, else the session of the agent that runs this process. */
  readonly session?: string | undefined;
  /** How long a claim lasts from its holder's last call, such as `90s`, `45m` or `8h`. By default, two hours. */
  readonly lease?: string | undefined;
}

export interface AgentSession {
  readonly agent: string;
  readonly id: string;
  /** For a subagent, the id of the session that started it. */
  readonly parent?: string | undefined;
}

const SESSION_VARIABLES: Readonly<Record<string, string>> = {
  PI_SESSION_ID: "Pi",
  CLAUDE_CODE_SESSION_ID: "Claude Code",
  CODEX_THREAD_ID: "Codex",
  GEMINI_SESSION_ID: "Gemini",
  CURSOR_CONVERSATION_ID: "Cursor",
  COPILOT_AGENT_SESSION_ID: "Copilot",
};

const AGENT_NAMES = [...Object.values(SESSION_VARIABLES), "opencode"];

const UNIT_MS: Readonly<Record<string, number>> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

/** Reads `claude:<id>`, or for a subagent `claude:<id>:<its parent's id>`. */
export function handedSession(text: unknown): AgentSession | undefined {
  const [, program = "", id, parent] = /^(\w+):([\w.-]+)(?::([\w.-]+))?$/.exec(String(text)) ?? [];
  const agent = agentCalled(program);
  return agent && id ? { agent, id, parent } : undefined;
}

/** Codex names a thread and its session, in a call and in the shell. They differ for a subagent. */
export function threadSession(agent: string, id: string, session: unknown): AgentSession {
  return { agent, id, parent: typeof session === "string" && session !== id ? session : undefined };
}

export function sessionsIn(env: Environment): AgentSession[] {
  const named = Object.entries(SESSION_VARIABLES).flatMap(([variable, agent]) => {
    const id = env[variable]?.trim();
    return id ? threadSession(agent, id, agent === "Codex" ? env.CODEX_SESSION_ID : undefined) : [];
  });
  const handed = handedSession(env[HANDED_SESSION]);
  return handed ? [...named.filter(({ agent }) => agent !== handed.agent), handed] : named;
}

/** As `sessionsIn`, also in Gemini CLI's shell, whose variables say only that it is one. */
export function sessionsAround(env: Environment): AgentSession[] {
  const found = env.GEMINI_CLI && !env.GEMINI_SESSION_ID ? sessionAbove(env, "Gemini") : undefined;
  return sessionsIn(found ? { ...env, GEMINI_SESSION_ID: found.id } : env);
}

/** The file in a holder's folder which says that it was started by `outer`. */
export const insideFile = (outer: AgentSession): string => `inside-${digest(outer.id)}`;

/**
 * An agent that another one has started sees the variables of both, and only its hook knows which is its own. Without
 * that hook's note, all of them together still tell it from the other agents that were started so.
 */
function ownSessions(env: Environment): AgentSession[] {
  const sessions = sessionsAround(env);
  const isInside = ({ id, parent = id }: AgentSession, outer: AgentSession): boolean =>
    stateFolders(env).some((folder) => existsSync(join(holderFolder(folder, parent), insideFile(outer))));
  const own = sessions.filter((inner) =>
    sessions.every((outer) => outer === inner || isInside(inner, outer)),
  );
  return own.length === 1 ? own : sessions;
}

/** Many ids start with the time, so it is the end that tells them apart. */
function titleOf({ agent, id, parent }: AgentSession): string {
  return `${agent} ${parent ? "subagent" : "session"} ${id.length > 24 ? id.slice(-8) : id}`;
}

function leaseMs(lease: string): number {
  const [, amount, unit = ""] = /^\s*(\d{1,6}(?:\.\d+)?)\s*([smhd])\s*$/i.exec(lease) ?? [];
  const length = Math.round(Number(amount) * (UNIT_MS[unit.toLowerCase()] ?? 0));
  if (length > 0) return length;
  throw new TaskError(
    "invalid-argument",
    `${quote(String(lease))} is not a lease. Give a time such as 90s, 45m or 8h.`,
  );
}

export function callerFrom(
  env: Environment,
  { session, lease }: CallerChoice = {},
  sessions: readonly AgentSession[] = ownSessions(env),
): Caller {
  const name = session || env.REMARK_TASKS_AS?.trim();
  const isSubagent = !name && sessions.some(({ parent }) => parent);
  return {
    session: name || sessions.map(({ id }) => id).join("+") || undefined,
    sessionTitle: name ? undefined : sessions.map(titleOf).join(" with ") || undefined,
    parent: isSubagent ? sessions.map(({ id, parent = id }) => parent).join("+") : undefined,
    lease: lease === undefined ? undefined : leaseMs(lease),
  };
}

/** The agent that a program's name for itself, such as `codex-mcp-client`, stands for. */
export function agentCalled(program: string): string | undefined {
  const words = program
    .toLowerCase()
    .replace(/^(?:vscode|visual studio code).*/, "copilot")
    .split(/[^a-z]+/);
  return AGENT_NAMES.find((agent) => words.includes(agent.toLowerCase().split(" ")[0] as string));
}
