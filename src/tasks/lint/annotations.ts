// Annotations that are not read as they were meant.
import { rowAt } from "../../markdown/blocks.ts";
import { textStart } from "../../markdown/rows.ts";
import { quote } from "../../text/plain.ts";
import type { Entry } from "../entries.ts";
import { FIELDS } from "../fields.ts";
import { type Annotation, isInCode, readLine, type TaskLine } from "../line.ts";
import { MOVING_DATES, RULE_EXAMPLES, readRule } from "../recurrence.ts";
import type { FieldName } from "../types.ts";
import type { View } from "../view.ts";
import type { Problem } from "./problem.ts";

/** `at` and `end` are indexes into the task line. */
type FieldProblem = Omit<Problem, "line">;

const DAY_WORDS =
  "\\d|today|tomorrow|next |(?:mon|tues?|wed|thu|fri|sat|sun)(?:\\w*day)?\\b|[a-z]{3,9}\\.? \\d";
const DATE_IN_WORDS = new RegExp(
  `(?:${MOVING_DATES.flatMap((name) => FIELDS[name].signs).join("|")})\\uFE0F?\\s*(?:${DAY_WORDS})`,
  "giu",
);

const DATAVIEW_FIELD =
  /[[(](?:due|scheduled|start|created|completion|cancelled|priority|repeat|id|dependsOn)::/;

/** Other signs are too common as pictures to be taken for a slip. */
function isUnmistakable({ field, isPiId, typed }: Annotation): boolean {
  return (
    isPiId || FIELDS[field].value === "date" || (field === "recurrence" && readRule(typed) !== undefined)
  );
}

function badDate({ start: at, end, typed }: Annotation): FieldProblem {
  return /^\d{4}/.test(typed)
    ? { code: "invalid-date", at, end, reason: `${typed} is not a real date. Write it as YYYY-MM-DD.` }
    : {
        code: "ambiguous-date",
        at,
        end,
        reason: `${typed} does not say which part is the month. Write it as YYYY-MM-DD.`,
      };
}

function* lineFindings({ text, annotations, strayAnnotations, head }: TaskLine): Generator<FieldProblem> {
  const seen = new Set<FieldName>();
  const source = ({ start, end }: Annotation): string => quote(text.slice(start, end));
  for (const annotation of annotations) {
    const { field, value, start: at, end } = annotation;
    if (value === undefined) yield badDate(annotation);
    else if (seen.has(field) && field !== "dependsOn") {
      yield {
        code: "repeated-field",
        at,
        end,
        reason: `${source(annotation)} is not read, because the line has this field already.`,
      };
    } else if (field === "recurrence" && !readRule(value)) {
      yield {
        code: "unknown-rule",
        at,
        end,
        reason: `${quote(value)} is not a recurrence rule. Use ${RULE_EXAMPLES}.`,
      };
    }
    if (value !== undefined) seen.add(field);
  }
  for (const stray of strayAnnotations) {
    if (!isUnmistakable(stray) || isInCode(text, stray.start)) continue;
    const reason = `${source(stray)} is not read, because text follows it. Move it to the end of the line.`;
    yield { code: "misplaced-field", at: stray.start, end: stray.end, reason };
  }
  const own = text.slice(0, head.end);
  for (const { index: at } of own.matchAll(DATE_IN_WORDS)) {
    if (strayAnnotations.some(({ start }) => start === at) || isInCode(own, at)) continue;
    yield {
      code: "invalid-date",
      at,
      end: own.length,
      reason: `${quote(own.slice(at))} is not read as a date. Write it as YYYY-MM-DD.`,
    };
  }
  const at = own.search(DATAVIEW_FIELD);
  if (at >= 0 && !isInCode(own, at)) {
    yield {
      code: "unknown-field",
      at,
      reason: "Dataview fields are not read. Write the sign instead, as in 📅 2027-03-05.",
    };
  }
}

/** Annotations that an editor or a formatter has wrapped onto a later line of the task's text. */
function* wrappedFields({ blocks }: View, { item }: Entry): Generator<Problem> {
  for (let line = item.line + 1; line <= item.last; line++) {
    const row = rowAt(blocks, line);
    if (row.first || row.leaf !== "paragraph") return;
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
    for (const { at, end, ...finding } of lineFindings(view.lineOf(entry)))
      yield { ...finding, line, at: opener.content + at, end: end && opener.content + end };
    yield* wrappedFields(view, entry);
  }
}
