// The value that a caller's text or data stands for, given the value that is there now.
import { TaskError } from "../../text/error.ts";
import { changedRanges } from "../../text/match.ts";
import type { Data } from "../types.ts";
import {
  checkKeyDepth,
  isValueGroup,
  type KeyValue,
  numberValue,
  type ParsedKeys,
  type SingleValue,
  stringValue,
  type ValueGroup,
  type ValueMember,
  valuePrint,
  type WrittenGroup,
  type WrittenValue,
} from "./tree.ts";

/** Spellings that mean the same to every reader, unlike `no`, `0755`, `12:30` or `1e3`. */
const COMMON = /^(?:true|false|[-+]?(?:0|[1-9]\d*)(?:\.\d+)?)$/i;
/** What gets a type other than string with no old value to go by, apart from dates. */
const OBVIOUS = /^(?:true|false|0|-?[1-9]\d{0,14})$/;

function checkedString(text: string): SingleValue {
  if (/\p{Cs}/u.test(text))
    throw new TaskError("invalid-text", "The value holds half a character. Remove it.");
  return stringValue(text);
}

/** `text` with the kind of `like` if it can have that, or else with the kind that it looks like. */
export function valueFromText(keys: ParsedKeys, text: string, like: KeyValue | undefined): SingleValue {
  if (typeof text !== "string")
    throw new TaskError("invalid-argument", "The value must be text. Give other types as data.");
  const bare = like?.kind === "string" ? undefined : keys.bare(text);
  if (like?.kind === "boolean" && typeof like.data === "boolean" && /^(?:yes|no|on|off)$/i.test(text)) {
    const reason = `The key is a boolean, and to most readers "${text}" is a string, which counts as true. Give true or false.`;
    throw new TaskError("invalid-argument", reason);
  }
  if (!bare || bare.kind === "null") return checkedString(text);
  const keepsKind = like?.kind === bare.kind && (COMMON.test(text) || !COMMON.test(like.text));
  return keepsKind || bare.kind === "date" || OBVIOUS.test(text) ? bare : stringValue(text);
}

export function valueFromData(data: Data, depth = 0): KeyValue {
  checkKeyDepth(depth);
  if (typeof data === "string") return checkedString(data);
  if (typeof data === "boolean") return { kind: "boolean", text: String(data), data };
  if (data === null) return { kind: "null", text: "null", data };
  if (typeof data === "number" && Number.isFinite(data)) {
    // YAML 1.1 needs a point before an exponent, and TOML's whole numbers have 64 bits.
    const text = Math.abs(data) < 2 ** 53 ? String(data) : data.toExponential();
    return numberValue(text.replace(/^(-?\d)e/, "$1.0e"), data);
  }
  const member = (name: string, value: Data): ValueMember => ({
    name: checkedString(name).text,
    value: valueFromData(value, depth + 1),
  });
  if (Array.isArray(data)) return { kind: "list", members: Array.from(data, (value) => member("", value)) };
  if (Object.prototype.toString.call(data) === "[object Object]")
    return { kind: "map", members: Object.entries(data).map(([name, value]) => member(name, value)) };
  const reason =
    "The data may only hold what JSON can: text, finite numbers, booleans, null, lists and objects.";
  throw new TaskError("invalid-argument", reason);
}

/** JSON has no dates, so a string that takes the place of a date, or follows one, is a date if it can be. */
export function datedLike(keys: ParsedKeys, value: KeyValue, like: KeyValue | undefined): KeyValue {
  if (value.kind === "map" && like?.kind === "map") {
    const models = new Map(like.members.map((member) => [member.name, member.value]));
    const members = value.members.map(({ name, value }) => ({
      name,
      value: datedLike(keys, value, models.get(name)),
    }));
    return { kind: "map", members };
  }
  const bare = value.kind === "string" && like?.kind === "date" ? keys.bare(value.text) : undefined;
  return bare?.kind === "date" ? bare : value;
}

export function keptMembers({ members }: WrittenGroup): ValueMember[] {
  return members.map((was) => ({ name: was.name, value: was.value, was }));
}

/** `value`, made of as much of `old` as it has in common with it, so that those parts keep their bytes. */
export function sharingWith(keys: ParsedKeys, value: KeyValue, old: WrittenValue): KeyValue {
  if (valuePrint(value) === valuePrint(old)) return old;
  if (!isValueGroup(value) || !isValueGroup(old) || value.kind !== old.kind)
    return datedLike(keys, value, old);
  if (value.kind === "map") {
    const fresh = new Map(value.members.map((member) => [member.name, member]));
    const kept = old.members.flatMap((was) => {
      const member = fresh.get(was.name);
      fresh.delete(was.name);
      return member ? { name: was.name, value: sharingWith(keys, member.value, was.value), was } : [];
    });
    return { kind: "map", members: [...kept, ...fresh.values()] };
  }
  const prints = (group: ValueGroup): string[] => group.members.map((member) => valuePrint(member.value));
  let members = keptMembers(old);
  for (const { oldStart, oldEnd, newStart, newEnd } of changedRanges(prints(old), prints(value)).reverse()) {
    const changed = value.members.slice(newStart, newEnd).map(({ name, value }, index) => {
      const was = oldStart + index < oldEnd ? old.members[oldStart + index] : undefined;
      if (was) return { name, value: sharingWith(keys, value, was.value), was };
      return { name, value: datedLike(keys, value, old.members.at(-1)?.value) };
    });
    members = members.slice(0, oldStart).concat(changed, members.slice(oldEnd));
  }
  return { kind: "list", members };
}
