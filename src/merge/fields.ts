// Merges the first line of a task, field by field.

import type { DialectRules } from "../tasks/dialects/rules.ts";
import { withPhrase } from "../tasks/line/dependency-phrase.ts";
import { FIELD_NAMES, type ValueChanges } from "../tasks/line/fields.ts";
import type { TaskLine } from "../tasks/line/line.ts";
import { rewrite } from "../tasks/line/rewrite.ts";
import type { FieldName } from "../tasks/types.ts";
import { TaskError } from "../text/error.ts";
import { quote } from "../text/plain.ts";
import { applySplices } from "../text/splice.ts";
import { numberSpan } from "./numbering.ts";
import {
  type MergeSide,
  mapVersions,
  otherSide,
  SIDES,
  type ThreeVersions,
  winningSide,
  winningValue,
} from "./sides.ts";

/** Takes each disagreement in words, such as `due is "2027-03-05" in ours and nothing in theirs`. */
type ReportDisagreement = (disagreement: string) => void;

/** The dates that belong to a status. */
const STAMPS: readonly FieldName[] = ["done", "cancelled"];

/** A field's value. A date that cannot be read counts as typed, so that the merge does not drop it. */
function fieldOf({ values, annotations }: TaskLine, name: FieldName): string | undefined {
  return values[name] ?? annotations.find(({ field }) => field === name)?.typed;
}

/**
 * The bits of a line that belong to no field, so `rewrite` cannot copy them: Kiro's star, a block id, a repeated
 * field.
 */
export function textOutsideFields({ text, symbol, boxEnd, blockId, annotations }: TaskLine): string {
  const repeats = annotations.filter((own) => annotations.find(({ field }) => field === own.field) !== own);
  const spans = [{ start: symbol.length + 2, end: boxEnd }, ...repeats, ...(blockId ? [blockId] : [])];
  return spans.map(({ start, end }) => text.slice(start, end)).join(" ");
}

/** A task's status. A box such as `[?]` reads as open, but says something else, so it counts as its own status. */
export function boxMeaning(line: TaskLine, dialect: DialectRules): string {
  const status = dialect.statusOf(line);
  return status === "open" && line.symbol.trim() ? `[${line.symbol}]` : status;
}

/** ISO dates sort as text does. */
function later({ ours = "", theirs = "" }: ThreeVersions<string | undefined>): MergeSide {
  return theirs > ours ? "theirs" : "ours";
}

/** The side that finished what the other has only started. */
function finishingSide(statuses: ThreeVersions<string>): MergeSide | undefined {
  return SIDES.find((side) => statuses[side] === "done" && statuses[otherSide(side)] === "in-progress");
}

/** Dependencies are a set: each side's additions and each side's removals both apply. */
function mergeDependencies(lines: ThreeVersions<TaskLine>): string | null {
  const { base, ours, theirs } = mapVersions(lines, ({ dependsOn }) => new Set(dependsOn));
  const stays = (id: string): boolean => !base.has(id) || (ours.has(id) && theirs.has(id));
  return [...new Set([...ours, ...theirs])].filter(stays).join(",") || null;
}

function shown(value: string | undefined): string {
  return value === undefined ? "nothing" : quote(value);
}

/** The number and the words are merged apart. A dependency phrase is left to `mergeDependencies`. */
function mergeDescriptions(
  lines: ThreeVersions<TaskLine>,
  { numbersAreLabels }: DialectRules,
  choose: (name: string, values: ThreeVersions<string>) => MergeSide,
): string {
  const descriptions = mapVersions(lines, ({ description }) => description);
  const side = winningSide(descriptions);
  if (side) return descriptions[side];
  const numbers = mapVersions(descriptions, (text) => {
    const span = numberSpan(text, numbersAreLabels);
    return span && text.slice(span.start, span.end);
  });
  const numbering = winningSide(numbers);
  const number = numbering && numbers[numbering];
  const renumbered = mapVersions(descriptions, (text) => {
    const span = numberSpan(text, numbersAreLabels);
    return span && number ? applySplices(text, [{ ...span, text: number }]) : text;
  });
  const words = mapVersions(renumbered, (text) => withPhrase(text, []));
  return renumbered[choose("description", words)];
}

/** Where the sides disagree, `favoured` wins. Gives undefined if their changes do not fit on one line. */
export function mergeFields(
  lines: ThreeVersions<TaskLine>,
  favoured: MergeSide,
  dialect: DialectRules,
  report: ReportDisagreement,
): TaskLine | undefined {
  const choose = (name: string, values: ThreeVersions<string | undefined>): MergeSide => {
    const side = winningSide(values);
    if (!side) report(`${name} is ${shown(values.ours)} in ours and ${shown(values.theirs)} in theirs`);
    return side ?? favoured;
  };
  const valuesOf = (name: FieldName): ThreeVersions<string | undefined> =>
    mapVersions(lines, (line) => fieldOf(line, name));

  // A status and its stamps are one field. Both sides may reach the same status, each on its own day.
  const statuses = mapVersions(lines, (line) => boxMeaning(line, dialect));
  const stamped = (version: keyof typeof lines): string =>
    [statuses[version], ...STAMPS.flatMap((name) => valuesOf(name)[version] ?? [])].join(" ");
  const states = { base: stamped("base"), ours: stamped("ours"), theirs: stamped("theirs") };
  const isAgreed = statuses.ours === statuses.theirs;
  const status =
    isAgreed && statuses.ours !== statuses.base
      ? later(states)
      : (winningSide(states) ?? finishingSide(statuses) ?? choose("status", states));
  const symbols = mapVersions(lines, ({ symbol }) => symbol);

  const sideFor = (name: FieldName): MergeSide => {
    const values = valuesOf(name);
    if (STAMPS.includes(name)) return status;
    // If each side gave the task an id, ours stays, and `renumbered.ts` makes their dependencies follow.
    if (name === "id") return winningSide(values) ?? "ours";
    // Edits write these dates by themselves, so two values are no disagreement.
    const isStamp = name === "modified" || (name === "created" && values.base === undefined);
    return isStamp ? (winningSide(values) ?? later(values)) : choose(name, values);
  };
  // The merged fields are written into one side's line. If a side added a block id, say, it must be that side's.
  const target = winningSide(mapVersions(lines, textOutsideFields));
  if (!target) return undefined;
  const values: ValueChanges = {};
  for (const name of FIELD_NAMES) {
    const value = name === "dependsOn" ? mergeDependencies(lines) : (valuesOf(name)[sideFor(name)] ?? null);
    if (name === "dependsOn" || value !== (fieldOf(lines[target], name) ?? null)) values[name] = value;
  }
  const description = mergeDescriptions(lines, dialect, choose);
  try {
    const symbol = isAgreed ? winningValue(symbols) : symbols[status];
    return rewrite(lines[target], { symbol, description, values }, dialect).line;
  } catch (error) {
    if (error instanceof TaskError) return undefined;
    throw error;
  }
}
