// What a file format gives the extension: a light description for start-up, and a front loaded on first use.
import type { SessionTreeEvent } from "@mariozechner/pi-coding-agent";
import type { Arguments, Parameters } from "./arguments.ts";
import type { Styled } from "./paint.ts";
import type { Session } from "./session.ts";

/** Every start of Pi loads this, so its module imports no parser, store or pane. */
export interface Format {
  /** Its name in `--tasks` and PI_TASKS. */
  readonly key: string;
  /** On in every project. Otherwise on where `path` exists, and from the first use of its command. */
  readonly everywhere?: boolean;
  /** Whether the user has set its path. That turns it on before the path exists. */
  isConfigured?(): boolean;
  /** Its file or folder, which need not exist. */
  path(session: Session): string | Promise<string>;
  readonly tools: readonly Tool[];
  readonly command: {
    readonly name: string;
    readonly description: string;
    /** What may follow the command: each word with its description. */
    readonly subcommands?: Readonly<Record<string, string>>;
    /** Any text may follow the command. */
    readonly takesText?: boolean;
  };
  /** `() => import("./prepare.ts")`: what each tool, by its name, makes of its arguments. */
  readonly loadRules?: () => Promise<{ PREPARE: Readonly<Record<string, Prepare>> }>;
  /** `() => import("./front.ts")`. Use no other `import()`, unless through `lazy`. */
  load(): Promise<{ createFront(session: Session): Front }>;
}

export interface Tool {
  readonly name: string;
  /** Its name when `name` is taken. Without one, a clash leaves all of the format's tools off. */
  readonly otherName?: string;
  readonly description: string;
  /** A line for the system prompt. */
  readonly guideline?: string;
  readonly parameters: Parameters;
  /** Other spellings of parameters, each with the real name. */
  readonly aliases?: Readonly<Record<string, string>>;
  /** What permission extensions are told. Left out, the tool counts as destructive. */
  readonly effect?: "reads" | "adds";
}

/** Runs after the common clean-up and before validation. `blanks` names the parameters that it dropped. */
export type Prepare = (args: Arguments, blanks: readonly string[]) => Arguments;

/** `tool` is the Tool's `name`. */
export type Call = (tool: string, args: Arguments, signal: AbortSignal | undefined) => Promise<Reply>;

/** A format's behaviour in one session. Keep state in here: module variables can outlive a session. */
export interface Front {
  /** Runs once if the format is on, as soon as its path exists or it is used. */
  start?(): Promise<void>;
  /** `tool` is the Tool's `name`. Calls run one at a time, in the order made. Throw to fail. */
  call(tool: string, args: Arguments): Promise<Reply>;
  /** `subcommand` is empty or one of the listed words, unless it `takesText`. What it throws is shown to the user. */
  command(subcommand: string): Promise<void>;
  /** What the model should keep in mind, most important line first. None if nothing is unfinished. */
  restate(): Promise<readonly string[]>;
  /** The user moved to another branch of the session. */
  navigate?(event: SessionTreeEvent): Promise<void>;
}

export interface Reply {
  /** All that the model reads. */
  readonly text: string;
  readonly details?: object;
  /** What the person sees. By default, `text`. */
  readonly lines?: readonly Styled[];
  /** A unified diff, shown when the result is expanded. */
  readonly diff?: string;
}
