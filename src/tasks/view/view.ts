// A text in three layers: `blocks` says what each line is, `structure` has the list items and headings, and `entries`
// has the tasks. The last two are worked out on first use, or reused from the text before an edit.
import { type Blocks, rowAt } from "../../markdown/blocks.ts";
import { foldsOf } from "../../markdown/folds.ts";
import type { LineSpan } from "../../markdown/line-span.ts";
import { EMPTY_LIST } from "../../markdown/rows.ts";
import { type Structure, sameStructure, structureOf } from "../../markdown/structure.ts";
import { firstIndex } from "../../text/search.ts";
import {
  DIALECTS,
  type Dialect,
  type DialectOptions,
  dialectOfTasks,
  settledDialect,
} from "../dialects/index.ts";
import type { LaneLayout } from "../dialects/kanban-layout.ts";
import type { DialectRules } from "../dialects/rules.ts";
import { boxedOn, type LineReader, lineReader, type TaskLine } from "../line/line.ts";
import type { MentionedTask } from "../names/mention.ts";
import { type Entries, type Entry, entriesOf, sameEntry } from "./entries.ts";

interface ViewOptions extends DialectOptions {
  /** Reads as tasks also what the dialect hides. */
  readonly showsHidden?: boolean;
}

export class View {
  readonly blocks: Blocks;
  readonly #options: ViewOptions;
  /** The dialect and its rules, if they do not depend on the tasks. Only such a dialect can change how tasks are read. */
  readonly #settled: Dialect | undefined;
  readonly #settledRules: DialectRules | undefined;
  readonly #readLine: LineReader;
  #structure: Structure | undefined;
  #entries: Entries | undefined;
  #dialectName: Dialect | undefined;
  #dialect: DialectRules | undefined;
  #folds: readonly LineSpan[] | undefined;
  #laneLayout: LaneLayout | undefined;
  #hidden: readonly LineSpan[] | undefined;

  constructor(blocks: Blocks, options: ViewOptions = { showsHidden: true }) {
    this.blocks = blocks;
    this.#options = options;
    this.#settled = settledDialect(blocks, options);
    const rules = this.#settled && DIALECTS[this.#settled];
    this.#settledRules = rules?.forFile?.(blocks, options) ?? rules;
    this.#readLine = lineReader(this.#settledRules?.declaredBoxes, this.#settledRules?.cardDates);
  }

  get structure(): Structure {
    this.#structure ??= structureOf(this.blocks.rows);
    return this.#structure;
  }

  get entries(): Entries {
    this.#entries ??= entriesOf(this.blocks.rows, this.structure, {
      readLine: this.#readLine,
      hidden: this.hidden,
      numbersAreLabels: this.#settledRules?.numbersAreLabels ?? false,
    });
    return this.#entries;
  }

  get dialectName(): Dialect {
    this.#dialectName ??= this.#settled ?? dialectOfTasks(this.entries);
    return this.#dialectName;
  }

  get dialect(): DialectRules {
    if (!this.#dialect) {
      const rules = this.#settledRules ?? DIALECTS[this.dialectName];
      const { usesDataview, hasPiId } = this.entries;
      this.#dialect = usesDataview && !hasPiId ? { ...rules, fieldForm: "dataview" } : rules;
    }
    return this.#dialect;
  }

  get folds(): readonly LineSpan[] {
    this.#folds ??= foldsOf(this.blocks);
    return this.#folds;
  }

  /** The lines that hold no tasks in this dialect, such as a comment between `%%` marks. */
  get hidden(): readonly LineSpan[] {
    if (this.#options.showsHidden) return EMPTY_LIST;
    this.#hidden ??= this.#settledRules?.hiddenLines?.(this.blocks, this.structure) ?? [];
    return this.#hidden;
  }

  /** The lanes and the archive, if the text is a Kanban board. */
  get laneLayout(): LaneLayout | undefined {
    this.#laneLayout ??= this.#settledRules?.lanesIn?.(this.blocks, this.structure);
    return this.#laneLayout;
  }

  /** Whether what a task says can depend on lines far below it: a board's settings, or text that follows a step. */
  get readsAhead(): boolean {
    return Boolean(this.#settledRules?.cardDates ?? this.#settledRules?.notesFollow);
  }

  /** The view of `blocks`, which were made from this view's. */
  next(blocks: Blocks): View {
    if (blocks === this.blocks) return this;
    const view = new View(blocks, this.#options);
    const old = this.blocks.rows;
    if (old.length !== blocks.rows.length) return view;
    let entries =
      view.#settled === this.#settled && view.#readLine === this.#readLine ? this.#entries : undefined;
    for (let line = 0; line < old.length; line++) {
      if (old[line] === blocks.rows[line]) continue;
      const [before, after] = [rowAt(this.blocks, line), rowAt(blocks, line)];
      if (!sameStructure(before, after)) return view;
      if (entries && !sameEntry(entries, line, this.#readLine(before), this.#readLine(after)))
        entries = undefined;
    }
    view.#structure = this.#structure;
    if (entries && JSON.stringify(view.hidden) === JSON.stringify(this.hidden)) view.#entries = entries;
    return view;
  }

  /** The first line of one of this view's tasks. */
  lineOf({ item }: Entry): TaskLine {
    const row = rowAt(this.blocks, item.line);
    // This is called very often, and an entry is known to be a task. Only a card is read in another way.
    const line = this.#settledRules?.cardDates ? this.#readLine(row) : boxedOn(row);
    if (!line) throw new RangeError(`There is no task on line ${item.line + 1}.`);
    return line;
  }

  /** A task as a message names it. */
  readonly named = (entry: Entry): MentionedTask => ({
    ...entry,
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
