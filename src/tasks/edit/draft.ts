// A change in the making: the steps so far, and where each task has got to. Ids cannot say that, since a
// handle changes with its description and its twins, so within a draft a task is known by a reference.
//
// A rewritten first line is only noted at first. All such lines are then read together: when the change is
// complete, or before a step that adds, moves or removes lines. So a batch of field edits is read once.

import { type Blocks, rowAt, spliceLines, startOf } from "../../markdown/blocks.ts";
import { type CheckedEdit, firstMisread } from "../../markdown/checked-edit.ts";
import type { LineSpan } from "../../markdown/line-span.ts";
import { looseEndIn } from "../../markdown/site-marks.ts";
import { constructAtLineEnd } from "../../markdown/wrapping.ts";
import { refuseConflicts } from "../../text/conflict.ts";
import { TaskError } from "../../text/error.ts";
import { quote } from "../../text/plain.ts";
import { composeSplices, type Splice } from "../../text/splice.ts";
import type { DialectRules } from "../dialects/rules.ts";
import { localDay } from "../line/dates.ts";
import type { TaskLine } from "../line/line.ts";
import { splitOwnId } from "../line/own-ids.ts";
import { type LineChanges, rewrite } from "../line/rewrite.ts";
import { isId, randomId } from "../names/ids.ts";
import { findEntry, requireEntry } from "../names/lookup.ts";
import type { MentionedTask } from "../names/mention.ts";
import { linksOf } from "../ready/dependencies.ts";
import type { TaskLinks } from "../ready/graph.ts";
import type { OtherNotes, ParseOptions, Status, Task } from "../types.ts";
import type { Entry } from "../view/entries.ts";
import { taskOf } from "../view/task.ts";
import type { View } from "../view/view.ts";
import type { LineIndex } from "./line-index.ts";

/** Stands for one task throughout a draft. For a task that was there at the start, it is its index. */
export type TaskRef = number;

/** What happened to a task: the name of the list in the Change that may report it. */
export type Effect =
  "added" | "moved" | "recurred" | "started" | "alreadyStarted" | "unblocked" | "finishable" | "specified";

export interface DraftOptions extends ParseOptions {
  readonly otherNotes?: OtherNotes;
  /** The labels that other copies of the file have given, which no new task gets. */
  readonly labelsElsewhere?: (() => readonly string[]) | undefined;
  /** In a plan that has no box for it: the ids of the open tasks that are in progress. */
  readonly held?: readonly string[] | undefined;
}

export function unsafeEditError(action: string, line: number): TaskError {
  return new TaskError(
    "unsafe-edit",
    `Cannot ${action}: the markdown around line ${line + 1} would change its meaning, as it does after an unclosed code fence or HTML block. Tidy it by hand, or choose another place.`,
  );
}

/** Refuses to take away, or to write after, lines that hold only one end of a site's container. */
export function refuseLooseEnd({ plainRows }: Blocks, lines: LineSpan, action: string): void {
  const line = looseEndIn(plainRows, lines);
  if (line === undefined) return;
  const reason = `Cannot ${action}: line ${line + 1} opens or closes a container that holds other text too. Put that mark on a line of its own outside the task, or make this change by hand.`;
  throw new TaskError("unsafe-edit", reason);
}

function commentError(): TaskError {
  const reason =
    "That would put a task between %% marks or take one out, and Obsidian hides what is between them. Choose another place, or put a blank line above the %%.";
  return new TaskError("unsafe-edit", reason);
}

export class Draft {
  readonly base: View;
  readonly dialect: DialectRules;
  readonly today: string;
  readonly inVault: boolean;
  readonly otherNotes: OtherNotes | undefined;
  readonly labelsElsewhere: DraftOptions["labelsElsewhere"];
  /** The text as it was last read. Ask `lineOf` for a task's first line, which may have been rewritten since. */
  view: View;
  splices: Splice[] = [];
  hasFinishedTask = false;
  readonly warnings: string[] = [];
  readonly effects: { effect: Effect; ref: TaskRef }[] = [];
  /** Removed tasks, as they last were. */
  readonly removed = new Map<TaskRef, Task>();
  /** Cards that went to a board's archive, where they are no longer tasks, as they last were. */
  readonly archived = new Map<TaskRef, Task>();
  /** As `DraftOptions.held`. */
  readonly held: Set<TaskRef>;
  readonly #createId: () => string;
  readonly #newIds = new Set<string>();
  /** For each reference, the line that its task is on now, or -1 once it is removed. */
  readonly #lines: number[];
  /** The reverse of `#lines`, made on first use. */
  #refs: Map<number, TaskRef> | undefined;
  /** The rewritten lines that `view` does not have yet. The splices count from the task's box. */
  readonly #unread = new Map<Entry, { line: TaskLine; splices: Splice[] }>();
  readonly #indexes = new Map<unknown, LineIndex>();

