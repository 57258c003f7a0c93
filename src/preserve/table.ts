// Prints a table row by row, so that one changed cell does not realign the others.
import type { AlignType, Table } from "mdast";
import { type Draft, intact, Level } from "./draft.ts";
import { printChildren } from "./inline.ts";
import { stripMargin } from "./margin.ts";
import type { Origin } from "./origin.ts";
import { copy, type Page, write } from "./page.ts";

/** The habits of the table as parsed. */
interface Layout {
  /** What a row opens and closes with: a pipe, or nothing. */
  readonly head: string;
  readonly tail: string;
  /** The space on either side of a cell's content. */
  readonly space: string;
  readonly align: readonly AlignType[];
  /** The width of each column as it now stands, if the pipes line up. */
  readonly widths: readonly (number | undefined)[] | undefined;
}

/** Undefined if the table must be written anew. */
export function printTable(page: Page, table: Draft, origin: Origin, margin: string): string | undefined {
  const [header, oldHeader] = [table.children[0], origin.children[0]];
  if (!header || !oldHeader) return undefined;
  const ruleLine = page.source.slice(oldHeader.next, origin.children[1]?.line ?? origin.next);
  const rule = stripMargin(ruleLine, origin.margin).trim();
  const rules = rule.replace(/^\||\|$/g, "").split("|");
  const [head, tail] = [rule.startsWith("|") ? "|" : "", rule.endsWith("|") ? "|" : ""];

  const cells = origin.children.flatMap((row) => row.children).map((cell) => copy(page, cell, "", ""));
  const padded =
    cells.some((cell) => /\S {2,}$|^ {2,}\S/.test(cell)) ||
    origin.children.every((row) => row.children.every((cell) => width(cell) === rules[cell.index]?.length));
  // A column keeps its rule and width when others come or go around it.
  const columns = header.children.map((cell, index) => {
    if (header.children.length === rules.length) return index;
    return cell.origin?.parent === oldHeader ? cell.origin.index : -1;
  });
  const [align, oldAlign] = [(table.node as Table).align ?? [], (origin.node as Table).align ?? []];
  const layout: Layout = {
    head,
    tail,
    align,
    space: cells.some((cell) => /^ | $/.test(cell)) ? " " : "",
    widths: padded ? columns.map((column) => rules[column]?.length) : undefined,
  };

  const newRules = columns.map((column, index) => {
    const [old, side] = [rules[column], align[index] ?? null];
    if (old !== undefined && side === oldAlign[column]) return old;
    return aligned(old ?? rules[0]?.replace(/[:-]+/, "---") ?? "---", side);
  });
  const inPlace = margin === origin.margin;
  const ruleKept = newRules.join("|") === rules.join("|");
  const newRule = newRules.length === 1 ? `|${newRules[0]}|` : head + newRules.join("|") + tail;

  return table.children
    .map((row, index) => {
      const old = row.level === Level.keep && row.origin?.parent === origin ? row.origin : undefined;
      const lead = inPlace && old && old.index > 0 ? page.source.slice(old.line, old.start) : margin;
      const ending = old ? page.source.slice(old.end, old.next) : page.ending;
      const line = printRow(page, row, layout) + ending;
      if (index > 0) return lead + line;
      return line + (inPlace && ruleKept ? ruleLine : margin + (ruleKept ? rule : newRule) + page.ending);
    })
    .join("");
}

const width = (cell: Origin): number => cell.end - cell.start;

function aligned(rule: string, side: AlignType): string {
  const [left, right] = [side === "left" || side === "center", side === "right" || side === "center"];
  return rule.replace(/[:-]+/, (old) => {
    const dashes = Math.max(1, old.length - Number(left) - Number(right));
    return (left ? ":" : "") + "-".repeat(dashes) + (right ? ":" : "");
  });
}

function printRow(page: Page, row: Draft, layout: Layout): string {
  const same = intact(row);
  if (same) return copy(page, same, "", "");
  const cells = row.children.map((cell) => printCell(page, cell, layout));
  const old = row.origin;
  const [first, last] = [old?.children[0], old?.children.at(-1)];
  const head = old && first ? page.source.slice(old.start, first.start) : layout.head;
  const tail = old && last ? page.source.slice(last.end, old.end) : layout.tail;
  // Only pipes at both ends are sure to make a row of one cell, of an empty outer one or of any first character.
  const closed = row.level > Level.keep || cells.length < 2 || !cells[0]?.trim() || !cells.at(-1)?.trim();
  const text = (closed ? head || "|" : head) + cells.join("|") + (closed ? tail || "|" : tail);
  return tail || closed ? text.trimStart() : text.trim();
}

function printCell(page: Page, cell: Draft, { space, widths, align }: Layout): string {
  const { origin, stayed } = cell;
  const same = intact(cell);
  if (same && stayed) return copy(page, same, "", "");
  const level = cell.level;
  const content =
    level >= Level.whole
      ? write(page, cell.node, "")
      : same
        ? copy(page, same, "", "").trim()
        : printChildren(page, cell, { margin: "", level });

  const old = stayed && origin?.children[0] ? copy(page, origin, "", "") : undefined;
  const [left = space, right = space] = old ? [/^\s*/.exec(old)?.[0], /\s*$/.exec(old)?.[0]] : [];
  if (!widths) return left + content + right;
  const room = (stayed && origin ? width(origin) : widths[cell.index]) ?? 0;
  const text = space + content + space;
  const spare = Math.max(0, room - text.length);
  // Some padded tables line their cells up as they will be shown; a cell that was flush left stays so.
  const side = left.length <= 1 && right.length > 1 ? null : align[cell.index];
  const before = side === "right" ? spare : side === "center" ? Math.ceil(spare / 2) : 0;
  return (" ".repeat(before) + text).padEnd(room);
}
