// What a dialect is: everything that differs between the programs whose task files we read and write.
import type { Blocks } from "../../markdown/blocks.ts";
import type { LineSpan } from "../../markdown/line-span.ts";
import type { Structure } from "../../markdown/structure.ts";
import type { CardDates } from "../line/card-dates.ts";
import type { FieldName, FieldValues } from "../line/fields.ts";
import type { Status } from "../line/status.ts";
import type { LaneLayout } from "./kanban-layout.ts";
import type { PlanOutline, PlanTask, Stage } from "./order.ts";

/** What the Obsidian Tasks plugin is set to in a file's vault. */
export interface VaultSettings {
  /** With `dataview`, a new task's fields are written as `[due:: 2027-03-05]`. */
  taskFormat?: "dataview" | "emoji" | undefined;
  /** Text that the plugin wants in every task, such as `#task`. A new task gets it. */
  globalFilter?: string | undefined;
  /** What the plugin's `data.json` says about boxes, dates and recurrence. A setting that is missing has its default. */
  tasksPlugin?: TasksPluginSettings | undefined;
}

export interface TasksPluginSettings {
  /** Its core and custom statuses. A type is `TODO`, `IN_PROGRESS`, `DONE`, `CANCELLED` or `NON_TASK`. */
  readonly statuses?: readonly { readonly symbol: string; readonly type: string }[];
  readonly setCreatedDate?: boolean;
  readonly setDoneDate?: boolean;
  readonly setCancelledDate?: boolean;
  readonly recurrenceOnNextLine?: boolean;
}

/** What a file's tasks say about its dialect. */
export interface DialectClues {
  /** Some task has an id of the form ``(ID: `a`)``. */
  readonly hasPiId: boolean;
  /**
   * Some task has an id of the form `🆔 a`. A line that ends in 🗑️ or 🏁 does not count, because it gets that form in
   * every dialect: see `endsInPicture`.
   */
  readonly hasEmojiId: boolean;
  /** More lines have their fields in Dataview's form than as signs. */
  readonly usesDataview: boolean;
}

/** Where a tool keeps its files. A path starts at the folder that the tool is used in, and has forward slashes. */
export interface ToolPlaces {
  /** Its live plans, such as `docs/plans/*.md`. A `*` stands for any part of one name. */
  readonly plans: readonly string[];
  /** Folders whose boxes are no work, such as its templates and archives. They may have a `*` too. */
  readonly notWork?: readonly string[];
  /** A folder that many people tell git to ignore, although the plans in it are live. It is searched at any depth. */
  readonly oftenIgnored?: string;
  /** Where it notes the folder of the plan in hand: in `variable`, else under `key` in the JSON file `settings`. */
  readonly current?: { readonly variable: string; readonly settings: string; readonly key: string };
  /** No tool keeps these up to date. So they count only at the project's root, and give way to any other task file. */
  readonly areGeneral?: true;
}

/** What lies round a file. Paths are absolute. */
export interface Disk {
  has(path: string): boolean;
  isProjectRoot(folder: string): boolean;
  /** Whether Obsidian shows the file. */
  isNote(path: string): boolean;
}

export interface DialectRules {
  /** Where a search of the project finds its files. Without this, they are read only when they are asked for. */
  readonly places?: ToolPlaces;
  /** Whether a file at this path, which has forward slashes, is in the dialect, whatever it holds. */
  readonly ownsPath?: (path: string, disk: Disk | undefined) => boolean;
  /** Else, whether the file is in this dialect by its front matter or its place, whatever its tasks look like. */
  readonly ownsFile?: (blocks: Blocks, inVault: boolean) => boolean;
  /** Else, whether the file's tasks are written in this dialect. */
  readonly fitsTasks?: (clues: DialectClues) => boolean;
  /** The rules for one file that the dialect owns, where settings in the file or its vault change them. */
  readonly forFile?: (blocks: Blocks, vault: VaultSettings) => DialectRules;

