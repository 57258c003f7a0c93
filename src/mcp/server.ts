// `remark-tasks mcp`: the commands as an MCP server on standard input and output, for both eras of the protocol.
import { fileURLToPath } from "node:url";
import {
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  inputRequired,
  inputResponse,
  ProtocolError,
  ProtocolErrorCode,
  Server,
} from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { createQueue } from "../commands/queue.ts";
import { CALLER_ARGUMENT } from "../setup/agents/hosts.ts";
import { messageOf } from "../text/error.ts";
import { agentCalled } from "../workspace/caller.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { servedCallers } from "./callers.ts";
import { runTool } from "./calls.ts";
import { boundedTo, callersFolders, projectFolder } from "./project.ts";
import { listedTool, MD_TOOL_SET, TASK_TOOL_SET } from "./tools.ts";

export interface ServerChoices {
  readonly version: string;
  /** What `--root` and `--as` say. */
  readonly root: string | undefined;
  readonly name: string | undefined;
  /** Serves the tools for any page in place of the task tools. */
  readonly markdown: boolean;
}

const textResult = (text: string): CallToolResult => ({ content: [{ type: "text", text }] });

/** The server runs on after this returns, until its input closes. */
export function serve(workspace: Workspace, { version, root, name, markdown }: ServerChoices): void {
  const { instructions, toolsFor } = markdown ? MD_TOOL_SET : TASK_TOOL_SET;
  const folder = projectFolder(workspace, root);
  const callers = servedCallers({ ...workspace, cwd: folder }, name);
  const folderOf = callersFolders(folder);
  // A model may send several calls at once, and means them in their order.
  const inTurn = createQueue();

  function createServer(): Server {
    const server = new Server(
      { name: "remark-tasks", version },
      { capabilities: { tools: {} }, instructions },
    );
    /** In the newer era, each request says who makes it. */
    const clientIn = (envelope: Record<string, { name?: string } | undefined> = {}): string | undefined =>
      (envelope[CLIENT_INFO_META_KEY] ?? server.getClientVersion())?.name;
    /** With no hook, as when it is started in a subfolder, Claude Code still tells its worktree as its first root. */
    const hasMovingRoot = (
      envelope: Record<string, { name?: string; roots?: object } | undefined> = {},
    ): boolean =>
      agentCalled(clientIn(envelope) ?? "") === "Claude Code" &&
      (envelope[CLIENT_CAPABILITIES_META_KEY] ?? server.getClientCapabilities())?.roots !== undefined;
    server.setRequestHandler("tools/list", (_request, { mcpReq }) => {
      // A resumed session may work on its task for long before its first call, so its claims are renewed from now.
      const client = clientIn(mcpReq.envelope);
      callers.callerFor({ client });
      return { tools: toolsFor(client).map(listedTool) };
    });
    server.setRequestHandler("tools/call", ({ params }, { mcpReq }) => {
      const command = toolsFor().find(({ tool }) => tool.name === params.name);
      if (!command) {
        const names = toolsFor()
          .map(({ tool }) => tool.name)
          .join(", ");
        throw new ProtocolError(
          ProtocolErrorCode.InvalidParams,
          `There is no tool ${params.name}. The tools are ${names}.`,
        );
      }
      const { [CALLER_ARGUMENT]: added, ...args } = params.arguments ?? {};
      if (!added && !mcpReq.inputResponses && hasMovingRoot(mcpReq.envelope))
        return inputRequired({ inputRequests: { roots: inputRequired.listRoots() } });
      const told = inputResponse(mcpReq.inputResponses, "roots");
      const uri = told.kind === "roots" ? told.roots[0]?.uri : undefined;
      const { session, cwd = uri && fileURLToPath(uri) } = Object(added);
      const caller = callers.callerFor({
        client: clientIn(mcpReq.envelope),
        handed: session,
        meta: params._meta,
      });
      return inTurn(async () => {
        mcpReq.signal.throwIfAborted();
        const bounded = boundedTo(workspace, folderOf(caller, cwd), folder, root !== undefined);
        return textResult(await runTool({ ...bounded, caller }, command, args));
      }).catch((error) => ({ ...textResult(messageOf(error)), isError: true }));
    });
    return server;
  }

  serveStdio(createServer, { onerror: (error) => console.error(`remark-tasks: ${error.message}`) });
  process.on("exit", callers.leave);
  // Hosts often end a server with a signal. A change that is under way is finished first, and its reply sent.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"])
    process.on(signal, () => inTurn(() => setImmediate(() => process.exit())));
}
