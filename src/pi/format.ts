// What a file format gives the extension: a `PiFormat`, which is cheap to load at Pi's start, and a `Front`, which
// does the work and is loaded on first use.
import type { SessionTreeEvent } from "@mariozechner/pi-coding-agent";
import type { Answer } from "../commands/answer.ts";
import type { Arguments, ToolCommand } from "../commands/definition.ts";
import type { FrontSession, Session } from "./session.ts";

export interface PiFormat {
  /** Its name in `--tasks` and PI_TASKS. */
  readonly key: string;
  /** On in every project. Otherwise on where `path` exists, and from the first use of its slash command. */
  readonly everywhere?: boolean;
  /** Whether the user has set its path. That turns it on before the path exists. */
  isConfigured?(session: Session): boolean;
  /** Its file or folder, which need not exist. A format with none is on only if it is chosen. */
  path?(session: Session): string;
  /** For a format that may have files although `path` does not exist: imports a test of that, through `queueImport`. */
  readonly loadOtherFilesTest?: () => Promise<(session: Session) => boolean>;
  /** If the name of one is taken and it has no other, all of them stay off. */
  readonly tools: readonly ToolCommand[];
  /** Imports more tools, for a format that most sessions lack. It is called through `queueImport`. */
  readonly loadTools?: () => Promise<readonly ToolCommand[]>;
  readonly command?: {
    readonly name: string;
    readonly description: string;
    /** What may follow the slash command: each word with its description. */
    readonly subcommands?: Readonly<Record<string, string>>;
    /** Any text may follow the slash command. */
    readonly takesText?: boolean;
  };
  /** `() => import("./front.ts")`. It is called through `queueImport`. */
  load(): Promise<{ default(session: FrontSession, format: PiFormat): Front }>;
}

export type FormatWithPath = PiFormat & Required<Pick<PiFormat, "path">>;

/** A format's behaviour in one session. Keep state in here: module variables can outlive a session. */
export interface Front {
  /** Runs once if the format is on, as soon as its path exists or it is used. */
  start?(): Promise<void>;
  /** Calls run one at a time, in the order made. Throw to fail. */
  call(command: ToolCommand, args: Arguments): Promise<Answer>;
  /** `subcommand` is empty or one of the listed words, unless it `takesText`. What it throws is shown to the user. */
  command?(subcommand: string): Promise<void>;
  /** What the model should keep in mind, most important line first. None if nothing is unfinished. */
  restate(): Promise<readonly string[]>;
  /** The model has ended a run, in which its other tools may have made new files. */
  refresh?(): Promise<void>;
  /** The user moved to another branch of the session. */
  navigate?(event: SessionTreeEvent): Promise<void>;
}
