// Changes the name and the attributes of an MDX element where they stand in its tags.
import type { Nodes } from "mdast";
import type { Position } from "unist";
import { groupBy } from "../../text/group.ts";
import type { OwnSyntax, SyntaxEdit } from "../context.ts";
import { isInCell } from "../edited-tree.ts";
import { joinAttributes, quotedValue } from "./attributes.ts";
import { bracedExpression } from "./code.ts";
import { lengthWithoutSpace } from "./frame.ts";

/** One without a name is a spread, such as `{...props}`, and its value is code. */
interface JsxAttribute {
  readonly name?: string;
  readonly value?: string | { readonly value: string } | null;
  readonly position?: Position;
}

interface JsxElement {
  readonly name?: string | null;
  readonly attributes?: readonly JsxAttribute[];
}

const TAG_NAME = /^(<\s*)([^\s/>{.:]*(?:\s*[.:]\s*[^\s/>{.:]+)*)/;
const CLOSING_TAG = /(<\s*\/\s*)[^<>]*?(\s*>[\s>]*)$/;
/** The slash takes the space before it along, unless that is the indentation of its line. */
const SELF_CLOSING = /(?:(?<![\s>])[ \t]+)?\/\s*>([\s>]*)$/;

/** The value of an attribute as text to compare. */
function valueKey({ name, value }: JsxAttribute): string {
  if (value === null || value === undefined) return "";
  return typeof value === "object" ? `{${value.value}` : `${name === undefined ? "..." : '"'}${value}`;
}

/** For each attribute, the index of the old one that it continues: an equal one, else by name, else by value. */
function pairAttributes(old: readonly JsxAttribute[], now: readonly JsxAttribute[]): (number | undefined)[] {
  const found = now.map((): number | undefined => undefined);
  const keys = [
    (one: JsxAttribute) => `${one.name} ${valueKey(one)}`,
    (one: JsxAttribute) => one.name ?? "...",
    valueKey,
  ];
  for (const keyOf of keys) {
    const taken = new Set(found);
    const free = [...old.keys()].filter((index) => !taken.has(index)).reverse();
    const byKey = groupBy(free, (index) => keyOf(old[index] as JsxAttribute));
    for (const [index, attribute] of now.entries()) found[index] ??= byKey.get(keyOf(attribute))?.pop();
  }
  return found;
}

/** `spelled` is the source of `old`, the attribute that this one continues. `quote` is for a value that had none. */
function printAttribute(
  edit: SyntaxEdit,
  attribute: JsxAttribute,
  quote: string,
  old?: JsxAttribute,
  spelled = "",
): string {
  const { name, value } = attribute;
  const same = old && valueKey(old) === valueKey(attribute);
  if (same && old.name === name) return spelled;
  if (name === undefined)
    return bracedExpression(edit, String(value ?? ""), String(old?.value ?? ""), spelled.slice(1, -1));
  if (value === null || value === undefined) return name;

  const [, equals = "=", literal = ""] = /(\s*=[\s>]*)(.*)$/s.exec(spelled) ?? [];
  if (same) return name + equals + literal;
  const [was, inside] = [old?.value, literal.slice(1, -1)];
  if (typeof value === "object") {
    const before = was && typeof was === "object" ? [was.value, inside] : [];
    return name + equals + bracedExpression(edit, value.value, ...before);
  }
  const { margin } = edit.origin;
  const style = { quote, margin, lineBreak: edit.context.ending + margin, inCell: isInCell(edit.edited) };
  if (typeof was !== "string") return name + equals + quotedValue(String(value), style);
  return name + equals + quotedValue(String(value), { ...style, quote: literal.charAt(0) }, was, inside);
}

/** The quote that the pipeline's handler puts around a value. */
function handlerQuote({ context }: SyntaxEdit): string {
  const attributes = [{ type: "mdxJsxAttribute", name: "b", value: "c" }];
  const sample = { type: "mdxJsxTextElement", name: "a", attributes, children: [] } as unknown as Nodes;
  return context.writer.write(sample).includes("'") ? "'" : '"';
}

export function patchElement(edit: SyntaxEdit, { head, tail }: OwnSyntax): OwnSyntax | undefined {
  const { edited, origin } = edit;
  const [before, after] = [origin.node as JsxElement, edited.node as JsxElement];
  const [old, now] = [before.attributes ?? [], after.attributes ?? []];
  const [opener, bracket, oldName] = TAG_NAME.exec(head) ?? [];
  // A fragment, `<>`, has no name, and can have no attributes and no slash.
  const isBadFragment = !after.name && (now.length > 0 || (before.name && origin.children.length === 0));
  if (opener === undefined || isBadFragment || old.some(({ position }) => !position)) return undefined;

  const spans = old.map(({ position }) => ({
    start: (position?.start.offset ?? 0) - origin.start,
    end: (position?.end.offset ?? 0) - origin.start,
  }));
  const spelled = spans.map(({ start, end }) => head.slice(start, end));
  const quote = spelled.findLast((text) => /["']$/.test(text))?.at(-1) ?? handlerQuote(edit);
  const attributes = pairAttributes(old, now).map((from, index) => ({
    from,
    text: printAttribute(edit, now[index] as JsxAttribute, quote, old[from ?? -1], spelled[from ?? -1]),
  }));
  const isRenamed = (before.name ?? "") !== (after.name ?? "");
  const name = isRenamed ? (after.name ?? "") : oldName;
  const opening = bracket + (name ?? "") + joinAttributes(head, opener.length, spans, attributes, " ");

  // Without children, all of the element was in `head`.
  let rest = head.slice(spans.at(-1)?.end ?? opener.length);
  let closing = tail;
  if (origin.children.length === 0) {
    const at = rest.search(CLOSING_TAG);
    if (at >= 0) {
      closing = rest.slice(at);
      // New children bring their own line breaks.
      rest = rest.slice(
        0,
        edited.children.length > 0 ? lengthWithoutSpace(rest.slice(0, at), origin.margin) : at,
      );
    } else if (edited.children.length > 0) {
      closing = `</${name}>${SELF_CLOSING.exec(rest)?.[1] ?? ""}`;
      rest = rest.replace(SELF_CLOSING, ">");
    }
  }
  if (isRenamed)
    closing = closing.replace(CLOSING_TAG, (_, start: string, end: string) => start + name + end);
  return { head: opening + rest, tail: closing };
}
