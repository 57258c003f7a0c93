// Merges the first line of a task, field by field.

import type { DialectRules } from "../tasks/dialects/rules.ts";
import { FIELD_NAMES } from "../tasks/fields.ts";
import type { TaskLine } from "../tasks/line.ts";
import { rewrite, type ValueChanges } from "../tasks/rewrite.ts";
import type { FieldName } from "../tasks/types.ts";
import { TaskError } from "../text/error.ts";
import { quote } from "../text/plain.ts";
import { mapVersions, type Side, settle, type Versions, winner } from "./sides.ts";

/** Takes each disagreement in words, such as `due: "2027-03-05" in ours, nothing in theirs`. */
type Report = (clash: string) => void;

const STAMPS: readonly FieldName[] = ["done", "cancelled"];

/** A date that cannot be read is still what someone typed. */
function fieldOf({ values, annotations }: TaskLine, name: FieldName): string | undefined {
  return values[name] ?? annotations.find(({ field }) => field === name)?.typed;
}

/** What no field holds, and so cannot be written into another line: Kiro's star, a block id, a repeated field. */
export function remainderOf({ text, symbol, boxEnd, blockId, annotations }: TaskLine): string {
  const repeats = annotations.filter((own) => annotations.find(({ field }) => field === own.field) !== own);
  const spans = [{ start: symbol.length + 2, end: boxEnd }, ...repeats, ...(blockId ? [blockId] : [])];
  return spans.map(({ start, end }) => text.slice(start, end)).join(" ");
}

function later({ ours = "", theirs = "" }: Versions<string | undefined>): Side {
  return theirs > ours ? "theirs" : "ours";
}

function mergeDependencies(lines: Versions<TaskLine>): string | null {
  const { base, ours, theirs } = mapVersions(lines, ({ dependsOn }) => new Set(dependsOn));
  const stays = (id: string): boolean => !base.has(id) || (ours.has(id) && theirs.has(id));
  return [...new Set([...ours, ...theirs])].filter(stays).join(",") || null;
}

function shown(value: string | undefined): string {
  return value === undefined ? "nothing" : quote(value);
}

/** Undefined if the changes cannot be written as one line. Where they disagree, `favoured` has its way. */
export function mergeFields(
  lines: Versions<TaskLine>,
  favoured: Side,
  dialect: DialectRules,
  report: Report,
): TaskLine | undefined {
  const choose = (name: string, values: Versions<string | undefined>): Side => {
    const side = winner(values);
    if (!side) report(`${name} is ${shown(values.ours)} in ours and ${shown(values.theirs)} in theirs`);
    return side ?? favoured;
  };
  const valuesOf = (name: FieldName): Versions<string | undefined> =>
    mapVersions(lines, (line) => fieldOf(line, name));

  // A status and its stamps are one field. Both sides may reach the same status, each on its own day.
  const statuses = mapVersions(lines, (line): string => {
    const status = dialect.statusOf(line);
    return status === "open" && line.symbol.trim() ? `[${line.symbol}]` : status;
  });
  const stamped = (version: keyof typeof lines): string =>
    [statuses[version], ...STAMPS.flatMap((name) => valuesOf(name)[version] ?? [])].join(" ");
  const states = { base: stamped("base"), ours: stamped("ours"), theirs: stamped("theirs") };
  const isAgreed = statuses.ours === statuses.theirs;
  const status = isAgreed && statuses.ours !== statuses.base ? later(states) : choose("status", states);
  const symbols = mapVersions(lines, ({ symbol }) => symbol);

  const sideFor = (name: FieldName): Side => {
    const values = valuesOf(name);
    if (STAMPS.includes(name)) return status;
    const isStamp = name === "modified" || (name === "created" && values.base === undefined);
    return isStamp ? (winner(values) ?? later(values)) : choose(name, values);
  };
  const start = winner(mapVersions(lines, remainderOf));
  if (!start) return undefined;
  const values: ValueChanges = {};
  for (const name of FIELD_NAMES) {
    const value = name === "dependsOn" ? mergeDependencies(lines) : (valuesOf(name)[sideFor(name)] ?? null);
    if (value !== (fieldOf(lines[start], name) ?? null)) values[name] = value;
  }
  const descriptions = mapVersions(lines, ({ description }) => description);
  const description = descriptions[choose("description", descriptions)];
  try {
    const symbol = isAgreed ? settle(symbols) : symbols[status];
    return rewrite(lines[start], { symbol, description, values }, dialect).line;
  } catch (error) {
    if (error instanceof TaskError) return undefined;
    throw error;
  }
}
