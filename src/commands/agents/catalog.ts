// The commands that serve other coding agents than Pi.
import type { CommandDefinition } from "../definition.ts";

export const AGENT_COMMANDS = {
  prime: {
    cli: {
      summary: "print what is in progress and what is ready, for the start of an agent's session",
      examples: ["prime", "prime --hook claude"],
    },
    parameters: {
      hook: {
        kind: "text",
        placeholder: "agent",
        help: "print it as that agent's session-start hook, which never fails",
      },
    },
    effect: "reads",
    allowsMissingFile: "unless-named",
    printsData: true,
    load: async () => (await import("./prime.ts")).primeCommand,
  },
  setup: {
    cli: {
      summary: "give a coding agent the tools, the skill and the session-start hook, in this project",
      examples: ["setup", "setup claude codex --dry-run", "setup --markdown", "setup --remove"],
    },
    parameters: {
      agents: { kind: "list", positional: "words", placeholder: "agent" },
      markdown: { kind: "switch", help: "also the tools md_read and md_edit; with --remove, only those" },
      remove: { kind: "switch", help: "take out what setup wrote" },
    },
    allowsMissingFile: "always",
    load: async () => (await import("./setup.ts")).setupCommand,
  },
} as const satisfies Record<string, CommandDefinition>;
