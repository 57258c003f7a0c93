// The formats as Pi first meets them. Every start loads this, so it imports no parser, store or pane.
import { join } from "node:path";
import {
  BOARD_COMMAND,
  CLOSE_COMMAND,
  COMMANDS,
  OPEN_COMMAND,
  TODO_TXT_COMMAND,
} from "../commands/catalog.ts";
import { chosenBoard, locateBoard, nearbyTaskFile } from "../workspace/project.ts";
import type { PiFormat } from "./format.ts";
import { chosenFile } from "./session.ts";

/** pi-task-manager's tools come first, in its order. Any other command that has a tool follows them. */
const INHERITED_TOOLS = [
  OPEN_COMMAND,
  COMMANDS.add,
  COMMANDS.edit,
  COMMANDS.move,
  COMMANDS.show,
  COMMANDS.list,
  CLOSE_COMMAND,
];

export const TASKS_FORMAT: PiFormat = {
  key: "tree",
  everywhere: true,
  path: (session) => chosenFile(session) ?? nearbyTaskFile(session),
  loadOtherFilesTest: async () => (await import("../workspace/files/discovery.ts")).mayHaveTaskFiles,
  tools: [
    ...new Set([...INHERITED_TOOLS, ...Object.values(COMMANDS).filter((command) => "tool" in command)]),
  ],
  command: {
    name: "tasks",
    description: "Browse and edit the project's tasks, or those of one file: /tasks <file>",
    takesText: true,
    subcommands: { "git-setup": "Make git merge the task files task by task" },
  },
  load: () => import("./tasks-front.ts"),
};

export const BOARD_FORMAT: PiFormat = {
  key: "board",
  isConfigured: (session) => chosenBoard(session) !== undefined,
  path: locateBoard,
  tools: [BOARD_COMMAND],
  command: { name: "todos", description: "Search and manage the shared board of todos", takesText: true },
  load: () => import("./board-front.ts"),
};

export const TODO_TXT_FORMAT: PiFormat = {
  key: "txt",
  path: ({ cwd }) => join(cwd, "todo.txt"),
  tools: [TODO_TXT_COMMAND],
  command: { name: "todo.txt", description: "Browse and edit the tasks in todo.txt" },
  load: () => import("./todotxt-front.ts"),
};

export const MD_FORMAT: PiFormat = {
  key: "md",
  tools: [],
  loadTools: async () => (await import("../commands/md/catalog.ts")).MD_TOOLS,
  load: () => import("./md-front.ts"),
};
