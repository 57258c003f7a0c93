// Reads a task's first line. remark's inline nodes cannot be trusted here (a stray backtick swallows the id,
// and `[>]` is no box to it), so the line goes from the source to the grammar.
import { parse } from "../../grammar/task-line.js";
import { isInCode } from "../markdown/code-span.ts";
import { EMPTY_LIST, type Row } from "../markdown/rows.ts";
import { applySplices, type Span } from "../text/splice.ts";
import {
  type Annotation,
  annotatedValue,
  annotationOf,
  fieldOfSign,
  type LineToken,
  SIGN_VALUES,
} from "./annotations.ts";
import type { CardDates } from "./card-dates.ts";
import { labelsInPhrases, phrasesIn } from "./dependency-phrase.ts";
import { FIELD_NAMES, type FieldName, type FieldValues } from "./fields.ts";
import { handleOf } from "./ids.ts";
import { type LabelMark, readLabel } from "./labels.ts";
import { readRule } from "./recurrence.ts";

/** Offsets are into `text`, which runs from the box to the end of the line. */
export interface TaskLine {
  readonly text: string;
  readonly symbol: string;
  /** After Kiro's star, if the box has one. */
  readonly boxEnd: number;
  /** The description up to the first annotation. */
  readonly head: Span;
  /** The rest of the description: tags and other programs' fields that stand among the annotations. */
  readonly tail: readonly Span[];
  readonly blockId: Span | undefined;
  readonly description: string;
  readonly label: LabelMark | undefined;
  readonly tags: readonly string[];
  readonly annotations: readonly Annotation[];
  /** What would be annotations if no text came after them. Only a card's date counts all the same. */
  readonly strayAnnotations: readonly Annotation[];
  /** From the annotations, and from what the description says: a dependency phrase, or a card's date. */
  readonly values: Readonly<FieldValues>;
  readonly dependsOn: readonly string[];
  readonly hasPiId: boolean;
  /** The handle that it has if it has no id and no twin. */
  readonly handle: string | undefined;
  /** Present if it was read as a card of a Kanban board. */
  readonly cardDates: CardDates | undefined;
}

/** With every key present, all lines' values have one shape, which makes reading them several times faster. */
const NO_VALUES: FieldValues = Object.fromEntries(FIELD_NAMES.map((name) => [name, undefined]));

/** A token, and the annotation that it is if it counts. */
interface LinePart {
  readonly token: LineToken;
  readonly annotation: Annotation | undefined;
}

const isSpace = (text: string, start: number, end: number): boolean => text.slice(start, end).trim() === "";

/**
 * The index at which the line's closing run of parts starts: those that `accept` takes, with only spaces between
 * them. What belongs to the description, such as a tag, is left out at the start of the run.
 */
function runStart(text: string, parts: readonly LinePart[], accept: (token: LineToken) => boolean): number {
  let first = parts.length;
  const seen: FieldName[] = [];
  let beyondOtherField: readonly FieldName[] = EMPTY_LIST;
  for (let index = parts.length - 1; index >= 0; index--) {
    const { token, annotation } = parts[index] as LinePart;
    if (!accept(token) || !isSpace(text, token.end, parts[index + 1]?.token.start ?? text.length)) break;
    // Obsidian Tasks stops at a field that it does not know. Where a field stands on both sides of one, it sees the later.
    if (annotation && beyondOtherField.includes(annotation.field)) break;
    if (annotation && !seen.includes(annotation.field)) seen.push(annotation.field);
    if (annotation || token.type === "block-id") first = index;
    else if (token.type !== "tag") beyondOtherField = [...seen];
  }
  return first;
}

/**
 * The index of the first part that counts as an annotation. Signs that people use as mere pictures do not count: 🗑️
 * or a bare 🏁 on a line with no pi id, and a 🔁 that opens a sentence.
 */
function firstAnnotationIndex(text: string, boxEnd: number, parts: readonly LinePart[]): number {
  const isPicture = (token: LineToken, withPiId: boolean): boolean => {
    if (token.type !== "field") return false;
    const field = fieldOfSign(token.sign);
    if (field === "onCompletion") return !withPiId && token.value.text === "";
    return field === "recurrence" && isSpace(text, boxEnd, token.start) && !readRule(token.value.text);
  };
  const start = runStart(text, parts, (token) => !isPicture(token, true));
  const hasPiId = parts.some(({ token }, index) => index >= start && token.type === "pi-id");
  return hasPiId ? start : runStart(text, parts, (token) => !isPicture(token, false));
}

