// A text in three layers: `blocks` says what each line is, `structure` has the list items and headings, and `entries`
// has the tasks. The last two are worked out on first use, or reused from the text before an edit.
import { type Blocks, rowAt } from "../markdown/blocks.ts";
import { type Fold, foldsOf } from "../markdown/folds.ts";
import { type Structure, sameStructure, structureOf } from "../markdown/structure.ts";
import { firstIndex } from "../text/search.ts";
import { type Entries, type Entry, entriesOf, sameEntry } from "./entries.ts";
import { type TaskLine, taskOn } from "./line.ts";
import type { MentionedTask } from "./mention.ts";

export class View {
  readonly blocks: Blocks;
  #structure: Structure | undefined;
  #entries: Entries | undefined;
  #folds: readonly Fold[] | undefined;

  constructor(blocks: Blocks) {
    this.blocks = blocks;
  }

  get structure(): Structure {
    this.#structure ??= structureOf(this.blocks.rows);
    return this.#structure;
  }

  get entries(): Entries {
    this.#entries ??= entriesOf(this.blocks.rows, this.structure);
    return this.#entries;
  }

  get folds(): readonly Fold[] {
    this.#folds ??= foldsOf(this.blocks);
    return this.#folds;
  }

  /** The view of `blocks`, which were made from this view's. */
  next(blocks: Blocks): View {
    if (blocks === this.blocks) return this;
    const view = new View(blocks);
    const old = this.blocks.rows;
    if (old.length !== blocks.rows.length) return view;
    let entries = this.#entries;
    for (let line = 0; line < old.length; line++) {
      if (old[line] === blocks.rows[line]) continue;
      const [before, after] = [rowAt(this.blocks, line), rowAt(blocks, line)];
      if (!sameStructure(before, after)) return view;
      if (entries && !sameEntry(entries, line, taskOn(before), taskOn(after))) entries = undefined;
    }
    view.#structure = this.#structure;
    view.#entries = entries;
    return view;
  }

  /** The first line of one of this view's tasks. */
  lineOf({ item }: Entry): TaskLine {
    const line = taskOn(rowAt(this.blocks, item.line));
    if (!line) throw new RangeError(`There is no task on line ${item.line + 1}.`);
    return line;
  }

  /** A task as a message names it. */
  readonly named = (entry: Entry): MentionedTask => ({
    id: entry.id,
    description: this.lineOf(entry).description,
  });

  /** The last task that starts on a line or above it. */
  entryUpTo(line: number): Entry | undefined {
    return this.entries.all[firstIndex(this.entries.all, ({ item }) => item.line > line) - 1];
  }

  /** The task that starts on a line. */
  entryAt(line: number): Entry | undefined {
    const entry = this.entryUpTo(line);
    return entry?.item.line === line ? entry : undefined;
  }
}
