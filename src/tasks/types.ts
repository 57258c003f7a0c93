// Every public type of the task view, with its documentation.
import type { Root } from "mdast";
import type { Point, Position } from "unist";
import type { VFileMessage } from "vfile-message";
import type { Span, Splice } from "../text/splice.ts";
import type { Dialect, DialectOptions } from "./dialects/index.ts";
import type { DateField, FieldName, OnCompletion, Priority, TextField } from "./line/fields.ts";
import type { Status } from "./line/status.ts";

export type { DateField, Dialect, FieldName, OnCompletion, Priority, Status };

/**
 * A task as read. An absent value is `undefined`, and an absent list is empty. Beside the names below it has
 * `recurrence` and the dates, as `YYYY-MM-DD`: `due`, `scheduled`, `start`, `created`, `modified`, `done` and `cancelled`.
 */
export interface Task extends Readonly<Record<TextField, string | undefined>> {
  /** The id written on the line, else a handle derived from the text. */
  readonly id: string;
  /** The number that starts its description in a plan: `T004`, `2.1`, or `3` for `3.`. It works wherever an id does. */
  readonly label: string | undefined;
  /** What lists and messages call it: the id on its line, else its label if no other task has that, else its handle. */
  readonly name: string;
  /** Inline markdown: the first line without its box and annotations. */
  readonly description: string;
  /** The description with the indented lines that it wraps onto, which are among the notes too. */
  readonly fullDescription: string;
  readonly status: Status;
  /** What stands between the brackets. */
  readonly symbol: string;
  /** It has Kiro's star, as in `[ ]*`, or lies under a task that has. It is offered last and holds nothing back. */
  readonly optional: boolean;
  readonly priority: Exclude<Priority, "normal"> | undefined;
  readonly onCompletion: OnCompletion | undefined;
  /** Ids and labels, as they are written. */
  readonly dependsOn: readonly string[];
  /** The name of the spec file beside the list, `task-<id>.md`. */
  readonly spec: string | undefined;
  /** With their `#`. */
  readonly tags: readonly string[];
  /** The rest of the item that is not a task: one markdown string for each block or plain bullet. */
  readonly notes: readonly string[];
  /** The title of the nearest heading above. */
  readonly section: string | undefined;
  readonly parent: string | undefined;
  readonly children: readonly string[];
  /** 0 at the top. */
  readonly depth: number;
  /** Of the whole list item. Offsets are into `source`. */
  readonly position: Position;
  /** Where each part of the first line is in `source`: the symbol, the description and each annotation. */
  readonly spans: Readonly<Record<"status" | "description", Span> & Partial<Record<FieldName, Span>>>;
}

/** A heading outside any list. */
export interface Section {
  readonly title: string;
  /** Counted from 1. */
  readonly line: number;
  /** The section that this one is part of. */
  readonly parent: Section | undefined;
  /** From its heading to the end of its last subsection. */
  readonly position: Position;
}

/** Something that looks like a task or a field and is not read as one. `ruleId` holds the code. */
export interface TaskMessage extends VFileMessage {
  /** The text that it is about. */
  readonly place: Position;
  /** The repair that `fix` would make, if there is one. `doc.splice` takes it. */
  readonly splices: readonly Splice[] | undefined;
}

/** What to write. A name that is left out stays as it is, and `null` clears. */
export interface Fields extends Partial<Record<TextField, string | null>> {
  description?: string;
  status?: Status;
  priority?: Priority | null;
  onCompletion?: OnCompletion | null;
  dependsOn?: readonly string[] | null;
  /** Links `task-<id>.md`. `update` creates the file. */
  spec?: boolean | null;
  /** Writes the task's handle into its line as its id, if it has none, so that another note can depend on it. */
  id?: true;
  /** Ends the line with `^` and this, as Obsidian's link to it. */
  blockId?: string;
  /** All the notes that the task should have. Only those that differ from `task.notes` are written or removed. */
  notes?: readonly string[] | null;
  /** Appends a note. */
  note?: string;
}

/** A new task needs a `description`, an `outline`, or both: the outline then goes under the new task. */
export interface NewFields extends Fields {
  /** A nested markdown list. Boxes are optional; `🆔 a` names an item and `⛔ a` depends on it. */
  outline?: string;
}

/**
 * Where a task goes: last under `parent` (`null` is the top level), `before` or `after` a task, or last in
 * a `section`. One is enough, and any other must agree with it. With none, the file's main list is chosen.
 */
export interface Place {
  parent?: string | null;
  before?: string;
  after?: string;
  section?: string;
}