/** A card's dates are hidden from the grammar, which would take one for more words of a recurrence rule. */
function tokenize(
  text: string,
  cardDates: CardDates | undefined,
): { symbol: string; boxEnd: number; tokens: LineToken[] } | undefined {
  const cardTokens = cardDates?.tokensIn(text) ?? EMPTY_LIST;
  if (cardTokens.length === 0) return parse(text, { signs: SIGN_VALUES });
  const masks = cardTokens.map(({ start, end }) => ({ start, end, text: "(".repeat(end - start) }));
  const parsed = parse(applySplices(text, masks), { signs: SIGN_VALUES });
  return parsed && { ...parsed, tokens: [...parsed.tokens, ...cardTokens].sort((a, b) => a.start - b.start) };
}

function annotationsIn(parts: readonly LinePart[]): Annotation[] {
  const annotations: Annotation[] = [];
  for (const { annotation } of parts) if (annotation) annotations.push(annotation);
  return annotations;
}

/** The date of a card that has text after it. */
export function dateInDescription({
  strayAnnotations,
}: Pick<TaskLine, "strayAnnotations">): Annotation | undefined {
  return strayAnnotations.find(({ form }) => form === "card-date");
}

function valuesOf(
  annotations: readonly Annotation[],
  strayAnnotations: readonly Annotation[],
  description: string,
): FieldValues {
  const values = { ...NO_VALUES };
  let repeated: Set<FieldName> | undefined;
  for (const { field, value } of annotations) {
    if (values[field] === undefined) values[field] = value;
    else repeated = (repeated ?? new Set()).add(field);
  }
  for (const field of repeated ?? EMPTY_LIST) values[field] = annotatedValue(annotations, field);
  values.due ??= dateInDescription({ strayAnnotations })?.value;
  if (phrasesIn(description).length > 0) {
    const names = [...labelsInPhrases(description), ...(values.dependsOn?.split(",") ?? [])];
    values.dependsOn = [...new Set(names)].join(",");
  }
  return values;
}

/** Reads a text that starts with a box of any one character. */
export function readLine(text: string, cardDates?: CardDates): TaskLine | undefined {
  const parsed = tokenize(text, cardDates);
  if (!parsed) return undefined;
  const { symbol, boxEnd, tokens } = parsed;
  const parts = tokens.map((token) => ({ token, annotation: annotationOf(token, cardDates) }));
  const first = firstAnnotationIndex(text, boxEnd, parts);
  const run = parts.slice(first);
  const annotations = annotationsIn(run);
  const strayAnnotations = first > 0 ? annotationsIn(parts.slice(0, first)) : EMPTY_LIST;

  const before = text.slice(boxEnd, run[0]?.token.start);
  const own = before.trim();
  const start = own === "" ? boxEnd : boxEnd + before.length - before.trimStart().length;
  const others =
    run.length > annotations.length
      ? run.filter((part) => !part.annotation).map(({ token }) => token)
      : EMPTY_LIST;
  const tail = others.filter(({ type }) => type !== "block-id");
  const source = (span: Span): string => text.slice(span.start, span.end);
  const description = tail.length > 0 ? [own, ...tail.map(source)].join(" ").trim() : own;
  const tags = tokens.filter(
    (token) =>
      token.type === "tag" && /\D/.test(source(token).slice(1)) && !isInCode(own, token.start - start),
  );
  const values = valuesOf(annotations, strayAnnotations, description);
  return {
    text,
    symbol,
    boxEnd,
    head: { start, end: start + own.length },
    tail: tail.length > 0 ? tail : EMPTY_LIST,
    blockId: others.find(({ type }) => type === "block-id"),
    description,
    label: readLabel(description),
    tags: tags.length > 0 ? tags.map(source) : EMPTY_LIST,
    annotations,
    strayAnnotations,
    values,
    dependsOn: values.dependsOn?.split(",") ?? EMPTY_LIST,
    hasPiId: annotations.some(({ form }) => form === "pi-id"),
    handle: values.id === undefined ? handleOf(description) : undefined,
    cardDates,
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

/** `[P]` and `[1]` are markers and citations far more often than boxes. */
export function mayBeMarker({ symbol }: TaskLine): boolean {
  return /^(?![xX])[\p{L}\p{N}]$/u.test(symbol);
}

/** Kiro's mark for an optional task: `[ ]*`. */
export function isStarred({ symbol, boxEnd }: TaskLine): boolean {
  return boxEnd > symbol.length + 2;
}

export function isTask(line: TaskLine): boolean {
  return line.annotations.length > 0 || !mayBeMarker(line);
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

/** Gives the task that a row starts, as one file reads it. */
export type LineReader = (row: Row) => TaskLine | undefined;

/** A row is shared between versions of a board whose settings may differ, so its card is not kept on the row. */
export function cardReader(cardDates: CardDates): LineReader {
  const cards = new Map<Row, TaskLine | undefined>();
  return (row) => {
    const line = taskOn(row);
    if (line && !cards.has(row)) cards.set(row, readLine(line.text, cardDates));
    return cards.get(row);
  };
}
