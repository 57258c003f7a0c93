// todo.txt as a format: its tool and its command. Every request to the model pays for each word here.
import { join } from "node:path";
import type { Format } from "../format.ts";
import type { Session } from "../session.ts";

export const NAME = "todo.txt";

export const pathOf = (session: Session): string => join(session.cwd, NAME);

export const todoTxt: Format = {
  key: "txt",
  path: pathOf,
  tools: [
    {
      name: "todo",
      otherName: "todo_txt",
      description:
        'Track work in todo.txt. text: one line, with +project, @context and due:YYYY-MM-DD inline. priority: A-Z, or "null" to clear. done: false reopens. update, complete and delete need id. list filters by text, priority and done.',
      parameters: {
        type: "object",
        properties: {
          action: { type: "string", enum: ["create", "update", "complete", "list", "delete"] },
          id: { type: "string" },
          text: { type: "string" },
          priority: { type: "string" },
          done: { type: "boolean" },
          offset: { type: "integer" },
        },
        required: ["action"],
      },
      aliases: { task_id: "id", description: "text", query: "text" },
    },
  ],
  command: { name: NAME, description: "Browse and edit the tasks in todo.txt" },
  loadRules: () => import("./prepare.ts"),
  load: () => import("./front.ts"),
};
