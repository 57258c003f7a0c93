// Turns a nested markdown list into new tasks.
import { parseBlocks, rowAt } from "../../markdown/blocks.ts";
import { MARKER } from "../../markdown/prefix.ts";
import { textStart } from "../../markdown/rows.ts";
import { type Item, structureOf } from "../../markdown/structure.ts";
import { TaskError } from "../../text/error.ts";
import { splitLines } from "../../text/lines.ts";
import { quote } from "../../text/plain.ts";
import type { DialectRules } from "../dialects/rules.ts";
import type { Annotation } from "../line/annotations.ts";
import { mayBeMarker, readLine, type TaskLine } from "../line/line.ts";
import { fieldsOn } from "../line/typed.ts";
import type { FieldName } from "../types.ts";
import { type NewItem, type NewTask, newNote, withOriginInErrors } from "./add.ts";
import { checkFields } from "./request.ts";

const MAX_OUTLINE_ITEMS = 1000;

interface OutlineItem {
  readonly item: Item;
  /** A line with no box is read as if it had one. */
  readonly line: TaskLine;
  readonly isBoxed: boolean;
  /** The indented text under it. */
  readonly notes: string[];
}

function refuse(line: number, problem: string): TaskError {
  return new TaskError("invalid-argument", `Line ${line + 1} of the outline ${problem}`);
}

function checkItemCount(count: number): void {
  if (count <= MAX_OUTLINE_ITEMS) return;
  throw new TaskError("too-large", "The outline is longer than the limit of 1,000 items. Add it in parts.");
}

/** Refuses an outline that is plainly too long, without reading it as markdown or going to its end. */
export function checkOutlineSize(outline: string): void {
  let count = 0;
  for (const [text] of outline.matchAll(/\S.*/g)) if (MARKER.test(text)) checkItemCount(++count);
}

/** An outline is often indented as a whole, which markdown would read as code. */
function dedent(outline: string): string {
  const lines = splitLines(outline.replace(/^\uFEFF/, "")).map(({ text }) => text);
  const indent = /^[ \t]*/.exec(lines.find((text) => text.trim() !== "") ?? "")?.[0] ?? "";
  return lines.map((text) => (text.startsWith(indent) ? text.slice(indent.length) : text)).join("\n");
}

/** An alias that is not read would become text, and the dependency on it would be lost without a word. */
function checkAliases(outlined: readonly OutlineItem[]): void {
  const marks = outlined.flatMap(({ line }) => [...line.annotations, ...line.strayAnnotations]);
  const named = (field: FieldName): string[] =>
    marks.flatMap((mark) => (mark.field === field && mark.value?.split(",")) || []);
  const awaited = new Set(named("dependsOn"));
  const used = new Set(named("id").filter((name) => awaited.has(name)));
  for (const { item, line } of outlined) {
    const isAlias = ({ field, value }: Annotation): boolean =>
      (field === "id" || field === "dependsOn") &&
      (value?.split(",").some((name) => used.has(name)) ?? false);
    const stray = line.strayAnnotations.find(isAlias);
    if (!stray) continue;
    const typed = quote(line.text.slice(stray.start, stray.end));
    throw refuse(
      item.line,
      `has ${typed} inside its text. Put it at the end of the line, without backticks.`,
    );
  }
}

/** Every line becomes a task or a note, or the outline is refused. */
function outlineItems(outline: string, { cardDates }: DialectRules): OutlineItem[] {
  checkOutlineSize(outline);
  const blocks = parseBlocks(dedent(outline));
  const { items } = structureOf(blocks.rows);
  checkItemCount(items.length);
  const outlined = items.map((item): OutlineItem => {
    const text = rowAt(blocks, item.line).text.slice(item.opener.content);
    const boxed = readLine(text, cardDates);
    const isBoxed = boxed !== undefined && !mayBeMarker(boxed);
    return {
      item,
      line: isBoxed ? boxed : (readLine(`[ ] ${text}`, cardDates) as TaskLine),
      isBoxed,
      notes: [],
    };
  });
  for (const [line, row] of blocks.rows.entries()) {
    const text = row.text.slice(textStart(row)).trim();
    const owner = outlined.findLast(({ item }) => item.line <= line && line <= item.last);
    if (text === "" || (owner?.item.line === line && row.opens.length === 1)) continue;
    if (
      owner &&
      row.leaf === "paragraph" &&
      !row.opens.length &&
      /^\s/.test(row.text) &&
      !MARKER.test(text)
    ) {
      owner.notes.push(text);
    } else {
      throw refuse(
        line,
        `is not a list item: ${quote(text)}. Start each line with "- ", two spaces deeper for a subtask.`,
      );
    }
  }
  checkAliases(outlined);
  if (outlined.length === 0) throw refuse(0, 'is empty. Give a list such as "- First\\n- Second".');
  return outlined;
}

/** The tasks that an outline describes. Only those at its top level are given, each with its subtasks. */
export function readOutline(outline: string, dialect: DialectRules): NewTask[] {
  if (typeof outline !== "string") throw new TaskError("invalid-argument", "The outline must be text.");
  const top: NewTask[] = [];
  const childrenOf = new Map<Item | undefined, NewItem[]>([[undefined, top]]);
  /** The items that have a box, and those under them. */
  const withinBox = new Set<Item | undefined>();
  const aliases = new Set<string>();
  for (const { item, line, isBoxed, notes } of outlineItems(outline, dialect)) {
    const alias = line.values.id;
    if (alias !== undefined) {
      if (aliases.has(alias)) throw refuse(item.line, `repeats the name ${alias}. Give each item its own.`);
      aliases.add(alias);
    }
    if (isBoxed || withinBox.has(item.parent)) withinBox.add(item);
    const isNote = withinBox.has(item) && !isBoxed && line.annotations.length + line.dependsOn.length === 0;
    const origin = `Line ${item.line + 1} of the outline`;
    withOriginInErrors(origin, () => {
      const [box, siblings] = [line.text.slice(0, line.boxEnd), childrenOf.get(item.parent)];
      const children: NewItem[] = notes.map(newNote);
      const given = { ...fieldsOn(line), status: dialect.statusOf(line), dependsOn: line.dependsOn };
      if (isNote) siblings?.push({ ...newNote(line.text.slice(box.length)), children });
      else siblings?.push({ fields: checkFields(given, dialect), box, alias, children, origin });
      childrenOf.set(item, children);
    });
  }
  return top;
}
