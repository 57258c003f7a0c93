// Writes changes into a task's first line, each as the smallest splice, and checks that they read back.
import { TaskError } from "../text/error.ts";
import { quote } from "../text/plain.ts";
import { applySplices, composeSplices, type Span, type Splice, tighten } from "../text/splice.ts";
import { obsidianDialect } from "./dialects/obsidian.ts";
import type { DialectRules } from "./dialects/rules.ts";
import { FIELD_NAMES, FIELDS, type FieldName } from "./fields.ts";
import { type Annotation, endsInPicture, isTask, readLine, type TaskLine } from "./line.ts";

/** Values in their plain spelling. `null` clears. */
export type ValueChanges = Partial<Record<FieldName, string | null>>;

export interface LineChanges {
  symbol?: string;
  description?: string;
  values?: ValueChanges;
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

function replace(line: TaskLine, old: Annotation, value: string, dialect: DialectRules): Splice {
  if (old.typed === "")
    return { start: old.start, end: old.end, text: dialect.spellField(old.field, value, line.hasPiId) };
  const comma = old.field === "dependsOn" ? /\s*,\s*/.exec(old.typed)?.[0] : undefined;
  const text = comma ? value.replaceAll(",", comma) : value;
  return { start: old.valueStart, end: old.valueStart + old.typed.length, text };
}

function insert(line: TaskLine, field: FieldName, text: string, dialect: DialectRules): Splice {
  const order = dialect.fieldOrder;
  const next = line.annotations.find((other) => order.indexOf(other.field) > order.indexOf(field));
  if (next) {
    const space = /\s/.test(line.text.charAt(next.start - 1)) ? "" : " ";
    return { start: next.start, end: next.start, text: `${space}${text} ` };
  }
  const { end } = line.annotations.at(-1) ?? line.head;
  return { start: end, end, text: ` ${text}` };
}

function setField(line: TaskLine, field: FieldName, value: string | null, dialect: DialectRules): Splice[] {
  const present = line.annotations.filter((annotation) => annotation.field === field);
  if (value === null) return present.map((annotation) => erase(line, annotation));
  if (line.values[field] === value) return [];
  const [old, ...others] = present;
  if (!old) return [insert(line, field, dialect.spellField(field, value, line.hasPiId), dialect)];
  const absorbed = field === "dependsOn" ? others.map((other) => erase(line, other)) : [];
  return [replace(line, old, value, dialect), ...absorbed];
}

/** Tags that sit among the annotations stay there if the description still ends with them. */
function setDescription(line: TaskLine, description: string): Splice[] {
  const { head, tailTags, text, boxEnd } = line;
  if (description === line.description) return [];
  let own = description;
  const erased: Splice[] = [];
  for (const tag of tailTags.toReversed()) {
    const rest = own.slice(0, -(tag.end - tag.start + 1));
    if (own === `${rest} ${text.slice(tag.start, tag.end)}` && /\S$/.test(rest)) own = rest;
    else erased.unshift(erase(line, tag));
  }
  // Text may touch the box only if it did, and if it cannot turn the box into a link.
  const needsSpace = head.start === boxEnd && (head.end === boxEnd || !/^[\p{L}\p{N}]/u.test(own));
  return [{ ...head, text: needsSpace ? ` ${own}` : own }, ...erased];
}

/** The refusal for a line whose description would not read back. */
function misreadError(description: string): TaskError {
  const probe = readLine(`[ ] ${description} (ID: \`id\`)`);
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
  const { symbol = line.symbol, description = line.description, values = {}, dropBlockId } = changes;
  let current = line;
  let splices: Splice[] = [];
  const apply = (next: readonly Splice[]): void => {
    if (next.length === 0) return;
    splices = composeSplices(splices, current.text, next);
    const read = readLine(applySplices(current.text, next));
    if (!read) throw misreadError(description);
    current = read;
  };

  if (symbol !== line.symbol) apply([{ start: 1, end: 1 + line.symbol.length, text: symbol }]);
  if (dropBlockId && current.blockId) apply([erase(current, current.blockId)]);
  // The id goes first, because it decides how on-completion is spelled.
  for (const field of FIELD_NAMES.toReversed()) {
    const value = values[field];
    if (value === undefined) continue;
    const needsEmojiId = field === "id" && description === line.description && endsInPicture(line);
    apply(setField(current, field, value, needsEmojiId ? obsidianDialect : dialect));
  }
  // Last, since `^18` ends a description only where an annotation follows.
  apply(setDescription(current, description));

  const wanted = (field: FieldName): string | undefined =>
    values[field] === undefined ? line.values[field] : (values[field] ?? undefined);
  if (
    current.description !== description ||
    FIELD_NAMES.some((field) => current.values[field] !== wanted(field))
  ) {
    throw misreadError(description);
  }
  if (!isTask(current)) {
    const reason = `[${symbol}] is a box only on a line with an annotation, and this would clear the last. Set a status too.`;
    throw new TaskError("unsafe-edit", reason);
  }
  return { splices: tighten(line.text, splices), line: current };
}
