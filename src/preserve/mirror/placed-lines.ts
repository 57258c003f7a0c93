// The lines of a text, and the place of each list item of a tree in them. A few items can be parsed without the rest.
import type { List, ListItem, Root } from "mdast";
import { wholeLines } from "../../text/match.ts";
import { pairItems } from "../items.ts";
import { createDefinitionFinder } from "../labels.ts";
import {
  endsOpen,
  type ItemPlace,
  type NestedList,
  nestedLists,
  openingLines,
  placeOfItem,
} from "./places.ts";

/** The lines from `start` up to `end`. */
export interface LineRun {
  readonly start: number;
  readonly end: number;
}

/** Some items of one list, parsed without the rest of the file. */
export interface ParsedItems {
  readonly source: string;
  readonly tree: Root;
  readonly list: List;
  readonly lines: readonly string[];
  /** What was put before and after `lines`. */
  readonly head: string;
  readonly tail: string;
  /** The line of the file that `source` would start on. */
  readonly shift: number;
}

export class PlacedLines {
  readonly #tree: Root;
  readonly #parse: (text: string) => Root;
  readonly places: Map<ListItem, ItemPlace>;
  /** With their endings. */
  lines: readonly string[];

  /** `text` is what `tree` prints as, and `parsed` is what that parses to. */
  constructor(tree: Root, text: string, parsed: Root, parse: (text: string) => Root) {
    this.#tree = tree;
    this.#parse = parse;
    this.lines = wholeLines(text);
    this.places = new Map([...pairItems(tree, parsed)].map(([own, same]) => [own, placeOfItem(same, 0)]));
  }

  /** The lists whose lines take in `run`, the innermost first. */
  listsAround(run: LineRun): NestedList[] {
    const holdsRun = ({ list: { children } }: NestedList): boolean => {
      const [first, last] = [children[0], children.at(-1)].map((item) => item && this.places.get(item));
      return !!first && !!last && first.line <= run.start && run.end <= last.end;
    };
    return nestedLists(this.#tree).filter(holdsRun).reverse();
  }

  /**
   * Parses `lines` as items of a list that stand from line `start` on. It gives nothing unless they are just that.
   * `mentions` is more text whose references must be read as in the file.
   */
  parseItems(
    { holders }: NestedList,
    start: number,
    lines: readonly string[],
    mentions = "",
  ): ParsedItems | undefined {
    const holderPlaces = holders.flatMap((item) => this.places.get(item) ?? []);
    const opening = openingLines(holderPlaces, start, this.lines);
    const [head, text] = [opening.join(""), lines.join("")];
    const tail = createDefinitionFinder(this.#tree)(text + mentions);
    const [source, shift] = [head + text + tail, start - opening.length];
    let tree: Root;
    try {
      tree = this.#parse(source);
    } catch {
      // In MDX, lines that are right in the file can be an error by themselves.
      return undefined;
    }
    const list = nestedLists(tree).find(({ list: { children }, holders: around }) => {
      const [first, last] = [children[0], children.at(-1)].map((item) => item && placeOfItem(item, shift));
      return first?.line === start && last?.end === start + lines.length && around.length === holders.length;
    })?.list;
    return list && !endsOpen(list) ? { source, tree, list, lines, head, tail, shift } : undefined;
  }

  /** Puts the lines of `parsed` in place of `run`. `items` are what the tree has for them. */
  replace(run: LineRun, { holders }: NestedList, items: ListItem[], parsed: ParsedItems): void {
    const growth = parsed.lines.length - (run.end - run.start);
    this.lines = this.lines.slice(0, run.start).concat(parsed.lines, this.lines.slice(run.end));
    for (const [item, place] of this.places) {
      if (place.end <= run.start) continue;
      if (place.line < run.end && !holders.includes(item)) this.places.delete(item);
      if (place.line >= run.end) place.line += growth;
      place.end += growth;
    }
    for (const [item, same] of pairItems({ type: "list", children: items }, parsed.list))
      this.places.set(item, placeOfItem(same, parsed.shift));
  }
}
