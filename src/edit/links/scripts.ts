// The JavaScript of an MDX page. It can go on past a blank line, and hold what looks like markdown.
import { type Blocks, lineAt, rowAt } from "../../markdown/blocks.ts";
import { matchAt } from "../../text/search.ts";
import type { Span } from "../../text/splice.ts";

/** A declaration, or a brace with a template literal in it. Escapes and code spans match only to be passed over. */
const START = /\\.|(`+).*?\1|(?<declaration>^(?:import|export)\s)|(?<brace>\{)(?=[^}`]{0,500}`)/gm;
const STRING_OR_COMMENT = /`(?:[^`\\]|\\.)*`|"[^"\n]*"|\B'[^'\n]*'|\/\*.*?\*\/|(?<!\S)\/\/[^\n]*/.source;
const TOKEN = new RegExp(`${STRING_OR_COMMENT}|(?<opens>[{[(])|(?<closes>[}\\])])|(?<gap>\\n\\s*\\n)`, "gs");

/** Once all brackets are closed, a declaration ends at a blank line, and an expression at once. */
function endOfScript(source: string, start: number, isDeclaration: boolean): number {
  let [depth, end] = [0, start];
  for (let token = matchAt(TOKEN, source, end); token; token = matchAt(TOKEN, source, end)) {
    end = token.index + token[0].length;
    depth += token.groups?.opens ? 1 : token.groups?.closes ? -1 : 0;
    if (depth <= 0 && (!isDeclaration || token.groups?.gap)) return end;
  }
  return source.length;
}

export function scriptsIn(blocks: Blocks): Span[] {
  const { source } = blocks;
  const spans: Span[] = [];
  for (const { index: start, groups = {} } of source.matchAll(START)) {
    if (!(groups.declaration || groups.brace) || start < (spans.at(-1)?.end ?? 0)) continue;
    const { leaf, first } = rowAt(blocks, lineAt(blocks, start));
    if (leaf === "fence" || leaf === "front-matter" || (groups.declaration && !first)) continue;
    spans.push({ start, end: endOfScript(source, start, groups.declaration !== undefined) });
  }
  return spans;
}
