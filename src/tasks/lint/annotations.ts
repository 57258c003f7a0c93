// Annotations that are not read as they were meant.
import { rowAt } from "../../markdown/blocks.ts";
import { codeFinder } from "../../markdown/code-span.ts";
import { textStart } from "../../markdown/rows.ts";
import { wrappedLines } from "../../markdown/wrapping.ts";
import { memoized } from "../../text/memo.ts";
import { quote } from "../../text/plain.ts";
import { type Annotation, annotationsFor } from "../line/annotations.ts";
import { FIELDS, type FieldName } from "../line/fields.ts";
import { readLine, type TaskLine } from "../line/line.ts";
import { MOVING_DATES, RULE_EXAMPLES, readRule } from "../line/recurrence.ts";
import type { Entry } from "../view/entries.ts";
import type { View } from "../view/view.ts";
import type { Problem } from "./problem.ts";

/** `at` and `end` are indexes into the task line. */
type FieldProblem = Omit<Problem, "line">;

const DAY_WORDS =
  "\\d|today|tomorrow|next |(?:mon|tues?|wed|thu|fri|sat|sun)(?:\\w*day)?\\b|[a-z]{3,9}\\.? \\d";
const DATE_IN_WORDS = new RegExp(
  `(?:${MOVING_DATES.flatMap((name) => FIELDS[name].signs).join("|")})\\uFE0F?\\s*(?:${DAY_WORDS})`,
  "giu",
);

/** Other signs are too common as pictures to be taken for a slip. */
export function isUnmistakable({ field, form, typed }: Annotation): boolean {
  return (
    form !== "sign" ||
    FIELDS[field].value === "date" ||
    (field === "recurrence" && readRule(typed) !== undefined)
  );
}

type Finding = Pick<Problem, "code" | "reason">;

function badValue({ typed, field, form }: Annotation, { cardDates }: TaskLine): Finding | undefined {
  const { value: kind, choices, dataviewKey } = FIELDS[field];
  // Templates leave a field empty, to be filled in later, and normal priority is the same as none.
  if (/^(?:|normal|none)$/i.test(typed)) return undefined;
  if (kind !== "date") {
    const allowed = choices ? `one of: ${choices.join(", ")}` : "letters, digits, - and _";
    const reason = `${dataviewKey} cannot be ${quote(typed)}, so it is not read. Use ${allowed}.`;
    return { code: "unknown-field", reason };
  }
  if (form === "card-date") {
    const reason = `${quote(typed)} is not read as a date in the board's format, ${cardDates?.format}.`;
    return { code: "invalid-date", reason };
  }
  return !/^\d\d?[-/.]/.test(typed)
    ? { code: "invalid-date", reason: `${typed} is not a real date. Write it as YYYY-MM-DD.` }
    : {
        code: "ambiguous-date",
        reason: `${typed} does not say which part is the month. Write it as YYYY-MM-DD.`,
      };
}

function* lineFindings(line: TaskLine): Generator<FieldProblem> {
  const { text, annotations, strayAnnotations, head } = line;
  const counted = memoized((field: FieldName) =>
    annotationsFor(annotations, field).find(({ value }) => value !== undefined),
  );
  const source = ({ start, end }: Annotation): string => quote(text.slice(start, end));
  function findingOf(annotation: Annotation): Finding | undefined {
    const { field, value } = annotation;
    if (value === undefined) return badValue(annotation, line);
    if (field !== "dependsOn" && annotations.length > 1 && counted(field) !== annotation) {
      const reason = `${source(annotation)} is not read, because the line has this field already.`;
      return { code: "repeated-field", reason };
    }
    if (field !== "recurrence" || readRule(value)) return undefined;
    return {
      code: "unknown-rule",
      reason: `${quote(value)} is not a recurrence rule. Use ${RULE_EXAMPLES}.`,
    };
  }
  for (const annotation of annotations) {
    const finding = findingOf(annotation);
    if (finding) yield { ...finding, at: annotation.start, end: annotation.end };
  }
  const isInCode = codeFinder(text);
  for (const stray of strayAnnotations) {
    if (!isUnmistakable(stray) || stray.form === "card-date" || isInCode(stray.start)) continue;
    const reason = `${source(stray)} is not read, because text follows it. Move it to the end of the line.`;
    yield { code: "misplaced-field", at: stray.start, end: stray.end, reason };
  }
  const own = text.slice(0, head.end);
  if (own.search(DATE_IN_WORDS) < 0) return;
  for (const { index: at } of own.matchAll(DATE_IN_WORDS)) {
    if (strayAnnotations.some(({ start }) => start === at) || isInCode(at)) continue;
    yield {
      code: "invalid-date",
      at,
      end: own.length,
      reason: `${quote(own.slice(at))} is not read as a date. Write it as YYYY-MM-DD.`,
    };
  }
}

/** Annotations that an editor or a formatter has wrapped onto a later line of the task's text. */
function* wrappedFields({ blocks }: View, { item }: Entry): Generator<Problem> {
  for (const line of wrappedLines(blocks, item)) {
    const row = rowAt(blocks, line);
    const start = textStart(row);
    const text = row.text.slice(start);
    const wrapped = /\[.?\]/.test(text)
      ? undefined
      : readLine(`[ ] ${text}`)?.annotations.find(isUnmistakable);
    if (!wrapped) continue;
    const reason = "Annotations are read only on a task's first line. Move these to the end of that line.";
    yield { code: "misplaced-field", line, at: start + wrapped.start - "[ ] ".length, reason };
  }
}

export function* annotationProblems(view: View): Generator<Problem> {
  for (const entry of view.entries.all) {
    const { line, opener } = entry.item;
    const taskLine = view.lineOf(entry);
    if (
      taskLine.annotations.length + taskLine.strayAnnotations.length > 0 ||
      taskLine.text.search(DATE_IN_WORDS) >= 0
    ) {
      for (const { at, end, ...finding } of lineFindings(taskLine))
        yield { ...finding, line, at: opener.content + at, end: end && opener.content + end };
    }
    if (entry.item.last > line) yield* wrappedFields(view, entry);
  }
}
