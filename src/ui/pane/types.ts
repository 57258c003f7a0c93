// What a format tells the shared list pane, and what the pane offers to the format's actions.
import type { KeyId } from "@mariozechner/pi-tui";
import type { StyledLine } from "../paint.ts";

/** A row. A format adds its own data to it. */
export interface PaneRow {
  /** The cursor stays on the row with this key when the rows change. */
  readonly key: string;
  readonly line: StyledLine;
  /** In columns, what a card has below its line. */
  readonly detail?: StyledLine;
  /** The cursor skips a heading. In columns, each heading starts a new one. */
  readonly heading?: boolean;
}

/** Actions run one at a time, and the pane loads afresh after each. What one throws is shown in the pane. */
export type PaneAction = () => unknown;

export interface Binding<Listed extends PaneRow> {
  /** A character as typed (`a`, `J`, `?`), or pi-tui's name for a key (`enter`, `space`, `ctrl+d`). */
  readonly keys: readonly (KeyId | (string & {}))[];
  /** For the foot of the pane, such as `a add`. */
  readonly hint?: string;
  /** For the page of help: what it does. By default, its hint. */
  readonly help?: string;
  /** It acts on the row under the cursor, and so is held back once if someone else's change has displaced the cursor. */
  readonly needsRow?: boolean;
  /** `row` is the one under the cursor, if there is any. */
  run(row: Listed | undefined, pane: Pane): unknown;
}

export interface PaneOptions<Listed extends PaneRow> {
  /** The file or folder that the pane follows while it is open. It is read again at each load, so it can change. */
  readonly path: string;
  /** What it shows also depends on other files, so it loads again about twice a second. */
  readonly polls?: boolean;
  /** The rows are cards, side by side under their headings. It is read again at each load. */
  readonly inColumns?: boolean;
  /** Reads from disk: on opening, after each action, and when `path` changes. */
  load(): Promise<void>;
  /** The rest are computed from what `load` read. `search` is the text typed to search, else empty. */
  rows(search: string): readonly Listed[];
  title(): StyledLine;
  /** The key of the row that the cursor starts on. By default, the top one. */
  first?(): string | undefined;
  /** The key of the row for the cursor to go to, when someone else's change has taken its own away. */
  successor?(gone: Listed): string | undefined;
  /** What is printed instead where there is no terminal. */
  text(): string;
  /** Shown when there are no rows and no search. */
  readonly empty: string;
  /**
   * Arrows, Page Up, Page Down, Home, End and Escape are built in, and so are `j`, `k`, `q` and `?` unless typing
   * searches. These are read again at each key.
   */
  readonly bindings: readonly Binding<Listed>[];
  /** Whether `/` starts a search, or any typing does. By default there is none. */
  readonly search?: "slash" | "typing";
  /** The search that it opens with. */
  readonly searchFor?: string;
  /** Up on the first row goes to the last, and Down on the last to the first. In its menus too. */
  readonly wraps?: boolean;
  /** Slides up over the bottom of the terminal. By default it takes the editor's place. */
  readonly overlay?: boolean;
}

export interface MenuChoice {
  readonly label: string;
  readonly run: PaneAction;
}

/** A dialog opens when the action that asked for it has returned. Escape leaves any of them. */
export interface Pane {
  /** Puts the cursor on the row with this key, once the pane has loaded afresh. */
  select(key: string): void;
  /** Shows a line until the next key. */
  say(text: string, color?: "muted" | "warning"): void;
  /** Asks for a line. If `submit` throws, the prompt stays, with the text and the error. */
  ask(label: string, value: string, submit: (text: string) => unknown): void;
  /** Enter or `y` runs `yes`. */
  confirm(question: string, yes: PaneAction): void;
  menu(title: string, choices: readonly MenuChoice[]): void;
  /** Shows markdown that scrolls. Each of `bindings` leaves it and then runs, with no row. */
  read(title: string, markdown: string, bindings?: readonly Binding<never>[]): void;
  /** `draft` is a prompt for the person to finish and send. */
  close(draft?: string): void;
}
