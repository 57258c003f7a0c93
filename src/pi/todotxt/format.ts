// todo.txt as a format: its tool and its command. Every request to the model pays for each word here.
import { join } from "node:path";
import { looseChoice, looseId } from "../../tasks/loose.ts";
import type { Arguments } from "../arguments.ts";
import type { Format } from "../format.ts";
import type { Session } from "../session.ts";

export const NAME = "todo.txt";

export const pathOf = (session: Session): string => join(session.cwd, NAME);

const SYNONYMS = { add: "create", edit: "update", done: "complete", remove: "delete", ls: "list" } as const;

function prepare(args: Arguments, blanks: readonly string[]): Arguments {
  const prepared = { ...args };
  const synonym = looseChoice(String(args.action), Object.keys(SYNONYMS) as (keyof typeof SYNONYMS)[]);
  if (synonym) prepared.action = SYNONYMS[synonym];
  if (args.id !== undefined) prepared.id = looseId(String(args.id));
  if (typeof args.priority === "string") prepared.priority = args.priority.trim().replace(/^\((.)\)$/, "$1");
  // In a call that fills every parameter with something empty, this is padding too.
  if (prepared.action === "list" && blanks.length > 0 && args.done === false) delete prepared.done;
  return prepared;
}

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
      prepare,
    },
  ],
  command: { name: NAME, description: "Browse and edit the tasks in todo.txt" },
  load: () => import("./front.ts"),
};
