// The commands that tie a project to git.
import type { CommandDefinition, Parameter } from "../definition.ts";

const conflictLabel = (help: string): Parameter => ({ kind: "text", help });

export const GIT_COMMANDS = {
  merge: {
    cli: {
      summary: "merge two versions of a task file into <ours>",
      examples: ["merge base.md TODO.md theirs.md --dry-run"],
    },
    parameters: {
      base: { kind: "text", required: true, positional: "one" },
      ours: { kind: "text", required: true, positional: "one" },
      theirs: { kind: "text", required: true, positional: "one" },
      path: {
        kind: "text",
        help: "where the result will live, which can decide its dialect (default: <ours>)",
      },
      marker_size: { kind: "count", help: "the length of conflict markers (default: 7)" },
      ours_label: conflictLabel("what follows the opening conflict marker (default: ours)"),
      base_label: conflictLabel("what follows the marker of the base's lines (default: base)"),
      theirs_label: conflictLabel("what follows the closing conflict marker (default: theirs)"),
      verdict: {
        kind: "switch",
        help: 'for git: print only "clean" or "conflict", and keep nothing to undo',
      },
    },
    format: "any",
    allowsMissingFile: "always",
    printsData: true,
    load: async () => (await import("./merge.ts")).mergeCommand,
  },
  "git-setup": {
    cli: {
      summary: "make git merge the project's task files task by task, in this clone",
      examples: ["git-setup", "git-setup --file docs/plan.md", "git-setup --remote origin"],
    },
    parameters: {
      remote: {
        kind: "text",
        placeholder: "name",
        help: "also share claims with other machines through this git remote; none ends that",
        cleared: null,
      },
    },
    canClear: () => true,
    allowsMissingFile: "always",
    load: async () => (await import("./git-setup.ts")).gitSetupCommand,
  },
  sync: {
    cli: {
      summary: "fetch the other machines' claims from the remote, and send this clone's",
      examples: ["sync"],
      guesses: ["fetch"],
    },
    parameters: {},
    allowsMissingFile: "always",
    load: async () => (await import("./sync.ts")).syncCommand,
  },
} as const satisfies Record<string, CommandDefinition>;
