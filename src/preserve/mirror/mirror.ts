// Keeps a pipeline's tree and a text in step, so that an edit that is made to text can be made to the tree.
// In both directions it prints and parses only the list items that changed, and all of the file only if it must.
import type { List, ListItem, Nodes, Root } from "mdast";
import { toMarkdown } from "mdast-util-to-markdown";
import { bomLength, splitLines } from "../../text/lines.ts";
import { changedRanges } from "../../text/match.ts";
import { pairItems } from "../items.ts";
import { createDefinitionFinder } from "../labels.ts";
import { createNormalizer } from "../normalize.ts";
import { type MarkdownSyntax, type ParsedSource, reprint } from "../reprint.ts";
import { createNodeWriter, type NodeWriter } from "../writer.ts";
import { type GraftRules, graftChildren } from "./graft.ts";
import {
  type ItemPlace,
  type ItemPlaces,
  type NestedList,
  nestedLists,
  openingLines,
  placeOfItem,
} from "./places.ts";
import { changedBetween, type TreeSnapshot, takeSnapshot } from "./snapshot.ts";

/** With more changed items than this, printing the whole tree once is quicker than printing each. */
const MAX_ITEMS = 20;

/** The lines from `start` up to `end`. */
interface LineRun {
  readonly start: number;
  readonly end: number;
}

/** The item that an edit was made to, and the line and column that it has afterwards, unless it is gone. */
export interface EditedItem {
  readonly item: ListItem;
  readonly place: Pick<ItemPlace, "line" | "column"> | undefined;
}

/** Some items of one list, parsed without the rest of the file. */
interface ParsedItems {
  readonly source: string;
  readonly tree: Root;
  readonly list: List;
  /** What was put before and after their lines. */
  readonly head: string;
  readonly tail: string;
  /** The line of the file that `source` would start on. */
  readonly shift: number;
}

const linesOfText = (text: string): string[] => splitLines(text).map(({ text, ending }) => text + ending);

export class TreeMirror {
  readonly #tree: Root;
  readonly #syntax: MarkdownSyntax;
  readonly #writer: NodeWriter;
  readonly #bom: string;
  #parsed: ParsedSource;
  /** With their endings. */
  #lines: string[] = [];
  #places: ItemPlaces = new Map();
  #snapshot: TreeSnapshot | undefined;

  /** `tree` came from `parsed`, and may have been changed since. Call `readTree` first. */
  constructor(tree: Root, parsed: ParsedSource, syntax: MarkdownSyntax) {
    this.#tree = tree;
    this.#parsed = parsed;
    this.#syntax = syntax;
    this.#writer = createNodeWriter(syntax.options);
    this.#bom = parsed.source.slice(0, bomLength(parsed.source));
  }

  /** The text as it now is. Its tree is parsed on first use. */
  get parsed(): ParsedSource {
    return this.#parsed;
  }

  get places(): ReadonlyMap<ListItem, Readonly<ItemPlace>> {
    return this.#places;
  }

