// Bytes on disk to text. Reading takes no lock and never writes.

import { closeSync, constants, fstatSync, openSync, readFileSync, readSync, type Stats } from "node:fs";
import { decode } from "../text/decode.ts";
import { TaskError } from "../text/error.ts";
import { checkSize } from "../text/limits.ts";
import type { CacheKind } from "./cache.ts";
import type { StoreContext } from "./context.ts";
import { cannot, ignoringFailure, isMissing } from "./failure.ts";

/** What a file holds, as bytes and as text. */
export interface FileContent {
  readonly bytes: Buffer;
  readonly text: string;
}

/** Comparing a file with the bytes that were last seen is many times quicker than decoding it again. */
const DECODED: CacheKind<FileContent> = { name: "content", sizeOf: ({ bytes }) => bytes.length };
/** Below this size, decoding takes too little time to be worth the memory. */
const WORTH_KEEPING = 32 * 1024;

export function keepContent(
  { cache }: Pick<StoreContext, "cache">,
  path: string,
  content: FileContent,
): void {
  if (content.bytes.length >= WORTH_KEEPING) cache.set(DECODED, path, content);
}

function checkFile(stats: Stats, path: string): void {
  if (!stats.isFile()) {
    const kind = stats.isDirectory() ? "a folder" : "not a regular file";
    throw new TaskError("unreadable", `${path} is ${kind}. Give the path of a text file.`);
  }
  checkSize(stats.size, path);
}

/** Synchronous, so that no other code of this process runs between a writer's last comparison and its rename. */
function withFile<Result>(
  path: string,
  use: (descriptor: number, size: number) => Result,
): Result | undefined {
  let descriptor: number | undefined;
  try {
    // Without O_NONBLOCK, opening a FIFO waits for a writer.
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const stats = fstatSync(descriptor);
    checkFile(stats, path);
    return use(descriptor, stats.size);
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw cannot("read", path, error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Comparing through one small buffer is quicker than allocating a second copy of the file. */
const scratch = Buffer.alloc(128 * 1024);

/** Whether the file has exactly these bytes; `undefined` is no file. */
export function hasBytes(path: string, expected: Buffer | undefined): boolean {
  const same = withFile(path, (descriptor) => {
    for (let offset = 0, length = 0; expected; offset += length) {
      length = readSync(descriptor, scratch);
      if (length === 0) return offset === expected.length;
      if (!scratch.subarray(0, length).equals(expected.subarray(offset, offset + length))) break;
    }
    return false;
  });
  return same ?? expected === undefined;
}

export function decodeContent(bytes: Buffer, path: string): FileContent {
  return { bytes, text: decode(bytes, path) };
}

function readBytes(path: string): Buffer | undefined {
  return withFile(path, (descriptor, size) => {
    // `readFileSync` asks for the size again, so it is only for a file that has shrunk, or shows no size.
    const bytes = Buffer.allocUnsafe(size);
    return size > 0 && readSync(descriptor, bytes, 0, size, 0) === size ? bytes : readFileSync(descriptor);
  });
}

/** What a file holds, or `undefined` if there is no file. */
export function readContent(path: string): FileContent | undefined {
  const bytes = readBytes(path);
  return bytes && decodeContent(bytes, path);
}

/** As `readContent`, but a large file that has not changed since it was last seen is not decoded again. */
export function readCached(context: Pick<StoreContext, "cache">, path: string): FileContent | undefined {
  const known = context.cache.get(DECODED, path);
  if (known && hasBytes(path, known.bytes)) return known;
  const content = readContent(path);
  if (content) keepContent(context, path, content);
  return content;
}

/** As `readContent`, for a search in which a file that cannot be read counts as none. */
export function readIfAble(path: string): FileContent | undefined {
  return ignoringFailure(() => readContent(path));
}
