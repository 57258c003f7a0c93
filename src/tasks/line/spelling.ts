// How a new annotation is written on a line: in the form that the line has already, else in its file's.
import type { DialectRules } from "../dialects/rules.ts";
import { FIELDS, type FieldName } from "./fields.ts";
import type { TaskLine } from "./line.ts";

export interface SpelledField {
  readonly text: string;
  /** The space in front of it. */
  readonly gap: string;
}

/** `line` is the line as it was before the edit. */
export function spellFieldOn(
  line: TaskLine,
  field: FieldName,
  value: string,
  dialect: DialectRules,
  hasPiId: boolean,
): SpelledField {
  if (field === "due" && line.cardDates) return { text: line.cardDates.spell(value), gap: " " };
  const last = line.annotations.findLast(
    (each) => each.form !== "card-date" && FIELDS[each.field].dataviewKey,
  );
  const key = FIELDS[field].dataviewKey;
  if (!key || (last?.form ?? dialect.fieldForm) !== "dataview")
    return { text: dialect.spellField(field, value, hasPiId), gap: " " };
  const inner = `${key}:: ${value}`;
  // With one space between two fields, Obsidian would show them as a link.
  return { text: last && line.text[last.start] === "(" ? `(${inner})` : `[${inner}]`, gap: "  " };
}
