// The keys of a page's front matter. Start reading here: an edit follows a path, says which value is wanted at its end,
// and leaves it to `rewrite.ts` to find the splices, with `yaml.ts` or `toml.ts`, and to check them.
import { TaskError } from "../../text/error.ts";
import { printable, quote } from "../../text/plain.ts";
import type { Splice } from "../../text/splice.ts";
import type { Content, Found } from "../types.ts";
import { type FencedKeys, findFences, pageLineAt, parseFenced } from "./fences.ts";
import { followKey, type KeyTrail, missingKey, someOf, spellKeyPath } from "./path.ts";
import { rewriteKeys } from "./rewrite.ts";
import {
  dataOfValue,
  isValueGroup,
  type KeyValue,
  type ParsedKeys,
  type ValueMember,
  valuePrint,
  type WrittenGroup,
  type WrittenValue,
} from "./tree.ts";
import { datedLike, keptMembers, sharingWith, valueFromData, valueFromText } from "./wanted.ts";

type KeyContent = Pick<Content, "value" | "data">;

interface KeyInPage {
  readonly source: string;
  readonly fences: FencedKeys;
  readonly keys: ParsedKeys;
  readonly trail: KeyTrail;
  /** `undefined` if the key is missing. */
  readonly old: WrittenValue | undefined;
}

function locate(source: string, key: string): KeyInPage {
  const fences = findFences(source);
  const keys = parseFenced(source, fences);
  const trail = followKey(keys.root, key);
  return { source, fences, keys, trail, old: trail.missing.length === 0 ? trail.value : undefined };
}

function existing({ fences, trail, old }: KeyInPage): WrittenValue {
  if (old) return old;
  throw fences.fence ? missingKey(trail) : new TaskError("not-found", "The page has no front matter.");
}

function textOf(keys: ParsedKeys, value: WrittenValue): string {
  return isValueGroup(value) ? keys.textOf(value) : value.text;
}

/** What `content` stands for in the place of `like`, or beside it. */
function given(keys: ParsedKeys, { value, data }: KeyContent, like?: KeyValue): KeyValue {
  if (value !== undefined && data === undefined) return valueFromText(keys, value, like);
  if (data !== undefined && value === undefined) return datedLike(keys, valueFromData(data), like);
  throw new TaskError("invalid-argument", "A key takes either a value or data. Give one of them.");
}

/** Whether `content` is what reading `value` gives. A shell drops the line break that ends a block scalar. */
function isRead(keys: ParsedKeys, content: KeyContent, value: WrittenValue, wanted: KeyValue): boolean {
  if (content.value === undefined) return valuePrint(wanted) === valuePrint(value);
  const text = textOf(keys, value);
  return text === content.value || (value.style === "block" && text === `${content.value}\n`);
}

function aliasRefusal(): TaskError {
  const reason =
    "This value is written elsewhere, and only an *alias here. Change it at its &anchor, or set the whole key.";
  return new TaskError("unsafe-edit", reason);
}

/** `group` with `value` in the place of the one that `members` lead to. `undefined` removes that. */
function withValue(group: WrittenGroup, members: KeyTrail["members"], value: KeyValue | undefined): KeyValue {
  if (group.style === "alias") throw aliasRefusal();
  const [was, ...rest] = members;
  const inner = was && rest.length > 0 && isValueGroup(was.value) ? withValue(was.value, rest, value) : value;
  const change = (member: ValueMember): ValueMember[] =>
    member.was !== was ? [member] : inner ? [{ ...member, value: inner }] : [];
  return { kind: group.kind, members: keptMembers(group).flatMap(change) };
}

/** Refuses to make a key that the page has after all: in another case, or through YAML's `<<: *defaults`. */
function checkNewKey({ value: holder, steps, missing }: KeyTrail, replacesIt: boolean): void {
  const [name] = missing;
  if (holder.kind !== "map" || typeof name !== "string") return;
  const twin = holder.members.find((member) => member.name.toLowerCase() === name.toLowerCase());
  if (twin) {
    const reason = `There is a key ${printable(spellKeyPath([...steps, twin.name]))}, which Hugo takes for the same. Name it in that case.`;
    throw new TaskError("ambiguous", reason);
  }
  const supplies = ({ name: own, value }: ValueMember): boolean =>
    own === name || (["<<", ""].includes(own) && isValueGroup(value) && value.members.some(supplies));
  if (!replacesIt && holder.members.some(supplies)) throw aliasRefusal();
}

