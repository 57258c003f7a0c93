// An annotation is a field as it is written on a task's line. This turns the tokens of a line into annotations.

import type { Span } from "../../text/splice.ts";
import { isId } from "../names/ids.ts";
import type { CardDates, CardToken } from "./card-dates.ts";
import { isDay } from "./dates.ts";
import {
  FIELD_NAMES,
  FIELDS,
  type FieldName,
  ON_COMPLETION_SIGNS,
  PRIORITIES,
  PRIORITY_SIGNS,
} from "./fields.ts";
import type { Token } from "./tokens.ts";

export type LineToken = Token | CardToken;

/** `📅 2027-03-05`, ``(ID: `a`)``, `[due:: 2027-03-05]`, or a Kanban card's `@{2027-03-05}`. */
type AnnotationForm = "sign" | "pi-id" | "dataview" | "card-date";

export interface Annotation extends Span {
  readonly field: FieldName;
  readonly form: AnnotationForm;
  /** The value as typed, and where that starts. It is empty for a sign that stands alone. */
  readonly typed: string;
  readonly valueStart: number;
  /** Undefined where the field cannot have what was typed, as for a date that is not one. */
  readonly value: string | undefined;
}

const BY_DATAVIEW_KEY = new Map(FIELD_NAMES.map((name) => [FIELDS[name].dataviewKey, name]));

function readDate(typed: string): string | undefined {
  if (isDay(typed)) return typed;
  const [year = "", ...rest] = typed.split(/[-/.]/);
  const day = [year, ...rest.map((part) => part.padStart(2, "0"))].join("-");
  return isDay(day) ? day : undefined;
}

function valueAfterSign(field: FieldName, sign: string, typed: string): string | undefined {
  if (FIELDS[field].value === "date") return readDate(typed);
  if (field === "priority") return PRIORITIES.find((priority) => PRIORITY_SIGNS[priority] === sign);
  if (field === "onCompletion")
    return typed.toLowerCase() || (sign === ON_COMPLETION_SIGNS.keep ? "keep" : "delete");
  return field === "id" || field === "spec" ? typed : typed.replace(/\s+/g, field === "dependsOn" ? "" : " ");
}

/** The grammar takes any text as a Dataview value, so it is checked here. A date may link to the day's note. */
function dataviewValue(field: FieldName, typed: string): string | undefined {
  const { value: kind, choices } = FIELDS[field];
  if (kind === "date") return readDate(typed.replace(/^\[\[(.*)\]\]$/, "$1"));
  if (choices) return choices.find((choice) => choice === typed.toLowerCase() && choice !== "normal");
  if (kind === "rule") return typed.replace(/\s+/g, " ") || undefined;
  const ids = kind === "ids" ? typed.split(/\s*,\s*/) : [typed];
  return ids.every(isId) ? ids.join(",") : undefined;
}

/** Undefined for a token that is no field of ours, such as a tag or a Dataview field with another key. */
export function annotationOf(token: LineToken, cardDates: CardDates | undefined): Annotation | undefined {
  if (
    token.type === "tag" ||
    token.type === "block-id" ||
    token.type === "card-time" ||
    token.type === "reminder"
  )
    return undefined;
  const { start, end } = token;
  const { text: typed, start: valueStart } = token.value;
  if (token.type === "field") {
    const { field, text } = token.sign;
    return { start, end, field, form: "sign", typed, valueStart, value: valueAfterSign(field, text, typed) };
  }
  if (token.type === "pi-id")
    return { start, end, field: "id", form: "pi-id", typed, valueStart, value: typed };
  if (token.type !== "inline-field")
    return { start, end, field: "due", form: "card-date", typed, valueStart, value: cardDates?.read(typed) };
  const field = BY_DATAVIEW_KEY.get(token.key);
  const value = field && dataviewValue(field, typed);
  // With neither a value nor a space after the colons it is code, such as `(start::run)`.
  const isCode = value === undefined && valueStart === start + `[${token.key}::`.length;
  return field && !isCode ? { start, end, field, form: "dataview", typed, valueStart, value } : undefined;
}

/** The annotations of a field, with the one that counts first. One with a sign goes before the other forms. */
export function annotationsFor(annotations: readonly Annotation[], field: FieldName): Annotation[] {
  const rank = ({ form }: Annotation): number => Number(form === "dataview" || form === "card-date");
  return annotations.filter((each) => each.field === field).sort((a, b) => rank(a) - rank(b));
}

/** The value that the annotations give a field. Of two dates only one can count, but two ⛔ both do. */
export function annotatedValue(annotations: readonly Annotation[], field: FieldName): string | undefined {
  const values = annotationsFor(annotations, field).flatMap(({ value }) => value ?? []);
  return field === "dependsOn" && values.length > 1 ? values.join(",") : values[0];
}
