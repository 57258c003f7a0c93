// What a dialect is: everything that differs between the programs whose task files we read and write.
import type { Blocks } from "../../markdown/blocks.ts";
import type { LineSpan } from "../../markdown/line-span.ts";
import type { Structure } from "../../markdown/structure.ts";
import type { CardDates } from "../card-dates.ts";
import type { FieldName, FieldValues } from "../fields.ts";
import type { Status } from "../status.ts";
import type { KanbanLayout } from "./kanban-layout.ts";
import type { PlanRules } from "./plan.ts";

/** What the Obsidian Tasks plugin is set to in a file's vault. */
export interface VaultSettings {
  /** With `dataview`, a new task's fields are written as `[due:: 2027-03-05]`. */
  taskFormat?: "dataview" | "emoji" | undefined;
  /** Text that the plugin wants in every task, such as `#task`. A new task gets it. */
  globalFilter?: string | undefined;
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

export interface DialectRules {
  /** Whether a file at this path is in the dialect, whatever it holds. */
  readonly ownsPath?: (path: string) => boolean;
  /** Else, whether the file is in this dialect by its front matter or its place, whatever its tasks look like. */
  readonly ownsFile?: (blocks: Blocks, inVault: boolean) => boolean;
  /** Else, whether the file's tasks are written in this dialect. */
  readonly fitsTasks?: (clues: DialectClues) => boolean;
  /** The rules for one file that the dialect owns, where settings in the file or its vault change them. */
  readonly forFile?: (blocks: Blocks, vault: VaultSettings) => DialectRules;

  /** Lines that hold no tasks, whatever markdown makes of them. In file order. */
  readonly hiddenLines?: (blocks: Blocks, structure: Structure) => LineSpan[];
  /** Present if the file is a plan: position means order, and we write nothing that its own tool would not. */
  readonly plan?: PlanRules;
  /** Present if the file is a Kanban board. */
  readonly kanbanLayout?: (blocks: Blocks, structure: Structure) => KanbanLayout;
  readonly cardDates?: CardDates;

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
  /** Whether an edit of a line with a pi id sets 🖊️. */
  readonly stampsModified: boolean;
}
