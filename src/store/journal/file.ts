// The format of a journal on disk: a header, and then one JSON record a line. See docs/storage.md.
import {
  closeSync,
  constants,
  existsSync,
  fsyncSync,
  openSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { TaskError } from "../../text/error.ts";
import type { Splice } from "../../text/splice.ts";
import { ignoringFailure, isMissing, statsOf } from "../failure.ts";
import { flushFolder, makeFolder } from "../flush.ts";

const JOURNAL_VERSION = 1;

/**
 * One change. To get the text before it, take the text after the record that it `follows`, or the empty text if
 * it follows none, and apply `outside`.
 */
export interface ChangeRecord {
  readonly id: string;
  readonly follows?: string | undefined;
  /** Milliseconds since 1970. */
  readonly time: number;
  readonly session?: string | undefined;
  /** What others did to the file since the record before. In the first record, this inserts the whole file. */
  readonly outside: readonly Splice[];
  readonly splices: readonly Splice[];
  /** There was no file before. */
  readonly created?: true | undefined;
  /** There is no file after. */
  readonly removed?: true | undefined;
  readonly movedTo?: string | undefined;
  /** The id of the change that this one takes back. */
  readonly undoes?: string | undefined;
  /** The id of the undo that this one takes back. It is otherwise a change like any other. */
  readonly redoes?: string | undefined;
  /**
   * The change is to several files, whose records all have the same id. The first file's record lists all
   * the others here, and each other one only the first.
   */
  readonly with?: readonly string[] | undefined;
  /** What a change to several files did, in words. */
  readonly summary?: string | undefined;
}

/** A change is recorded before it is tried. This line follows, with the change's id, to say how that went. */
type Confirmation = { readonly made: string } | { readonly dropped: string };

export type JournalLine = ChangeRecord | Confirmation;

interface JournalHeader {
  readonly version: number;
  readonly path: string;
}

export interface JournalContent {
  /** The file that this is the journal of. */
  readonly path: string;
  readonly lines: readonly JournalLine[];
}

/** A line that a crash or a full disk cut short is passed over. */
function parseLine(line: string): object[] {
  return ignoringFailure(() => [Object(JSON.parse(line))]) ?? [];
}

/**
 * `undefined` if there is no journal, or none with a header. A journal of another version is a `TaskError`, and
 * what the file system reports is thrown as it is.
 */
export function readJournal(file: string): JournalContent | undefined {
  let content: string;
  try {
    content = readFileSync(file, "utf8");
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
  const [header, ...lines] = content.split("\n").flatMap(parseLine) as [JournalHeader?, ...JournalLine[]];
  if (header?.version === undefined) return undefined;
  if (header.version === JOURNAL_VERSION) return { path: header.path, lines };
  throw new TaskError(
    "unreadable",
    `The undo journal ${file} is in format ${header.version}, and this version of remark-tasks reads format ${JOURNAL_VERSION}. Upgrade, or remove the journal.`,
  );
}

/** A header has room for the longest path. */
const HEADER_BYTES = 8192;

/** The file that a journal of any version is for, without reading its records. `undefined` if that cannot be told. */
export function pathInJournal(file: string): string | undefined {
  const path: unknown = ignoringFailure(() => {
    const [descriptor, bytes] = [openSync(file, "r"), Buffer.allocUnsafe(HEADER_BYTES)];
    try {
      const [header = ""] = bytes.toString("utf8", 0, readSync(descriptor, bytes)).split("\n", 1);
      return Object(parseLine(header)[0]).path;
    } finally {
      closeSync(descriptor);
    }
  });
  return typeof path === "string" ? path : undefined;
}

/** A value that changes whenever anyone writes to the journal. `undefined` if there is no journal to be seen. */
export function journalStamp(file: string): string | undefined {
  const stats = statsOf(file);
  return stats && `${stats.ino} ${stats.size} ${stats.mtimeMs}`;
}

/** Fails if the journal has been removed, since lines without a header would never be read. */
export function appendLine(file: string, line: JournalLine, flush = false): void {
  const descriptor = openSync(file, constants.O_WRONLY | constants.O_APPEND);
  try {
    // The line ending comes first, so that a line which a crash cut short is not joined to this one.
    writeFileSync(descriptor, `\n${JSON.stringify(line)}`);
    if (flush) fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

interface Rewriting {
  /** Asked just before the rename, which it can call off. */
  readonly isWanted?: () => boolean;
  /** The caller flushes the journal and its folder, together with many others. */
  readonly flushesLater?: boolean;
}

/**
 * Replaces the journal of `path` with one that holds `chain`. That is a function because it copies the whole file,
 * which is wasted if the folder turns out not to be writable.
 */
export function writeJournal(
  file: string,
  path: string,
  chain: () => readonly ChangeRecord[],
  { isWanted = () => true, flushesLater }: Rewriting,
): readonly ChangeRecord[] {
  const temporary = `${file}.${process.pid}.tmp`;
  makeFolder(dirname(file), 0o700);
  const descriptor = openSync(temporary, "w", 0o600);
  try {
    const header: JournalHeader = { version: JOURNAL_VERSION, path };
    let records: readonly ChangeRecord[];
    try {
      records = chain();
      const confirmation = records.slice(-1).map(({ id }): Confirmation => ({ made: id }));
      const lines = [header, ...records, ...confirmation].map((line) => JSON.stringify(line));
      writeFileSync(descriptor, lines.join("\n"));
      if (!flushesLater) fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    if (isWanted()) renameSync(temporary, file);
    if (!flushesLater) flushFolder(dirname(file));
    return records;
  } finally {
    if (existsSync(temporary)) rmSync(temporary, { force: true });
  }
}
