// A change in the making: the steps so far, and where each task has got to. Ids cannot say that, since a
// handle changes with its description and its twins, so within a draft a task is known by a mark.
import { startOf } from "../../markdown/blocks.ts";
import { type Step, soundInPlace } from "../../markdown/step.ts";
import { TaskError } from "../../text/error.ts";
import { quote } from "../../text/plain.ts";
import { composeSplices, type Splice } from "../../text/splice.ts";
import { localDay } from "../dates.ts";
import { DIALECTS, dialectOf } from "../dialects/index.ts";
import type { DialectRules } from "../dialects/rules.ts";
import type { Entry } from "../entries.ts";
import { isId, randomId } from "../ids.ts";
import type { TaskLine } from "../line.ts";
import { findEntry, requireEntry } from "../lookup.ts";
import { type LineChanges, rewrite } from "../rewrite.ts";
import { taskOf } from "../task.ts";
import type { ParseOptions, Status, Task } from "../types.ts";
import type { View } from "../view.ts";

/** The tasks that were there at the start are marked by their index. */
export type Mark = number;

export type Effect =
  "added" | "moved" | "recurred" | "started" | "alreadyStarted" | "unblocked" | "finishable" | "specified";

export function unsafe(action: string, line: number): TaskError {
  return new TaskError(
    "unsafe-edit",
    `Cannot ${action}: the markdown around line ${line + 1} would change its meaning, as it does after an unclosed code fence or HTML block. Tidy it by hand, or choose another place.`,
  );
}

export class Draft {
  readonly base: View;
  readonly dialect: DialectRules;
  readonly today: string;
  view: View;
  splices: Splice[] = [];
  readonly warnings: string[] = [];
  readonly effects: { effect: Effect; mark: Mark }[] = [];
  /** Removed tasks, as they last were. */
  readonly removed = new Map<Mark, Task>();
  readonly #createId: () => string;
  /** The line of each mark, or -1. */
  readonly #lines: number[];

  constructor(base: View, options: ParseOptions) {
    const { conflict } = base.structure;
    if (conflict !== undefined) {
      const reason = `Line ${conflict + 1} is a git conflict marker. Resolve the conflict first: until then no edit is safe.`;
      throw new TaskError("conflict-markers", reason);
    }
    this.base = base;
    this.view = base;
    this.dialect = DIALECTS[dialectOf(base.entries, options)];
    this.today = options.today ?? localDay();
    this.#createId = options.createId ?? randomId;
    this.#lines = base.entries.lines.slice();
  }

  /** The mark of the task that is now on `line`. */
  markAt(line: number): Mark {
    const mark = this.#lines.indexOf(line);
    return mark >= 0 ? mark : this.#lines.push(line) - 1;
  }

  markOf(entry: Entry): Mark {
    return this.#lines[entry.index] === entry.item.line ? entry.index : this.markAt(entry.item.line);
  }

  /** Undefined once the task is removed. */
  locate(mark: Mark): Entry | undefined {
    return this.view.entryAt(this.#lines[mark] ?? -1);
  }

  entry(mark: Mark): Entry {
    const entry = this.locate(mark);
    if (entry) return entry;
    const description = quote(this.removed.get(mark)?.description ?? "");
    throw new TaskError(
      "not-found",
      `The task ${description} was removed by an earlier operation of this change.`,
    );
  }

  /** An id means what it meant when the caller read it, whatever earlier operations have done to handles. */
  find(id: string): Mark {
    const added = findEntry(this.base.entries, id) ? undefined : findEntry(this.view.entries, id);
    return added ? this.markOf(added) : requireEntry(this.base, id).index;
  }

  status(entry: Entry): Status {
    return this.dialect.statusOf(this.view.lineOf(entry));
  }

  /** A task's description, for a message. */
  quoted(entry: Entry): string {
    return quote(this.view.lineOf(entry).description);
  }

  snapshot(entry: Entry): Task {
    return taskOf(this.view, entry, this.dialect);
  }

  record(effect: Effect, mark: Mark): void {
    this.effects.push({ effect, mark });
  }

  commit({ blocks, splices, follow }: Step): void {
    this.splices = composeSplices(this.splices, this.view.blocks.source, splices);
    this.view = this.view.next(blocks);
    const lines = this.#lines;
    if (follow) for (let mark = 0; mark < lines.length; mark++) lines[mark] = follow(lines[mark] ?? -1);
  }

  /** Changes a task's first line, and gives the line as it then is. */
  write(mark: Mark, changes: LineChanges): TaskLine {
    const entry = this.entry(mark);
    const { item } = entry;
    const { splices, line } = rewrite(this.view.lineOf(entry), changes, this.dialect);
    const at = startOf(this.view.blocks, item.line) + item.opener.content;
    const placed = splices.map(({ start, end, text }) => ({ start: at + start, end: at + end, text }));
    const step = soundInPlace(this.view.blocks, placed);
    if (!step) throw unsafe(`edit ${this.quoted(entry)}`, item.line);
    this.commit(step);
    return line;
  }

  /** Writes a task's handle into its line, so that something can point at it. Gives the id. */
  pin(mark: Mark): string {
    const { id } = this.entry(mark);
    this.write(mark, { values: { id } });
    return id;
  }

  freshId(): string {
    const isTaken = (id: string): boolean =>
      [this.base, this.view].some(({ entries }) => entries.byId.has(id) || entries.shared.has(id));
    for (let tries = 0; tries < 100; tries++) {
      const id = this.#createId();
      if (isId(id) && !isTaken(id)) return id;
    }
    throw new TaskError("invalid-argument", "createId must give an unused id of letters, digits, - and _.");
  }
}
