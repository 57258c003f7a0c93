// Running as an agent's session-start hook, which says on standard input whose session it is, and where.
import { setTimeout as sleep } from "node:timers/promises";
import { isFolder } from "../store/folders.ts";
import { agentCalled, callerFrom } from "../workspace/caller.ts";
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

/** `workspace` as the session has it that the hook is run for. `name` is what `--as` says. */
export async function hookWorkspace(
  workspace: Workspace,
  terminal: Terminal,
  agent: string,
  name: string | undefined,
): Promise<Workspace> {
  const input = await hookInput(terminal);
  const firstText = (...values: unknown[]): string | undefined =>
    values.find((value): value is string => typeof value === "string" && value !== "");
  const id = firstText(input.conversation_id, input.session_id, input.sessionId);
  const cwd = firstText(input.cwd, ...[input.workspace_roots].flat());
  const sessions = id === undefined ? undefined : [{ agent: agentCalled(agent) ?? agent, id }];
  return {
    ...workspace,
    cwd: cwd && isFolder(cwd) ? cwd : workspace.cwd,
    caller: callerFrom(workspace.env, { session: name }, sessions),
  };
}
