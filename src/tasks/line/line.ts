// Reads a task's first line. remark's inline nodes cannot be trusted here (a stray backtick swallows the id,
// and `[>]` is no box to it), so the line goes from the source to the grammar.

import { codeFinder } from "../../markdown/code-span.ts";
import { EMPTY_LIST, type Row } from "../../markdown/rows.ts";
import { onceForEach } from "../../text/once.ts";
import { applySplices, type Span } from "../../text/splice.ts";
import { handleOf } from "../names/ids.ts";
import { type Annotation, annotatedValue, annotationOf, type LineToken } from "./annotations.ts";
import type { CardDates } from "./card-dates.ts";
import { labelsInPhrases, phrasesIn } from "./dependency-phrase.ts";
import { FIELD_NAMES, type FieldName, type FieldValues } from "./fields.ts";
import { type LabelMark, readLabel } from "./labels.ts";
import { readRule } from "./recurrence.ts";
import { type TokenizedLine, tokenizeLine } from "./tokens.ts";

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
const NO_VALUES: FieldValues = { ...Object.fromEntries(FIELD_NAMES.map((name) => [name, undefined])) };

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
    const { field } = token.sign;
    if (field === "onCompletion") return !withPiId && token.value.text === "";
    return field === "recurrence" && isSpace(text, boxEnd, token.start) && !readRule(token.value.text);
  };
  const start = runStart(text, parts, (token) => !isPicture(token, true));
  const hasPiId = parts.some(({ token }, index) => index >= start && token.type === "pi-id");
  return hasPiId ? start : runStart(text, parts, (token) => !isPicture(token, false));
}

/** A card's dates are hidden from the grammar, which would take one for more words of a recurrence rule. */
function tokenize(text: string, cardDates: CardDates | undefined): TokenizedLine<LineToken> | undefined {
  const cardTokens = cardDates?.tokensIn(text) ?? EMPTY_LIST;
  if (cardTokens.length === 0) return tokenizeLine(text);
  const masks = cardTokens.map(({ start, end }) => ({ start, end, text: "(".repeat(end - start) }));
  const parsed = tokenizeLine(applySplices(text, masks));
  return parsed && { ...parsed, tokens: [...parsed.tokens, ...cardTokens].sort((a, b) => a.start - b.start) };
}

function annotationsIn(parts: readonly LinePart[]): Annotation[] {
  const annotations: Annotation[] = [];
  for (const { annotation } of parts) if (annotation) annotations.push(annotation);
  // An array that has grown has room for 16 more, and each line would keep that.
  return annotations.slice();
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
  const hasPhrase = phrasesIn(description).length > 0;
  if (annotations.length + strayAnnotations.length === 0 && !hasPhrase) return NO_VALUES;
  const values = { ...NO_VALUES };
  let repeated: Set<FieldName> | undefined;
  for (const { field, value } of annotations) {
    if (values[field] === undefined) values[field] = value;
    else repeated = (repeated ?? new Set()).add(field);
  }
  for (const field of repeated ?? EMPTY_LIST) values[field] = annotatedValue(annotations, field);
  if (strayAnnotations.length > 0) values.due ??= dateInDescription({ strayAnnotations })?.value;
  if (hasPhrase) {
    const names = [...labelsInPhrases(description), ...(values.dependsOn?.split(",") ?? [])];
    values.dependsOn = [...new Set(names)].join(",");
  }
  return values;
}

/** A line's tokens by what they are for. */
type SortedTokens = Pick<TaskLine, "annotations" | "strayAnnotations" | "tail" | "blockId"> & {
  /** Where the closing run of annotations starts. */
  readonly headEnd: number | undefined;
};

const NO_TOKENS: SortedTokens = {
  annotations: EMPTY_LIST,
  strayAnnotations: EMPTY_LIST,
  tail: EMPTY_LIST,
  blockId: undefined,
  headEnd: undefined,
};

function sortTokens(
  text: string,
  { boxEnd, tokens }: TokenizedLine<LineToken>,
  cardDates: CardDates | undefined,
): SortedTokens {
  if (tokens.length === 0) return NO_TOKENS;
  const parts = tokens.map((token) => ({ token, annotation: annotationOf(token, cardDates) }));
  const first = firstAnnotationIndex(text, boxEnd, parts);
  const run = first > 0 ? parts.slice(first) : parts;
  const annotations = annotationsIn(run);
  const others =
    run.length > annotations.length ? run.flatMap((part) => (part.annotation ? [] : part.token)) : undefined;
  return {
    annotations,
    strayAnnotations: first > 0 ? annotationsIn(parts.slice(0, first)) : EMPTY_LIST,
    tail: others?.filter(({ type }) => type !== "block-id") ?? EMPTY_LIST,
    blockId: others?.find(({ type }) => type === "block-id"),
    headEnd: run[0]?.token.start,
  };
}