/** Puts `value` at the end of the trail, with the parents that are missing. */
function put({ source, fences, keys, trail }: KeyInPage, value: KeyValue | undefined): Splice[] {
  let wanted = value;
  const holder = trail.value;
  if (wanted && trail.missing.length > 0) {
    if (holder.kind !== "map" && holder.kind !== "null") throw missingKey(trail);
    if (holder.style === "alias") throw aliasRefusal();
    for (const [index, name] of [...trail.missing.entries()].reverse()) {
      if (typeof name === "number") throw missingKey(trail);
      const siblings = index === 0 && holder.kind === "map" ? keptMembers(holder) : [];
      wanted = { kind: "map", members: [...siblings, { name, value: wanted }] };
    }
  }
  const root = wanted && trail.members.length === 0 ? wanted : withValue(keys.root, trail.members, wanted);
  return rewriteKeys(source, fences, keys, root);
}

function listAt(place: KeyInPage): WrittenGroup {
  const old = existing(place);
  if (old.style === "alias") throw aliasRefusal();
  if (old.kind === "list") return old;
  const name = printable(spellKeyPath(place.trail.steps));
  const holds = old.kind === "map" ? "keys" : "a single value";
  throw new TaskError(
    "invalid-argument",
    `${name} holds ${holds}, not a list. To make it one, set it to a list as data.`,
  );
}

/** The top-level keys, as a path names them. */
export function listKeys(source: string): string[] {
  return parseFenced(source, findFences(source)).root.members.map(({ name }) => spellKeyPath([name]));
}

export function readKey(source: string, key: string): Found {
  const place = locate(source, key);
  const value = existing(place);
  const line = pageLineAt(source, place.fences.start + (place.trail.members.at(-1)?.start ?? 0));
  return { text: textOf(place.keys, value), line, data: dataOfValue(value) };
}

export function setKey(source: string, key: string, content: KeyContent): Splice[] {
  const place = locate(source, key);
  const { keys, old } = place;
  const value = given(keys, content, old);
  checkNewKey(place.trail, place.trail.missing.length === 1);
  if (!old) return put(place, value);
  if (isRead(keys, content, old, value)) return [];
  if (content.data !== undefined) return put(place, sharingWith(keys, value, old));
  if (!isValueGroup(old)) return put(place, value);
  const way = old.kind === "list" ? "a list. Add or remove one value" : "keys. Set one of them";
  const reason = `${printable(spellKeyPath(place.trail.steps))} holds ${way}, or replace it all with JSON as data.`;
  throw new TaskError("invalid-argument", reason);
}

/** Appends one value to a list, unless the list has it. A missing or empty key becomes a list. */
export function addToKey(source: string, key: string, content: KeyContent): Splice[] {
  const place = locate(source, key);
  checkNewKey(place.trail, false);
  const list = place.old && place.old.kind !== "null" ? listAt(place) : undefined;
  const value = given(place.keys, content, list?.members.at(-1)?.value);
  if (list?.members.some((member) => isRead(place.keys, content, member.value, value))) return [];
  return put(place, { kind: "list", members: [...(list ? keptMembers(list) : []), { name: "", value }] });
}

/** Removes the key or, given a value or data, each member of its list that equals it. */
export function removeKey(source: string, key: string, content: KeyContent = {}): Splice[] {
  const place = locate(source, key);
  const { keys } = place;
  existing(place);
  if (content.value === undefined && content.data === undefined) return put(place, undefined);
  const list = listAt(place);
  const value = given(keys, content);
  const members = keptMembers(list).filter(({ was }) => was && !isRead(keys, content, was.value, value));
  if (members.length < list.members.length) return put(place, { kind: "list", members });
  const values = someOf(list.members.map((member) => quote(textOf(keys, member.value))));
  const name = content.value === undefined ? someOf([JSON.stringify(content.data)]) : quote(content.value);
  throw new TaskError(
    "not-found",
    `The list does not hold ${name}. ${values ? `It holds ${values}` : "It is empty"}.`,
  );
}
