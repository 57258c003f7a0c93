// What YAML and TOML have in common: values, where they are written, and what each language has to be able to do.
import { TaskError } from "../../text/error.ts";
import { MAX_NESTING } from "../../text/limits.ts";
import type { Span, Splice } from "../../text/splice.ts";
import type { Data } from "../types.ts";

export interface SingleValue {
  readonly kind: "string" | "number" | "boolean" | "date" | "null";
  /** A string's content, or how any other kind is spelled: `1.10`, where `data` is 1.1. */
  readonly text: string;
  readonly data: string | number | boolean | null;
}

export interface ValueGroup<Member = ValueMember> {
  readonly kind: "list" | "map";
  readonly members: readonly Member[];
}

export type KeyValue = SingleValue | ValueGroup;

export interface ValueMember {
  /** Empty in a list. */
  readonly name: string;
  readonly value: KeyValue;
  /** The member whose place this one takes. */
  readonly was?: WrittenMember | undefined;
}

interface Written extends Span {
  /** `flow` is in brackets. `block` is laid out in lines: a YAML block of any kind, or a TOML table. */
  readonly style: "bare" | "quoted" | "flow" | "block" | "alias";
}

export type WrittenGroup = ValueGroup<WrittenMember> & Written;
export type WrittenValue = (SingleValue & Written) | WrittenGroup;

export interface WrittenMember {
  readonly name: string;
  readonly value: WrittenValue;
  /** Where its key or its dash starts. */
  readonly start: number;
}

/** What happens to the members of a list or map. */
export interface Regrouping {
  readonly removed: ReadonlySet<WrittenMember>;
  /** By the member that they follow, which stays. Under `undefined` are those that come first. */
  readonly added: ReadonlyMap<WrittenMember | undefined, readonly ValueMember[]>;
}

/** One front matter, parsed. Offsets refer to the text between its fences, and new lines end in LF. */
export interface ParsedKeys {
  readonly root: WrittenGroup;
  /** What `text` would be without quotes, unless that is a string. */
  bare(text: string): SingleValue | undefined;
  /** A list or map as it is written. */
  textOf(group: WrittenGroup): string;
  /** This and `regroup` give `undefined` if `group` has to be replaced as a whole. */
  replace(group: WrittenGroup, member: WrittenMember, value: KeyValue): Splice[] | undefined;
  regroup(group: WrittenGroup, change: Regrouping): Splice[] | undefined;
}

/** Thrown by a language's reader, which knows the offset but not the line in the page. */
export class KeySyntaxError extends Error {
  readonly offset: number;

  constructor(message: string, offset: number) {
    super(message);
    this.offset = offset;
  }
}

export function isValueGroup<Value extends KeyValue>(value: Value): value is Extract<Value, ValueGroup> {
  return value.kind === "list" || value.kind === "map";
}

export function stringValue(text: string): SingleValue {
  return { kind: "string", text, data: text };
}

/** The data of a number that JSON cannot hold, such as a whole one of 19 digits, is its spelling. */
export function numberValue(text: string, number: number): SingleValue {
  const isExact = /^[-+]?\w+$/.test(text) ? Math.abs(number) < 2 ** 53 : Number.isFinite(number);
  return { kind: "number", text, data: isExact ? number : text };
}

export function dataOfValue(value: KeyValue): Data {
  if (!isValueGroup(value)) return value.data;
  if (value.kind === "list") return value.members.map((member) => dataOfValue(member.value));
  return Object.fromEntries(value.members.map((member) => [member.name, dataOfValue(member.value)]));
}

/** Equal for two values just if their data is, whatever the order of a map's keys. */
export function valuePrint(value: KeyValue, withKinds = false): string {
  if (!isValueGroup(value)) return (withKinds ? value.kind : "") + JSON.stringify(value.data);
  const prints = value.members.map(({ name, value }) => JSON.stringify(name) + valuePrint(value, withKinds));
  return value.kind === "list" ? `[${prints.join()}]` : `{${prints.sort().join()}}`;
}

export function checkKeyDepth(depth: number): void {
  if (depth <= MAX_NESTING) return;
  const reason = `Front matter may be nested at most ${MAX_NESTING} levels deep. Make it flatter.`;
  throw new TaskError("too-deep", reason);
}
