// Takes an item out of its list, and leaves everything around it meaning what it meant.
import { type Blocks, isBlankAt, rowAt } from "./blocks.ts";
import {
  applyFirstSafe,
  applyIfSafe,
  blankLine,
  type CheckedEdit,
  keptLines,
  type LinePlan,
  type PlannedLine,
} from "./checked-edit.ts";
import { existingItem, itemPrefixOf, type ListItemPrefix } from "./item-prefix.ts";
import { followPath } from "./prefix.ts";
import { EMPTY_LIST, textStart } from "./rows.ts";
import { type Item, isNumbered, lastOfList } from "./structure.ts";
import { unindentedLines } from "./wrapping.ts";

/** The ways to keep an item's unindented text as a paragraph: where it stands, else inside the item's parent. */
function waysToKeepUnindented(blocks: Blocks, item: Item, prefix: ListItemPrefix): PlannedLine[][] {
  const rows = unindentedLines(blocks, item).map((line) => rowAt(blocks, line));
  if (!rows[0]) return [[]];
  const path = prefix.path.slice(0, followPath(rows[0].text, prefix.path).depth);
  const inPlace = rows.map(
    (row, index): PlannedLine => ({ ...row, path, leaf: "paragraph", first: index === 0 }),
  );
  const indented = rows.map((row, index): PlannedLine => {
    const text = prefix.indent + row.text.slice(textStart(row));
    return { ...row, text, path: prefix.path, leaf: "paragraph", first: index === 0 };
  });
  return [inPlace, [blankLine(path), ...inPlace], indented, [blankLine(prefix.path), ...indented]];
}

/** The item's lines together with the blank ones that set it apart. */
function withSpacing(blocks: Blocks, { line, last, previous, next }: Item): [number, number] {
  const [above, below] = [isBlankAt(blocks, line - 1), isBlankAt(blocks, last + 1)];
  if (next && (above || !previous) && below) return [line, next.line];
  if (above && (below || last + 1 === blocks.rows.length))
    return [previous ? previous.last + 1 : line - 1, last + 1];
  return [line, line === 0 && below ? last + 2 : last + 1];
}

/** The lines from `from` to the end of `until`, with each of the following siblings up to it written anew. */
function rewrittenSiblings(
  blocks: Blocks,
  from: number,
  first: Item,
  until: Item,
  prefixFor: (item: Item) => ListItemPrefix,
): PlannedLine[] {
  const parts: PlannedLine[][] = [];
  let line = from;
  for (let item: Item | undefined = first; item && line <= until.last; item = item.next) {
    parts.push(keptLines(blocks, line, item.line), existingItem(blocks, item)(prefixFor(item)));
    line = item.last + 1;
  }
  return parts.flat();
}

/** The ways to write what follows the item once it is gone, each with the old line at which that ends. */
function* followingLines(
  blocks: Blocks,
  item: Item,
  prefix: ListItemPrefix,
  from: number,
): Generator<[PlannedLine[], number]> {
  const { previous, next } = item;
  const startsItems = prefix.outer?.opens.some(({ type }) => type !== "quote");
  if (!next) {
    const outer = startsItems ? prefix.outer : undefined;
    const rest = outer && {
      ...outer,
      text: outer.text.trimEnd(),
      path: prefix.path,
      leaf: undefined,
      first: false,
    };
    yield [rest ? [rest] : [], from];
    // To remark, a list can go on below a site's mark. Without the item above that, `2.` needs a blank line to start one.
    let end = from;
    while (blocks.rows[end]?.leaf === "mark") end++;
    if (!rest && end > from) yield [[...keptLines(blocks, from, end), blankLine(prefix.path)], end];
    return;
  }
  // A list's new first item takes the old first number, and any containers that the old line started.
  const prefixFor = (sibling: Item): ListItemPrefix => {
    const own = itemPrefixOf(blocks, sibling);
    return sibling === next && !previous ? { ...own, marker: prefix.marker, outer: prefix.outer } : own;
  };
  if (!previous && (startsItems || isNumbered(prefix))) {
    yield [rewrittenSiblings(blocks, from, next, next, prefixFor), next.last + 1];
  } else yield [[], from];

  // Siblings that were indented unevenly could now fall under the item above.
  const last = lastOfList(next);
  const { indent } = itemPrefixOf(blocks, previous ?? item);
  yield [
    rewrittenSiblings(blocks, from, next, last, (sibling) => ({ ...prefixFor(sibling), indent })),
    last.last + 1,
  ];
}

function* plansFor(blocks: Blocks, item: Item, keepUnindented: boolean): Generator<LinePlan> {
  const prefix = itemPrefixOf(blocks, item);
  const exact: [number, number] = [item.line, item.last + 1];
  const blank = blankLine(prefix.path.slice(0, prefix.path.length - (prefix.outer?.opens.length ?? 0)));
  for (const kept of keepUnindented ? waysToKeepUnindented(blocks, item, prefix) : [EMPTY_LIST]) {
    for (const [from, end] of kept.length > 0 ? [exact] : [withSpacing(blocks, item), exact]) {
      for (const [rest, to] of followingLines(blocks, item, prefix, end)) {
        yield { from, to, lines: [...kept, ...rest] };
        yield { from, to, lines: [...kept, blank, ...rest] };
      }
    }
  }
}

/** With `keepUnindented`, text that follows the item with no indent and no blank line stays. */
export function removeItem(blocks: Blocks, item: Item, keepUnindented: boolean): CheckedEdit | undefined {
  return applyFirstSafe(blocks, plansFor(blocks, item, keepUnindented));
}

/** Neighbours in one list as one long item. One that has unindented text ends such a run, since that text stays. */
function asRuns(blocks: Blocks, items: readonly Item[]): Item[] {
  const runs: Item[] = [];
  for (const [index, item] of items.entries()) {
    const above = items[index - 1];
    const run = above?.next === item && unindentedLines(blocks, above).length === 0 ? runs.pop() : undefined;
    runs.push(run ? { ...run, last: item.last, next: item.next } : item);
  }
  return runs;
}

/** Removes items, given in file order, each in the plainest way. If any needs more care than that, it removes none. */
export function removeTogether(blocks: Blocks, items: readonly Item[]): CheckedEdit | undefined {
  const plainest = (run: Item): LinePlan => plansFor(blocks, run, true).next().value;
  return applyIfSafe(blocks, asRuns(blocks, items).map(plainest));
}
