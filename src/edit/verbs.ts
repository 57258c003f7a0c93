// Start here. Each function finds its place, and hands over to the edits of sections, tables or keys. Those give splices.
import { BLOCKS, type Blocks, parseBlocks, startOf } from "../markdown/blocks.ts";
import type { CheckedEdit } from "../markdown/checked-edit.ts";
import type { Row } from "../markdown/rows.ts";
import { conflictMarkers, refuseConflicts } from "../text/conflict.ts";
import { TaskError } from "../text/error.ts";
import type { Splice } from "../text/splice.ts";
import { bothSteps } from "./checked.ts";
import { type Fragment, fragmentOf } from "./fragment.ts";
import { addToKey, readKey, removeKey, setKey } from "./keys/index.ts";
import { outlineOfPage } from "./outline.ts";
import { allowOnly, oneOf, type PageRequest, requestOf } from "./request.ts";
import { addSections, addToBody, moveSection, removeSection, setBody, setTitle } from "./section-edits.ts";
import { sectionNamed } from "./section-names.ts";
import { type PageSection, sectionBody, sectionsIn } from "./sections.ts";
import {
  addRow,
  moveRow,
  type RowContent,
  removeRow,
  removeTable,
  setRow,
  setTable,
  textOfRow,
  textOfTable,
} from "./table-edits.ts";
import {
  columnNames,
  type PageTable,
  rowData,
  rowNamed,
  type TableRow,
  tableAmong,
  tablesIn,
} from "./tables.ts";
import type { Beside, Content, Found, Outline, Page, PagePlace } from "./types.ts";

/** This package's own documents have read their text already, and can take over our reading of the next. */
interface ReadPage<Made> extends Page<Made> {
  readonly [BLOCKS]?: Blocks;
  splice(splices: readonly Splice[], result?: Blocks): Made;
}

const IN_TABLE = ["section", "own", "table"] as const;

function sourceOf(page: Page): string {
  if (typeof page?.source === "string") return page.source;
  throw new TaskError("invalid-argument", "Give a document, such as parse(text) makes, and not its text.");
}

export function blocksOfPage(page: Page): Blocks {
  const source = sourceOf(page);
  return (page as ReadPage<unknown>)[BLOCKS] ?? parseBlocks(source);
}

export function refusePageConflicts({ rows }: Blocks): void {
  refuseConflicts(conflictMarkers(rows).filter((line) => rows[line]?.leaf !== "fence"));
}

function editBody<Made>(page: Page<Made>, edit: (blocks: Blocks) => CheckedEdit): Made {
  const blocks = blocksOfPage(page);
  refusePageConflicts(blocks);
  const step = edit(blocks);
  return (page as ReadPage<Made>).splice(step.splices, step.blocks);
}

function sectionOf(blocks: Blocks, { section }: PageRequest): PageSection {
  if (section !== undefined) return sectionNamed(blocks, section);
  throw new TaskError(
    "invalid-argument",
    "Give a place: --section, --table, --row or --key. The outline lists them.",
  );
}

function tablesFor(blocks: Blocks, request: PageRequest): readonly PageTable[] {
  if (request.section === undefined && !request.own) return tablesIn(blocks);
  const { first, last } = sectionBody(blocks, sectionOf(blocks, request), request.own);
  return tablesIn(blocks).filter((table) => first <= table.first && table.first <= last);
}

const tableOf = (blocks: Blocks, request: PageRequest): PageTable =>
  tableAmong(tablesFor(blocks, request), request.table);

function rowOf(blocks: Blocks, request: PageRequest, name: string): TableRow {
  return rowNamed(
    blocks,
    request.table === undefined ? tablesFor(blocks, request) : [tableOf(blocks, request)],
    name,
  );
}

const rowContentOf = (request: PageRequest): RowContent =>
  request[oneOf(request, "cells", "value")] as RowContent;

function textToAdd(request: PageRequest): Fragment {
  const value = fragmentOf(request[oneOf(request, "value")] as string);
  if (value.last < value.first)
    throw new TaskError("invalid-text", "The value is empty, so there is nothing to add.");
  return value;
}

/** The headings, tables and keys of a page, with the names by which the other functions find them. */
export function outlineOf(page: Page): Outline {
  return outlineOfPage(blocksOfPage(page));
}

/** What stands in a place: a section's body, a table, a row or a key's value. */
export function getPlace(page: Page, place: PagePlace): Found {
  const request = requestOf(place);
  if (request.key !== undefined) {
    allowOnly(request, "getting a key", "key");
    return readKey(sourceOf(page), request.key);
  }
  const blocks = blocksOfPage(page);
  allowOnly(request, "get", ...IN_TABLE, "row");
  if (request.row !== undefined) {
    const found = rowOf(blocks, request, request.row);
    const row = blocks.rows[found.line] as Row;
    return {
      text: textOfRow(row) + row.ending,
      line: found.line + 1,
      data: rowData(blocks, found),
    };
  }
  if (request.table !== undefined) {
    const table = tableOf(blocks, request);
    const names = columnNames(table.columns);
    const data = table.rows.map((line) => rowData(blocks, { table, line }, names));
    return { text: textOfTable(blocks, table), line: table.first + 1, data };
  }
  const { first, last } = sectionBody(blocks, sectionOf(blocks, request), request.own);
  return { text: page.source.slice(startOf(blocks, first), startOf(blocks, last + 1)), line: first + 1 };
}

