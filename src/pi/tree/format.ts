// TODO.md as a format: its eight tools and its command. Every request to the model pays for each word here.

import { PRIORITIES } from "../../tasks/fields.ts";
import { SYMBOLS } from "../../tasks/status.ts";
import { locateTaskFile } from "../../workspace/locate.ts";
import type { Parameters, Property } from "../arguments.ts";
import type { Format, Tool } from "../format.ts";
import type { Session } from "../session.ts";

/** Clears a field. A real `null` cannot: models pad with it, and the older Pi turns it into other values. */
export const CLEAR = "null";

const text: Property = { type: "string" };
const flag: Property = { type: "boolean" };
const status: Property = { type: "string", enum: Object.values(SYMBOLS) };
const priority: Property = { type: "string", enum: PRIORITIES };
const place = { before_id: text, after_id: text, section: text };
const fields = {
  priority,
  scheduled: text,
  start: text,
  due: text,
  recurrence: text,
  on_completion: { type: "string", enum: ["keep", "delete"] },
  depends_on: { type: "array", items: { type: "string" } },
  spec: flag,
  note: text,
} as const;

function taking(properties: Parameters["properties"], ...required: string[]): Parameters {
  return { type: "object", properties, ...(required.length > 0 && { required }) };
}

const tools: readonly Tool[] = [
  {
    name: "task_open",
    description:
      "Switch to another folder's TODO.md or a .md file, created if missing. The project's is already open.",
    parameters: taking({ path: text }, "path"),
    effect: "adds",
  },
  {
    name: "task_add",
    description:
      "Add a task, or a whole plan at once as outline: a nested markdown list. End a line with 🆔 a to label it a, or with ⛔ a to depend on a. Dates are YYYY-MM-DD. recurrence: e.g. weekly, every 2 days. spec makes a spec file. section is a heading.",
    guideline:
      "For multi-step work, plan with task_add, pick with task_list ready, and keep status current with task_edit.",
    parameters: taking({ description: text, outline: text, parent_id: text, ...place, ...fields }),
    aliases: { under_id: "parent_id" },
    effect: "adds",
  },
  {
    name: "task_edit",
    description:
      'Change only the given fields. status: " " open, > in progress, x done, ! failed, - cancelled. The string "null" clears a field. note appends a note.',
    parameters: taking(
      {
        task_id: text,
        description: text,
        status,
        ...fields,
        on_completion: { type: "string", enum: [...fields.on_completion.enum, CLEAR] },
      },
      "task_id",
    ),
    aliases: { id: "task_id" },
  },
  {
    name: "task_move",
    description:
      'Move a task with its subtasks (under_id "root" is the top level). With no destination, DELETES them.',
    parameters: taking({ task_id: text, under_id: text, ...place, delete: flag }, "task_id"),
    aliases: { id: "task_id", parent_id: "under_id" },
  },
  {
    name: "task_get",
    description: "Show one task with its fields and notes.",
    parameters: taking({ task_id: text }, "task_id"),
    aliases: { id: "task_id" },
    effect: "reads",
  },
  {
    name: "task_list",
    description:
      "List tasks as a tree. ready: what can start now, most urgent first. query searches descriptions and notes.",
    parameters: taking({
      ready: flag,
      query: text,
      parent_id: text,
      include_subtasks: flag,
      status,
      priority,
      section: text,
      offset: { type: "integer" },
    }),
    effect: "reads",
  },
  {
    name: "task_close",
    description: "Go back to the project's task file. Changes are always saved.",
    parameters: taking({}),
    effect: "reads",
  },
  {
    name: "task_undo",
    description: "Undo your last task change. Repeatable.",
    parameters: taking({}),
  },
];

/** The file that `task_open` chose on this branch of the session, until `task_close`. */
function chosenFile(session: Session): string | undefined {
  return session.recall<{ path?: string }>("file").at(-1)?.path;
}

export function chooseFile(session: Session, path: string | undefined): void {
  if (path !== chosenFile(session)) session.remember("file", { path });
}

export const tree: Format = {
  key: "tree",
  everywhere: true,
  path: (session) => chosenFile(session) ?? locateTaskFile(session.workspace),
  tools,
  command: {
    name: "tasks",
    description: "Browse and edit the tasks in TODO.md",
    subcommands: { "git-setup": "Make git merge the task file task by task" },
  },
  loadRules: () => import("./prepare.ts"),
  load: () => import("./front.ts"),
};
