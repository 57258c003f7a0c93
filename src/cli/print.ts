// Prints to stdout and stderr. A pipe or a file is written directly: Node's stream for a pipe takes 2 ms to start,
// and in Codex's sandbox it drops the text.
import { fstatSync, writeSync } from "node:fs";

const STREAMS = { stdout: 1, stderr: 2 } as const;
type StreamName = keyof typeof STREAMS;

/** A device may be a terminal. On Windows, `fstat` can fail for a pipe, so all goes through Node's stream. */
const needsStream = (name: StreamName): boolean =>
  process.platform === "win32" || fstatSync(STREAMS[name]).isCharacterDevice();

export const isTerminal = (name: StreamName): boolean => needsStream(name) && process[name].isTTY === true;

function writeAll(descriptor: number, bytes: Buffer): void {
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(descriptor, bytes, written);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      // The pipe is full, and another program has set it not to block. Give the reader a millisecond.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

function reportPrintError(name: StreamName, error: NodeJS.ErrnoException): void {
  // A reader such as `head` may leave early. By then any change is complete, so there is nothing to report.
  if (error.code === "EPIPE" || error.code === "EOF") return;
  process.exitCode = 1;
  if (name === "stdout") console.error(`remark-tasks: Cannot print the result: ${error.message}`);
}

export function printerTo(name: StreamName): (text: string) => void {
  if (needsStream(name)) {
    process[name].on("error", (error) => reportPrintError(name, error));
    return (text) => process[name].write(text);
  }
  return (text) => {
    try {
      writeAll(STREAMS[name], Buffer.from(text));
    } catch (error) {
      reportPrintError(name, error as NodeJS.ErrnoException);
    }
  };
}
