// The three formats as Pi first meets them. Every start loads this, so it imports no parser, store or pane.
import { join } from "node:path";
import { BOARD_COMMAND, COMMANDS, TODO_TXT_COMMAND } from "../commands/catalog.ts";
import type { ToolCommand } from "../commands/definition.ts";
import { chosenBoard, locateBoard, locateTaskFile } from "../workspace/project.ts";
import type { PiFormat } from "./format.ts";
import type { Session } from "./session.ts";

/** In Pi a file is mentioned as `@path`, and its own tools drop the sign too. */
export const withoutAt = (path: string): string => path.replace(/^@/, "");

/** Only a Pi session has an open file, so only Pi has these two tools. Its front chooses the file. */
export const OPEN_COMMAND: ToolCommand = {
  tool: {
    name: "task_open",
    description:
      "Switch to another folder's TODO.md or a .md file, created if missing. The project's is already open.",
    prepare: (args) => (typeof args.path === "string" ? { path: withoutAt(args.path) } : args),
  },
  parameters: { path: { kind: "text", required: true, isFreeText: true } },
  effect: "adds",
  load: async () => (await import("../commands/open.ts")).openCommand,
};

export const CLOSE_COMMAND: ToolCommand = {
  tool: { name: "task_close", description: "Go back to the project's task file. Changes are always saved." },
  parameters: {},
  effect: "reads",
  load: async () => (await import("../commands/open.ts")).closeCommand,
};

/** The file or folder that `task_open` or the person chose on this branch of the session, until `task_close`. */
export function chosenFile(session: Session): string | undefined {
  return session.recall<{ path?: string }>("file").at(-1)?.path;
}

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
  path: (session) => chosenFile(session) ?? locateTaskFile(session),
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
