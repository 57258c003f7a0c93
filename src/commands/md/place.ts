// The place that a call names, as the library takes it and in words.
import type { Beside, PagePlace } from "../../edit/types.ts";
import { quote } from "../../text/plain.ts";
import type { Arguments } from "../definition.ts";

/** Those of `names` that are given. */
export function argumentsAmong(args: Arguments, names: readonly string[]): Arguments {
  return Object.fromEntries(Object.entries(args).filter(([name]) => names.includes(name)));
}

export const placeGiven = (args: Arguments): PagePlace =>
  argumentsAmong(args, ["section", "own", "table", "row", "key"]);

export const besideGiven = (args: Arguments): Beside => argumentsAmong(args, ["before", "after"]);

/** Such as `the row "Build" of table 2`. Empty if no place is given. */
export function placeInWords({ section, own, table, row, key }: PagePlace): string {
  return [
    key !== undefined && `the key ${quote(key)}`,
    row !== undefined && `the row ${quote(row)}`,
    table !== undefined && `table ${table}`,
    own && "the own text",
    section !== undefined && `the section ${quote(section)}`,
  ]
    .filter(Boolean)
    .join(" of ");
}
