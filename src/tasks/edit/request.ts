// Checks the fields that a caller gives, and turns them into what is written.
import { TaskError } from "../../text/error.ts";
import { oneLine } from "../../text/one-line.ts";
import { quote } from "../../text/plain.ts";
import { requireDay } from "../dates.ts";
import type { DialectRules } from "../dialects/rules.ts";
import { DATE_FIELDS, FIELD_NAMES, ON_COMPLETION_SIGNS, PRIORITIES } from "../fields.ts";
import { requireRule } from "../recurrence.ts";
import type { ValueChanges } from "../rewrite.ts";
import { STATUSES } from "../status.ts";
import type { Fields, Status } from "../types.ts";

export interface Request {
  readonly description: string | undefined;
  readonly status: Status | undefined;
  readonly note: string | undefined;
  /** All but the dependencies and the spec link, which need ids. */
  readonly values: ValueChanges;
  readonly dependsOn: readonly string[] | undefined;
  readonly spec: boolean | undefined;
}

const NAMES = ["description", "status", ...FIELD_NAMES.filter((name) => name !== "id"), "note"];

function oneOf<Value>(value: Value, name: string, allowed: readonly unknown[]): Value {
  if (allowed.includes(value)) return value;
  throw new TaskError(
    "invalid-argument",
    `${name} cannot be ${quote(String(value))}. Use one of: ${allowed.join(", ")}.`,
  );
}

/** Dropping a name that is not known would report success for something that was not done. */
export function checkNames(given: object, known: readonly string[], what: string): void {
  const unknown = Object.entries(given).find(([name, value]) => value !== undefined && !known.includes(name));
  if (!unknown) return;
  throw new TaskError("invalid-argument", `${quote(unknown[0])} is not ${what}. Use: ${known.join(", ")}.`);
}

/** `undefined` and `null` pass through. */
function given<Value, Result>(
  value: Value | null | undefined,
  read: (value: Value) => Result,
): Result | null | undefined {
  return value === undefined || value === null ? (value as null | undefined) : read(value);
}

export function readRequest(fields: Fields, dialect: DialectRules): Request {
  checkNames(fields, NAMES, "a field");
  const { description, status, priority, recurrence, onCompletion, dependsOn, spec, note } = fields;
  if (dependsOn && !Array.isArray(dependsOn)) {
    throw new TaskError("invalid-argument", "dependsOn must be a list of ids.");
  }
  const values: ValueChanges = {
    priority: given(priority, (value) => (oneOf(value, "priority", PRIORITIES) === "normal" ? null : value)),
    recurrence: given(recurrence, (value) => dialect.spellRule(requireRule(value))),
    onCompletion: given(onCompletion, (value) =>
      oneOf(value, "on_completion", Object.keys(ON_COMPLETION_SIGNS)),
    ),
  };
  for (const name of DATE_FIELDS) values[name] = given(fields[name], (value) => requireDay(value, name));
  return {
    description:
      description === undefined
        ? undefined
        : oneLine(
            description,
            "description",
            "Put further text in the parameter note, or several tasks in outline.",
          ),
    status: status === undefined ? undefined : oneOf(status, "status", STATUSES),
    note: given(note, (value) => oneLine(value, "note", "Add one note for each line.")) ?? undefined,
    values,
    dependsOn: dependsOn === null ? [] : dependsOn,
    spec: spec === undefined ? undefined : oneOf(spec ?? false, "spec", [true, false]),
  };
}
