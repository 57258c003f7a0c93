// What the task tools make of their arguments after the common clean-up: spellings, clearing, and deleting.
import { looseId, looseStatus } from "../../tasks/loose.ts";
import { SYMBOLS } from "../../tasks/status.ts";
import { TaskError } from "../../text/error.ts";
import type { Arguments } from "../arguments.ts";
import type { Prepare } from "../format.ts";
import { CLEAR } from "./format.ts";

const DESTINATIONS = ["under_id", "before_id", "after_id", "section"];

const refusal = (message: string): TaskError => new TaskError("invalid-argument", message);

export const clears = (value: unknown): boolean => String(value).trim().toLowerCase() === CLEAR;

function spelled(name: string, value: unknown): unknown {
  if (Array.isArray(value)) return value.map(looseId);
  if (name.endsWith("_id")) return looseId(String(value));
  const status = name === "status" && looseStatus(String(value));
  return status ? SYMBOLS[status] : value;
}

/** Where there is nothing to clear, "null" is one more way to leave a parameter out. It can be searched for. */
function prepareValues(args: Arguments): Arguments {
  const given = Object.entries(args).filter(([name, value]) => name === "query" || !clears(value));
  return Object.fromEntries(given.map(([name, value]) => [name, spelled(name, value)]));
}

function prepareAdd(args: Arguments): Arguments {
  const prepared = prepareValues(args);
  if (prepared.description === undefined && prepared.outline === undefined) {
    throw refusal("There is nothing to add. Give a description, an outline, or both.");
  }
  // Nothing is there yet, so these ask for what a new task has anyway.
  if (String(prepared.depends_on) === "") delete prepared.depends_on;
  if (prepared.spec === false) delete prepared.spec;
  return prepared;
}

function prepareEdit(args: Arguments, blanks: readonly string[]): Arguments {
  const prepared = prepareValues(args);
  // In a call that fills every parameter with something empty, these are padding too.
  if (blanks.length > 0) {
    if (String(prepared.depends_on) === "") delete prepared.depends_on;
    if (prepared.spec === false) delete prepared.spec;
  }
  const empty: Arguments = { priority: "normal", depends_on: [], spec: false };
  for (const name of Object.keys(args).filter((each) => clears(args[each]))) {
    if (["task_id", "description", "status", "note"].includes(name)) {
      throw refusal(`${name} cannot be cleared with "${CLEAR}". Give it a value, or leave it out.`);
    }
    prepared[name] = empty[name] ?? CLEAR;
  }
  if (Object.keys(prepared).every((name) => name === "task_id")) {
    throw refusal(
      `There is nothing to change: null and "" mean that a field is not given. To clear a field, give the string "${CLEAR}". To reopen a task, give status " ".`,
    );
  }
  return prepared;
}

/** Settles whether the call deletes, which a blank left by accident must never bring about. */
function prepareMove(args: Arguments, blanks: readonly string[]): Arguments {
  const prepared = prepareValues(args);
  const moves = DESTINATIONS.some((name) => name in prepared);
  if (prepared.delete !== undefined && typeof prepared.delete !== "boolean") {
    throw refusal("delete must be true or false.");
  }
  if (moves && prepared.delete) {
    throw refusal("delete was given with a destination. Give only the destination to move, or only delete.");
  }
  const alone = blanks.length === 0 && Object.keys(args).every((name) => name === "task_id");
  if (!moves && !prepared.delete && !alone) {
    throw refusal(
      `No destination was given, so nothing was done. To move, give one of ${DESTINATIONS.join(", ")} (under_id "root" is the top level). To delete, give delete: true.`,
    );
  }
  return { ...prepared, delete: !moves };
}

/** In Pi a file is mentioned as `@path`, and its own tools drop the sign too. */
function prepareOpen(args: Arguments): Arguments {
  return typeof args.path === "string" ? { ...args, path: args.path.replace(/^@/, "") } : args;
}

export const PREPARE: Readonly<Record<string, Prepare>> = {
  task_open: prepareOpen,
  task_add: prepareAdd,
  task_edit: prepareEdit,
  task_move: prepareMove,
  task_get: prepareValues,
  task_list: prepareValues,
};
