// Where journals are kept, and their format: a header and then a JSON record a line. See docs/storage.md.
import { createHash } from "node:crypto";
import { appendFileSync, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { TaskError } from "../text/error.ts";
import type { Splice } from "../text/splice.ts";
import { type Environment, homeFolder } from "./context.ts";
import { cannot, isMissing } from "./failure.ts";
import { namesIn } from "./folders.ts";

const VERSION = 1;

/** One change. The text before it is that after the record it `follows` (else empty), with `outside` applied. */
export interface ChangeRecord {
  readonly id: string;
  readonly follows?: string | undefined;
  /** Milliseconds since 1970. */
  readonly time: number;
  readonly session?: string | undefined;
  readonly tags?: readonly string[] | undefined;
  /** What others did to the file since the record before. */
  readonly outside: readonly Splice[];
  readonly splices: readonly Splice[];
  /** There was no file before. */
  readonly created?: true | undefined;
  /** There is no file after. */
  readonly removed?: true | undefined;
  readonly movedTo?: string | undefined;
  /** The id of the change that this one takes back. */
  readonly undoes?: string | undefined;
}

/** A change is recorded before it is tried, and this follows with its id. */
type Outcome = { readonly made: string } | { readonly dropped: string };

interface Header {
  readonly version: number;
  readonly path: string;
}

export type JournalLine = ChangeRecord | Outcome;

function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 24);
}

function journalFolder(env: Environment, folder: string): string {
  const chosen = env.XDG_STATE_HOME;
  const state = chosen && isAbsolute(chosen) ? chosen : join(homeFolder(env), ".local", "state");
  return join(state, "remark-tasks", digest(folder));
}

/** The journals of one folder's files lie together, so that the folder's last change can be found. */
export function journalPath(env: Environment, path: string): string {
  return join(journalFolder(env, dirname(path)), `${digest(path)}.jsonl`);
}

/** A line that a crash or a full disk cut short is passed over. */
function parseLine(line: string): object[] {
  try {
    return [Object(JSON.parse(line))];
  } catch {
    return [];
  }
}

/** `undefined` if there is no journal, or nothing that was ever a whole one. */
export function readJournal(file: string): { path: string; lines: JournalLine[] } | undefined {
  let content: string;
  try {
    content = readFileSync(file, "utf8");
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw cannot("read", file, error);
  }
  const [header, ...lines] = content.split("\n").flatMap(parseLine) as [Header?, ...JournalLine[]];
  if (header?.version === undefined) return undefined;
  if (header.version === VERSION) return { path: header.path, lines };
  throw new TaskError(
    "unreadable",
    `The undo journal ${file} is in format ${header.version}, and this version of remark-tasks reads format ${VERSION}. Upgrade, or remove the journal.`,
  );
}

/** The files of `folder` that have a journal, whether or not they still exist. */
export function journalledFiles(env: Environment, folder: string): string[] {
  const journals = journalFolder(env, folder);
  const names = namesIn(journals).filter((name) => name.endsWith(".jsonl"));
  return names.flatMap((name) => readJournal(join(journals, name))?.path ?? []);
}

/** Changes whenever anyone writes to the journal. */
export function journalStamp(file: string): string {
  const stats = statSync(file, { throwIfNoEntry: false });
  return `${stats?.ino} ${stats?.size} ${stats?.mtimeMs}`;
}

/** The line ending comes first, so that a torn line never spoils the next. */
export function appendLine(file: string, line: JournalLine, flush = false): void {
  appendFileSync(file, `\n${JSON.stringify(line)}`, { mode: 0o600, flush });
}

export function writeJournal(file: string, path: string, lines: readonly JournalLine[]): void {
  const header: Header = { version: VERSION, path };
  const content = [header, ...lines].map((line) => JSON.stringify(line)).join("\n");
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(`${file}.tmp`, content, { mode: 0o600, flush: true });
  renameSync(`${file}.tmp`, file);
}
