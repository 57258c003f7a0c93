// Changes one field in the source of a node, such as a URL, a heading's depth or a line of code, and leaves the
// rest of the node's syntax as it was written.
import { joinLines, type Line, splitLines } from "../text/lines.ts";
import { changedRanges } from "../text/match.ts";
import { difference } from "../text/splice.ts";
import type { OwnSyntax, PrintContext, SyntaxEdit } from "./context.ts";
import type { EditedNode } from "./edited-tree.ts";
import { EXTENSION_PATCHES } from "./extensions/patches.ts";
import { isModuleCode } from "./kinds.ts";
import { shiftLines, shiftMargin, withoutLastEnding } from "./margin.ts";
import { changedFields, fieldText } from "./normalize.ts";
import { hasAllChildren, type SourceNode } from "./source-tree.ts";
import { spelledOffsets } from "./spelling.ts";

/** Where a field stands in the source of its node. */
interface FieldSpelling {
  /** Matches the source up to where the field starts. */
  readonly before: RegExp;
  /** Matches new text that needs no escaping there. */
  readonly plain: RegExp;
}

const FIELD_SPELLINGS: Readonly<Record<string, FieldSpelling>> = {
  url: { before: /\][(:][\s>]*<?$/, plain: /^[^\s\p{Cc}<>()\\|]*$/u },
  title: { before: /\s["'(]$/, plain: /^[^\p{Cc}"'()\\|]*$/u },
  alt: { before: /^!\[$/, plain: /^[\p{L}\p{N} .,'-]*$/u },
  lang: { before: /^[`~]+[ \t]*$/, plain: /^[\w+#.-]*$/ },
  meta: { before: /^[`~]+[ \t]*\S+[ \t]+$/, plain: /^[^\p{Cc}`\\]*$/u },
  // The value of inline code. That of a block is patched line by line.
  value: { before: /^`+(?:\s+>)*\s*$/, plain: /^[^\p{Cc}`|]*$/u },
};

/** The own syntax of `origin` with the fields of `edited`, at `margin`. Undefined if it must be written anew. */
export function patchOwnSyntax(
  context: PrintContext,
  edited: EditedNode,
  origin: SourceNode,
  margin: string,
): OwnSyntax | undefined {
  const [first, last] = [origin.children[0], origin.children.at(-1)];
  // Only children that were found in the source show where the syntax around them ends.
  if (!hasAllChildren(origin)) return undefined;
  const old = {
    head: context.source.slice(origin.start, first?.start ?? origin.end),
    tail: context.source.slice(last?.end ?? origin.end, origin.end),
  };
  const syntax = (EXTENSION_PATCHES[edited.node.type] ?? patchFields)({ context, edited, origin }, old);
  const shift = (text: string): string => shiftMargin(text, origin.margin, margin);
  return syntax && { head: shift(syntax.head), tail: shift(syntax.tail) };
}

function patchFields({ context, edited, origin }: SyntaxEdit, given: OwnSyntax): OwnSyntax | undefined {
  const hadChildren = origin.children.length > 0;
  if (hadChildren !== edited.children.length > 0) return undefined;
  let syntax: OwnSyntax | undefined = given;
  const names = edited.ownMeaning === origin.ownMeaning ? [] : changedFields(origin.node, edited.node);
  if (edited.ownMeaning !== origin.ownMeaning && names.length === 0) return undefined;
  for (const name of names) {
    const [old, value] = [fieldText(origin.node, name), fieldText(edited.node, name)];
    if (!syntax) break;
    if (name === "depth") syntax = withDepth(syntax, Number(value));
    else {
      const part: keyof OwnSyntax = hadChildren ? "tail" : "head";
      const text: string | undefined =
        name === "value" && origin.node.type !== "inlineCode"
          ? withLines(context, origin, syntax[part], old, value)
          : withValue(syntax[part], name, old, value);
      syntax = text === undefined ? undefined : { ...syntax, [part]: text };
    }
  }
  return syntax;
}

/** Replaces just the part of a field that changed, so that the rest keeps its escapes and character references. */
function withValue(text: string, name: string, old: string, value: string): string | undefined {
  const [spelling, [change]] = [FIELD_SPELLINGS[name], difference(old, value)];
  if (!change || value === "" || !spelling?.plain.test(change.text) || /&#?\w+;/.test(value))
    return undefined;
  // Inline code that is replaced outright gets the backticks that its new value needs.
  if (name === "value" && change.text === value) return undefined;
  if (old === "") {
    return name === "lang" && /^[`~]/.test(text) ? text.replace(/^[`~]+/, `$&${value}`) : undefined;
  }
  for (let at = 0; at < text.length; at++) {
    const offsets = spelledOffsets(text, at, old, "");
    if (!offsets || !spelling.before.test(text.slice(0, at))) continue;
    return text.slice(0, offsets[change.start]) + change.text + text.slice(offsets[change.end]);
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
  const fenced = !indented && node.type !== "html" && !isModuleCode(node);
  if (!fenced && value.trim() === "") return undefined;
  const split = (lines: string): string[] => (lines === "" ? [] : lines.split("\n"));
  const [before, after] = [split(old), split(value)];
  const lines = splitLines((fenced ? "" : margin) + text + context.ending);
  const opening = fenced ? lines.splice(0, 1) : [];
  const body = lines.splice(0, before.length);
  const inner = indented ? `${margin}    ` : margin;
  const spelled = before.every((line, index) => body[index]?.text.endsWith(line.trimStart()));
  const fence = /^(?:`+|~+)/.exec(text)?.[0];
  const closesEarly = (line: string): boolean =>
    !!fence && /^[`~]+$/.test(line.trim()) && line.includes(fence);
  if (!spelled) return undefined;

  const written = body.map((line) => joinLines([line]));
  for (const { oldStart, oldEnd, newStart, newEnd } of changedRanges(before, after).reverse()) {
    const added = after.slice(newStart, newEnd);
    if (added.some(closesEarly)) return undefined;
    const replacements = added.map((line, rank) => {
      const from = oldStart + rank;
      const edited = from < oldEnd && withOldIndent(body[from] as Line, before[from] as string, line);
      return edited || shiftLines(line + context.ending, "", inner);
    });
    written.splice(oldStart, oldEnd - oldStart, replacements.join(""));
  }
  const result = withoutLastEnding(joinLines(opening) + written.join("") + joinLines(lines));
  if (fenced) return result;
  return result.startsWith(margin) ? result.slice(margin.length) : undefined;
}

/**
 * `source` spells the line `old`. This gives it the text of `line` behind the very margin and tabs that it had, if
 * the two are indented alike.
 */
function withOldIndent(source: Line, old: string, line: string): string | undefined {
  const [oldText, newText] = [old.trimStart(), line.trimStart()];
  if (oldText === "" || newText === "") return undefined;
  if (old.slice(0, -oldText.length) !== line.slice(0, -newText.length)) return undefined;
  return source.text.slice(0, -oldText.length) + newText + source.ending;
}
