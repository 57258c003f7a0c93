// What a page has that can be named.
import { type Blocks, startOf } from "../markdown/blocks.ts";
import { TaskError } from "../text/error.ts";
import { listKeys } from "./keys/index.ts";
import { pageAnchors, shortestNames } from "./section-names.ts";
import { sectionsIn } from "./sections.ts";
import { columnNames, tablesIn } from "./tables.ts";
import type { Outline } from "./types.ts";

/** Front matter that does not parse is no reason to hide the sections. */
function keysOf(source: string): Pick<Outline, "keys" | "warnings"> {
  try {
    return { keys: listKeys(source), warnings: [] };
  } catch (error) {
    if (error instanceof TaskError) return { keys: [], warnings: [error.message] };
    throw error;
  }
}

export function outlineOfPage(blocks: Blocks): Outline {
  const names = shortestNames(blocks);
  const sections = sectionsIn(blocks).map(({ heading, first, last }, at) => ({
    name: names[at] as string,
    title: heading.title,
    level: heading.rank,
    anchor: pageAnchors(blocks).get(heading) as string,
    line: heading.line + 1,
    lastLine: last + 1,
    size: startOf(blocks, last + 1) - startOf(blocks, first),
  }));
  const tables = tablesIn(blocks).map(({ first, columns, rows }, at) => ({
    table: at + 1,
    line: first + 1,
    columns: columnNames(columns),
    rows: rows.length,
  }));
  return { sections, tables, ...keysOf(blocks.source) };
}
