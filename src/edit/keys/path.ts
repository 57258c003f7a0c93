// Paths such as `a.b[0]` and `links."example.com"`, and which member each one means.
import { TaskError } from "../../text/error.ts";
import { checkNameLength } from "../../text/limits.ts";
import { clip, count, printable, quote } from "../../text/plain.ts";
import { doubleQuoted, NEEDS_ESCAPE } from "./layout.ts";
import { isValueGroup, type WrittenGroup, type WrittenMember, type WrittenValue } from "./tree.ts";

const MAX_CANDIDATES = 30;
const QUOTED = String.raw`"(?:[^"\\\p{Cc}]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*"`;
const STEP = new RegExp(String.raw`\[(\d+)\]|\[(${QUOTED})\]|\.(${QUOTED})|\.([^.[\]"]+)`, "guy");

interface PathStep {
  /** A number is an index in a list. */
  readonly name: string | number;
  readonly isBare: boolean;
}

/** How far a path leads. */
export interface KeyTrail {
  /** From a top-level key down. */
  readonly members: readonly WrittenMember[];
  /** The value of the last of them, or the whole front matter. */
  readonly value: WrittenValue;
  /** The path to `value`. */
  readonly steps: readonly (string | number)[];
  /** The steps that lead nowhere. */
  readonly missing: readonly (string | number)[];
}

export function spellKeyPath(steps: readonly (string | number)[], quoteAll = false): string {
  const spell = (step: string | number, index: number): string => {
    if (typeof step === "number") return `[${step}]`;
    const isBare = !quoteAll && !/^$|^\s|\s$|[.[\]"]/.test(step) && step.search(NEEDS_ESCAPE) < 0;
    return (index > 0 ? "." : "") + (isBare ? step : doubleQuoted(step));
  };
  return steps.map(spell).join("");
}

function stepsOf(key: string): PathStep[] {
  if (typeof key !== "string") throw new TaskError("invalid-argument", "The key must be text.");
  checkNameLength(key, "The key");
  const path = key.startsWith("[") ? key : `.${key}`;
  const matches = [...path.matchAll(STEP)];
  if (matches.map(([all]) => all).join("") !== path || /\p{Cs}/u.test(key)) {
    const reason = `${quote(key)} is no path of a key. Write one like title, seo.tags[0] or links."example.com".`;
    throw new TaskError("invalid-argument", reason);
  }
  return matches.map(([, index, inBrackets, quoted, bare]) => ({
    name: index ? Number(index) : (bare ?? JSON.parse(inBrackets ?? quoted ?? "")),
    isBare: bare !== undefined,
  }));
}

/** Every way to follow `rest`. Bare steps may also be one key with dots in it, since a shell drops quotes. */
function trailsFrom(trail: KeyTrail, rest: readonly PathStep[]): KeyTrail[] {
  const { value } = trail;
  const trails: KeyTrail[] = [{ ...trail, missing: rest.map(({ name }) => name) }];
  if (!isValueGroup(value)) return trails;
  for (const [index, step] of rest.entries()) {
    if (index > 0 && !(step.isBare && rest[0]?.isBare)) break;
    const name = index === 0 ? step.name : trails[0]?.missing.slice(0, index + 1).join(".");
    const member = value.members.find((one, at) => name === (value.kind === "list" ? at : one.name));
    if (!member || name === undefined) continue;
    const members = [...trail.members, member];
    const next = { members, value: member.value, steps: [...trail.steps, name], missing: [] };
    trails.push(...trailsFrom(next, rest.slice(index + 1)));
  }
  return trails;
}

/** The trail that leads furthest. */
export function followKey(root: WrittenGroup, key: string): KeyTrail {
  const trails = trailsFrom({ members: [], value: root, steps: [], missing: [] }, stepsOf(key));
  const best = trails.reduce((one, other) => (other.missing.length < one.missing.length ? other : one));
  const equals = trails.filter(({ missing }) => missing.length === best.missing.length);
  if (equals.length === 1) return best;
  const names = equals.map(({ steps, missing }) => spellKeyPath([...steps, ...missing], true));
  throw new TaskError(
    "ambiguous",
    `The key ${quote(key)} can mean ${someOf(names)}. Name one, with its quotes.`,
  );
}

export function someOf(names: readonly string[]): string {
  const shown = names.slice(0, MAX_CANDIDATES).map((name) => clip(printable(name), 80));
  return shown.join(", ") + (names.length > shown.length ? ` and ${names.length - shown.length} more` : "");
}

/** The refusal for a trail with missing steps, which says what there is in their place. */
export function missingKey({ value, steps, missing }: KeyTrail): TaskError {
  const holder = steps.length > 0 ? printable(spellKeyPath(steps)) : "The front matter";
  let instead = `${holder} is a single value`;
  if (value.kind === "map") {
    const names = value.members.map(({ name }) => spellKeyPath([...steps, name]));
    instead = names.length > 0 ? `There are: ${someOf(names)}` : `${holder} has no keys`;
  } else if (value.kind === "list") {
    instead = `${holder} is a list of ${count(value.members.length, "value")}, counted from [0]`;
  }
  const name = printable(spellKeyPath([...steps, ...missing]));
  return new TaskError("not-found", `There is no key ${name}. ${instead}.`);
}