  constructor(base: View, options: DraftOptions) {
    refuseConflicts(base.structure.conflicts);
    this.base = base;
    this.view = base;
    this.dialect = base.dialect;
    this.today = options.today ?? localDay();
    this.inVault = options.inVault ?? false;
    this.otherNotes = options.otherNotes;
    this.labelsElsewhere = options.labelsElsewhere;
    this.held = new Set(options.held?.flatMap((id) => base.entries.byId.get(id)?.index ?? []));
    this.#createId = options.createId ?? randomId;
    this.#lines = this.view.entries.lines.slice();
  }

  /** A reference to the task that has just been written on `line`. */
  newRef(line: number): TaskRef {
    this.#refs?.set(line, this.#lines.length);
    return this.#lines.push(line) - 1;
  }

  refOf({ index, item }: Entry): TaskRef {
    if (this.#lines[index] === item.line) return index;
    this.#refs ??= new Map(this.#lines.map((line, ref) => [line, ref]));
    // A repair can turn a line into a task, which then has no reference yet.
    return this.#refs.get(item.line) ?? this.newRef(item.line);
  }

  /** Undefined once the task is removed. */
  locate(ref: TaskRef): Entry | undefined {
    return this.view.entryAt(this.#lines[ref] ?? -1);
  }

  entry(ref: TaskRef): Entry {
    const entry = this.locate(ref);
    if (entry) return entry;
    const gone = this.removed.get(ref) ?? this.archived.get(ref);
    if (!gone) throw commentError();
    const description = quote(gone.description);
    throw new TaskError(
      "not-found",
      `The task ${description} was removed by an earlier operation of this change.`,
    );
  }

  /** Refuses if a comment has come to hide a task, or with `mayReveal` unset, no longer hides one. */
  checkComments(mayReveal: boolean): void {
    if (this.base.hidden.length + this.view.hidden.length === 0) return;
    const live = this.#lines.flatMap((line, ref) =>
      line < 0 || this.archived.has(ref) ? [] : this.entry(ref),
    );
    if (!mayReveal && live.length < this.view.entries.all.length) throw commentError();
  }

  /** An id means what it meant when the caller read it, whatever earlier operations have done to handles. */
  find(id: string): TaskRef {
    const original = findEntry(this.base.entries, id);
    if (original) return original.index;
    this.readAgain();
    const added = findEntry(this.view.entries, id);
    return added ? this.refOf(added) : requireEntry(this.base, id).index;
  }

  lineOf(entry: Entry): TaskLine {
    return this.#unread.get(entry)?.line ?? this.view.lineOf(entry);
  }

  /** The index that `make` gives for `view`. It follows the lines that are rewritten. */
  indexBy(make: (draft: Draft) => LineIndex): LineIndex {
    const index = this.#indexes.get(make) ?? make(this);
    this.#indexes.set(make, index);
    return index;
  }

  get links(): TaskLinks<Entry> {
    return linksOf(this.view, (entry) => this.lineOf(entry));
  }

  status(entry: Entry): Status {
    const status = this.dialect.statusOf(this.lineOf(entry));
    return status === "open" && this.held.size > 0 && this.held.has(this.refOf(entry))
      ? "in-progress"
      : status;
  }

  /** A task as a message names it. */
  readonly named = (entry: Entry): MentionedTask => ({
    ...entry,
    description: this.lineOf(entry).description,
  });

  /** A task's description, for a message. */
  quoted(entry: Entry): string {
    return quote(this.lineOf(entry).description);
  }

  /** Notes that a task is about to be removed. It keeps its first id, since a twin made by this change gives it another handle. */
  recordRemoval(entry: Entry): Task {
    const ref = this.refOf(entry);
    const { id, name } = this.base.entries.all[ref] ?? entry;
    const task = { ...taskOf(this.view, entry), id, name };
    this.removed.set(ref, task);
    return task;
  }

  record(effect: Effect, ref: TaskRef): void {
    this.effects.push({ effect, ref });
    if (effect === "started" && this.dialect.boxCounter) this.held.add(ref);
  }

  /** Makes an edit part of the draft. It must have been planned on `view`, after `readAgain`. */
  commit({ blocks, splices, follow }: CheckedEdit): void {
    this.#indexes.clear();
    this.splices = composeSplices(this.splices, this.view.blocks.source, splices);
    this.view = this.view.next(blocks);
    if (!follow) return;
    const lines = this.#lines;
    this.#refs = undefined;
    for (let ref = 0; ref < lines.length; ref++) lines[ref] = follow(lines[ref] ?? -1);
  }

  /** Brings `view` up to date. Entries that were taken from the old one must then be looked up again. */
  readAgain(): void {
    if (this.#unread.size === 0) return;
    const { blocks } = this.view;
    const rewritten = [...this.#unread].sort(([a], [b]) => a.index - b.index);
    const texts = new Map<number, string>();
    const splices = rewritten.flatMap(([{ item }, change]) => {
      texts.set(item.line, rowAt(blocks, item.line).text.slice(0, item.opener.content) + change.line.text);
      const box = startOf(blocks, item.line) + item.opener.content;
      return change.splices.map((splice) => ({
        ...splice,
        start: box + splice.start,
        end: box + splice.end,
      }));
    });
    const result = spliceLines(blocks, splices, texts);
    const misread = firstMisread(blocks, result);
    if (misread >= 0) {
      const [cause] = rewritten.findLast(([{ item }]) => item.line <= misread) ?? rewritten[0] ?? [];
      throw unsafeEditError(`edit ${this.quoted(cause as Entry)}`, misread);
    }
    this.#unread.clear();
    this.commit({ blocks: result, splices });
  }

  /** Changes a task's first line. */
  write(ref: TaskRef, changes: LineChanges): void {
    const entry = this.entry(ref);
    const old = this.lineOf(entry);
    const { splices, line } = rewrite(old, changes, this.dialect);
    if (splices.length === 0) return;
    const gainsField = line.annotations.some(
      ({ field }) => !old.annotations.some((had) => had.field === field),
    );
    const construct = gainsField && constructAtLineEnd(this.view.blocks, entry.item);
    if (construct) {
      const reason = `Line ${entry.item.line + 1} ends inside ${construct} that goes on below, and a field written there would become part of it. Join the lines of ${this.quoted(entry)}, or break them elsewhere.`;
      throw new TaskError("unsafe-edit", reason);
    }
    const earlier = this.#unread.get(entry)?.splices ?? [];
    const updates = [...this.#indexes.values()].map((index) => index.update(entry));
    this.#unread.set(entry, { line, splices: composeSplices(earlier, old.text, splices) });
    for (const finish of updates) finish();
    // The view's lists of ids, labels and the tasks that have dependencies are used at once, so they cannot wait.
    const gainsLinks = old.dependsOn.length === 0 && line.dependsOn.length > 0;
    const labelOn = ({ label, description }: TaskLine): string | undefined =>
      label?.name ?? splitOwnId(description)?.id;
    if (line.values.id !== old.values.id || labelOn(line) !== labelOn(old) || gainsLinks) this.readAgain();
  }

  /** Writes a task's handle into its line, so that something can point at it. Gives the id. */
  writeId(ref: TaskRef): string {
    const { id, index } = this.entry(ref);
    if (this.lineOf(this.entry(ref)).values.id === id) return id;
    // A rename that has not been read yet may have changed the handle.
    this.readAgain();
    const handle = this.view.entries.all[index]?.id ?? id;
    this.write(ref, { values: { id: handle } });
    return handle;
  }

  freshId(): string {
    const isTaken = (id: string): boolean =>
      this.#newIds.has(id) ||
      [this.base, this.view].some(({ entries }) => entries.byId.has(id) || entries.shared.has(id));
    for (let tries = 0; tries < 100; tries++) {
      const id = this.#createId();
      if (!isId(id) || isTaken(id)) continue;
      this.#newIds.add(id);
      return id;
    }
    throw new TaskError("invalid-argument", "createId must give an unused id of letters, digits, - and _.");
  }
}