  /** Lines that hold no tasks, whatever markdown makes of them. In file order. */
  readonly hiddenLines?: (blocks: Blocks, structure: Structure) => LineSpan[];
  /** The lanes, the archive and the settings, in a file whose sections are lanes. */
  readonly lanesIn?: (blocks: Blocks, structure: Structure) => LaneLayout;
  /** How a due date is read and written, where it is not a field at the end of the line. */
  readonly cardDates?: CardDates;
  /**
   * Whether any number at the start of a task is its label, which names no other task and stays through a rename.
   * Otherwise `1.5 litres` is an amount, and each section may count from 1.
   */
  readonly numbersAreLabels: boolean;
  /** Whether the text below a top-level task, up to the next task or heading, is its notes. */
  readonly notesFollow: boolean;
  /** Whether an unfinished subtask of a task that is done still counts as work. */
  readonly subtasksOutliveParent: boolean;
  /** Whether a file must have tasks, so that one with only plain bullets has work that cannot be read. */
  readonly expectsTasks: boolean;
  /** Whether some sections, such as "Notes", are only for prose. Their titles then do not choose the file for a new task. */
  readonly hasProseSections: boolean;

  /** Whether a heading that is marked done closes the boxes under it. */
  readonly headingsClose: boolean;
  /** Whether work may be written as headings, a table or front matter, with no boxes. */
  readonly mayLackBoxes: boolean;
  /** The titles of the sections that the tool takes its work from. The boxes in other sections are then criteria. */
  readonly workTitles?: RegExp;
  /** Whether the tool leaves a task to a person. `titles` are those of the sections that it is in. */
  readonly isForPerson?: (task: PlanTask, titles: readonly string[]) => boolean;
  /** The labels that a note of a task says it depends on. */
  readonly dependenciesInNote?: (note: string) => string[];
  /**
   * The name of the tool, if its program counts `[ ]` and `[x]` and overlooks any other box. None is written then, and
   * a task that is taken is held by its claim alone.
   */
  readonly boxCounter?: string;

  /** The order of the work, where position means order. Each stage comes later in the list than those that it is after. */
  readonly order?: <Task extends PlanTask>(plan: PlanOutline<Task>) => Stage<Task>[];
  /** If the text says something about its order that cannot be read: where, and why. */
  readonly orderProblem?: (source: string) => { offset: number; reason: string } | undefined;

  /** The boxes that a file's settings declare, each with whether it makes a task. */
  readonly declaredBoxes?: ReadonlyMap<string, boolean>;
  /** What a task's box means. */
  statusOf(line: { readonly symbol: string; readonly values: FieldValues }): Status;
  /**
   * What is written into a box, unless the file has a spelling of its own. `statusOf` must read each of these back.
   * Avoid letters and digits other than `x`: `[F]` is a box only on a line that has an annotation.
   */
  readonly symbols: Readonly<Record<Status, string>>;
  /** Whether a spelling that the file has may be written too. The file's own program must read it as meant. */
  mayCopySymbol(symbol: string): boolean;

  /** Where a new annotation goes among those that are there. */
  readonly fieldOrder: readonly FieldName[];
  /** The form of the first annotation that a line gets. */
  readonly fieldForm: "sign" | "dataview";
  /** A whole annotation in the form of a sign, for a line that has or lacks a pi id. */
  spellField(field: FieldName, value: string, hasPiId: boolean): string;
  /** A recurrence rule, which is known to be valid. It refuses one that the dialect has no words for. */
  spellRule(rule: string): string;

  /** What a new task's line gets without being asked. */
  readonly newTaskFields: readonly ("created" | "id")[];
  /** Text that every task must have, or the file's own program does not see it. */
  readonly requiredText?: string | undefined;
  /** The label that a new task gets: the next of `T001` and `T002`, or the next number in its group, such as `2.4`. */
  readonly newLabels: "serial" | "outline" | "none";
  /** Whether a new dependency on a labelled task is written as `(depends on T005)`. */
  readonly writesDependencyPhrase: boolean;
  /** What someone who cancels a task has to know, if the file's own program does not take that as finished. */
  readonly cancelWarning?: string;
  /** Whether a line that has fields gets ✅ or ❌ when it is finished. */
  readonly writesStamps: boolean;
  /** Where settings decide that instead: the statuses that get their date, on any line. */
  readonly stampedStatuses?: readonly Status[];
  /** Whether the next instance of a recurring task goes above it. */
  readonly recursAbove?: boolean;
  /** Whether an edit of a line with a pi id sets 🖊️. */
  readonly stampsModified: boolean;
}
