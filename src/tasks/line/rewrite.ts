// Writes changes into a task's first line, each as the smallest splice, and checks that they read back.
import { TaskError } from "../../text/error.ts";
import { quote } from "../../text/plain.ts";
import { applySplices, composeSplices, type Span, type Splice, tighten } from "../../text/splice.ts";
import { obsidianDialect } from "../dialects/obsidian.ts";
import type { DialectRules } from "../dialects/rules.ts";
import { type Annotation, annotatedValue, annotationsFor } from "./annotations.ts";
import { withDescribedValues } from "./described-values.ts";
import { FIELD_NAMES, FIELDS, type FieldName, type ValueChanges } from "./fields.ts";
import { endsInPicture, isTask, readLine, type TaskLine } from "./line.ts";
import { type SpelledField, spellFieldOn } from "./spelling.ts";

export interface LineChanges {
  symbol?: string;
  description?: string;
  values?: ValueChanges;
  /** Without its `^`. */
  blockId?: string | undefined;
  dropBlockId?: boolean;
}

/** A part goes with the space in front of it, unless the next part touches it and needs that space. */
function erase({ text }: TaskLine, { start, end }: Span): Splice {
  return {
    start: /\S/.test(text.charAt(end)) ? start : text.slice(0, start).trimEnd().length,
    end,
    text: "",
  };
}

/** Only the value changes, unless the sign is the value. */
function replace(line: TaskLine, old: Annotation, value: string, dialect: DialectRules): Splice {
  if (old.form === "sign" && old.typed === "")
    return { start: old.start, end: old.end, text: dialect.spellField(old.field, value, line.hasPiId) };
  const comma = old.field === "dependsOn" ? /\s*,\s*/.exec(old.typed)?.[0] : undefined;
  const spelled =
    old.form === "card-date" ? line.cardDates?.spellValue(value) : comma && value.replaceAll(",", comma);
  const text = old.typed.startsWith("[[") && old.value ? `[[${value}]]` : (spelled ?? value);
  return { start: old.valueStart, end: old.valueStart + old.typed.length, text };
}

function insert(
  line: TaskLine,
  field: FieldName,
  { text, gap }: SpelledField,
  dialect: DialectRules,
): Splice {
  const rank = (name: FieldName, isCardDate: boolean): number =>
    isCardDate ? -1 : dialect.fieldOrder.indexOf(name);
  // A card's date goes first, because Obsidian Tasks stops reading at it.
  const own = rank(field, field === "due" && line.cardDates !== undefined);
  const next = line.annotations.find((other) => rank(other.field, other.form === "card-date") > own);
  if (!next) {
    const last = line.annotations.at(-1) ?? line.head;
    // A card's time stays beside its date.
    const { end } = ("form" in last && last.form === "card-date" && line.tail.at(-1)) || last;
    return { start: end, end, text: gap + text };
  }
  const space = /\s/.test(line.text.charAt(next.start - 1)) ? "" : " ";
  return { start: next.start, end: next.start, text: space + text + (next.form === "dataview" ? "  " : " ") };
}

/** `original` is the line before any change, which shows the form that a new annotation takes. */
function setField(
  line: TaskLine,
  original: TaskLine,
  field: FieldName,
  value: string | null,
  dialect: DialectRules,
): Splice[] {
  const present = line.annotations.filter((annotation) => annotation.field === field);
  if (value === null) return present.map((annotation) => erase(line, annotation));
  if (annotatedValue(present, field) === value) return [];
  const [counted] = annotationsFor(present, field);
  if (!counted)
    return [insert(line, field, spellFieldOn(original, field, value, dialect, line.hasPiId), dialect)];
  return present.flatMap((annotation) => {
    if (field === "dependsOn" && annotation !== counted) return erase(line, annotation);
    // Another program reads the field in its other form, and must see the new value too.
    return annotation === counted || annotation.form !== counted.form
      ? replace(line, annotation, value, dialect)
      : [];
  });
}

