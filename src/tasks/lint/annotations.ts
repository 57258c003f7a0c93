// Annotations that are not read as they were meant, and ids and dependencies that do not add up.
import { rowAt } from "../../markdown/blocks.ts";
import { textStart } from "../../markdown/rows.ts";
import { quote } from "../../text/plain.ts";
import { dependenciesOf, describeCycle } from "../dependencies.ts";
import type { Entry } from "../entries.ts";
import { FIELDS } from "../fields.ts";
import { cycles } from "../graph.ts";
import { type Annotation, isInCode, readLine, type TaskLine } from "../line.ts";
import { findEntry } from "../lookup.ts";
import { MOVING_DATES, RULE_EXAMPLES, readRule } from "../recurrence.ts";
import type { FieldName } from "../types.ts";
import type { View } from "../view.ts";
import type { Problem } from "./problem.ts";

/** `at` is an index into the task line. */
type Finding = Omit<Problem, "line">;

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

function badDate({ start: at, typed }: Annotation): Finding {
  return /^\d{4}/.test(typed)
    ? { code: "invalid-date", at, reason: `${typed} is not a real date. Write it as YYYY-MM-DD.` }
    : {
        code: "ambiguous-date",
        at,
        reason: `${typed} does not say which part is the month. Write it as YYYY-MM-DD.`,
      };
}

function* lineFindings({ text, annotations, strays, head }: TaskLine): Generator<Finding> {
  const seen = new Set<FieldName>();
  const source = ({ start, end }: Annotation): string => quote(text.slice(start, end));
  for (const annotation of annotations) {
    const { field, value, start: at } = annotation;
    if (value === undefined) yield badDate(annotation);
    else if (seen.has(field) && field !== "dependsOn") {
      yield {
        code: "repeated-field",
        at,
        reason: `${source(annotation)} is not read, because the line has this field already.`,
      };
    } else if (field === "recurrence" && !readRule(value)) {
      yield {
        code: "unknown-rule",
        at,
        reason: `${quote(value)} is not a recurrence rule. Use ${RULE_EXAMPLES}.`,
      };
    }
    if (value !== undefined) seen.add(field);
  }
  for (const stray of strays) {
    if (!isUnmistakable(stray) || isInCode(text, stray.start)) continue;
    const reason = `${source(stray)} is not read, because text follows it. Move it to the end of the line.`;
    yield { code: "misplaced-field", at: stray.start, reason };
  }
  const own = text.slice(0, head.end);
  for (const { index: at } of own.matchAll(DATE_IN_WORDS)) {
    if (strays.some(({ start }) => start === at) || isInCode(own, at)) continue;
    yield {
      code: "invalid-date",
      at,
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

function at(view: View, entry: Entry, field: FieldName): Pick<Problem, "line" | "at"> {
  const start = view.lineOf(entry).annotations.find((annotation) => annotation.field === field)?.start ?? 0;
  return { line: entry.item.line, at: entry.item.opener.content + start };
}

function* linkProblems(view: View): Generator<Problem> {
  const { entries } = view;
  for (const [id, [first, ...later]] of entries.shared) {
    const reason = `The id ${id} is also on line ${(first?.item.line ?? 0) + 1}, so it names neither task. Give one of them another.`;
    for (const entry of later) yield { code: "duplicate-id", ...at(view, entry, "id"), reason };
  }
  for (const entry of entries.dependents) {
    for (const id of view.lineOf(entry).dependsOn) {
      if (findEntry(entries, id) || entries.shared.has(id)) continue;
      const reason = `No task has the id ${quote(id)}, so this dependency blocks nothing.`;
      yield { code: "unknown-dependency", ...at(view, entry, "dependsOn"), reason };
    }
  }
  for (const path of cycles(entries.dependents, (entry) => dependenciesOf(view, entry))) {
    const reason = `These tasks wait for each other: ${describeCycle(path.map(view.named))}. Remove one of the dependencies.`;
    if (path[0]) yield { code: "circular-dependency", ...at(view, path[0], "dependsOn"), reason };
  }
}

export function* annotationProblems(view: View): Generator<Problem> {
  for (const entry of view.entries.all) {
    const { line, opener } = entry.item;
    for (const finding of lineFindings(view.lineOf(entry)))
      yield { ...finding, line, at: opener.content + finding.at };
    yield* wrappedFields(view, entry);
  }
  yield* linkProblems(view);
}
