// Reads a task's first line. remark's inline nodes cannot be trusted here (a stray backtick swallows the id,
// and `[>]` is no box to it), so the line goes from the source to the grammar.
import { parse, type Token, type ValueKind } from "../../grammar/task-line.js";
import { EMPTY_LIST, type Row } from "../markdown/rows.ts";
import type { Span } from "../text/splice.ts";
import { isDay } from "./dates.ts";
import {
  FIELD_NAMES,
  FIELDS,
  type FieldName,
  type FieldValues,
  ON_COMPLETION_SIGNS,
  PRIORITIES,
  PRIORITY_SIGNS,
} from "./fields.ts";
import { handleOf } from "./ids.ts";
import { readRule } from "./recurrence.ts";

export interface Annotation extends Span {
  readonly field: FieldName;
  /** The value as typed, and where that starts. It is empty for a sign that stands alone. */
  readonly typed: string;
  readonly valueStart: number;
  /** Undefined for a date that is not one. */
  readonly value: string | undefined;
  readonly isPiId: boolean;
}

/** Offsets are into `text`, which runs from the box to the end of the line. */
export interface TaskLine {
  readonly text: string;
  readonly symbol: string;
  readonly boxEnd: number;
  /** The description up to the first annotation. */
  readonly head: Span;
  /** Tags among the annotations, which are the rest of the description. */
  readonly tailTags: readonly Span[];
  readonly blockId: Span | undefined;
  readonly description: string;
  readonly tags: readonly string[];
  readonly annotations: readonly Annotation[];
  /** What would be annotations if no text came after them. */
  readonly strayAnnotations: readonly Annotation[];
  readonly values: Readonly<FieldValues>;
  readonly dependsOn: readonly string[];
  readonly hasPiId: boolean;
  /** The handle that it has if it has no id and no twin. */
  readonly handle: string | undefined;
}

/** With every key present, all lines' values have one shape, which makes reading them several times faster. */
const NO_VALUES: FieldValues = Object.fromEntries(FIELD_NAMES.map((name) => [name, undefined]));

const withoutVariationSelector = (sign: string): string => sign.replace("\uFE0F", "");

const FIELD_OF = new Map(
  FIELD_NAMES.flatMap((name) =>
    FIELDS[name].signs.map((sign) => [withoutVariationSelector(sign), name] as const),
  ),
);

const signs = new Map<string, ValueKind>([...FIELD_OF].map(([sign, name]) => [sign, FIELDS[name].value]));
// Only the flag takes a word.
signs.set(withoutVariationSelector(ON_COMPLETION_SIGNS.delete), "none");

function readDate(typed: string): string | undefined {
  if (isDay(typed)) return typed;
  const [year = "", ...rest] = typed.split(/[-/.]/);
  const day = [year, ...rest.map((part) => part.padStart(2, "0"))].join("-");
  return isDay(day) ? day : undefined;
}

function readValue(field: FieldName, sign: string, typed: string): string | undefined {
  if (FIELDS[field].value === "date") return readDate(typed);
  if (field === "priority") return PRIORITIES.find((priority) => PRIORITY_SIGNS[priority] === sign);
  if (field === "onCompletion")
    return typed.toLowerCase() || (sign === ON_COMPLETION_SIGNS.keep ? "keep" : "delete");
  return field === "id" || field === "spec" ? typed : typed.replace(/\s+/g, field === "dependsOn" ? "" : " ");
}

function annotationsOf(tokens: readonly Token[]): Annotation[] {
  const annotations: Annotation[] = [];
  for (const token of tokens) {
    if (token.type !== "field" && token.type !== "pi-id") continue;
    const sign = token.type === "field" ? token.sign : "";
    const field = FIELD_OF.get(sign) ?? "id";
    const { text: typed, start: valueStart } = token.value;
    const { start, end } = token;
    annotations.push({
      start,
      end,
      field,
      typed,
      valueStart,
      value: readValue(field, sign, typed),
      isPiId: !sign,
    });
  }
  return annotations;
}

const isSpace = (text: string, start: number, end: number): boolean => text.slice(start, end).trim() === "";

/**
 * The index at which the line's closing run of tokens starts: those that `accept` takes, with only spaces between
 * them. Tags at the start of the run are left to the description.
 */
function runStart(text: string, tokens: readonly Token[], accept: (token: Token) => boolean): number {
  const stop = tokens.findLastIndex(
    (token, index) => !accept(token) || !isSpace(text, token.end, tokens[index + 1]?.start ?? text.length),
  );
  const first = tokens.findIndex((token, index) => index > stop && token.type !== "tag");
  return first < 0 ? tokens.length : first;
}