/** What sits among the annotations, such as a tag, stays there if the description still ends with it. */
function setDescription(line: TaskLine, description: string): Splice[] {
  const { head, tail, text, boxEnd } = line;
  if (description === line.description) return [];
  let own = description;
  const erased: Splice[] = [];
  for (const tag of tail.toReversed()) {
    const rest = own.slice(0, -(tag.end - tag.start + 1));
    if (own === `${rest} ${text.slice(tag.start, tag.end)}` && /\S$/.test(rest)) own = rest;
    else erased.unshift(erase(line, tag));
  }
  // Text may touch the box only if it did, and if it cannot turn the box into a link.
  const needsSpace = head.start === boxEnd && (head.end === boxEnd || !/^[\p{L}\p{N}]/u.test(own));
  return [{ ...head, text: needsSpace ? ` ${own}` : own }, ...erased];
}

/** The refusal for a line whose description would not read back. */
function misreadError(description: string, { cardDates }: TaskLine): TaskError {
  const probe = readLine(`[ ] ${description} (ID: \`id\`)`, cardDates);
  const taken = probe?.annotations.at(-2);
  if (!probe || !taken) {
    const reason = `The end of ${quote(description)} would not read as part of the description. Reword it.`;
    return new TaskError("invalid-text", reason);
  }
  const { parameter } = FIELDS[taken.field];
  const ending = quote(probe.text.slice(taken.start, taken.end));
  const instead = parameter ? `Take it out and use the parameter ${parameter}, or put` : "Put";
  return new TaskError(
    "invalid-text",
    `The description ${quote(description)} ends in ${ending}, which would read as an annotation. ${instead} a word after it.`,
  );
}

/** The splices, as offsets into `line.text`, and the line that they give. */
export function rewrite(
  line: TaskLine,
  changes: LineChanges,
  dialect: DialectRules,
): { splices: Splice[]; line: TaskLine } {
  const { symbol = line.symbol, blockId, dropBlockId } = changes;
  const content = { description: changes.description ?? line.description, values: changes.values ?? {} };
  const { description, values } = withDescribedValues(line, content, dialect);
  let current = line;
  let splices: Splice[] = [];
  const apply = (next: readonly Splice[]): void => {
    if (next.length === 0) return;
    splices = composeSplices(splices, current.text, next);
    const read = readLine(applySplices(current.text, next), line.cardDates);
    if (!read) throw misreadError(description, line);
    current = read;
  };

  if (symbol !== line.symbol) apply([{ start: 1, end: 1 + line.symbol.length, text: symbol }]);
  if (dropBlockId && current.blockId) apply([erase(current, current.blockId)]);
  // The id goes first, because it decides how on-completion is spelled.
  for (const field of FIELD_NAMES.toReversed()) {
    const value = values[field];
    if (value === undefined) continue;
    const needsEmojiId = field === "id" && description === line.description && endsInPicture(line);
    apply(setField(current, line, field, value, needsEmojiId ? obsidianDialect : dialect));
  }
  if (blockId) {
    const end = current.text.trimEnd().length;
    const old = current.blockId;
    apply([old ? { start: old.start, end, text: `^${blockId}` } : { start: end, end, text: ` ^${blockId}` }]);
  }
  // Last, since `^18` ends a description only where an annotation follows.
  apply(setDescription(current, description));

  const wanted = (field: FieldName): string | undefined =>
    values[field] === undefined ? annotatedValue(line.annotations, field) : (values[field] ?? undefined);
  if (
    current.description !== description ||
    FIELD_NAMES.some((field) => annotatedValue(current.annotations, field) !== wanted(field))
  ) {
    throw misreadError(description, line);
  }
  if (!isTask(current, dialect.declaredBoxes)) {
    const reason = `[${symbol}] is a box only on a line with an annotation, and this would clear the last. Set a status too.`;
    throw new TaskError("unsafe-edit", reason);
  }
  return { splices: tighten(line.text, splices), line: current };
}
