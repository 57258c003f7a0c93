// Brings a few list items and their lines into step, in either direction, without touching the rest of the file.
// Each function tells whether that was possible.
import type { List, ListItem, Nodes, Root } from "mdast";
import { toMarkdown } from "mdast-util-to-markdown";
import { wholeLines } from "../../text/match.ts";
import { type MarkdownSyntax, reprint } from "../reprint.ts";
import { type GraftRules, graftChildren } from "./graft.ts";
import type { LineRun, PlacedLines } from "./placed-lines.ts";
import type { ItemPlace, NestedList } from "./places.ts";

function replaceNode(tree: Nodes, old: Nodes | undefined, node: Nodes): Nodes {
  if (tree === old) return node;
  return "children" in tree
    ? ({ ...tree, children: tree.children.map((child) => replaceNode(child, old, node)) } as Nodes)
    : tree;
}

/** Changes the lines of an item to mean what the item now is. */
export function itemToLines(placed: PlacedLines, item: ListItem, syntax: MarkdownSyntax): boolean {
  const place = placed.places.get(item);
  if (!place) return false;
  const run = { start: place.line, end: place.end };
  const nested = placed.listsAround(run).find(({ list }) => list.children.includes(item));
  const mentions = toMarkdown({ type: "list", children: [item] }, syntax.options);
  const old =
    nested && placed.parseItems(nested, run.start, placed.lines.slice(run.start, run.end), mentions);
  if (!nested || old?.list.children.length !== 1) return false;

  const tree = replaceNode(old.tree, old.list.children[0], item) as Root;
  const { text: output, isFitted } = reprint({ ...old, isEdited: true }, tree, syntax);
  if (isFitted || !output.startsWith(old.head) || !output.endsWith(old.tail)) return false;
  const lines = wholeLines(output.slice(old.head.length, output.length - old.tail.length));
  const now = placed.parseItems(nested, run.start, lines);
  if (now?.list.children.length !== 1) return false;
  placed.replace(run, nested, [item], now);
  return true;
}

/** Whether a list has a blank line between two items, other than among those in `inner`. */
function hasBlankLine({ places }: PlacedLines, { children }: List, inner: readonly ListItem[]): boolean {
  const skipped = new Set(inner.slice(1));
  return children.some((item, index) => {
    const above = children[index - 1];
    return above && !skipped.has(item) && places.get(above)?.end !== places.get(item)?.line;
  });
}

/** Puts `lines` in place of `run`, and changes the items of one list to mean them. */
export function linesToItems(
  placed: PlacedLines,
  nested: NestedList,
  run: LineRun,
  lines: readonly string[],
  rulesAt: (shift: number) => GraftRules,
): boolean {
  const { list } = nested;
  const places = list.children.flatMap((item) => placed.places.get(item) ?? []);
  if (places.length < list.children.length) return false;
  // If lines come or go, an item on either side is parsed too, to see that they still make one list.
  const movesLines = lines.length !== run.end - run.start;
  const first = Math.max(0, places.findLastIndex(({ line }) => line <= run.start) - Number(movesLines));
  const last = Math.min(
    places.length - 1,
    places.findIndex(({ end }) => end >= run.end) + Number(movesLines),
  );
  const wider = { start: (places[first] as ItemPlace).line, end: (places[last] as ItemPlace).end };
  const all = placed.lines
    .slice(wider.start, run.start)
    .concat(lines, placed.lines.slice(run.end, wider.end));
  const parsed = placed.parseItems(nested, wider.start, all);
  if (!parsed) return false;
  const mayBeTight = movesLines && list.spread && !parsed.list.spread;
  // In a quote, the parser does not count every blank line, so only the whole list shows whether it is still loose.
  if (mayBeTight && /^\s*>/.test(all[0] ?? "")) return false;

  const old = list.children.slice(first, last + 1);
  const items = graftChildren(old, parsed.list.children, rulesAt(parsed.shift)) as ListItem[];
  list.children = list.children.slice(0, first).concat(items, list.children.slice(last + 1));
  placed.replace(wider, nested, items, parsed);
  if (first === 0) list.start = parsed.list.start;
  list.spread = mayBeTight ? hasBlankLine(placed, list, items) : list.spread || parsed.list.spread;
  return true;
}
