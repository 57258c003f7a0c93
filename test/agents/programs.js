// How each agent is started with no terminal against the test's model, and what it calls its tools.
import { join } from "node:path";
import { CHECKOUT } from "../support/pi-host.js";
import { anthropic, chat, google, responses } from "./model-apis.js";

export const INSTALLED = join(CHECKOUT, "test/hosts/agents/node_modules");
export const PORT = 8400;
const URL = `http://127.0.0.1:${PORT}`;
const KEY = "no-key";

/** .ci/agents installs the programs and sets this, so that there a missing one fails the tests. */
export const hasAgents = Boolean(process.env.AGENTS);

/** `permit` allows the shell, subagents and the task tools. `homeFiles` are the user's own settings. */
export const PROGRAMS = {
  claude: {
    api: anthropic,
    env: { ANTHROPIC_BASE_URL: URL, ANTHROPIC_API_KEY: KEY, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" },
    homeFiles: () => ({}),
    words: (prompt, more) => ["--print", prompt, ...more],
    permit: ["--allowedTools", "Bash,Agent,EnterWorktree,ExitWorktree,mcp__remark-tasks"],
    resume: ["--continue"],
    tool: (name, input) => ({ name: `mcp__remark-tasks__${name}`, input }),
    shell: (command) => ({ name: "Bash", input: { command } }),
    subagent: (prompt, more) => ({
      name: "Agent",
      input: {
        prompt,
        description: "Help",
        subagent_type: "general-purpose",
        run_in_background: false,
        ...more,
      },
    }),
  },
  codex: {
    api: responses,
    env: { TEST_KEY: KEY },
    homeFiles: (project) => ({
      ".codex/config.toml": [
        'model = "gpt-5.1"',
        'model_provider = "test"',
        // While a command runs, the sandbox has an empty .git in each writable folder. In /tmp, other tests would see it.
        "sandbox_workspace_write.exclude_slash_tmp = true",
        `model_providers.test = { name = "test", base_url = "${URL}/v1", wire_api = "responses", env_key = "TEST_KEY" }`,
        `projects.${JSON.stringify(project)}.trust_level = "trusted"`,
      ].join("\n"),
    }),
    words: (prompt, more) => ["exec", ...more, prompt],
    // With no terminal, there is no /hooks in which to trust the hook.
    permit: ["--sandbox", "workspace-write", "--dangerously-bypass-hook-trust"],
    resume: ["resume", "--last"],
    tool: (name, input) => ({ namespace: "mcp__remark_tasks", name, input }),
    shell: (cmd) => ({ name: "exec_command", input: { cmd, login: false, yield_time_ms: 30_000 } }),
    subagent: (message) => ({ namespace: "multi_agent_v1", name: "spawn_agent", input: { message } }),
  },
  gemini: {
    api: google,
    env: { GOOGLE_GEMINI_BASE_URL: URL, GEMINI_API_KEY: KEY, GEMINI_CLI_TRUST_WORKSPACE: "true" },
    homeFiles: () => ({
      ".gemini/settings.json": JSON.stringify({
        security: { auth: { selectedType: "gemini-api-key" } },
        privacy: { usageStatisticsEnabled: false },
      }),
    }),
    words: (prompt, more) => ["--model", "gemini-2.5-flash", "--prompt", prompt, ...more],
    permit: ["--yolo"],
    resume: ["--resume", "latest"],
    tool: (name, input) => ({ name: `mcp_remark-tasks_${name}`, input }),
    shell: (command) => ({ name: "run_shell_command", input: { command } }),
    subagent: (prompt) => ({ name: "invoke_agent", input: { prompt, agent_name: "generalist" } }),
  },
  opencode: {
    api: chat,
    env: { OPENCODE_DISABLE_MODELS_FETCH: "1" },
    homeFiles: () => ({
      ".config/opencode/opencode.json": JSON.stringify({
        model: "test/test",
        autoupdate: false,
        provider: {
          test: {
            npm: "@ai-sdk/openai-compatible",
            options: { baseURL: `${URL}/v1`, apiKey: KEY },
            models: { test: { tool_call: true } },
          },
        },
      }),
    }),
    words: (prompt, more) => ["run", ...more, prompt],
    permit: [],
    resume: ["--continue"],
    tool: (name, input) => ({ name: `remark-tasks_${name}`, input }),
    shell: (command) => ({ name: "bash", input: { command, description: "Run it" } }),
    subagent: (prompt) => ({
      name: "task",
      input: { prompt, description: "Help", subagent_type: "general" },
    }),
  },
};