/** A number is no tag, and nothing in a code span is. `own` is the description's head, which starts at `start`. */
function tagsIn(text: string, tokens: readonly LineToken[], own: string, start: number): readonly string[] {
  if (!text.includes("#")) return EMPTY_LIST;
  const isInCode = codeFinder(own);
  const isTag = (token: LineToken): boolean =>
    token.type === "tag" &&
    !isInCode(token.start - start) &&
    /#\d*\D/.test(text.slice(token.start, token.end));
  return tokens.filter(isTag).map((token) => text.slice(token.start, token.end));
}

/** Reads a text that starts with a box of any one character. */
export function readLine(text: string, cardDates?: CardDates): TaskLine | undefined {
  const tokenized = tokenize(text, cardDates);
  if (!tokenized) return undefined;
  const { symbol, boxEnd, tokens } = tokenized;
  const { annotations, strayAnnotations, tail, blockId, headEnd } = sortTokens(text, tokenized, cardDates);
  const before = text.slice(boxEnd, headEnd);
  const own = before.trim();
  const start = own === "" ? boxEnd : boxEnd + before.length - before.trimStart().length;
  const description =
    tail.length > 0 ? [own, ...tail.map((span) => text.slice(span.start, span.end))].join(" ").trim() : own;
  const values = valuesOf(annotations, strayAnnotations, description);
  return {
    text,
    symbol,
    boxEnd,
    head: { start, end: start + own.length },
    tail,
    blockId,
    description,
    label: readLabel(description),
    tags: tagsIn(text, tokens, own, start),
    annotations,
    strayAnnotations,
    values,
    dependsOn: values.dependsOn?.split(",") ?? EMPTY_LIST,
    hasPiId: values.id !== undefined && annotations.some(({ form }) => form === "pi-id"),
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
  return !" xX>".includes(symbol) && /^[\p{L}\p{N}]$/u.test(symbol);
}

/** Kiro's mark for an optional task: `[ ]*`. */
export function isStarred({ symbol, boxEnd }: TaskLine): boolean {
  return boxEnd > symbol.length + 2;
}

/** `declaredBoxes` says of some symbols whether they make a task. */
export function isTask(line: TaskLine, declaredBoxes?: ReadonlyMap<string, boolean>): boolean {
  return declaredBoxes?.get(line.symbol) ?? (line.annotations.length > 0 || !mayBeMarker(line));
}

/** The item that a row starts, if that starts with a box of any kind. */
export function boxedOn(row: Row): TaskLine | undefined {
  if (row.cachedTaskLine === undefined) {
    const opener = row.opens.at(-1);
    const startsItem = opener?.type === "item" && row.leaf !== "code";
    row.cachedTaskLine = (startsItem && readLine(row.text.slice(opener.content))) || null;
  }
  return (row.cachedTaskLine as TaskLine | null) ?? undefined;
}

/** The task that a row starts, if it starts one. */
export function taskOn(row: Row): TaskLine | undefined {
  const line = boxedOn(row);
  return line && isTask(line) ? line : undefined;
}

/** Gives the task that a row starts, as one file reads it. */
export type LineReader = (row: Row) => TaskLine | undefined;

/** Views that have one reader can share their entries. */
const readerOfBoxes = onceForEach(
  (declared: ReadonlyMap<string, boolean>): LineReader =>
    (row) => {
      const line = boxedOn(row);
      return line && isTask(line, declared) ? line : undefined;
    },
);

export function lineReader(
  declaredBoxes: ReadonlyMap<string, boolean> | undefined,
  cardDates: CardDates | undefined,
): LineReader {
  const read = declaredBoxes ? readerOfBoxes(declaredBoxes) : taskOn;
  if (!cardDates) return read;
  // A row is shared between versions of a board whose settings may differ, so its card is not kept on the row.
  return onceForEach((row: Row) => {
    const line = read(row);
    return line && readLine(line.text, cardDates);
  });
}
