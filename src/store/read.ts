// Bytes on disk to text. Reading takes no lock and never writes.
import { closeSync, constants, fstatSync, openSync, readFileSync, readSync, type Stats } from "node:fs";
import { decode } from "../text/decode.ts";
import { TaskError } from "../text/error.ts";
import { checkSize } from "../text/limits.ts";
import { cannot, isMissing } from "./failure.ts";
import { remember } from "./recent.ts";

/** One text in both of its forms. */
export interface Content {
  readonly bytes: Buffer;
  readonly text: string;
}

/** Comparing bytes is many times quicker than decoding them. Small files are not worth a place. */
const decoded = new Map<string, Content>();
const WORTH_KEEPING = 32 * 1024;

export function keepContent(path: string, content: Content): void {
  if (content.bytes.length >= WORTH_KEEPING) remember(decoded, path, content);
}

function checkFile(stats: Stats, path: string): void {
  if (!stats.isFile()) {
    const kind = stats.isDirectory() ? "a folder" : "not a regular file";
    throw new TaskError("unreadable", `${path} is ${kind}. Give the path of a text file.`);
  }
  checkSize(stats.size, path);
}

/** Synchronous, so that nothing of ours can run between a writer's last look and its rename. */
function withFile<Result>(path: string, use: (descriptor: number) => Result): Result | undefined {
  let descriptor: number | undefined;
  try {
    // Without O_NONBLOCK, opening a FIFO waits for a writer.
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    checkFile(fstatSync(descriptor), path);
    return use(descriptor);
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw cannot("read", path, error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Comparing through one small buffer is quicker than allocating a second copy of the file. */
const window = Buffer.alloc(128 * 1024);

/** Whether the file has exactly these bytes; `undefined` is no file. */
export function holds(path: string, expected: Buffer | undefined): boolean {
  const same = withFile(path, (descriptor) => {
    for (let offset = 0, length = 0; expected; offset += length) {
      length = readSync(descriptor, window);
      if (length === 0) return offset === expected.length;
      if (!window.subarray(0, length).equals(expected.subarray(offset, offset + length))) break;
    }
    return false;
  });
  return same ?? expected === undefined;
}

export function contentOf(bytes: Buffer, path: string): Content {
  return { bytes, text: decode(bytes, path) };
}

export function readContent(path: string): Content | undefined {
  const known = decoded.get(path);
  if (known && holds(path, known.bytes)) return known;
  const bytes = withFile(path, (descriptor) => readFileSync(descriptor));
  const content = bytes && contentOf(bytes, path);
  if (content) keepContent(path, content);
  return content;
}

/** The text of a file, with its byte order mark, or `undefined` if there is no file. */
export async function readText(path: string): Promise<string | undefined> {
  return readContent(path)?.text;
}
