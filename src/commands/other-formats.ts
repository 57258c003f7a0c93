// The board and todo.txt each have one command with several actions, which is their tool. The command line
// reaches these through `otherFormats` in the catalog.
import { CLEAR, type ToolCommand } from "./definition.ts";
import { STATUS, TYPED } from "./parameters.ts";

export const BOARD_ACTIONS = [
  "list",
  "list-all",
  "get",
  "create",
  "update",
  "append",
  "delete",
  "claim",
  "release",
] as const;

export const BOARD_COMMAND: ToolCommand = {
  format: "board",
  tool: {
    name: "todo",
    otherName: "todo_board",
    description:
      "A board of todos shared between sessions, a markdown file each. Claim a todo before working on it, and update its status to closed when done. list leaves out closed todos, and can filter by status or tags. update replaces the given fields; append adds to the body. force overrides another session's claim.",
  },
  parameters: {
    action: { kind: "text", choices: BOARD_ACTIONS, required: true },
    id: { kind: "task", hint: "TODO-<hex>" },
    title: { kind: "text" },
    status: { kind: "text" },
    tags: { kind: "list", cleared: [], isFreeText: true },
    body: { kind: "text", cleared: CLEAR, isFreeText: true },
    force: { kind: "switch" },
    offset: { kind: "count" },
  },
  canClear: ({ action }) => action === "update",
  load: async () => (await import("./board/run.ts")).boardCommand,
};

export const TODO_TXT_COMMAND: ToolCommand = {
  format: "todotxt",
  tool: {
    name: "todo",
    otherName: "todo_txt",
    description:
      'Track work in todo.txt. text: one line, with +project, @context and due:YYYY-MM-DD inline. priority: A-Z, or "null" to clear. done: false reopens. update, complete and delete need id. list filters by text, priority and done.',
    // In a list that fills every parameter with something empty, `done: false` is padding too.
    prepare({ done, ...args }, isPadded) {
      const isPadding = args.action === "list" && isPadded && done === false;
      return done === undefined || isPadding ? args : { ...args, done };
    },
  },
  parameters: {
    action: {
      kind: "text",
      choices: ["create", "update", "complete", "list", "delete"],
      synonyms: { add: "create", edit: "update", done: "complete", remove: "delete", ls: "list" },
      required: true,
    },
    id: { kind: "task", aliases: ["task_id"] },
    text: { kind: "text", aliases: ["description", "query"], isFreeText: true },
    priority: { kind: "text", cleared: CLEAR },
    done: { kind: "switch" },
    offset: { kind: "count" },
    status: { ...STATUS, only: "cli" },
    ready: { kind: "switch", only: "cli" },
    typed: TYPED,
  },
  canClear: ({ action }) => action === "update" || action === "complete",
  load: async () => (await import("./todotxt/run.ts")).todoTxtCommand,
};
