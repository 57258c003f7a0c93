// Who a call comes from, and how long its claims last.
import { basename } from "node:path";
import type { Environment } from "../store/context.ts";
import { realPath } from "../store/paths.ts";
import { TaskError } from "../text/error.ts";
import { clip, printable, quote } from "../text/plain.ts";
import { projectRoot } from "./project.ts";
import type { Caller, Workspace } from "./workspace.ts";

export interface CallerChoice {
  /** The caller's name. By default REMARK_TASKS_AS, else the session of the agent that runs this process. */
  readonly session?: string | undefined;
  /** How long a claim lasts from its holder's last call, such as `90s`, `45m` or `8h`. By default, two hours. */
  readonly lease?: string | undefined;
}

export interface AgentSession {
  readonly agent: string;
  readonly id: string;
}

/** The one who holds a claim. */
export interface Holder {
  readonly id: string;
  readonly name: string;
}

const SESSION_VARIABLES: Readonly<Record<string, string>> = {
  PI_SESSION_ID: "Pi",
  CLAUDE_CODE_SESSION_ID: "Claude Code",
  CODEX_THREAD_ID: "Codex",
  GEMINI_SESSION_ID: "Gemini",
  CURSOR_CONVERSATION_ID: "Cursor",
  COPILOT_AGENT_SESSION_ID: "Copilot",
  OPENCODE_SESSION_ID: "opencode",
};

const UNIT_MS: Readonly<Record<string, number>> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const USUAL_LEASE_MS = 2 * 3_600_000;
const LONGEST_NAME = 60;

export function sessionsIn(env: Environment): AgentSession[] {
  return Object.entries(SESSION_VARIABLES).flatMap(([variable, agent]) => {
    const id = env[variable]?.trim();
    return id ? { agent, id } : [];
  });
}

/** Many ids start with the time, so it is the end that tells them apart. */
function titleOf({ agent, id }: AgentSession): string {
  return `${agent} session ${id.length > 24 ? id.slice(-8) : id}`;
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

/**
 * An agent that another one has started sees the variables of both, and nothing says which is its own. All of them
 * together still tell it from the other agents that were started so.
 */
export function callerFrom(
  env: Environment,
  { session, lease }: CallerChoice = {},
  sessions: readonly AgentSession[] = sessionsIn(env),
): Caller {
  const name = session || env.REMARK_TASKS_AS?.trim();
  return {
    session: name || sessions.map(({ id }) => id).join("+") || undefined,
    sessionTitle: name ? undefined : sessions.map(titleOf).join(" with ") || undefined,
    lease: lease === undefined ? undefined : leaseMs(lease),
  };
}

/** With no name and no agent, it is the user in this worktree. */
export function holderOf({ caller, cwd, env }: Workspace): Holder {
  const { session, sessionTitle = session } = caller;
  if (session && sessionTitle) return { id: session, name: clip(printable(sessionTitle), LONGEST_NAME) };
  const root = projectRoot(realPath(cwd));
  return {
    id: `user in ${root}`,
    name: printable(`${env.USER || env.USERNAME || "the user"} in ${basename(root)}`),
  };
}

export function leaseOf({ lease }: Caller): number {
  return lease ?? USUAL_LEASE_MS;
}

/** The agent that a program's name for itself, such as `codex-mcp-client`, stands for. */
export function agentCalled(program: string): string | undefined {
  const words = program
    .toLowerCase()
    .replace(/^(?:vscode|visual studio code).*/, "copilot")
    .split(/[^a-z]+/);
  return Object.values(SESSION_VARIABLES).find((agent) =>
    words.includes(agent.toLowerCase().split(" ")[0] as string),
  );
}
