// Turns a nested markdown list into new tasks.
import { parseBlocks, rowAt } from "../../markdown/blocks.ts";
import type { Slot } from "../../markdown/insert.ts";
import { MARKER } from "../../markdown/prefix.ts";
import { textStart } from "../../markdown/rows.ts";
import { type Item, structureOf } from "../../markdown/structure.ts";
import { TaskError } from "../../text/error.ts";
import { splitLines } from "../../text/lines.ts";
import { quote } from "../../text/plain.ts";
import { type Annotation, mayBeLabel, readLine, type TaskLine } from "../line.ts";
import { fieldsOn } from "../typed.ts";
import type { FieldName } from "../types.ts";
import { addTask } from "./add.ts";
import type { Draft, Mark } from "./draft.ts";
import { dependencyValue } from "./links.ts";
import { addNote } from "./note.ts";
import { childSlot } from "./place.ts";
import { readRequest } from "./request.ts";

const MAX_OUTLINE_ITEMS = 1000;

interface Planned {
  readonly item: Item;
  readonly line: TaskLine;
  readonly notes: string[];
}

function refuse(line: number, problem: string): TaskError {
  return new TaskError("invalid-argument", `Line ${line + 1} of the outline ${problem}`);
}

/** An outline is often indented as a whole, which markdown would read as code. */
function dedent(outline: string): string {
  const lines = splitLines(outline.replace(/^\uFEFF/, "")).map(({ text }) => text);
  const indent = /^[ \t]*/.exec(lines.find((text) => text.trim() !== "") ?? "")?.[0] ?? "";
  return lines.map((text) => (text.startsWith(indent) ? text.slice(indent.length) : text)).join("\n");
}

/** A label that is not read would become text, and the dependency on it would be lost without a word. */
function checkLabels(planned: readonly Planned[]): void {
  const marks = planned.flatMap(({ line }) => [...line.annotations, ...line.strays]);
  const named = (field: FieldName): string[] =>
    marks.flatMap((mark) => (mark.field === field && mark.value?.split(",")) || []);
  const awaited = new Set(named("dependsOn"));
  const used = new Set(named("id").filter((name) => awaited.has(name)));
  for (const { item, line } of planned) {
    const isLabel = ({ field, value }: Annotation): boolean =>
      (field === "id" || field === "dependsOn") &&
      (value?.split(",").some((name) => used.has(name)) ?? false);
    const stray = line.strays.find(isLabel);
    if (!stray) continue;
    const typed = quote(line.text.slice(stray.start, stray.end));
    throw refuse(
      item.line,
      `has ${typed} inside its text. Put it at the end of the line, without backticks.`,
    );
  }
}

/** Every line becomes a task or a note, or the outline is refused. */
function readOutline(outline: string): Planned[] {
  const blocks = parseBlocks(dedent(outline));
  const { items } = structureOf(blocks.rows);
  if (items.length > MAX_OUTLINE_ITEMS) {
    throw new TaskError("too-large", "The outline is longer than the limit of 1,000 items. Add it in parts.");
  }
  const planned = items.map((item): Planned => {
    const text = rowAt(blocks, item.line).text.slice(item.opener.content);
    const boxed = readLine(text);
    const isBoxed = boxed && !mayBeLabel(boxed);
    return { item, line: isBoxed ? boxed : (readLine(`[ ] ${text}`) as TaskLine), notes: [] };
  });
  for (const [line, row] of blocks.rows.entries()) {
    const text = row.text.slice(textStart(row)).trim();
    const owner = planned.findLast(({ item }) => item.line <= line && line <= item.last);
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
  checkLabels(planned);
  if (planned.length === 0) throw refuse(0, 'is empty. Give a list such as "- First\\n- Second".');
  return planned;
}

function atLine<Result>(line: number, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof TaskError)) throw error;
    throw new TaskError(error.code, `Line ${line + 1} of the outline: ${error.message}`, { cause: error });
  }
}

/** Adds the outline's tasks from `slot` on, and gives the first. */
export function addOutline(draft: Draft, outline: string, slot: Slot): Mark {
  if (typeof outline !== "string") throw new TaskError("invalid-argument", "The outline must be text.");
  const planned = readOutline(outline);
  const marks = new Map<Item | undefined, Mark>();
  const labelled = new Map<string, string>();
  let previous: Mark | undefined;

  const added = planned.map(({ item, line, notes }) => {
    const parent = item.parent && marks.get(item.parent);
    let next = slot;
    if (parent !== undefined) next = childSlot(draft.view, draft.entry(parent));
    else if (previous !== undefined) next = { type: "after", item: draft.entry(previous).item };
    const mark = atLine(item.line, () => {
      const task = addTask(
        draft,
        readRequest({ ...fieldsOn(line), status: draft.dialect.statusOf(line) }, draft.dialect),
        next,
      );
      for (const note of notes) addNote(draft, task, readRequest({ note }, draft.dialect).note ?? note);
      return task;
    });
    marks.set(item, mark);
    if (parent === undefined) previous = mark;
    const { id: name } = line.values;
    if (name !== undefined && labelled.has(name))
      throw refuse(item.line, `repeats the label ${name}. Give each item its own.`);
    if (name !== undefined) labelled.set(name, draft.entry(mark).id);
    return { mark, item, dependsOn: line.dependsOn };
  });

  // Only now, since an item may depend on a later one.
  for (const { mark, item, dependsOn } of added.filter((task) => task.dependsOn.length > 0)) {
    const ids = dependsOn.map((name) => labelled.get(name) ?? name);
    atLine(item.line, () => draft.write(mark, { values: { dependsOn: dependencyValue(draft, mark, ids) } }));
  }
  return marks.get(planned[0]?.item) as Mark;
}
