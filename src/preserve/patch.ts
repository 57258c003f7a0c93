// Changes one field in the source of a node, such as a URL, a heading's depth or a line of code, and leaves the
// rest of the node's syntax as it was written.
import { splitLines } from "../text/lines.ts";
import { matchBackwards } from "../text/match.ts";
import type { PrintContext } from "./context.ts";
import type { EditedNode } from "./edited-tree.ts";
import { shiftLines, shiftMargin, stripMargin } from "./margin.ts";
import { changedFields, fieldText } from "./normalize.ts";
import type { SourceNode } from "./source-tree.ts";

/** For each field: what comes before it in the source, and the values that need no escaping there. */
const FIELD_SPELLINGS: Readonly<Record<string, { readonly before: RegExp; readonly plain: RegExp }>> = {
  url: { before: /\][(:][\s>]*<?$/, plain: /^[^\s\p{Cc}<>()\\|]+$/u },
  title: { before: /\s["'(]$/, plain: /^[^\p{Cc}"'()\\|]+$/u },
  alt: { before: /^!\[$/, plain: /^[\p{L}\p{N} .,'-]+$/u },
  lang: { before: /^[`~]+[ \t]*$/, plain: /^[\w+#.-]+$/ },
  meta: { before: /^[`~]+[ \t]*\S+[ \t]+$/, plain: /^[^\p{Cc}`\\]+$/u },
};

/** The source of a node around its children. Without children, all of it is `head`. */
export interface OwnSyntax {
  readonly head: string;
  readonly tail: string;
}

/** The own syntax of `origin` with the fields of `edited`, at `margin`. Undefined if it must be written anew. */
export function patchOwnSyntax(
  context: PrintContext,
  edited: EditedNode,
  origin: SourceNode,
  margin: string,
): OwnSyntax | undefined {
  const [first, last] = [origin.children[0], origin.children.at(-1)];
  if ("children" in edited.node && !(first && edited.children[0])) return undefined;
  let syntax: OwnSyntax | undefined = {
    head: context.source.slice(origin.start, first?.start ?? origin.end),
    tail: context.source.slice(last?.end ?? origin.end, origin.end),
  };
  const names = edited.ownMeaning === origin.ownMeaning ? [] : changedFields(origin.node, edited.node);
  if (edited.ownMeaning !== origin.ownMeaning && names.length === 0) return undefined;
  for (const name of names) {
    const [old, value] = [fieldText(origin.node, name), fieldText(edited.node, name)];
    if (!syntax) break;
    if (name === "depth") syntax = withDepth(syntax, Number(value));
    else {
      const part: keyof OwnSyntax = first ? "tail" : "head";
      const text: string | undefined =
        name === "value"
          ? withLines(context, origin, syntax[part], old, value)
          : withValue(syntax[part], name, old, value);
      syntax = text === undefined ? undefined : { ...syntax, [part]: text };
    }
  }
  const shift = (text: string): string => shiftMargin(text, origin.margin, margin);
  return syntax && { head: shift(syntax.head), tail: shift(syntax.tail) };
}

function withValue(text: string, name: string, old: string, value: string): string | undefined {
  const place = FIELD_SPELLINGS[name];
  if (!place?.plain.test(value) || /&#?\w+;/.test(value)) return undefined;
  if (old === "")
    return name === "lang" && /^[`~]/.test(text) ? text.replace(/^[`~]+/, `$&${value}`) : undefined;
  for (let at = text.indexOf(old); at >= 0; at = text.indexOf(old, at + 1)) {
    if (place.before.test(text.slice(0, at))) return text.slice(0, at) + value + text.slice(at + old.length);
  }
  return undefined;
}

function withDepth({ head, tail }: OwnSyntax, depth: number): OwnSyntax | undefined {
  if (!(depth >= 1 && depth <= 6)) return undefined;
  const marks = "#".repeat(depth);
  if (head.startsWith("#")) return { head: head.replace(/#+/, marks), tail: tail.replace(/#+/, marks) };
  return depth > 2 ? undefined : { head, tail: tail.replace(/[=-]/g, depth === 1 ? "=" : "-") };
}

/** Replaces the changed lines of a block whose value is its lines, with or without a fence around them. */
function withLines(
  context: PrintContext,
  origin: SourceNode,
  text: string,
  old: string,
  value: string,
): string | undefined {
  const { node, margin } = origin;
  const indented = node.type === "code" && !/^[`~]/.test(text);
  const fenced = !indented && node.type !== "html";
  if (node.type === "inlineCode" || (!fenced && value.trim() === "")) return undefined;
  const split = (lines: string): string[] => (lines === "" ? [] : lines.split("\n"));
  const [before, after] = [split(old), split(value)];
  const lines = splitLines((fenced ? "" : margin) + text + context.ending);
  const opening = fenced ? lines.splice(0, 1) : [];
  const body = lines.splice(0, before.length);
  const inner = indented ? `${margin}    ` : margin;
  const spelled = before.every((line, index) => body[index] && stripMargin(body[index].text, inner) === line);
  const fence = /^(?:`+|~+)/.exec(text)?.[0];
  const closesEarly = fenced && fence && after.some((line) => line.trimStart().startsWith(fence));
  if (!spelled || closesEarly || (fenced && lines.length === 0)) return undefined;

  const written = matchBackwards(before, after).map((from, index) => {
    const kept = body[from];
    return kept ? kept.text + kept.ending : shiftLines(after[index] + context.ending, "", inner);
  });
  const result = [...opening.map(whole), ...written, ...lines.map(whole)].join("").replace(/\r?\n$|\r$/, "");
  if (fenced) return result;
  return result.startsWith(margin) ? result.slice(margin.length) : undefined;
}

const whole = (line: { text: string; ending: string }): string => line.text + line.ending;
