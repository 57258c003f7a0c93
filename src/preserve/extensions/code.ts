// Changes code that has no escapes and stands between two marks: an MDX expression, or inline math. The marks stay,
// and so does the indentation of each line.
import { splitLines } from "../../text/lines.ts";
import { matchBackwards } from "../../text/match.ts";
import type { OwnSyntax, SyntaxEdit } from "../context.ts";
import { fieldText, isStandardNode } from "../normalize.ts";
import type { SourceNode } from "../source-tree.ts";

const indentOf = (line: string): string => /^[ \t]*/.exec(line)?.[0] ?? "";

/**
 * `spelled` is how the source had `old`. This gives the same for `value`. A new line is indented as an old one of
 * its depth was, or else put behind `margin`.
 */
function withCodeLines(spelled: string, old: string, value: string, margin: string, ending: string): string {
  const [before, after] = [old, value].map((text) => text.split(/\r\n?|\n/)) as [string[], string[]];
  const lines = splitLines(spelled + ending);
  const leads = new Map<string, string>();
  for (const [index, line] of before.entries()) {
    const [text, code] = [lines[index]?.text, line.trimStart()];
    if (index > 0 && code && text?.endsWith(code)) leads.set(indentOf(line), text.slice(0, -code.length));
  }
  const sources = matchBackwards(before.slice(1), after.slice(1));
  const rest = after.slice(1).map((line, index) => {
    const from = sources[index] as number;
    const [above, own] = [lines[from], lines[from + 1]];
    if (above && own) return above.ending + own.text;
    if (line === "" && index < sources.length - 1) return ending + margin.trimEnd();
    return ending + (leads.get(indentOf(line)) ?? margin + indentOf(line)) + line.trimStart();
  });
  return after[0] + rest.join("");
}

/** The margin of the nearest list item or quote. The indentation inside an element is no margin to the parser. */
function parserMargin({ parent }: SourceNode): string {
  if (!parent) return "";
  const isContainer = isStandardNode(parent.node) && parent.childMargin !== parent.margin;
  return isContainer ? parent.childMargin : parserMargin(parent);
}

/** `value` between braces. `spelled` is how the source had `old`, without its braces. */
export function bracedExpression(
  { context, origin }: SyntaxEdit,
  value: string,
  old = "",
  spelled = "",
): string {
  // MDX takes two spaces off each line of an expression.
  return `{${withCodeLines(spelled, old, value, `${parserMargin(origin)}  `, context.ending)}}`;
}

export function patchExpression(edit: SyntaxEdit, { head }: OwnSyntax): OwnSyntax | undefined {
  const [, spelled, space] = /^\{(.*)\}([ \t]*)$/s.exec(head) ?? [];
  if (spelled === undefined) return undefined;
  const [old, value] = [fieldText(edit.origin.node, "value"), fieldText(edit.edited.node, "value")];
  return { head: bracedExpression(edit, value, old, spelled) + space, tail: "" };
}

export function patchInlineMath(
  { context, edited, origin }: SyntaxEdit,
  { head }: OwnSyntax,
): OwnSyntax | undefined {
  const [, fence, inside, rest] = /^(\$+)(.*)\1([\s>]*)$/s.exec(head) ?? [];
  const [old, value] = [fieldText(origin.node, "value"), fieldText(edited.node, "value")];
  if (!fence || inside === undefined || value === "") return undefined;
  const wasPadded = /^ .* $/s.test(inside) && /^ */.exec(inside)?.[0] !== /^ */.exec(old)?.[0];
  const space = wasPadded || /^\$|\$$|^\s.*\S.*\s$/s.test(value) ? " " : "";
  const text = withCodeLines(
    wasPadded ? inside.slice(1, -1) : inside,
    old,
    value,
    origin.margin,
    context.ending,
  );
  // A run of dollars as long as the fence would close it.
  const runs = new Set(value.match(/\$+/g));
  let marks = fence;
  while (runs.has(marks)) marks += "$";
  return { head: marks + space + text + space + marks + rest, tail: "" };
}
