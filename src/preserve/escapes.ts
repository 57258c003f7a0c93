// Handlers escape every character that could be syntax. In a changed text, only those that would be stay escaped.
// The pipeline's own parser decides that, so it holds for any extension.
import type { Nodes, Root } from "mdast";
import { groupBy } from "../text/group.ts";
import { firstIndex } from "../text/search.ts";
import type { Span } from "../text/splice.ts";
import type { PrintContext } from "./context.ts";
import { shapeOf } from "./given.ts";
import { shiftMargin } from "./margin.ts";

/** A backslash that may turn out not to be needed. Markdown has no use for the second character. */
const OPTIONAL = "\\\uFDD0";

/** Keeping some escapes can turn other characters into syntax. This many rounds settle all but contrived texts. */
const MAX_ROUNDS = 4;

/** Marks the escapes in what a handler wrote for a text. `withFewestEscapes` must then be given the whole block. */
export function withOptionalEscapes(written: string): string {
  return written.replace(/\\([!-/:-@[-`{-~])/g, (escaped, character: string) =>
    character === "\\" ? escaped : OPTIONAL + character,
  );
}

/** As a handler writes them: `{{ … }}`, `{% … %}`, `{#id}`, `{: .class}`, `[[Page]]`, `![[Image]]`, `[!NOTE]` and `=== "Tab"`. */
const SITE_SYNTAX =
  /\\?\{\\?[{%#:](?:[^{}]|\{\{?[^{}]*\}\}?)*\}(?:\\?\})?|\\(?====[+!]{0,2} ")=|(?:\\!)?\\?\[\\?[[!][^[\]]*\](?:\\?\])?/g;

/** The same for a new node. In its text, only the escapes that would break a site generator's syntax are marked. */
export function markSiteEscapes(written: string, isUrl: boolean): string {
  return isUrl ? withOptionalEscapes(written) : written.replace(SITE_SYNTAX, withOptionalEscapes);
}

/** Where a printed block will stand. `before` and `after` make it a document that is read in the same way. */
export interface EscapeSurroundings {
  readonly margin?: string;
  readonly before?: string;
  readonly after?: string;
}

function textSpans(node: Nodes, spans: Span[] = []): Span[] {
  const { start, end } = node.position ?? {};
  if (node.type === "text" && start && end) spans.push({ start: start.offset ?? 0, end: end.offset ?? 0 });
  if ("children" in node) for (const child of node.children) textSpans(child, spans);
  return spans;
}

/** Joins `parts` with a backslash before each but the first, unless its index is among `bare`. */
function joinParts(parts: readonly string[], bare: readonly number[]): string {
  const isBare = new Set([0, ...bare]);
  return parts.map((part, index) => (isBare.has(index) ? part : `\\${part}`)).join("");
}

/** Those of `bare` whose first character `tree` has as text, and not as syntax. */
function stillText(parts: readonly string[], bare: readonly number[], tree: Root): number[] {
  const [spans, isBare] = [textSpans(tree), new Set(bare)];
  let offset = 0;
  return parts.flatMap((part, index) => {
    if (index > 0 && !isBare.has(index)) offset++;
    const start = offset;
    offset += part.length;
    const span = spans[firstIndex(spans, ({ end }) => end > start)];
    return isBare.has(index) && span && span.start <= start ? index : [];
  });
}

/** The indexes of the parts that need no backslash before them. */
function needlessEscapes(context: PrintContext, parts: readonly string[]): number[] {
  const definitions = context.definitionsFor(parts.join(""));
  const read = (bare: readonly number[]): Root | undefined => {
    try {
      return context.parse(joinParts(parts, bare) + definitions);
    } catch {
      // In MDX, a bare `{` or `<` can be a syntax error.
      return undefined;
    }
  };
  const escaped = read([]);
  if (!escaped) return [];
  const wanted = shapeOf(escaped);
  const isRight = (tree: Root | undefined): boolean => !!tree && shapeOf(tree) === wanted;

  let bare = [...parts.keys()].slice(1);
  for (let round = 0; round < MAX_ROUNDS && bare.length > 0; round++) {
    const tree = read(bare);
    if (isRight(tree)) return bare;
    const fewer = tree ? stillText(parts, bare, tree) : bare;
    if (fewer.length === bare.length) break;
    bare = fewer;
  }
  // The tree does not show which are to blame, as with `&copy;` or an error. Each kind of character is tried apart.
  let found: number[] = [];
  for (const kind of groupBy(bare, (index) => /^.\s?/.exec(parts[index] as string)?.[0]).values()) {
    if (isRight(read([...found, ...kind]))) found = [...found, ...kind];
  }
  return found;
}

/** `printed` with a plain backslash for each optional escape that it needs, and nothing for the others. */
export function withFewestEscapes(
  context: PrintContext,
  printed: string,
  { margin = "", before = "", after = "" }: EscapeSurroundings,
): string {
  if (!printed.includes(OPTIONAL)) return printed;
  const alone = before + shiftMargin(printed, margin, before && "  ") + after;
  return joinParts(printed.split(OPTIONAL), needlessEscapes(context, alone.split(OPTIONAL)));
}