function setSection(blocks: Blocks, request: PageRequest): CheckedEdit {
  const { value, title, own = false } = request;
  const section = sectionOf(blocks, request);
  allowOnly(request, "setting a section", "section", "own", "value", "title");
  if (title === undefined)
    return setBody(blocks, section, own, fragmentOf(request[oneOf(request, "value", "title")] as string));
  if (value === undefined) return setTitle(blocks, section, title);
  const step = setBody(blocks, section, own, fragmentOf(value));
  const renamed = sectionsIn(step.blocks).find(({ first }) => first === section.first) as PageSection;
  return bothSteps(step, setTitle(step.blocks, renamed, title));
}

/** Replaces a section's body or title, a table, some cells of a row, or a key's value. Only a key is made if it is missing. */
export function setPlace<Made>(page: Page<Made>, place: PagePlace, content: string | Content): Made {
  const request = requestOf(place, content);
  if (request.key !== undefined) {
    allowOnly(request, "setting a key", "key", oneOf(request, "value", "data"));
    return page.splice(setKey(sourceOf(page), request.key, request));
  }
  return editBody(page, (blocks) => {
    if (request.row !== undefined || request.cells) {
      allowOnly(request, "setting a row", ...IN_TABLE, "row", "cells", "value");
      return setRow(
        blocks,
        rowOf(blocks, request, request[oneOf(request, "row")] as string),
        rowContentOf(request),
      );
    }
    if (request.table === undefined) return setSection(blocks, request);
    allowOnly(request, "setting a table", ...IN_TABLE, "value");
    return setTable(blocks, tableOf(blocks, request), request[oneOf(request, "value")] as string);
  });
}

/** Adds text to a section, a section beside another, a row to a table, or a value to a key's list. */
export function addToPlace<Made>(
  page: Page<Made>,
  place: PagePlace & Beside,
  content: string | Content,
): Made {
  const request = requestOf(place, content);
  if (request.key !== undefined) {
    allowOnly(request, "adding to a key", "key", oneOf(request, "value", "data"));
    return page.splice(addToKey(sourceOf(page), request.key, request));
  }
  const side =
    (request.before ?? request.after) === undefined ? undefined : oneOf(request, "before", "after");
  return editBody(page, (blocks) => {
    if (request.table !== undefined || request.cells) {
      allowOnly(request, "adding a row", ...IN_TABLE, "before", "after", "cells", "value");
      if (!side) return addRow(blocks, tableOf(blocks, request), rowContentOf(request));
      const { table, line } = rowOf(blocks, request, request[side] as string);
      return addRow(blocks, table, rowContentOf(request), side === "after" ? line + 1 : line);
    }
    if (!side) {
      allowOnly(request, "adding to a section", "section", "own", "value");
      return addToBody(blocks, sectionOf(blocks, request), textToAdd(request));
    }
    allowOnly(request, "adding a section", side, "value");
    return addSections(blocks, side, sectionNamed(blocks, request[side] as string), textToAdd(request));
  });
}

/** Moves a section beside another, or a row beside another of its table. */
export function movePlace<Made>(page: Page<Made>, place: PagePlace, beside: Beside): Made {
  const request = requestOf(place, beside);
  const side = oneOf(request, "before", "after");
  const name = request[side] as string;
  return editBody(page, (blocks) => {
    if (request.row === undefined) {
      allowOnly(request, "moving a section", "section", side);
      return moveSection(blocks, sectionOf(blocks, request), side, sectionNamed(blocks, name));
    }
    allowOnly(request, "moving a row", ...IN_TABLE, "row", side);
    const row = rowOf(blocks, request, request.row);
    return moveRow(blocks, row, side, rowNamed(blocks, [row.table], name));
  });
}

/** Removes a section or only its own text, a table, a row, a key, or with `content` one value of a key's list. */
export function removePlace<Made>(page: Page<Made>, place: PagePlace, content?: string | Content): Made {
  const request = requestOf(place, content);
  if (request.key !== undefined) {
    allowOnly(request, "removing a key", "key", request.data === undefined ? "value" : "data");
    return page.splice(removeKey(sourceOf(page), request.key, request));
  }
  allowOnly(request, "removing a section, a table or a row", ...IN_TABLE, "row");
  return editBody(page, (blocks) => {
    if (request.row !== undefined) return removeRow(blocks, rowOf(blocks, request, request.row));
    if (request.table !== undefined) return removeTable(blocks, tableOf(blocks, request));
    const section = sectionOf(blocks, request);
    return request.own ? setBody(blocks, section, true, fragmentOf("")) : removeSection(blocks, section);
  });
}
