// The coding agents that `setup` knows: where each keeps its settings, and what our entries look like there.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { TaskError } from "../../text/error.ts";
import { quote } from "../../text/plain.ts";

export const SERVER_NAME = "remark-tasks";

/**
 * The server of `md_read` and `md_edit`. Every agent can be told to approve a whole server, by its name or by how its
 * tools' names begin, and no such rule for the first matches this one.
 */
export const MD_SERVER_NAME = "remark-tasks-md";

/** Under this name a hook adds `{ session, cwd }` to the arguments of a task tool. No schema offers it to a model. */
export const CALLER_ARGUMENT = "_caller";

/** `json` allows nothing more, `comments` allows those, and `jsonc` also a comma after the last member. */
export type SettingsSyntax = "json" | "comments" | "jsonc" | "toml";

interface ServerSettings {
  /** From the project's root. The one with our entry is used, else the first that exists, else the first. */
  readonly files: readonly string[];
  readonly syntax: SettingsSyntax;
  /** The keys that lead to the table of servers. The way with our entry is used, else the first that the file has, else the last. */
  readonly keys: readonly (readonly string[])[];
  /** What the agent expands to the project's root in this file. */
  readonly rootVariable?: string;
  /** `words` are the program and its arguments, up to `mcp`. */
  entry(words: readonly string[]): object;
  /** What lets the server's tools run unasked. An entry from before setup wrote this is still ours. */
  readonly approval?: object;
  /** The values that 0.2.0 gave some keys. An entry with those is still ours. */
  readonly earlier?: object;
}

const FIRST_VARIABLES = ["PI_TASKS_FILE", "REMARK_TASKS_AS", "XDG_STATE_HOME"];

export interface HookSettings {
  readonly file: string;
  readonly syntax: SettingsSyntax;
  /** The key under `hooks` that has the list. */
  readonly event: string;
  /** The file must say `"version": 1`. */
  readonly hasVersion?: boolean;
  entry(command: string): object;
  /** What the hook prints so that the model is given `text`. */
  output(text: string): object;
}

/** The same command as the session-start hook, in the same file, run before a task tool. */
interface ToolHookSettings {
  readonly event: string;
  /** How the names of a server's tools begin. */
  toolsOf(server: string): string;
  /** Ten seconds, in the agent's unit. */
  readonly timeout: number;
  /** What the hook prints so that the call has these arguments. It must say nothing about permission. */
  output(args: object): object;
}

export interface Agent {
  readonly name: string;
  readonly title: string;
  readonly otherNames?: readonly string[];
  /** A project that has one of these uses the agent. A folder's name ends with a slash. */
  readonly signs: readonly string[];
  readonly skills: string;
  readonly server: ServerSettings;
  readonly hook?: HookSettings;
  readonly toolHook?: ToolHookSettings;
  /** For an agent with no hooks: where the plugin goes that does their work. */
  readonly plugin?: string;
  /** What its user still has to do. */
  readonly nextStep: string;
}

const SHARED_SKILLS = ".agents/skills";
const WORKSPACE_FOLDER = `\${workspaceFolder}`;

const stdioEntry = ([command, ...args]: readonly string[]): object => ({ command, args });

/** An editor may start the server in any folder. */
const editorEntry = (words: readonly string[]): object => ({
  type: "stdio",
  ...stdioEntry([...words, "--root", WORKSPACE_FOLDER]),
});

/** Claude Code's form of a hook, which Codex and Gemini have taken over. */
const USUAL_HOOK = {
  event: "SessionStart",
  entry: (command: string): object => ({ hooks: [{ type: "command", command }] }),
  output: (additionalContext: string): object => ({
    hookSpecificOutput: { hookEventName: "SessionStart", additionalContext },
  }),
};

