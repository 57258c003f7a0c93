// Keeps a pipeline's tree and a text in step, so that an edit that is made to text can be made to the tree.
// In both directions it prints and parses only the list items that changed, and all of the file only if it must.
import type { ListItem, Nodes, Root } from "mdast";
import { messageOf, TaskError } from "../../text/error.ts";
import { bomLength } from "../../text/lines.ts";
import { changedRanges, wholeLines } from "../../text/match.ts";
import { lazily } from "../../text/memo.ts";
import { createNormalizer } from "../normalize.ts";
import { type MarkdownSyntax, type ParsedSource, reprint } from "../reprint.ts";
import { createNodeWriter, type NodeWriter } from "../writer.ts";
import { type GraftRules, graftChildren } from "./graft.ts";
import { itemToLines, linesToItems } from "./item-sync.ts";
import { type LineRun, PlacedLines } from "./placed-lines.ts";
import { type ItemPlace, placeOfItem } from "./places.ts";
import { type TreeSnapshot, updateSnapshot } from "./snapshot.ts";

/** With more changes than this, going through the whole file once is quicker than going to each. */
const MAX_CHANGES = 20;

/** The item that an edit was made to, and where it starts afterwards, unless it is gone. */
export interface EditedItem {
  readonly item: ListItem;
  readonly place: Pick<ItemPlace, "line" | "column"> | undefined;
}

export class TreeMirror {
  readonly #tree: Root;
  readonly #syntax: MarkdownSyntax;
  readonly #writer: NodeWriter;
  readonly #bom: string;
  #parsed: ParsedSource;
  #placed: PlacedLines;
  #snapshot: TreeSnapshot = new WeakMap();

  /** `tree` came from `parsed`, and may have been changed since. Call `updateText` first. */
  constructor(tree: Root, parsed: ParsedSource, syntax: MarkdownSyntax) {
    this.#tree = tree;
    this.#parsed = parsed;
    this.#syntax = syntax;
    this.#writer = createNodeWriter(syntax.options);
    this.#bom = parsed.source.slice(0, bomLength(parsed.source));
    this.#placed = this.#placeAll();
  }

  /** The text as it now is. Its tree is parsed on first use. */
  get parsed(): ParsedSource {
    return this.#parsed;
  }

  get places(): ReadonlyMap<ListItem, Readonly<ItemPlace>> {
    return this.#placed.places;
  }

  /** Brings the text up to date with what plugins have done to the tree. Tells whether it printed the whole tree. */
  updateText(): boolean {
    const [snapshot, placed] = [this.#snapshot, this.#placed];
    const oldLines = placed.lines;
    const changed = updateSnapshot(snapshot, this.#tree);
    // If a node turns out to have no handler, the next call must not take the text to be up to date.
    this.#snapshot = new WeakMap();
    const isLocal =
      changed.length <= MAX_CHANGES &&
      changed.every((node) => node.type === "listItem" && itemToLines(placed, node, this.#syntax));
    if (!isLocal) {
      const { text, isFitted } = reprint(this.#parsed, this.#tree, this.#syntax);
      this.#setText(text);
      if (isFitted) {
        const rules = { normalize: createNormalizer(this.#writer), isSubject: () => false };
        const children = graftChildren(this.#tree.children, this.#parsed.tree.children, rules);
        this.#tree.children = children as Root["children"];
        updateSnapshot(snapshot, this.#tree);
      }
      this.#placed = this.#placeAll();
    } else if (placed.lines !== oldLines) this.#setText(this.#bom + placed.lines.join(""));
    this.#snapshot = snapshot;
    return !isLocal;
  }

  /** Changes the tree to mean `text`, which an edit has made from the present text. It refuses a syntax error. */
  updateTree(text: string, edited: EditedItem): void {
    if (text === this.#parsed.source) return;
    if (this.#updateItems(wholeLines(text), edited)) this.#setText(text);
    else {
      const tree = this.#parseEdited(text);
      const children = graftChildren(this.#tree.children, tree.children, this.#rules(edited, 0));
      this.#tree.children = children as Root["children"];
      this.#parsed = { source: text, tree, isEdited: true };
      this.#placed = this.#placeAll();
    }
    updateSnapshot(this.#snapshot, this.#tree);
  }

  #parseEdited(text: string): Root {
    try {
      return this.#syntax.parse(text);
    } catch (error) {
      const reason = `The edit would write text that this pipeline cannot read: ${messageOf(error)}. In MDX, put a backslash before a { or a <, or put it in a code span.`;
      throw new TaskError("invalid-text", reason, { cause: error });
    }
  }

  #updateItems(lines: readonly string[], edited: EditedItem): boolean {
    const placed = this.#placed;
    const growth = lines.length - placed.lines.length;
    const ranges = changedRanges(placed.lines, lines);
    const update = (run: LineRun, end: number): boolean =>
      placed
        .listsAround(run)
        .some((list) =>
          linesToItems(placed, list, run, lines.slice(run.start, end), (shift) => this.#rules(edited, shift)),
        );

    // All that moves lines is done in one step with the edited item. What is left changes other lines in place.
    const own = placed.places.get(edited.item)?.line ?? 0;
    const moving = ranges.filter((range) => range.oldEnd - range.oldStart !== range.newEnd - range.newStart);
    const main = {
      start: Math.min(own, moving[0]?.oldStart ?? own),
      end: Math.max(own + 1, moving.at(-1)?.oldEnd ?? own),
    };
    const others = ranges.filter(
      ({ newStart, newEnd }) => newStart < main.start || newEnd > main.end + growth,
    );
    return (
      others.length <= MAX_CHANGES &&
      update(main, main.end + growth) &&
      others.every(({ newStart, newEnd }) => update({ start: newStart, end: newEnd }, newEnd))
    );
  }

  #setText(source: string): void {
    if (source === this.#parsed.source) return;
    const parsed = lazily(() => this.#syntax.parse(source));
    this.#parsed = {
      source,
      isEdited: true,
      get tree() {
        return parsed();
      },
    };
  }

  #placeAll(): PlacedLines {
    const { source, tree } = this.#parsed;
    return new PlacedLines(this.#tree, source, tree, this.#syntax.parse);
  }

  /** `shift` is the line of the file that the parsed text starts on. */
  #rules({ item, place }: EditedItem, shift: number): GraftRules {
    const isSubject = (node: Nodes): boolean => {
      const own = node.type === "listItem" ? placeOfItem(node, shift) : undefined;
      return !!own && own.line === place?.line && own.column === place.column;
    };
    return { normalize: createNormalizer(this.#writer), subject: item, isSubject };
  }
}