/** An edit as data. */
export type Operation =
  | { type: "add"; fields: NewFields; place?: Place }
  | { type: "edit"; id: string; fields: Fields }
  | { type: "move"; id: string; place: Place }
  | { type: "remove"; id: string };

/** The outcome of an edit. Tasks are those of `document`, except that a removed one is as it last was. */
export interface Change<Subject extends Task | undefined = Task | undefined> {
  /** The text that `splices` refer to. */
  readonly source: string;
  readonly splices: readonly Splice[];
  /** What was asked for. There are none for `archive`, `fix` and `splice`. */
  readonly operations: readonly Operation[];
  /** Some of it was made by `splice`, so the lists of tasks below may lack what that did. */
  readonly isSpliced?: true;
  /** Once it is written: it has set aside what other branches had done with a task, which takes no byte. */
  readonly setsAside?: true;
  readonly document: TaskDocument;
  /** The task that was acted on, with its current id. Of several operations, the last one's. */
  readonly task: Subject;
  /** What the caller should know, a sentence each. */
  readonly warnings: readonly string[];
  /** Every task that was asked for, in file order. */
  readonly added: readonly Task[];
  /** Tasks that changed place, without the subtasks that went with them. */
  readonly moved: readonly Task[];
  /** Every task that went, subtasks and tasks deleted on completion included. */
  readonly removed: readonly Task[];
  /** The next instances of recurring tasks that were completed. */
  readonly recurred: readonly Task[];
  /** Tasks that were set in progress. */
  readonly started: readonly Task[];
  /** Tasks that were asked to start, but were in progress already. Each has a warning. */
  readonly alreadyStarted: readonly Task[];
  /** Unfinished tasks whose last unfinished dependency was finished, or whose turn in a plan has come. */
  readonly unblocked: readonly Task[];
  /** Unfinished tasks whose last unfinished subtask was finished. */
  readonly finishable: readonly Task[];
  /** Tasks whose spec file was asked for. */
  readonly specified: readonly Task[];
}

export interface ParseOptions extends DialectOptions {
  /** `YYYY-MM-DD`. By default, the local calendar day at the moment of each edit. */
  today?: string;
  /** Makes the id of a new task. By default, six random base62 characters. */
  createId?: () => string;
}

/** Gives the task that has an id in another note of the vault, if one has. */
export type OtherNotes = (id: string) => Task | undefined;

/** An immutable view of a text. Each edit gives a Change, or throws a TaskError. */
export interface TaskDocument {
  readonly source: string;
  readonly dialect: Dialect;
  /** `options.today`, else the local calendar day now. */
  readonly today: string;
  /** All of them, in file order. */
  readonly tasks: readonly Task[];
  /** In file order. */
  readonly sections: readonly Section[];
  /** In file order. */
  readonly messages: readonly TaskMessage[];
  /** The full mdast, parsed on first use. */
  readonly tree: Root;
  /** The task with this id, handle or label: exactly, else ignoring case if only one matches. */
  get(id: string): Task | undefined;
  /** As `get`, but throws: an unknown id names the nearest tasks, and a shared one its holders. */
  require(id: string): Task;
  /** The task that a name in `dependsOn` means: as `get`, and else one in another note. */
  dependency(id: string): Task | undefined;
  /** The innermost task whose `position` holds an offset into `source`, its two ends included. */
  taskAt(offset: number): Task | undefined;
  /** The line and column of an offset into `source`. */
  pointAt(offset: number): Point;
  /** The section that one of this document's tasks is in. */
  sectionOf(task: Task): Section | undefined;
  /** The same as parsing `text` with the same options, reusing what did not change. */
  withSource(text: string): TaskDocument;
  /** The same document, whose tasks may depend on those of other notes. `find` is asked only for ids that it lacks. */
  withOtherNotes(find: OtherNotes): TaskDocument;
  add(fields: NewFields, place?: Place): Change<Task>;
  edit(id: string, fields: Fields): Change<Task>;
  move(id: string, place: Place): Change<Task>;
  /** Removes a task with everything under it. */
  remove(id: string): Change<Task>;
  /** All of the operations or none, as one Change against `source`. */
  apply(operations: readonly Operation[]): Change;
  /** Moves each top-level task that is finished, with all its subtasks, under an Archive heading. */
  archive(): Change;
  /**
   * Repairs the messages that have one obvious repair. With `bullets`, plain bullets become tasks. With
   * `headings`, each numbered heading that has nothing to tick gets a box.
   */
  fix(options?: { bullets?: boolean; headings?: boolean }): Change;
  /** Any edit of the text. It is not checked for what it means, and the Change's lists of tasks are empty. */
  splice(splices: readonly Splice[]): Change<undefined>;
}
