// Checks the fields that a caller gives, and turns them into what is written.
import { TaskError } from "../../text/error.ts";
import { oneLine } from "../../text/one-line.ts";
import { quote } from "../../text/plain.ts";
import type { DialectRules } from "../dialects/rules.ts";
import { requireDay } from "../line/dates.ts";
import { FIELD_NAMES, FIELDS, type FieldName, type ValueChanges } from "../line/fields.ts";
import { requireRule } from "../line/recurrence.ts";
import { STATUSES } from "../line/status.ts";
import { isId } from "../names/ids.ts";
import type { Fields, Status } from "../types.ts";

export interface CheckedFields {
  readonly description: string | undefined;
  readonly status: Status | undefined;
  readonly note: string | undefined;
  /** Those that the task has already may be any markdown, so each is checked only when it is written. */
  readonly notes: readonly string[] | undefined;
  /** All but the dependencies and the spec link, which need ids. */
  readonly values: ValueChanges;
  readonly dependsOn: readonly string[] | undefined;
  readonly spec: boolean | undefined;
  readonly id: boolean;
  readonly blockId: string | undefined;
}

const NAMES = ["description", "status", ...FIELD_NAMES, "note", "notes", "blockId"];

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

/** A field's value as it is written. The table of fields says what it may be. */
function checkValue(name: FieldName, value: unknown, dialect: DialectRules): string | null {
  const { value: kind, choices, parameter = name } = FIELDS[name];
  if (kind === "date") return requireDay(value, parameter);
  if (kind === "rule") return dialect.spellRule(requireRule(value));
  // Normal priority has no sign, so setting it clears the field.
  if (name === "priority" && value === "normal") return null;
  if (choices) return String(oneOf(value, parameter, choices));
  if (isId(value)) return value;
  throw new TaskError("invalid-argument", `${parameter} must be one word of letters, digits, - and _.`);
}

/** Gives it trimmed, with `\n` between its lines. */
export function checkNote(note: unknown): string {
  oneLine(typeof note === "string" ? note.replace(/[\r\n]/g, " ") : note, "note");
  return (note as string).trim().replace(/[ \t]*(?:\r\n?|\n)/g, "\n");
}

export function checkFields(fields: Fields, dialect: DialectRules): CheckedFields {
  checkNames(fields, NAMES, "a field");
  const { description, status, dependsOn, spec, note, notes, id, blockId, ...annotations } = fields;
  if (dependsOn && !Array.isArray(dependsOn)) {
    throw new TaskError("invalid-argument", "dependsOn must be a list of ids.");
  }
  if (id !== undefined && id !== true) {
    throw new TaskError(
      "invalid-argument",
      "An id cannot be chosen. Give id: true to have the task's handle written.",
    );
  }
  if (notes && !(Array.isArray(notes) && notes.every((text) => typeof text === "string"))) {
    throw new TaskError("invalid-argument", "notes must be a list of strings.");
  }
  if (blockId !== undefined && !(isId(blockId) && !blockId.includes("_"))) {
    throw new TaskError("invalid-argument", "blockId must be one word of letters, digits and -.");
  }
  const values: ValueChanges = {};
  for (const [name, value] of Object.entries(annotations) as [FieldName, unknown][]) {
    values[name] = value === undefined || value === null ? value : checkValue(name, value, dialect);
  }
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
    note: note === undefined || note === null ? undefined : checkNote(note),
    notes: notes === null ? [] : notes,
    values,
    id: id === true,
    blockId,
    dependsOn: dependsOn === null ? [] : dependsOn,
    spec: spec === undefined ? undefined : oneOf(spec ?? false, "spec", [true, false]),
  };
}
