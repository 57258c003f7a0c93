// Prints a table row by row, so that one changed cell does not realign the others.
import type { AlignType, Table } from "mdast";
import { onceForEach } from "../text/once.ts";
import { copySource, type PrintContext, writeAnew } from "./context.ts";
import { type EditedNode, Rewrite, reusableOrigin } from "./edited-tree.ts";
import { withFewestEscapes } from "./escapes.ts";
import { printInlineChildren } from "./inline.ts";
import { stripMargin } from "./margin.ts";
import type { SourceNode } from "./source-tree.ts";

/** How the table was laid out in the source, which new rows and cells follow. */
interface TableLayout {
  /** What a row opens and closes with: a pipe, or nothing. */
  readonly head: string;
  readonly tail: string;
  /** The space on either side of a cell's content. */
  readonly space: string;
  readonly align: readonly AlignType[];
  /** The width of each column as it now stands, if the pipes line up. */
  readonly widths: readonly number[] | undefined;
  /** The index that each column had, or -1 for a new one. */
  readonly columns: readonly number[];
  /** The columns whose width was chosen anew, so that none of their cells keeps its padding. */
  readonly resized: ReadonlySet<number>;
  /** What each cell holds, without the space around it. */
  readonly contentOf: (cell: EditedNode) => string;
}

/** Room for the rule of a centred column, `:-:`. */
const MIN_WIDTH = 3;

/** Undefined if the table must be written anew. */
export function printTable(
  context: PrintContext,
  table: EditedNode,
  origin: SourceNode,
  margin: string,
): string | undefined {
  const [header, oldHeader] = [table.children[0], origin.children[0]];
  if (!header || !oldHeader) return undefined;
  // The rule is the line of dashes under the header. mdast has no node for it.
  const ruleLine = context.source.slice(
    oldHeader.nextLineStart,
    origin.children[1]?.lineStart ?? origin.nextLineStart,
  );
  const rule = stripMargin(ruleLine, origin.margin).trim();
  const rules = rule.replace(/^\||\|$/g, "").split("|");
  const [head, tail] = [rule.startsWith("|") ? "|" : "", rule.endsWith("|") ? "|" : ""];

  const cells = origin.children
    .flatMap((row) => row.children)
    .map((cell) => copySource(context, cell, "", ""));
  // A table is padded if its cells are filled with spaces to make the pipes line up.
  const padded =
    cells.some((cell) => /\S {2,}$|^ {2,}\S/.test(cell)) ||
    origin.children.every((row) => row.children.every((cell) => width(cell) === rules[cell.index]?.length));
  // A column keeps its rule and width when others come or go around it.
  const columns = header.children.map((cell, index) => {
    if (header.children.length === rules.length) return index;
    return cell.origin?.parent === oldHeader ? cell.origin.index : -1;
  });
  const [align, oldAlign] = [(table.node as Table).align ?? [], (origin.node as Table).align ?? []];
  const space = cells.some((cell) => /^ | $/.test(cell)) ? " " : "";
  // A new column is made as wide as its widest cell. So is one that had no outer pipe to fill up to, and now has one.
  const needsWidth = (column: number, index: number): boolean =>
    column < 0 ||
    (!head && column === 0 && index > 0) ||
    (!tail && column === rules.length - 1 && index < columns.length - 1);
  const resized = new Set(
    columns.flatMap((column, index) => (padded && needsWidth(column, index) ? index : [])),
  );
  // A cell is needed both for its column's width and for its row.
  const contentOf = onceForEach((cell: EditedNode) => printContent(context, cell));
  const widths = columns.map((column, index) =>
    resized.has(index)
      ? widestCell(table, index, contentOf) + 2 * space.length
      : (rules[column]?.length ?? 0),
  );
  const layout: TableLayout = {
    head,
    tail,
    align,
    space,
    widths: padded ? widths : undefined,
    columns,
    resized,
    contentOf,
  };

  const ruleSpace = rule.includes(" ") ? space : "";
  const newRules = columns.map((column, index) => {
    const [old, side] = [rules[column], align[index] ?? null];
    if (resized.has(index))
      return aligned(
        ruleSpace + "-".repeat((widths[index] as number) - 2 * ruleSpace.length) + ruleSpace,
        side,
      );
    if (old !== undefined && side === oldAlign[column]) return old;
    return aligned(old ?? rules[0]?.replace(/[:-]+/, "---") ?? "---", side);
  });
  const inPlace = margin === origin.margin;
  const ruleKept = newRules.join("|") === rules.join("|");
  const newRule = newRules.length === 1 ? `|${newRules[0]}|` : (head + newRules.join("|") + tail).trim();

  return table.children
    .map((row, index) => {
      const old = row.rewrite === Rewrite.nothing && row.origin?.parent === origin ? row.origin : undefined;
      const lead = inPlace && old && old.index > 0 ? context.source.slice(old.lineStart, old.start) : margin;
      const ending = old ? context.source.slice(old.end, old.nextLineStart) : context.ending;
      const line = printRow(context, row, layout) + ending;
      if (index > 0) return lead + line;
      return line + (inPlace && ruleKept ? ruleLine : margin + (ruleKept ? rule : newRule) + context.ending);
    })
    .join("");
}

