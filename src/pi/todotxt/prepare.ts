// What the tool makes of its arguments after the common clean-up.
import { looseChoice, looseId } from "../../tasks/loose.ts";
import type { Arguments } from "../arguments.ts";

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

export const PREPARE = { todo: prepare };
