// What each of the tool's actions takes and needs, and how a field is cleared.
import { TaskError } from "../../text/error.ts";
import type { Arguments } from "../arguments.ts";
import { CLEAR } from "../tree/format.ts";
import { clears } from "../tree/prepare.ts";
import { ACTIONS, type Action } from "./format.ts";

const FIELDS: readonly string[] = ["title", "status", "tags", "body"];

/** `writes` is absent for an action that only reads, where a spare field can do no harm. */
const RULES: Readonly<Record<Action, { needs: readonly string[]; writes?: readonly string[] }>> = {
  list: { needs: [] },
  "list-all": { needs: [] },
  get: { needs: ["id"] },
  create: { needs: ["title"], writes: FIELDS },
  update: { needs: ["id"], writes: FIELDS },
  append: { needs: ["id"], writes: ["body"] },
  delete: { needs: ["id"], writes: [] },
  claim: { needs: ["id"], writes: [] },
  release: { needs: ["id"], writes: [] },
};

const refusal = (message: string): TaskError => new TaskError("invalid-argument", message);

function prepareUpdate(given: Arguments, args: Arguments, blanks: readonly string[]): Arguments {
  const kept = ["title", "status"].find((name) => clears(args[name]));
  if (kept) throw refusal(`${kept} cannot be cleared with "${CLEAR}". Give it a value, or leave it out.`);
  // In a call that fills every parameter with something empty, an empty list is padding too.
  if (clears(args.tags) || (String(args.tags) === "" && blanks.length === 0)) given.tags = [];
  if (clears(args.body)) given.body = "";
  if (FIELDS.some((name) => name in given)) return given;
  throw refusal(
    `There is nothing to change: give title, status, tags or body. null and "" mean that a field is not given; to clear tags or body, give the string "${CLEAR}".`,
  );
}

function prepare(args: Arguments, blanks: readonly string[]): Arguments {
  const action = ACTIONS.find((each) => each === args.action);
  if (args.action === undefined) throw refusal(`action is required. Give one of ${ACTIONS.join(", ")}.`);
  // An unknown action is refused next, with the choices.
  if (!action) return args;
  const { needs, writes = FIELDS } = RULES[action];
  const given = Object.fromEntries(
    Object.entries(args).filter(([, value]) => !clears(value) && String(value) !== ""),
  );
  const missing = needs.find((name) => !(name in given));
  if (missing) throw refusal(`${missing} is required for ${action}. Give one, and try again.`);
  const spare = FIELDS.filter((name) => name in given && !writes.includes(name));
  if (spare.length > 0) {
    throw refusal(
      `${action} does not take ${spare.join(" or ")}, so nothing was done. Leave that out; update is the action that sets fields.`,
    );
  }
  return action === "update" ? prepareUpdate(given, args, blanks) : given;
}

export const PREPARE = { todo: prepare };