const width = (cell: SourceNode): number => cell.end - cell.start;

/** The rule of one column with the colons for `side`, at the same width if there is room. */
function aligned(rule: string, side: AlignType): string {
  const [left, right] = [side === "left" || side === "center", side === "right" || side === "center"];
  return rule.replace(/[:-]+/, (old) => {
    const dashes = Math.max(1, old.length - Number(left) - Number(right));
    return (left ? ":" : "") + "-".repeat(dashes) + (right ? ":" : "");
  });
}

function printRow(context: PrintContext, row: EditedNode, layout: TableLayout): string {
  const same = reusableOrigin(row);
  if (same) return copySource(context, same, "", "");
  const cells = row.children.map((cell) => printCell(context, cell, layout));
  const old = row.origin;
  const [first, last] = [old?.children[0], old?.children.at(-1)];
  const head = old && first ? context.source.slice(old.start, first.start) : layout.head;
  const tail = old && last ? context.source.slice(last.end, old.end) : layout.tail;
  const becameOneCell = cells.length < 2 && (old?.children.length !== 1 || old.index === 0);
  // A row needs both outer pipes if it is down to one cell, has an empty outer cell, or was misread without them.
  const closed = row.rewrite > Rewrite.nothing || becameOneCell || !cells[0]?.trim() || !cells.at(-1)?.trim();
  const text = (closed ? head || "|" : head) + cells.join("|") + (closed ? tail || "|" : tail);
  return tail || closed ? text.trimStart() : text.trim();
}

function widestCell(table: EditedNode, column: number, contentOf: TableLayout["contentOf"]): number {
  const cells = table.children.flatMap((row) => row.children[column] ?? []);
  return cells.reduce((most, cell) => Math.max(most, contentOf(cell).length), MIN_WIDTH);
}

function printContent(context: PrintContext, cell: EditedNode): string {
  const [same, rewrite] = [reusableOrigin(cell), cell.rewrite];
  if (same) return copySource(context, same, "", "").trim();
  if (rewrite >= Rewrite.everything) return writeAnew(context, cell.node, "");
  const text = printInlineChildren(context, cell, { margin: "", rewrite });
  return withFewestEscapes(context, text, { before: "| ", after: " |\n|-|" });
}

function printCell(context: PrintContext, cell: EditedNode, layout: TableLayout): string {
  const { space, widths, align, resized, columns } = layout;
  const { origin } = cell;
  // A new cell that happens to equal its neighbour can have been taken for it.
  const stayed =
    cell.stayed &&
    !resized.has(cell.index) &&
    !(widths && origin?.index !== (columns[cell.index] ?? origin?.index));
  const same = reusableOrigin(cell);
  if (same && stayed) return copySource(context, same, "", "");
  const content = layout.contentOf(cell);

  const old = stayed && origin?.children[0] ? copySource(context, origin, "", "") : undefined;
  const [left = space, right = space] = old ? [/^\s*/.exec(old)?.[0], /\s*$/.exec(old)?.[0]] : [];
  if (!widths) return left + content + right;
  const room = (stayed && origin ? width(origin) : widths[cell.index]) ?? 0;
  if (old && (left + content + right).length === room) return left + content + right;
  const text = space + content + space;
  const spare = Math.max(0, room - text.length);
  // Some padded tables align the text of their cells as the column will be shown. A cell that was flush left stays so.
  const side = left.length <= 1 && right.length > 1 ? null : align[cell.index];
  const before = side === "right" ? spare : side === "center" ? Math.ceil(spare / 2) : 0;
  return (" ".repeat(before) + text).padEnd(room);
}
