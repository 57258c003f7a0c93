// The shared board as a format: its one tool and its command. Every request to the model pays for each word here.
import { chosenBoard, locateBoard } from "../../workspace/locate.ts";
import type { Format, Tool } from "../format.ts";

export const ACTIONS = [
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
export type Action = (typeof ACTIONS)[number];

const text = { type: "string" } as const;

const tool: Tool = {
  name: "todo",
  otherName: "todo_board",
  description:
    "A board of todos shared between sessions, a markdown file each. Claim a todo before working on it, and update its status to closed when done. list leaves out closed todos, and can filter by status or tags. update replaces the given fields; append adds to the body. force overrides another session's claim.",
  parameters: {
    type: "object",
    properties: {
      action: { type: "string", enum: ACTIONS },
      id: { type: "string", description: "TODO-<hex>" },
      title: text,
      status: text,
      tags: { type: "array", items: text },
      body: text,
      force: { type: "boolean" },
      offset: { type: "integer" },
    },
    required: ["action"],
  },
};

export const board: Format = {
  key: "board",
  isConfigured: () => chosenBoard(process) !== undefined,
  path: (session) => locateBoard(session.workspace),
  tools: [tool],
  command: { name: "todos", description: "Search and manage the shared board of todos", takesText: true },
  loadRules: () => import("./prepare.ts"),
  load: () => import("./front.ts"),
};