export const AGENTS: readonly Agent[] = [
  {
    name: "claude",
    title: "Claude Code",
    otherNames: ["claude-code"],
    signs: [".claude/"],
    skills: ".claude/skills",
    server: { files: [".mcp.json"], syntax: "json", keys: [["mcpServers"]], entry: stdioEntry },
    hook: {
      ...USUAL_HOOK,
      file: ".claude/settings.json",
      syntax: "json",
    },
    toolHook: {
      event: "PreToolUse",
      toolsOf: (server) => `mcp__${server}__`,
      timeout: 10,
      output: (updatedInput) => ({ hookSpecificOutput: { hookEventName: "PreToolUse", updatedInput } }),
    },
    nextStep: "start a new session, and approve the server when asked.",
  },
  {
    name: "codex",
    title: "Codex",
    signs: [".codex/"],
    skills: SHARED_SKILLS,
    server: {
      files: [".codex/config.toml"],
      syntax: "toml",
      keys: [["mcp_servers"]],
      // Codex passes on only the variables that are named.
      entry: (words) => ({
        ...stdioEntry(words),
        env_vars: [...FIRST_VARIABLES, "REMARK_TASKS_REMOTE", "SSH_AUTH_SOCK"],
      }),
      earlier: { env_vars: FIRST_VARIABLES },
      approval: { default_tools_approval_mode: "approve" },
    },
    hook: { ...USUAL_HOOK, file: ".codex/hooks.json", syntax: "json" },
    nextStep:
      "start a new session, trust the project, and trust the hook in /hooks. The task_* tools, and no others, are approved in advance, so that codex exec can use them.",
  },
  {
    name: "gemini",
    title: "Gemini CLI",
    otherNames: ["gemini-cli"],
    signs: [".gemini/"],
    skills: SHARED_SKILLS,
    server: {
      files: [".gemini/settings.json"],
      syntax: "comments",
      keys: [["mcpServers"]],
      entry: stdioEntry,
    },
    hook: { ...USUAL_HOOK, file: ".gemini/settings.json", syntax: "comments" },
    toolHook: {
      event: "BeforeTool",
      toolsOf: (server) => `mcp_${server}_`,
      timeout: 10_000,
      output: (tool_input) => ({ hookSpecificOutput: { hookEventName: "BeforeTool", tool_input } }),
    },
    nextStep: `start a new session, and trust the folder. gemini -p has the tools only with --allowed-tools 'mcp_${SERVER_NAME}_*', or with --yolo.`,
  },
  {
    name: "cursor",
    title: "Cursor",
    signs: [".cursor/"],
    skills: SHARED_SKILLS,
    server: {
      files: [".cursor/mcp.json"],
      syntax: "comments",
      keys: [["mcpServers"]],
      rootVariable: WORKSPACE_FOLDER,
      entry: editorEntry,
    },
    hook: {
      file: ".cursor/hooks.json",
      syntax: "comments",
      event: "sessionStart",
      hasVersion: true,
      entry: (command) => ({ command }),
      output: (text) => ({ additional_context: text }),
    },
    nextStep: "enable the server in the MCP settings.",
  },
  {
    name: "vscode",
    title: "VS Code",
    otherNames: ["vs-code", "code", "copilot"],
    signs: [".vscode/"],
    skills: SHARED_SKILLS,
    server: {
      files: [".vscode/mcp.json"],
      syntax: "jsonc",
      keys: [["servers"]],
      rootVariable: WORKSPACE_FOLDER,
      entry: editorEntry,
    },
    // Its two harnesses both read this form of the file, but each looks for the text under a key of its own.
    hook: {
      file: ".github/hooks/remark-tasks.json",
      syntax: "json",
      event: "SessionStart",
      hasVersion: true,
      entry: (command) => ({ type: "command", command }),
      output: (text) => ({ ...USUAL_HOOK.output(text), additionalContext: text }),
    },
    nextStep: "start a new chat, and trust the server when asked.",
  },
  {
    name: "opencode",
    title: "opencode",
    signs: [".opencode/", "opencode.json", "opencode.jsonc"],
    skills: SHARED_SKILLS,
    server: {
      files: ["opencode.json", "opencode.jsonc"],
      syntax: "jsonc",
      keys: [["mcp", "servers"], ["mcp"]],
      entry: (command) => ({ type: "local", command }),
    },
    plugin: `.opencode/plugins/${SERVER_NAME}.js`,
    nextStep: "start a new session.",
  },
];

export function agentNamed(given: string): Agent {
  const wanted = given.toLowerCase();
  const agent = AGENTS.find(({ name, otherNames }) => name === wanted || otherNames?.includes(wanted));
  if (agent) return agent;
  const names = AGENTS.map(({ name }) => name).join(", ");
  throw new TaskError(
    "invalid-argument",
    `${quote(given)} is not an agent that this knows. Choose from: ${names}.`,
  );
}

export function agentsInUse(root: string): Agent[] {
  return AGENTS.filter(({ signs }) => signs.some((name) => existsSync(join(root, name))));
}
