// Two values can stand inside a description: a plan's dependency phrase, and the date of a card. They are changed there.
import { applySplices } from "../../text/splice.ts";
import type { DialectRules } from "../dialects/rules.ts";
import { annotatedValue } from "./annotations.ts";
import { phraseCanName, phrasesIn, withPhrase } from "./dependency-phrase.ts";
import type { ValueChanges } from "./fields.ts";
import { dateInDescription, readLine, type TaskLine } from "./line.ts";

interface DescriptionAndValues {
  readonly description: string;
  readonly values: ValueChanges;
}

/** Whether a new dependency on `label` is written in a phrase, as against an id after ⛔. */
export function isWrittenAsPhrase(description: string, label: string, dialect: DialectRules): boolean {
  return (
    (dialect.writesDependencyPhrase || phrasesIn(description).length > 0) && phraseCanName(description, label)
  );
}

function withDependencies(
  line: TaskLine,
  { description, values }: DescriptionAndValues,
  dialect: DialectRules,
): DescriptionAndValues {
  if (values.dependsOn === undefined) return { description, values };
  const names = values.dependsOn?.split(",") ?? [];
  const annotated = annotatedValue(line.annotations, "dependsOn")?.split(",") ?? [];
  const labels = names.filter(
    (name) => !annotated.includes(name) && isWrittenAsPhrase(description, name, dialect),
  );
  const dependsOn = names.filter((name) => !labels.includes(name)).join(",") || null;
  return { description: withPhrase(description, labels), values: { ...values, dependsOn } };
}

function withCardDate(
  { cardDates }: TaskLine,
  { description, values }: DescriptionAndValues,
): DescriptionAndValues {
  // The word after it makes any date in the description count as one that text follows.
  const probe =
    cardDates && values.due !== undefined ? readLine(`[ ] ${description} word`, cardDates) : undefined;
  const date = probe && dateInDescription(probe);
  if (!cardDates || !date) return { description, values };
  const { start, end, valueStart, typed } = date;
  const splice = values.due
    ? { start: valueStart, end: valueStart + typed.length, text: cardDates.spellValue(values.due) }
    : { start: start - 1, end, text: "" };
  const text = applySplices(probe.text, [splice]).slice("[ ]".length, -" word".length).trim();
  return { description: text, values: { ...values, due: null } };
}

/** Writes into the description the values that belong there, and leaves the others to be annotations. */
export function withDescribedValues(
  line: TaskLine,
  content: DescriptionAndValues,
  dialect: DialectRules,
): DescriptionAndValues {
  return withCardDate(line, withDependencies(line, content, dialect));
}
