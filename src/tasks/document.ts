// The façade over a view: an immutable document whose edits give Changes.

import type { Root } from "mdast";
import type { Point } from "unist";
import type { VFile } from "vfile";
import {
  BLOCKS,
  type Blocks,
  blocksOfTree,
  lineAt,
  parseBlocks,
  pointAt,
  reparseBlocks,
} from "../markdown/blocks.ts";
import { parseTree } from "../markdown/remark.ts";
import { decode } from "../text/decode.ts";
import { TaskError } from "../text/error.ts";
import { checkTextSize } from "../text/limits.ts";
import { lazily } from "../text/memo.ts";
import { applySplices, checkSplices, type Splice, tighten } from "../text/splice.ts";
import { checkDialect, DIALECTS } from "./dialects/index.ts";
import { archive } from "./edit/archive.ts";
import { closeDraft, textChange } from "./edit/change.ts";
import { Draft, type DraftOptions, type TaskRef } from "./edit/draft.ts";
import { fix } from "./edit/fix.ts";
import { performOperations } from "./edit/operations.ts";
import { localDay, requireDay } from "./line/dates.ts";
import { messagesOf } from "./lint/messages.ts";
import { findElsewhere, findEntry, requireEntry } from "./names/lookup.ts";
import type {
  Change,
  Dialect,
  Fields,
  NewFields,
  Operation,
  OtherNotes,
  ParseOptions,
  Place,
  Section,
  Task,
  TaskDocument,
  TaskMessage,
} from "./types.ts";
import type { Entry } from "./view/entries.ts";
import { VIEW } from "./view/of-document.ts";
import { type PreviousTasks, sectionsOf, taskOf, unchangedTask } from "./view/task.ts";
import { View } from "./view/view.ts";

interface DocumentOptions extends DraftOptions {
  readonly chosenAs?: string;
}

class Document implements TaskDocument {
  readonly source: string;
  readonly #view: View;
  readonly #options: DocumentOptions;
  /** Tasks are made on first use, so that an edit of one does not pay for them all. */
  readonly #made = new Map<Entry, Task>();
  #tasks: readonly Task[] | undefined;
  readonly #byHeading = lazily(() => sectionsOf(this.#view));
  #sections: readonly Section[] | undefined;
  #messages: readonly TaskMessage[] | undefined;
  #tree: Root | undefined;
  readonly #earlier: PreviousTasks | undefined;

  constructor(view: View, options: DocumentOptions, earlier?: PreviousTasks) {
    this.#earlier = earlier;
    this.source = view.blocks.source;
    this.#view = view;
    this.#options = options;
  }

