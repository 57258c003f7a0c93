// `prime`: the restatement, for an agent whose host cannot run our extension.
import { agentNamed } from "../../setup/agents/hosts.ts";
import type { Answer, CommandCall } from "../answer.ts";
import { textArgument } from "../arguments.ts";
import { restatement } from "../restatement.ts";
import { restateTasks } from "../tasks/restate.ts";

export async function primeCommand({ workspace, scope, args }: CommandCall): Promise<Answer> {
  const name = textArgument(args, "hook");
  const wrap = name === undefined ? undefined : agentNamed(name).hook?.output;
  const text = restatement([restateTasks(workspace, scope)]);
  if (text === undefined) return { data: { text }, lines: [] };
  return { data: { text }, lines: [wrap ? JSON.stringify(wrap(text)) : text] };
}
