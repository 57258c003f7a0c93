// Splices that change one member of the JSON object at the top of a todo's file. jsonc-parser says where things
// are. Its `modify` is not used: that changes the first of two equal keys, though the last is the one that
// counts, and it either lays out nothing or reformats the lines round the change.
import { createScanner, type Node as JsonNode, parseTree } from "jsonc-parser";
import { lineEnding } from "../text/lines.ts";
import type { Span, Splice } from "../text/splice.ts";

export type JsonMemberValue = string | readonly string[];

/** The white space in a member, which a new member copies from its neighbour. */
interface JsonMemberLayout {
  readonly beforeKey: string;
  /** The colon, with the white space on both sides of it. */
  readonly colon: string;
}

interface JsonMember extends JsonMemberLayout {
  readonly key: string;
  /** Where its key starts. */
  readonly start: number;
  readonly value: Span;
}

/** Where the object that opens at `start` ends, or the end of the text if it never closes. The body is not scanned. */
export function jsonObjectEnd(text: string, start: number): number {
  const scanner = createScanner(text, true);
  scanner.setPosition(start);
  let depth = 0;
  do {
    scanner.scan();
    const first = text[scanner.getTokenOffset()];
    if (first === "{" || first === "[") depth++;
    if (first === "}" || first === "]") depth--;
  } while (depth > 0 && scanner.getPosition() < text.length);
  return scanner.getPosition();
}

/** The members of the valid object that opens at `open`. */
function membersOf(text: string, open: number): JsonMember[] {
  const json = text.slice(open, jsonObjectEnd(text, open));
  return (parseTree(json)?.children ?? []).map(({ children }) => {
    const [key, value] = children as [JsonNode, JsonNode];
    const before = json.slice(0, key.offset);
    return {
      key: key.value,
      beforeKey: before.slice(before.trimEnd().length),
      colon: json.slice(key.offset + key.length, value.offset),
      start: open + key.offset,
      value: { start: open + value.offset, end: open + value.offset + value.length },
    };
  });
}

/** The white space just inside the brackets of a list: as in the `old` list if that had items, else as in the object. */
function listPadding({ beforeKey }: JsonMemberLayout, old: string): { opening: string; closing: string } {
  const oldOpening = /^\[(\s*)[^\s\]]/.exec(old)?.[1];
  if (oldOpening !== undefined) {
    const inside = old.slice(0, -1);
    return { opening: oldOpening, closing: inside.slice(inside.trimEnd().length) };
  }
  const indent = /[\r\n]([ \t]*)$/.exec(beforeKey)?.[1];
  return indent === undefined
    ? { opening: "", closing: "" }
    : { opening: beforeKey + indent, closing: beforeKey };
}

function printValue(value: JsonMemberValue, layout: JsonMemberLayout, old = ""): string {
  if (typeof value === "string" || value.length === 0) return JSON.stringify(value);
  const { opening, closing } = listPadding(layout, old);
  // A list on one line has the same space after its commas as the member has after its colon.
  const afterComma = /[\r\n]/.test(opening) ? opening : layout.colon.slice(layout.colon.indexOf(":") + 1);
  return `[${opening}${value.map((item) => JSON.stringify(item)).join(`,${afterComma}`)}${closing}]`;
}

/** Sets a member of the object at `open`. If the key is there twice, the last one is set. A new member goes last. */
export function setJsonMember(text: string, open: number, key: string, value: JsonMemberValue): Splice {
  const members = membersOf(text, open);
  const own = members.findLast((member) => member.key === key);
  if (own) return { ...own.value, text: printValue(value, own, text.slice(own.value.start, own.value.end)) };
  const last = members.at(-1);
  const layout = last ?? { beforeKey: `${lineEnding(text)}  `, colon: ": " };
  const at = last?.value.end ?? open + 1;
  const member = `${layout.beforeKey}${JSON.stringify(key)}${layout.colon}${printValue(value, layout)}`;
  return { start: at, end: at, text: last ? `,${member}` : member };
}

/** Removes the last member with this key, and its comma. Gives undefined if there is no such member. */
export function removeJsonMember(text: string, open: number, key: string): Splice | undefined {
  const members = membersOf(text, open);
  const index = members.findLastIndex((member) => member.key === key);
  const [previous, own, next] = [members[index - 1], members[index], members[index + 1]];
  if (!own) return undefined;
  if (next) return { start: own.start, end: next.start, text: "" };
  return { start: previous?.value.end ?? open + 1, end: own.value.end, text: "" };
}
