// `remark-tasks mcp`: the commands as an MCP server on standard input and output, for both eras of the protocol.
import {
  type CallToolResult,
  CLIENT_INFO_META_KEY,
  ProtocolError,
  ProtocolErrorCode,
  Server,
} from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { lineText } from "../commands/answer.ts";
import { decodeToolArguments, textArgument } from "../commands/arguments.ts";
import type { ToolCommand } from "../commands/definition.ts";
import { createQueue } from "../commands/queue.ts";
import { runCommand } from "../commands/run.ts";
import { messageOf } from "../text/error.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { servedCallers } from "./callers.ts";
import { boundedTo, checkFileArgument, projectFolder } from "./project.ts";
import { INSTRUCTIONS, listedTool, TOOLS } from "./tools.ts";

export interface ServerChoices {
  readonly version: string;
  /** What `--root` and `--as` say. */
  readonly root: string | undefined;
  readonly name: string | undefined;
}

const textResult = (text: string): CallToolResult => ({ content: [{ type: "text", text }] });

async function callTool(workspace: Workspace, command: ToolCommand, raw: unknown): Promise<CallToolResult> {
  const decoded = decodeToolArguments(command, raw);
  const { file: _file, ...args } = decoded;
  const file = textArgument(decoded, "file")?.replace(/^@/, "");
  if (file !== undefined) checkFileArgument(workspace, file);
  const { lines } = await runCommand(workspace, command, args, { reader: "model", file });
  return textResult(lines.map(lineText).join("\n"));
}

/** The server runs on after this returns, until its input closes. */
export function serve(workspace: Workspace, { version, root, name }: ServerChoices): void {
  const folder = projectFolder(workspace, root);
  const callers = servedCallers({ ...workspace, cwd: folder }, name);
  // A model may send several calls at once, and means them in their order.
  const inTurn = createQueue();

  function createServer(): Server {
    const server = new Server(
      { name: "remark-tasks", version },
      { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
    );
    server.setRequestHandler("tools/list", () => ({ tools: TOOLS.map(listedTool) }));
    server.setRequestHandler("tools/call", ({ params }, { mcpReq }) => {
      const command = TOOLS.find(({ tool }) => tool.name === params.name);
      if (!command) {
        const names = TOOLS.map(({ tool }) => tool.name).join(", ");
        throw new ProtocolError(
          ProtocolErrorCode.InvalidParams,
          `There is no tool ${params.name}. The tools are ${names}.`,
        );
      }
      // In the newer era, each call says who makes it.
      const envelope: Record<string, { name?: string } | undefined> = mcpReq.envelope ?? {};
      const client = envelope[CLIENT_INFO_META_KEY] ?? server.getClientVersion();
      const caller = callers.callerFor(client?.name, params._meta?.threadId);
      return inTurn(() => {
        mcpReq.signal.throwIfAborted();
        return callTool(
          { ...boundedTo(workspace, folder, root !== undefined), caller },
          command,
          params.arguments,
        );
      }).catch((error) => ({ ...textResult(messageOf(error)), isError: true }));
    });
    return server;
  }

  serveStdio(createServer, { onerror: (error) => console.error(`remark-tasks: ${error.message}`) });
  process.on("exit", callers.leave);
  // Hosts often end a server with a signal. A change that is under way is finished first.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"])
    process.on(signal, () => inTurn(() => process.exit()));
}