  /** Brings the text up to date with what plugins have done to the tree. Tells whether all of it had to be read. */
  readTree(): boolean {
    const [before, now] = [this.#snapshot, takeSnapshot(this.#tree)];
    const changed = before ? changedBetween(before, now) : [this.#tree];
    const [parsed, lines] = [this.#parsed, this.#lines];
    const isLocal = changed.length <= MAX_ITEMS && changed.every((node) => this.#printItem(node));
    if (!isLocal) {
      this.#setText(reprint(parsed, this.#tree, this.#syntax));
      this.#placeAll();
    } else if (lines !== this.#lines) this.#setText(this.#bom + this.#lines.join(""));
    this.#snapshot = now;
    return !isLocal;
  }

  /** Changes the tree to mean `text`, which an edit has made from the present text. */
  writeTree(text: string, edited: EditedItem): void {
    if (text === this.#parsed.source) return;
    const lines = linesOfText(text.slice(this.#bom.length));
    const growth = lines.length - this.#lines.length;
    const ranges = changedRanges(this.#lines, lines);
    // All that moves lines is done in one step with the edited item. What is left changes other lines in place.
    const own = this.#places.get(edited.item)?.line ?? 0;
    const moving = ranges.filter((range) => range.oldEnd - range.oldStart !== range.newEnd - range.newStart);
    const main = {
      start: Math.min(own, moving[0]?.oldStart ?? own),
      end: Math.max(own + 1, moving.at(-1)?.oldEnd ?? own),
    };
    const others = ranges
      .map(({ newStart, newEnd }) => ({ start: newStart, end: newEnd }))
      .filter(({ start, end }) => start < main.start || end > main.end + growth);
    const isLocal =
      this.#parseItems(main, lines.slice(main.start, main.end + growth), edited) &&
      others.every((run) => this.#parseItems(run, lines.slice(run.start, run.end), edited));

    this.#setText(text);
    if (!isLocal) {
      const children = graftChildren(this.#tree.children, this.#parsed.tree.children, this.#rules(edited, 0));
      this.#tree.children = children as Root["children"];
      this.#placeAll();
    }
    this.#snapshot = takeSnapshot(this.#tree);
  }

  #setText(source: string): void {
    if (source === this.#parsed.source) return;
    const { parse } = this.#syntax;
    let tree: Root | undefined;
    this.#parsed = {
      source,
      isEdited: true,
      get tree() {
        tree ??= parse(source);
        return tree;
      },
    };
  }

  #placeAll(): void {
    const { source, tree } = this.#parsed;
    this.#lines = linesOfText(source.slice(this.#bom.length));
    this.#places = new Map(
      [...pairItems(this.#tree, tree)].map(([own, parsed]) => [own, placeOfItem(parsed, 0)]),
    );
  }

  #rules({ item, place }: EditedItem, shift: number): GraftRules {
    const isSubject = (node: Nodes): boolean => {
      const own = node.type === "listItem" ? placeOfItem(node, shift) : undefined;
      return !!own && own.line === place?.line && own.column === place.column;
    };
    return { normalize: createNormalizer(this.#writer), subject: item, isSubject };
  }

  /** Writes the lines of one changed item anew, and tells whether that was possible. */
  #printItem(item: Nodes): boolean {
    if (item.type !== "listItem") return false;
    const place = this.#places.get(item);
    const nested = nestedLists(this.#tree).find(({ list }) => list.children.includes(item));
    if (!place || !nested) return false;
    const run = { start: place.line, end: place.end };
    const mentions = toMarkdown({ type: "list", children: [item] }, this.#syntax.options);
    const old = this.#parseAlone(nested, run.start, this.#lines.slice(run.start, run.end), mentions);
    if (old?.list.children.length !== 1) return false;

    const copies = new Map<Nodes, Nodes>([[old.list.children[0] as ListItem, item]]);
    const withItem = (node: Nodes): Nodes =>
      copies.get(node) ??
      ("children" in node ? ({ ...node, children: node.children.map(withItem) } as Nodes) : node);
    const output = reprint({ ...old, isEdited: true }, withItem(old.tree) as Root, this.#syntax);
    if (!output.startsWith(old.head) || !output.endsWith(old.tail)) return false;
    const lines = linesOfText(output.slice(old.head.length, output.length - old.tail.length));
    const now = this.#parseAlone(nested, run.start, lines);
    if (now?.list.children.length !== 1) return false;
    this.#replaceLines(run, lines, nested, { type: "list", children: [item] }, now);
    return true;
  }

  /** Changes the items around `run` to mean `lines` in its place, and tells whether any list could take that. */
  #parseItems(run: LineRun, lines: readonly string[], edited: EditedItem): boolean {
    const placeOf = (item: ListItem | undefined): ItemPlace | undefined => item && this.#places.get(item);
    const holdsRun = ({ list: { children } }: NestedList): boolean =>
      (placeOf(children[0])?.line ?? Infinity) <= run.start &&
      run.end <= (placeOf(children.at(-1))?.end ?? 0);

    return nestedLists(this.#tree)
      .filter(holdsRun)
      .reverse()
      .some((nested) => {
        const { list } = nested;
        const places = list.children.flatMap((item) => placeOf(item) ?? []);
        if (places.length < list.children.length) return false;
        // If lines come or go, an item on either side is parsed too, to see that they still make one list.
        const extra = Number(lines.length !== run.end - run.start);
        const first = Math.max(0, places.findLastIndex(({ line }) => line <= run.start) - extra);
        const last = Math.min(places.length - 1, places.findIndex(({ end }) => end >= run.end) + extra);
        const wider = { start: (places[first] as ItemPlace).line, end: (places[last] as ItemPlace).end };
        const all = [
          ...this.#lines.slice(wider.start, run.start),
          ...lines,
          ...this.#lines.slice(run.end, wider.end),
        ];
        const parsed = this.#parseAlone(nested, wider.start, all);
        if (!parsed) return false;

        const old = list.children.slice(first, last + 1);
        const items = graftChildren(
          old,
          parsed.list.children,
          this.#rules(edited, parsed.shift),
        ) as ListItem[];
        list.children = [...list.children.slice(0, first), ...items, ...list.children.slice(last + 1)];
        if (first === 0) list.start = parsed.list.start;
        this.#replaceLines(wider, all, nested, { type: "list", children: items }, parsed);
        if (extra) list.spread = parsed.list.spread || this.#hasBlankLine(list, items);
        return true;
      });
  }

  /** Whether a list has a blank line between two items, other than among those in `inner`. */
  #hasBlankLine({ children }: List, inner: readonly ListItem[]): boolean {
    const skipped = new Set(inner.slice(1));
    return children.some((item, index) => {
      const above = children[index - 1];
      return above && !skipped.has(item) && this.#places.get(above)?.end !== this.#places.get(item)?.line;
    });
  }

  /**
   * Parses `lines` as items of a list that stand from line `start` on. It gives nothing unless they are just that.
   * `mentions` is more text whose references must be read as in the file.
   */
  #parseAlone(
    { holders }: NestedList,
    start: number,
    lines: readonly string[],
    mentions = "",
  ): ParsedItems | undefined {
    const opening = openingLines(
      holders.flatMap((item) => this.#places.get(item) ?? []),
      start,
      this.#lines,
    );
    const [head, text] = [opening.join(""), lines.join("")];
    const tail = createDefinitionFinder(this.#tree)(text + mentions);
    const [source, shift] = [head + text + tail, start - opening.length];
    let tree: Root;
    try {
      tree = this.#syntax.parse(source);
    } catch {
      // In MDX, lines that are right in the file can be an error by themselves.
      return undefined;
    }
    const found = nestedLists(tree).find(({ list: { children }, holders: around }) => {
      const [first, last] = [children[0] as ListItem, children.at(-1) as ListItem];
      const fills =
        placeOfItem(first, shift).line === start && placeOfItem(last, shift).end === start + lines.length;
      return fills && around.length === holders.length;
    });
    return found && { source, tree, list: found.list, head, tail, shift };
  }

  /** Puts `lines` in place of `run`. They hold the items of `own`, which were parsed from them as `parsed`. */
  #replaceLines(
    run: LineRun,
    lines: readonly string[],
    { holders }: NestedList,
    own: List,
    parsed: ParsedItems,
  ): void {
    const growth = lines.length - (run.end - run.start);
    this.#lines = [...this.#lines.slice(0, run.start), ...lines, ...this.#lines.slice(run.end)];
    for (const [item, place] of this.#places) {
      if (place.end <= run.start) continue;
      if (place.line < run.end && !holders.includes(item)) this.#places.delete(item);
      if (place.line >= run.end) place.line += growth;
      place.end += growth;
    }
    for (const [item, same] of pairItems(own, parsed.list))
      this.#places.set(item, placeOfItem(same, parsed.shift));
  }
}
