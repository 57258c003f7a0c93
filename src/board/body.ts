// Splices that replace a todo's body or add to it, in the file's own line endings.
import { TaskError } from "../text/error.ts";
import { lineEnding, splitLines } from "../text/lines.ts";
import { type Splice, tighten } from "../text/splice.ts";
import type { FrontMatter } from "./todo.ts";

/** Without blank lines before it or white space after it. The first line keeps its indent. */
function trimmed(body: unknown, ending: string): string {
  if (typeof body !== "string") throw new TaskError("invalid-text", "The body must be text.");
  return body
    .trimEnd()
    .replace(/^\s*[\r\n]/, "")
    .replace(/\r\n?|\n/g, ending);
}

/** Puts `block` after all that is there, behind one blank line. It only inserts. */
function addBlock(text: string, block: string): Splice[] {
  if (block === "") return [];
  const ending = lineEnding(text);
  const end = text.trimEnd().length;
  const kept = splitLines(text.slice(end))
    .filter((line, index) => index === 0 || line.ending)
    .slice(0, 2);
  const at = kept.reduce((offset, line) => offset + line.text.length + line.ending.length, end);
  const endings = kept.filter((line) => line.ending).length;
  return [{ start: at, end: at, text: ending.repeat(2 - endings) + block + (endings > 0 ? ending : "") }];
}

export function appendBody(text: string, addition: string): Splice[] {
  const block = trimmed(addition, lineEnding(text));
  // Only among several lines does an indent carry meaning.
  return addBlock(text, /[\r\n]/.test(block) ? block : block.trimStart());
}

/** The white space round the old body stays. */
export function replaceBody(text: string, { end, bodyStart }: FrontMatter, body: string): Splice[] {
  const ending = lineEnding(text);
  const [old, next] = [text.slice(bodyStart).trimEnd(), trimmed(body, ending)];
  if (trimmed(old, ending) === next) return [];
  if (old === "") return addBlock(text, next);
  return tighten(text, [{ start: next === "" ? end : bodyStart, end: bodyStart + old.length, text: next }]);
}
