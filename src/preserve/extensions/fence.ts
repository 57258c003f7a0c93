// The colons that open and close a container directive. They stay as they were unless its content needs more.
import type { OwnSyntax } from "../context.ts";
import { type EditedNode, Rewrite } from "../edited-tree.ts";
import { bodyOf } from "../kinds.ts";

/** How many colons the longest line has that could close a directive around `body`. */
function longestFence(body: string): number {
  let longest = 0;
  for (const [, colons = ""] of body.matchAll(/^[ \t>]*(:{3,})[ \t]*$/gm))
    longest = Math.max(longest, colons.length);
  return longest;
}

/** Gives a directive more colons if a line of `body` would close it, and a closing if it can no longer do without. */
export function withFittingFence(
  source: string,
  directive: EditedNode,
  syntax: OwnSyntax,
  body: string,
): OwnSyntax {
  const { origin, rewrite, parent, index, stayed } = directive;
  const own = /^:*/.exec(syntax.head)?.[0].length ?? 0;
  const oldBody = origin && rewrite === Rewrite.nothing ? bodyOf(origin) : [];
  // Lines that were there before did not close it, perhaps because they are indented.
  const harmless = longestFence(source.slice(oldBody[0]?.lineStart ?? 0, oldBody.at(-1)?.end ?? 0));
  const longest = longestFence(body);
  const fence = ":".repeat(longest > harmless ? Math.max(own, longest + 1) : own);
  const mayStayOpen = stayed && rewrite === Rewrite.nothing && index + 1 === parent?.children.length;
  const widen = (text: string): string =>
    text.replace(/^:+/, (old) => (old.length < fence.length ? fence : old));
  return { head: widen(syntax.head), tail: widen(syntax.tail || (mayStayOpen ? "" : fence)) };
}
