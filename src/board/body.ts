// Splices that replace a todo's body or add to it, in the file's own line endings.
import { TaskError } from "../text/error.ts";
import { lineEnding, splitLines } from "../text/lines.ts";
import { type Splice, tighten } from "../text/splice.ts";
import type { TodoFrontMatter } from "./todo.ts";

/** The body with these line endings, and no blank lines before it or white space after it. Its first line keeps its indent. */
function tidyBody(body: unknown, ending: string): string {
  if (typeof body !== "string") throw new TaskError("invalid-text", "The body must be text.");
  return body
    .trimEnd()
    .replace(/^\s*[\r\n]/, "")
    .replace(/\r\n?|\n/g, ending);
}

/** Puts `block` at the end of the text, after one blank line. Nothing is deleted, not even white space. */
function addBlock(text: string, block: string): Splice[] {
  if (block === "") return [];
  const ending = lineEnding(text);
  const end = text.trimEnd().length;
  // Up to two line endings that follow the last word are used for the blank line, and the block goes after them.
  const kept = splitLines(text.slice(end))
    .filter((line, index) => index === 0 || line.ending)
    .slice(0, 2);
  const at = kept.reduce((offset, line) => offset + line.text.length + line.ending.length, end);
  const endings = kept.filter((line) => line.ending).length;
  return [{ start: at, end: at, text: ending.repeat(2 - endings) + block + (endings > 0 ? ending : "") }];
}

export function appendBody(text: string, addition: string): Splice[] {
  const block = tidyBody(addition, lineEnding(text));
  // An indent means something only in relation to other lines, so a single line loses it.
  return addBlock(text, /[\r\n]/.test(block) ? block : block.trimStart());
}

/** Replaces the body. The white space round the old one stays. */
export function replaceBody(text: string, { end, bodyStart }: TodoFrontMatter, body: string): Splice[] {
  const ending = lineEnding(text);
  const [old, next] = [text.slice(bodyStart).trimEnd(), tidyBody(body, ending)];
  if (tidyBody(old, ending) === next) return [];
  if (old === "") return addBlock(text, next);
  return tighten(text, [{ start: next === "" ? end : bodyStart, end: bodyStart + old.length, text: next }]);
}