  static withHeld(document: TaskDocument, held: readonly string[]): TaskDocument {
    const own = document as Document;
    return new Document(own.#view, { ...own.#options, held });
  }

  static withUnboxedMessages(document: TaskDocument, path: string): TaskDocument {
    return (document as Document).#withOptions({ chosenAs: path });
  }

  static withLabelsElsewhere(
    document: TaskDocument,
    labelsElsewhere: DraftOptions["labelsElsewhere"],
  ): TaskDocument {
    return DIALECTS[document.dialect].newLabels !== "none"
      ? (document as Document).#withOptions({ labelsElsewhere })
      : document;
  }

  static draftOf(document: TaskDocument): { draft: Draft; close(subject?: TaskRef): Change } {
    const own = document as Document;
    const draft = new Draft(own.#view, own.#options);
    return { draft, close: (subject) => own.#close(draft, subject, []) };
  }

  get [VIEW](): View {
    return this.#view;
  }

  get [BLOCKS](): Blocks {
    return this.#view.blocks;
  }

  get dialect(): Dialect {
    return this.#view.dialectName;
  }

  get today(): string {
    return this.#options.today ?? localDay();
  }

  get tasks(): readonly Task[] {
    this.#tasks ??= this.#view.entries.all.map((entry) => this.#made.get(entry) ?? this.#make(entry));
    return this.#tasks;
  }

  get sections(): readonly Section[] {
    this.#sections ??= [...this.#byHeading().values()];
    return this.#sections;
  }

  get messages(): readonly TaskMessage[] {
    this.#messages ??= messagesOf(this.#view, this.#options.otherNotes, this.#options.chosenAs);
    return this.#messages;
  }

  get tree(): Root {
    this.#tree ??= parseTree(this.source);
    return this.#tree;
  }

  get(id: string): Task | undefined {
    const entry = findEntry(this.#view.entries, id);
    return entry && this.#task(entry);
  }

  require(id: string): Task {
    return this.#task(requireEntry(this.#view, id));
  }

  dependency(id: string): Task | undefined {
    return this.get(id) ?? findElsewhere(this.#view.entries, id, this.#options.otherNotes);
  }

  taskAt(offset: number): Task | undefined {
    const line = lineAt(this.#view.blocks, this.#checkOffset(offset));
    const holds = ({ position: { start, end } }: Task): boolean =>
      (start.offset ?? 0) <= offset && offset <= (end.offset ?? 0);
    let entry = this.#view.entryUpTo(line);
    while (entry && !holds(this.#task(entry))) entry = entry.parent;
    return entry && this.#task(entry);
  }

  pointAt(offset: number): Point {
    return pointAt(this.#view.blocks, this.#checkOffset(offset));
  }

  sectionOf({ position }: Task): Section | undefined {
    return this.#byHeading().get(this.#view.entryAt(position.start.line - 1)?.item.heading);
  }

  withSource(text: string): TaskDocument {
    return this.#with(this.#view.next(reparseBlocks(this.#view.blocks, text)));
  }

  withOtherNotes(otherNotes: OtherNotes): TaskDocument {
    return this.#withOptions({ otherNotes });
  }

  add(fields: NewFields, place?: Place): Change<Task> {
    return this.apply([{ type: "add", fields, place }]) as Change<Task>;
  }

  edit(id: string, fields: Fields): Change<Task> {
    return this.apply([{ type: "edit", id, fields }]) as Change<Task>;
  }

  move(id: string, place: Place): Change<Task> {
    return this.apply([{ type: "move", id, place }]) as Change<Task>;
  }

  remove(id: string): Change<Task> {
    return this.apply([{ type: "remove", id }]) as Change<Task>;
  }

  apply(operations: readonly Operation[]): Change {
    return this.#change((draft) => performOperations(draft, operations), operations);
  }

  archive(): Change {
    return this.#change(archive);
  }

  fix(options?: { bullets?: boolean; headings?: boolean }): Change {
    return this.#change((draft) => fix(draft, options ?? {}));
  }

  /** `known` is the result's blocks, if whoever made the splices has read it already. */
  splice(splices: readonly Splice[], known?: Blocks): Change<undefined> {
    const minimal = tighten(this.source, checkSplices(this.source, splices));
    const text = applySplices(this.source, minimal);
    const document = known?.source === text ? this.#with(this.#view.next(known)) : this.withSource(text);
    return textChange(this.source, minimal, document);
  }

  #checkOffset(offset: number): number {
    if (Number.isInteger(offset) && offset >= 0 && offset <= this.source.length) return offset;
    const reason = `${offset} is not an offset into the text. Give a whole number from 0 to ${this.source.length}.`;
    throw new TaskError("invalid-argument", reason);
  }

  /** `work` gives the task that it acted on, if there is one. */
  #change(work: (draft: Draft) => TaskRef | undefined, operations: readonly Operation[] = []): Change {
    const draft = new Draft(this.#view, this.#options);
    return this.#close(draft, work(draft), operations);
  }

  #close(draft: Draft, subject: TaskRef | undefined, operations: readonly Operation[]): Change {
    const change = closeDraft(draft, subject, this, (view, held) =>
      draft.dialect.boxCounter ? new Document(view, { ...this.#options, held }) : this.#with(view),
    );
    checkTextSize(change.document.source);
    return { ...change, operations };
  }

  #withOptions(options: DocumentOptions): Document {
    const earlier = this.#tasks ? { tasks: this.#tasks, rows: Infinity } : this.#earlier;
    // With a spread in front, V8 would give the options of each note in a vault a shape of their own.
    return new Document(this.#view, { otherNotes: undefined, ...this.#options, ...options }, earlier);
  }

  #with(view: View): Document {
    if (view === this.#view) return this;
    const [tasks, { rows }] = [view.readsAhead ? undefined : this.#tasks, this.#view.blocks];
    const earlier = tasks && { tasks, rows: rows.findIndex((row, line) => row !== view.blocks.rows[line]) };
    return new Document(view, this.#options, earlier);
  }

  #make(entry: Entry): Task {
    const { held } = this.#options;
    if (!held) return (this.#earlier && unchangedTask(this.#earlier, entry)) ?? taskOf(this.#view, entry);
    const task = taskOf(this.#view, entry);
    return task.status === "open" && held.includes(task.id) ? { ...task, status: "in-progress" } : task;
  }

  #task(entry: Entry): Task {
    const known = this.#tasks?.[entry.index] ?? this.#made.get(entry);
    if (known) return known;
    const task = this.#make(entry);
    this.#made.set(entry, task);
    return task;
  }
}

function open(blocks: Blocks, given: ParseOptions | null | undefined): TaskDocument {
  const { today, createId, dialect, inVault, taskFormat, globalFilter, tasksPlugin } = given ?? {};
  checkDialect(dialect);
  const options = {
    today: today === undefined ? undefined : requireDay(today, "today"),
    createId,
    dialect,
    inVault: inVault ?? Boolean(taskFormat ?? globalFilter ?? tasksPlugin),
    taskFormat,
    globalFilter,
    tasksPlugin,
  };
  return new Document(new View(blocks, options), options);
}

/** Reads any text within the limits. A file that holds bytes must hold UTF-8. */
export function parse(input: string | VFile, options?: ParseOptions | null): TaskDocument {
  return open(parseBlocks(decode(typeof input === "string" ? input : input.value, "The file")), options);
}

/** The same document, whose messages also name its work that has no boxes. They give commands for `path`. @internal */
export const { withUnboxedMessages } = Document;

/** The same document, whose new tasks get none of the labels that other copies of its file have given. @internal */
export const { withLabelsElsewhere } = Document;

/** The same document, in which the open tasks with these ids are in progress. @internal */
export const { withHeld } = Document;

/** A draft of a document, and what makes a Change of it, for an edit that works on two documents at once. @internal */
export const { draftOf } = Document;

/** The same view, over a tree that a pipeline has already parsed from `source`. */
export function overlay(tree: Root, source: string, options?: ParseOptions | null): TaskDocument {
  return open(blocksOfTree(tree, source), options);
}
