// Where things are in a JSON object that has other text after it, and splices that change one of its members.
// `JSON.parse` is the judge of what is valid, so this only has to find the ends of values.
import { lineEnding } from "../text/lines.ts";
import type { Span, Splice } from "../text/splice.ts";

export type Value = string | readonly string[];

interface Member {
  readonly key: string;
  /** The white space in front of its key. */
  readonly lead: string;
  /** From the key's end to the value's start. */
  readonly colon: string;
  readonly start: number;
  readonly value: Span;
}

/** What the sticky `pattern` matches at `at`. */
export function matchAt(pattern: RegExp, text: string, at: number): string {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0] ?? "";
}

/** The end of the string, array or object that opens at `start`, or `undefined` if it never closes. */
export function closingOf(text: string, start: number): number | undefined {
  let [depth, quoted] = [0, false];
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === '"') quoted = !quoted;
    else if (quoted) at += Number(character === "\\");
    else if (character === "{" || character === "[") depth++;
    else if (character === "}" || character === "]") depth--;
    if (depth === 0 && !quoted) return at + 1;
  }
  return undefined;
}

function valueEnd(text: string, start: number): number {
  const scalar = matchAt(/[\w.+-]+/y, text, start);
  return scalar ? start + scalar.length : (closingOf(text, start) ?? text.length);
}

/** The members of the valid object that opens at `open`. */
function membersOf(text: string, open: number): Member[] {
  const members: Member[] = [];
  for (let at = open + 1; ; ) {
    const lead = matchAt(/\s*/y, text, at);
    const start = at + lead.length;
    if (text[start] !== '"') return members;
    const keyEnd = valueEnd(text, start);
    const colon = matchAt(/\s*:\s*/y, text, keyEnd);
    const value = { start: keyEnd + colon.length, end: valueEnd(text, keyEnd + colon.length) };
    members.push({ key: JSON.parse(text.slice(start, keyEnd)), lead, colon, start, value });
    at = value.end + matchAt(/\s*,/y, text, value.end).length;
  }
}

/** A list is laid out like the one that it replaces, else like the object round it. */
function spell(value: Value, { lead, colon }: Pick<Member, "lead" | "colon">, old = ""): string {
  if (typeof value === "string" || value.length === 0) return JSON.stringify(value);
  const items = value.map((item) => JSON.stringify(item));
  const [, opening] = /^\[(\s*)[^\s\]]/.exec(old) ?? [];
  const indent = /[\r\n]/.test(lead) ? lead.replace(/^.*[\r\n]/s, "") : undefined;
  const inner = opening ?? (indent === undefined ? "" : lead + indent);
  const closing = opening === undefined ? inner && lead : old.slice(old.slice(0, -1).trimEnd().length, -1);
  const between = /[\r\n]/.test(inner) ? inner : colon.slice(colon.indexOf(":") + 1);
  return `[${inner}${items.join(`,${between}`)}${closing}]`;
}

/** Sets a member of the object at `open`. Of two with one key, the last counts. A new one goes last. */
export function setMember(text: string, open: number, key: string, value: Value): Splice {
  const members = membersOf(text, open);
  const own = members.findLast((member) => member.key === key);
  if (own) return { ...own.value, text: spell(value, own, text.slice(own.value.start, own.value.end)) };
  const last = members.at(-1);
  const model = last ?? { lead: `${lineEnding(text)}  `, colon: ": " };
  const at = last?.value.end ?? open + 1;
  const member = `${model.lead}${JSON.stringify(key)}${model.colon}${spell(value, model)}`;
  return { start: at, end: at, text: last ? `,${member}` : member };
}

/** Removes the last member with this key, and its comma. */
export function removeMember(text: string, open: number, key: string): Splice | undefined {
  const members = membersOf(text, open);
  const index = members.findLastIndex((member) => member.key === key);
  const [previous, own, next] = [members[index - 1], members[index], members[index + 1]];
  if (!own) return undefined;
  if (next) return { start: own.start, end: next.start, text: "" };
  return { start: previous?.value.end ?? open + 1, end: own.value.end, text: "" };
}
