// Changes the name and the attributes of a directive where they stand, and keeps its colons.
import { groupBy } from "../../text/group.ts";
import type { Span } from "../../text/splice.ts";
import type { OwnSyntax, SyntaxEdit } from "../context.ts";
import { isInCell } from "../edited-tree.ts";
import { isContainerDirective, labelOf } from "../kinds.ts";
import { decodeReferences } from "../spelling.ts";
import { joinAttributes, type PrintedAttribute, quotedValue, type ValueStyle } from "./attributes.ts";

interface DirectiveNode {
  readonly type: string;
  readonly name?: string;
  readonly attributes?: Readonly<Record<string, unknown>> | null;
}

/** An attribute as the source has it. `#a` has the name `id`, and `.a` the name `class`. */
interface SpelledAttribute extends Span {
  readonly text: string;
  readonly name: string;
  /** What stands before the value: the sign of a shortcut, or the name and any `=`. */
  readonly lead: string;
  readonly quote: string;
  readonly value: string;
}

const ATTRIBUTE =
  /([#.])([^\s"#'.<=>`}]+)|([^\s"'<=>`{}]+)(?:(\s*=[\s>]*)(?:(["'])(.*?)\5|([^\s"'<=>`}]+)))?/gs;
const FITS_SHORTCUT = /^[^\s"#&'.<=>`|}]+$/;
const FITS_UNQUOTED = /^[^\s"&'<=>`|}]+$/;
const SHORTCUTS: Readonly<Record<string, string>> = { id: "#", class: "." };

function readAttributes(braces: string): SpelledAttribute[] {
  return [...braces.matchAll(ATTRIBUTE)].map((match) => {
    const [text, sign, short, name = sign === "#" ? "id" : "class", equals = "", quote = "", quoted, bare] =
      match;
    const value = short ?? quoted ?? bare ?? "";
    return {
      start: match.index,
      end: match.index + text.length,
      text,
      name,
      lead: sign ?? name + equals,
      quote,
      value,
    };
  });
}

function valuesOf({ attributes }: DirectiveNode): Map<string, string> {
  const given = Object.entries(attributes ?? {}).filter(([, value]) => value !== null && value !== undefined);
  return new Map(given.map(([name, value]) => [name, String(value)]));
}

function newAttribute(name: string, value: string, style: ValueStyle): string {
  if (Object.hasOwn(SHORTCUTS, name) && FITS_SHORTCUT.test(value)) return SHORTCUTS[name] + value;
  return value === "" ? name : `${name}=${quotedValue(value, style)}`;
}

/** The attribute with another value, in the form that it had if that can hold the value. */
function changedAttribute(spelled: SpelledAttribute, old: string, value: string, style: ValueStyle): string {
  const { name, lead, quote } = spelled;
  if (quote) return lead + quotedValue(value, { ...style, quote }, old, spelled.value);
  if (!lead.includes("=")) return newAttribute(name, value, style);
  return lead + (FITS_UNQUOTED.test(value) ? value : quotedValue(value, style));
}

/**
 * The classes of a directive can be spread over many attributes, as in `.a .b class="c"`. This gives what takes the
 * place of each of those, by its index: itself if its classes stay, and any new classes that follow it.
 */
function spreadClasses(
  old: readonly SpelledAttribute[],
  value: string,
  style: ValueStyle,
): Map<number, PrintedAttribute[]> {
  const indexes = [...old.keys()].filter((index) => old[index]?.name === "class");
  const places = new Map(indexes.map((index): [number, PrintedAttribute[]] => [index, []]));
  const classesAt = (index: number): string[] => decodeReferences(old[index]?.value ?? "").split(/\s+/);
  const byFirstClass = groupBy(indexes, (index) => classesAt(index)[0]);
  const wanted = value.match(/\S+/g) ?? [];
  let last = -1;
  for (let at = 0; at < wanted.length; ) {
    const stays = (index: number): boolean =>
      index > last && classesAt(index).every((name, step) => name === wanted[at + step]);
    const from = byFirstClass.get(wanted[at] as string)?.find(stays);
    last = from ?? last;
    const text = old[from ?? -1]?.text ?? newAttribute("class", wanted[at] as string, style);
    places.get(last < 0 ? (indexes[0] as number) : last)?.push({ from, text });
    at += from === undefined ? 1 : classesAt(from).length;
  }
  return places;
}

/** `braces` is the source of the old attributes with their braces, or empty if there were none. */
function patchBraces({ context, edited, origin }: SyntaxEdit, braces: string): string {
  const [before, after] = [valuesOf(origin.node), valuesOf(edited.node)];
  const old = readAttributes(braces);
  const quote = old.findLast((attribute) => attribute.quote)?.quote ?? context.writer.options.quote ?? '"';
  const style = { quote, margin: origin.margin, lineBreak: "&#xA;", inCell: isInCell(edited) };
  const oldClasses = old.filter(({ name }) => name === "class");
  const areClassesSpread = oldClasses.length > 1 || oldClasses[0]?.lead === ".";
  const classes = areClassesSpread ? spreadClasses(old, after.get("class") ?? "", style) : undefined;

  const attributes = old.flatMap((spelled, from): PrintedAttribute[] => {
    const [was, value] = [before.get(spelled.name), after.get(spelled.name)];
    if (value === was) return [{ from, text: spelled.text }];
    if (value === undefined) return [];
    return classes?.get(from) ?? [{ from, text: changedAttribute(spelled, was ?? "", value, style) }];
  });
  for (const [name, value] of after) {
    if (before.has(name)) continue;
    const values = (name === "class" && value.match(/\S+/g)) || [value];
    attributes.push(...values.map((one) => ({ text: newAttribute(name, one, style) })));
  }
  if (attributes.length === 0) return old.length === 0 ? braces : "";
  return `{${joinAttributes(braces, 1, old, attributes, "")}${braces.slice(old.at(-1)?.end ?? -1) || "}"}`;
}

/** The syntax around the label of a directive. For a container, that is its opening line. */
export function patchDirective(edit: SyntaxEdit, { head, tail }: OwnSyntax): OwnSyntax | undefined {
  const { context, edited, origin } = edit;
  const [, colons, brackets = "", braces = "", rest] =
    /^(:+)[^\s[{]+(\[\s*\])?(\{.*\})?([\s>]*)$/s.exec(head + tail) ?? [];
  const { name = "" } = edited.node as DirectiveNode;
  if (!colons) return undefined;
  const attributes = patchBraces(edit, braces);
  if (isContainerDirective(edited.node) ? labelOf(edited) : edited.children[0])
    return { head: `${colons + name}[`, tail: `]${attributes}${rest}` };

  // Only a label that was empty all along keeps its brackets. Without any, the name could run into the text after it.
  const label = tail === "" ? brackets : "";
  const runsOn = brackets + braces !== "" && /[\p{L}\p{N}_:[{-]/u.test(context.source.charAt(origin.end));
  return { head: colons + name + (label + attributes || (runsOn ? "{}" : "")) + rest, tail: "" };
}
