// The default dialect, which pi-task-manager writes. The others start from it and say where they differ.
import {
  FIELD_NAMES,
  FIELDS,
  type FieldName,
  ON_COMPLETION_SIGNS,
  type OnCompletion,
  PRIORITY_SIGNS,
  type Priority,
} from "../line/fields.ts";
import { type Status, SYMBOLS } from "../line/status.ts";
import type { DialectRules } from "./rules.ts";

const MEANINGS = new Map<string, Status>([
  ...[..."xX✓✔✅"].map((symbol) => [symbol, "done"] as const),
  ...[...">/~"].map((symbol) => [symbol, "in-progress"] as const),
  ["!", "failed"],
  ["-", "cancelled"],
]);

/** A field as its sign and then its value, which is how most fields are written in every dialect. */
export function spellWithSign(field: FieldName, value: string): string {
  if (field === "priority") return PRIORITY_SIGNS[value as Priority];
  return `${FIELDS[field].signs[0]} ${field === "spec" ? `[spec](${value})` : value}`;
}

export const piDialect: DialectRules = {
  numbersAreLabels: false,
  notesFollow: false,
  subtasksOutliveParent: false,
  expectsTasks: false,
  hasProseSections: false,
  headingsClose: false,
  mayLackBoxes: false,
  statusOf: ({ symbol }) => MEANINGS.get(symbol.charAt(0)) ?? "open",
  symbols: SYMBOLS,
  mayCopySymbol: () => true,
  fieldOrder: FIELD_NAMES,
  fieldForm: "sign",
  spellField(field, value, hasPiId) {
    if (field === "id") return `(ID: \`${value}\`)`;
    if (field === "onCompletion" && hasPiId) return ON_COMPLETION_SIGNS[value as OnCompletion];
    return spellWithSign(field, value);
  },
  spellRule: (rule) => rule,
  newTaskFields: ["created", "id"],
  newLabels: "none",
  writesDependencyPhrase: false,
  writesStamps: true,
  stampsModified: true,
};
