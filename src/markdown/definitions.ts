// A link or footnote definition applies to the whole file, so it has to be kept when the item that holds it is
// removed.
import { type Blocks, isBlankAt, rowAt } from "./blocks.ts";
import { applyIfSafe, blankLine, type CheckedEdit, type PlannedLine } from "./checked-edit.ts";
import { contentIn } from "./prefix.ts";
import { continuedPath, EMPTY_LIST, isBlank, type Row, textStart } from "./rows.ts";
import { type Item, lastOfList, outermost } from "./structure.ts";

interface Definition {
  /** With its brackets, as markdown compares it. */
  readonly name: string;
  /** Its lines as they would stand outside any list. */
  readonly lines: PlannedLine[];
}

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

/** The definitions in an item that the rest of the file uses. */
export function definitionsInUse(blocks: Blocks, item: Item): Definition[] {
  const inside: Definition[] = [];
  for (let line = item.line + 1; line <= item.last; line++) {
    const definition = definitionAt(blocks, line);
    if (definition) inside.push(definition);
  }
  if (inside.length === 0) return [];
  const outside = blocks.rows
    .filter(({ leaf }, line) => (line < item.line || line > item.last) && leaf !== "fence" && leaf !== "code")
    .map((row) => row.text.slice(textStart(row)));
  // A footnote that stays can itself use a link, so the search goes on through what has been found.
  const used = new Set<Definition>();
  const texts = [comparable(outside.join("\n"))];
  for (const text of texts) {
    for (const definition of inside.filter((each) => !used.has(each) && text.includes(each.name))) {
      used.add(definition);
      texts.push(comparable(definition.lines.map((line) => line.text).join("\n")));
    }
  }
  return inside.filter((definition) => used.has(definition));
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
