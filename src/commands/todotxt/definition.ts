// todo.txt's one command, with its five actions. The command line reaches it through `otherFormats`.
import { CLEAR, type ToolCommand } from "../definition.ts";
import { STATUS, TYPED } from "../parameters.ts";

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
  load: async () => (await import("./run.ts")).todoTxtCommand,
};
