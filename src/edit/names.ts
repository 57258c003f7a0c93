// Which section, row or column a name means. It is one of them for sure, or the name is refused with the candidates.
import { TaskError } from "../text/error.ts";
import { foldText } from "../text/fold.ts";
import { checkNameLength } from "../text/limits.ts";
import { nearestNamed } from "../text/nearest.ts";
import { clip, printable, quote } from "../text/plain.ts";
import { plainTextOf } from "./plain-text.ts";

export interface PageNaming<Named> {
  /** "section", "row" or "column". */
  readonly kind: string;
  readonly all: readonly Named[];
  /** Rows are data, in which `-v` is not `-V`. */
  readonly keepsCase?: boolean;
  /** Those that have a name, once their own names have been through `spelled`. */
  having(name: string, spelled: Spelling): readonly Named[];
  /** Is asked only if no spelling fits. The anchor `linux` must not settle which of two "Linux" is meant. */
  lastResort?(name: string): readonly Named[];
  /** What each is called in a message. */
  shown(named: Named): string;
}

export type Spelling = (text: string) => string;

const LISTED = 12;

const asWritten: Spelling = (text) => text.trim();
/** As a reader sees it, and in any case. */
const asSeen: Spelling = (text) => foldText(plainTextOf(text));

export function listedNames(names: readonly string[]): string {
  const more = names.length - LISTED;
  const shown = names.slice(0, LISTED).map((name) => clip(printable(name), 120));
  return `${shown.join("; ")}${more > 0 ? `; and ${more} more` : ""}`;
}

/** A name that is spelled as in the page comes before one that only reads the same. */
function matchesOf<Named>(naming: PageNaming<Named>, name: string): readonly Named[] {
  let found = naming.having(name.trim(), asWritten);
  if (name.trim() === "") return found;
  if (found.length === 0) found = naming.having(name.trim(), plainTextOf);
  for (const spelled of naming.keepsCase ? [] : [asSeen, foldText])
    if (found.length === 0) found = naming.having(foldText(name), spelled);
  return found.length > 0 ? found : (naming.lastResort?.(name) ?? []);
}

/** Those that `name` may mean. `Linux[2]` is the second that `Linux` may mean, unless one has that very name. */
export function candidatesFor<Named>(naming: PageNaming<Named>, name: string): readonly Named[] {
  const found = matchesOf(naming, name);
  const [, base, ordinal] = /^(.*)\[([1-9]\d*)\]$/s.exec(name.trim()) ?? [];
  if (found.length > 0 || base === undefined) return found;
  return matchesOf(naming, base).slice(Number(ordinal) - 1, Number(ordinal));
}

export function namedOne<Named>(naming: PageNaming<Named>, name: string): Named {
  const { kind, all, shown } = naming;
  checkNameLength(name);
  const found = candidatesFor(naming, name);
  if (found.length === 1) return found[0] as Named;
  if (found.length > 1) {
    const names = listedNames(found.map((each, at) => `[${at + 1}] ${shown(each)}`));
    const reason = `${quote(name)} may mean ${found.length} ${kind}s: ${names}. Name one more fully, or as ${quote(`${name}[1]`)}.`;
    throw new TaskError("ambiguous", reason);
  }
  const nearest = nearestNamed(all, name, shown);
  const hint =
    nearest.length > 0
      ? `The nearest: ${listedNames(nearest.map(shown))}.`
      : all.length > 0
        ? `There are: ${listedNames(all.map(shown))}.`
        : "There is none at all.";
  throw new TaskError("not-found", `No ${kind} is named ${quote(name)}. ${hint}`);
}
