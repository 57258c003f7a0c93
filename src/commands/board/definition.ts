// The board's one command, with its nine actions. The command line reaches it through `otherFormats`.
import { CLEAR, type ToolCommand } from "../definition.ts";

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
  load: async () => (await import("./run.ts")).boardCommand,
};
