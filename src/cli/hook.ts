// Running as an agent's hook, which says on standard input whose session it is, and where. At the start of a session
// `prime` goes on from here. Before a task tool, all that the hook does is to hand those two over to the call.
import { setTimeout as sleep } from "node:timers/promises";
import {
  type Agent,
  agentNamed,
  CALLER_ARGUMENT,
  MD_SERVER_NAME,
  SERVER_NAME,
} from "../setup/agents/hosts.ts";
import { isFolder } from "../store/folders.ts";
import { announceSession } from "../workspace/announce.ts";
import { agentCalled, callerFrom, handedSession } from "../workspace/caller.ts";
import { folderOfCaller, hostsProject } from "../workspace/caller-folder.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Terminal } from "./output.ts";

/** A host writes its input at once. One that leaves the pipe open must not hold up its own session. */
const PATIENCE_MS = 1000;

async function hookInput(terminal: Terminal): Promise<Record<string, unknown>> {
  if (!terminal.hasPipedInput()) return {};
  const bytes = await Promise.race([terminal.readInput(), sleep(PATIENCE_MS, undefined, { ref: false })]);
  terminal.closeInput();
  try {
    return Object(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    return {};
  }
}

const firstText = (...values: unknown[]): string | undefined =>
  values.find((value): value is string => typeof value === "string" && value !== "");

/**
 * The arguments that a call of one of our tools should have instead. No other call is changed: the user's rules match a shell
 * command's text, so another text would change what they allow and refuse.
 */
function withCaller({ name, toolHook }: Agent, input: Record<string, unknown>): object | undefined {
  const session = [name, input.agent_id, input.session_id].filter(Boolean).join(":");
  const isOurs =
    toolHook &&
    [SERVER_NAME, MD_SERVER_NAME].some((server) =>
      String(input.tool_name).startsWith(toolHook.toolsOf(server)),
    );
  if (!isOurs || !handedSession(session)) return undefined;
  return { ...Object(input.tool_input), [CALLER_ARGUMENT]: { session, cwd: input.cwd } };
}

/**
 * At the start of a session, gives `workspace` as that session has it. Before a tool call, it prints the hook's answer
 * and gives nothing. `name` is what `--as` says.
 */
export async function runHook(
  workspace: Workspace,
  terminal: Terminal,
  agentName: string,
  name: string | undefined,
): Promise<Workspace | undefined> {
  const [agent, input] = [agentNamed(agentName), await hookInput(terminal)];
  if ("tool_name" in input) {
    const changed = withCaller(agent, input);
    if (changed) terminal.out(`${JSON.stringify(agent.toolHook?.output(changed))}\n`);
    return undefined;
  }
  const { env } = workspace;
  const id = firstText(input.conversation_id, input.session_id, input.sessionId);
  const said = firstText(input.cwd, ...[input.workspace_roots].flat());
  const [cwd, project] = [said && isFolder(said) ? said : workspace.cwd, hostsProject(env, agent.name)];
  const session = id === undefined ? undefined : { agent: agentCalled(agent.name) ?? agent.name, id };
  const own = {
    ...workspace,
    cwd: project ? (folderOfCaller(project, cwd) ?? project) : cwd,
    caller: callerFrom(env, { session: name }, session && [session]),
  };
  // Claude Code starts a shell in between, and names its own process in a variable.
  if (session)
    announceSession(own, session, (agent.name === "claude" && Number(env.CLAUDE_PID)) || process.ppid);
  return own;
}
