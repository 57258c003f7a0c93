// Bytes to text. A wrong byte is refused, because writing U+FFFD back in its place would lose it.
import { TaskError } from "./error.ts";

const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** A byte order mark stays in the text. `what` is how an error message names the content: a path, or "The file". */
export function decode(content: Uint8Array | string, what: string): string {
  if (typeof content === "string") return content;
  try {
    return decoder.decode(content);
  } catch (cause) {
    throw new TaskError("not-utf8", `${what} is not UTF-8 text. Save it as UTF-8 and try again.`, { cause });
  }
}
