// Registers a format's tools with Pi. This runs at every start, so the code that handles a call is loaded later.
import type { ExtensionAPI, ToolDefinition } from "@mariozechner/pi-coding-agent";
import { type ToolCommand, toolAnnotations, toolSchema } from "../commands/definition.ts";
import { queueImport } from "../commands/queue.ts";
import type { PiFormat } from "./format.ts";
import type { Session } from "./session.ts";
import type { ToolCaller, ToolHandling } from "./tool-handling.ts";

/**
 * Registers all of a format's tools, and gives the function that loads their handling. That must have run
 * before a call is made or drawn. If a name is taken it registers none, and tells the user.
 */
export function registerTools(
  session: Session,
  format: PiFormat,
  call: ToolCaller,
): (() => Promise<void>) | undefined {
  const taken = new Map(session.pi.getAllTools().map((tool) => [tool.name, tool.sourceInfo]));
  const nameOf = ({ tool }: ToolCommand): string => (taken.has(tool.name) && tool.otherName) || tool.name;
  for (const name of format.tools.map(nameOf)) {
    const owner = taken.get(name);
    if (!owner) continue;
    const remedy = owner.origin === "package" ? `run: pi remove ${owner.source}` : `remove ${owner.path}`;
    session.print(
      `remark-tasks left its tools for /${format.command.name} off, because another extension has ${name}. To use them, ${remedy}`,
      "warning",
    );
    return undefined;
  }
  const loaded = new Map<ToolCommand, ToolHandling>();
  for (const tool of format.tools) session.pi.registerTool(define(tool, nameOf(tool), loaded));
  return async () => {
    if (loaded.size > 0) return;
    const { toolHandling } = await queueImport(() => import("./tool-handling.ts"));
    for (const tool of format.tools) loaded.set(tool, toolHandling(tool, nameOf(tool), call));
  };
}

type Renderers = Pick<ToolDefinition, "renderCall" | "renderResult">;
type Resolver = (name: string, next: () => Renderers | undefined) => Renderers | undefined;

/**
 * The newer Pi draws a session's history before the session starts, when our tools are not registered yet.
 * Gives the function that draws those calls again, each by the tool that has its name by then.
 */
export function deferDrawing(
  pi: ExtensionAPI & { registerToolRenderer?(resolver: Resolver): void },
  formats: readonly PiFormat[],
): () => void {
  const names = formats.flatMap(({ tools }) => tools.flatMap(({ tool }) => [tool.name, tool.otherName]));
  let waiting: Map<object, () => void> | undefined = new Map();
  // When a renderer throws, Pi draws the call in its own way.
  const absent = (): never => {
    throw new Error("No tool draws this call.");
  };
  pi.registerToolRenderer?.((name, next) => {
    const known = next();
    if (known || !waiting || !names.includes(name)) return known;
    return {
      renderCall(args, theme, context) {
        waiting?.set(context.state, context.invalidate);
        return next()?.renderCall?.(args, theme, context) ?? absent();
      },
      renderResult: (...args) => next()?.renderResult?.(...args) ?? absent(),
    };
  });
  return () => {
    const calls = waiting?.values() ?? [];
    waiting = undefined;
    for (const redraw of calls) redraw();
  };
}

function define(
  command: ToolCommand,
  name: string,
  loaded: ReadonlyMap<ToolCommand, ToolHandling>,
): ToolDefinition & { annotations: object } {
  const { tool } = command;
  const handling = (): ToolHandling => {
    const found = loaded.get(command);
    if (found) return found;
    throw new Error(`${name} is still being loaded. Call it again.`);
  };
  return {
    name,
    label: name,
    description: tool.description,
    promptGuidelines: tool.guideline ? [tool.guideline] : undefined,
    parameters: toolSchema(command),
    // Otherwise Pi runs the calls of one message at once, and a `git commit` or a `read` can overtake our change.
    executionMode: "sequential",
    annotations: toolAnnotations(command),
    prepareArguments: (...args) => handling().prepareArguments(...args),
    execute: (...args) => handling().execute(...args),
    renderCall: (...args) => handling().renderCall(...args),
    renderResult: (...args) => handling().renderResult(...args),
  };
}
