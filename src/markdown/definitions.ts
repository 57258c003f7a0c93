// A link or footnote definition applies to the whole file, so it has to be kept when the item or section that holds
// it is removed.
import { groupBy } from "../text/group.ts";
import { type Blocks, isBlankAt, rowAt } from "./blocks.ts";
import { applyIfSafe, blankLine, type CheckedEdit, type PlannedLine } from "./checked-edit.ts";
import type { LineSpan } from "./line-span.ts";
import { contentIn } from "./prefix.ts";
import { continuedPath, EMPTY_LIST, isBlank, type Row, textStart } from "./rows.ts";
import { type Item, lastOfList, outermost } from "./structure.ts";

export interface Definition {
  /** With its brackets, as markdown compares it. */
  readonly name: string;
  /** Its lines as they would stand outside any list. */
  readonly lines: PlannedLine[];
}

const BRACKETED = /\[(?:[^[\]\\]|\\.){1,999}\]/gs;

const comparable = (text: string): string =>
  text
    .replace(/\s+/g, " ")
    .replace(/(?<=\[) | (?=\])/g, "")
    .toLowerCase();

function definitionAt({ rows }: Blocks, line: number): Definition | undefined {
  const row = rows[line] as Row;
  const footnote = row.opens.at(-1)?.type === "footnote" ? row.opens.at(-1) : undefined;
  if (!footnote && !(row.leaf === "definition" && row.first)) return undefined;
  const depth = row.path.length - (footnote ? 1 : 0);
  const continues = (next: Row): boolean =>
    footnote ? isBlank(next) || continuedPath(next).length > depth : next.leaf === row.leaf && !next.first;

  const text = row.text.slice(footnote?.start ?? textStart(row));
  const lines: PlannedLine[] = [{ ...row, text, path: row.path.slice(depth), opens: EMPTY_LIST }];
  for (let next = rows[line + 1]; next && continues(next); next = rows[line + lines.length]) {
    lines.push({
      ...next,
      text: contentIn(next.text, row.path.slice(0, depth)),
      path: next.path.slice(depth),
    });
  }
  while (lines.length > 1 && lines.at(-1)?.text.trim() === "") lines.pop();
  const whole = lines.map((each) => each.text).join("\n");
  return { name: comparable(whole.slice(0, whole.indexOf("]:") + 1)), lines };
}

export function definitionsIn(blocks: Blocks, { first, last }: LineSpan): Definition[] {
  const found: Definition[] = [];
  for (let line = first; line <= last; line++) {
    const definition = definitionAt(blocks, line);
    if (definition) found.push(definition);
  }
  return found;
}

/** Those of `definitions` whose names stand in `rows`, outside fences. What is indented as code may be text to MkDocs or MDX. */
export function usedIn(rows: readonly Row[], definitions: readonly Definition[]): Definition[] {
  if (definitions.length === 0) return [];
  const texts = rows.filter(({ leaf }) => leaf !== "fence");
  const namesIn = (lines: readonly string[]): string[] =>
    (lines.join("\n").match(BRACKETED) ?? []).map(comparable);
  const names = new Set(namesIn(texts.map((row) => row.text.slice(textStart(row)))));
  const byName = groupBy(definitions, ({ name }) => name);
  // A footnote that stays can itself use a link, so the search goes on through what has been found.
  for (const name of names) {
    const lines = byName.get(name)?.flatMap((definition) => definition.lines) ?? [];
    for (const inner of namesIn(lines.map(({ text }) => text))) names.add(inner);
  }
  return definitions.filter(({ name }) => names.has(name));
}

/** The definitions in an item that the rest of the file uses. */
export function definitionsInUse(blocks: Blocks, { line, last }: Item): Definition[] {
  const inside = definitionsIn(blocks, { first: line + 1, last });
  return inside.length === 0 ? [] : usedIn(blocks.rows.toSpliced(line, last + 1 - line), inside);
}

/** Writes `definitions` after the list that `item` is in, since in the middle they would cut it in two. */
export function copyDefinitions(
  blocks: Blocks,
  item: Item,
  definitions: readonly Definition[],
): CheckedEdit | undefined {
  let from = lastOfList(outermost(item)).last + 1;
  while (from < blocks.rows.length && continuedPath(rowAt(blocks, from)).length > 0) from++;
  // Of two definitions with one name the first counts, so none may be moved past another.
  for (let line = item.last + 1; line < from; line++) {
    if (definitions.some(({ name }) => name === definitionAt(blocks, line)?.name)) return undefined;
  }
  const blank = blankLine(EMPTY_LIST);
  const below = from < blocks.rows.length && !isBlankAt(blocks, from) ? [blank] : [];
  const lines = [...definitions.flatMap((definition) => [blank, ...definition.lines]), ...below];
  return applyIfSafe(blocks, [{ from, to: from, lines }]);
}