/**
 * The index of the first token that counts as an annotation. Signs that people use as mere pictures do not count: 🗑️
 * or a bare 🏁 on a line with no pi id, and a 🔁 that opens a sentence.
 */
function firstAnnotationIndex(text: string, boxEnd: number, tokens: readonly Token[]): number {
  const isPicture = (token: Token, withPiId: boolean): boolean => {
    if (token.type !== "field") return false;
    const field = FIELD_OF.get(token.sign);
    if (field === "onCompletion") return !withPiId && token.value.text === "";
    return field === "recurrence" && isSpace(text, boxEnd, token.start) && !readRule(token.value.text);
  };
  const start = runStart(text, tokens, (token) => !isPicture(token, true));
  const hasPiId = tokens.some((token, index) => index >= start && token.type === "pi-id");
  return hasPiId ? start : runStart(text, tokens, (token) => !isPicture(token, false));
}

/** Whether `offset` lies between the backticks of a code span. */
export function isInCode(text: string, offset: number): boolean {
  const ticks = (part: string): number => part.match(/`+/g)?.length ?? 0;
  return text.includes("`", offset) && ticks(text.slice(0, offset)) % 2 === 1;
}

/** Reads a text that starts with a box of any one character. */
export function readLine(text: string): TaskLine | undefined {
  const parsed = parse(text, { signs });
  if (!parsed) return undefined;
  const { symbol, boxEnd, tokens } = parsed;
  const first = firstAnnotationIndex(text, boxEnd, tokens);
  const run = tokens.slice(first);
  const annotations = annotationsOf(run);
  const values = { ...NO_VALUES };
  for (const { field, value } of annotations) if (value !== undefined) values[field] ??= value;
  // Of two dates only one can count, but two ⛔ both do.
  const lists = annotations.filter(({ field }) => field === "dependsOn");
  if (lists.length > 1) values.dependsOn = lists.map(({ value }) => value).join(",");

  const before = text.slice(boxEnd, run[0]?.start);
  const own = before.trim();
  const start = own === "" ? boxEnd : boxEnd + before.length - before.trimStart().length;
  const tailTags = run.filter(({ type }) => type === "tag");
  const source = (span: Span): string => text.slice(span.start, span.end);
  const description = tailTags.length > 0 ? [own, ...tailTags.map(source)].join(" ").trim() : own;
  const tags = tokens.filter(
    (token) =>
      token.type === "tag" && /\D/.test(source(token).slice(1)) && !isInCode(own, token.start - start),
  );
  return {
    text,
    symbol,
    boxEnd,
    head: { start, end: start + own.length },
    tailTags: tailTags.length > 0 ? tailTags : EMPTY_LIST,
    blockId: run.find(({ type }) => type === "block-id"),
    description,
    tags: tags.length > 0 ? tags.map(source) : EMPTY_LIST,
    annotations,
    strayAnnotations: first > 0 ? annotationsOf(tokens.slice(0, first)) : EMPTY_LIST,
    values,
    dependsOn: values.dependsOn?.split(",") ?? EMPTY_LIST,
    hasPiId: annotations.some(({ isPiId }) => isPiId),
    handle: values.id === undefined ? handleOf(description) : undefined,
  };
}

/**
 * Whether the description ends in 🗑️ or 🏁. That is only a picture now, but beside a pi id it would be read as an
 * annotation.
 */
export function endsInPicture({ description, strayAnnotations }: TaskLine): boolean {
  if (!strayAnnotations.some(({ field }) => field === "onCompletion")) return false;
  return readLine(`[ ] ${description} (ID: \`id\`)`)?.values.onCompletion !== undefined;
}

/** `[P]` and `[1]` are labels and citations far more often than boxes. */
export function mayBeLabel({ symbol }: TaskLine): boolean {
  return /^(?![xX])[\p{L}\p{N}]$/u.test(symbol);
}

export function isTask(line: TaskLine): boolean {
  return line.annotations.length > 0 || !mayBeLabel(line);
}

/** Where the box would be on a row. */
function boxStart(row: Row): number {
  return row.opens.at(-1)?.content ?? 0;
}

/** The task that a row starts, if it starts one. */
export function taskOn(row: Row): TaskLine | undefined {
  if (row.cachedTaskLine === undefined) {
    const startsItem = row.opens.at(-1)?.type === "item" && row.leaf !== "code";
    const line = startsItem ? readLine(row.text.slice(boxStart(row))) : undefined;
    row.cachedTaskLine = line && isTask(line) ? line : null;
  }
  return (row.cachedTaskLine as TaskLine | null) ?? undefined;
}
