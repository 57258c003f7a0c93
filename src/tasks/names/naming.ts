// Naming a task as a person does: by its id, or by words of its text. All three formats are named this way.
import { TaskError } from "../../text/error.ts";
import { foldText } from "../../text/fold.ts";
import { checkNameLength } from "../../text/limits.ts";
import { nearestNamed } from "../../text/nearest.ts";
import { quote } from "../../text/plain.ts";
import { looseId } from "./loose.ts";

const SHOWN_CANDIDATES = 20;

/** A character of a word. Scripts that put no spaces between words have no word edges to look for. */
const IN_WORD = String.raw`(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{N}]`;

/** The start or end of a word. There is none inside `3.1` or `C++`. */
const EDGE = String.raw`(?:(?<!${IN_WORD})|(?!${IN_WORD}))(?<!\d[.,](?=\d))(?!(?<=\d)[.,]\d)(?!(?<=\p{L})[+#](?!\w))`;

const isBareNumber = (word: string): boolean => /^\d[\d.,:]*$/.test(word);

/** Also with signs round it, as in `#3` or `(3)`. */
const isNumber = (word: string): boolean => /\d/.test(word) && !/\p{L}/u.test(word);

/** What may stand between the words of a phrase. A sign that touches a number is part of it: `-5` is not `5`. */
const BETWEEN = String.raw`[^\p{L}\p{N}]+(?<!\s[-+](?=\d))`;

function wordPattern(word: string, mayStopShort: boolean): string {
  const literal = word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  if (isBareNumber(word)) return `0*${literal.replace(/^0+(?=\d)/, "")}`;
  return mayStopShort && /\D{3}$/.test(word) ? `${literal}(?:${IN_WORD})*` : literal;
}

/**
 * A test for texts that have all the words of `name`, in any order. A number counts only beside the word that it
 * was given with, so "Phase 3" is not in "Phase 4: Support 3 currencies", and a number alone is in nothing.
 */
function wordMatcher(name: string, mayStopShort = false): (text: string) => boolean {
  const words = foldText(name).split(" ").filter(Boolean);
  if (words.every(isBareNumber)) return () => false;
  const phrases: string[][] = [];
  for (const word of words) {
    const last = phrases.at(-1);
    if (last && (isNumber(word) || last.every(isNumber))) last.push(word);
    else phrases.push([word]);
  }
  const patterns = phrases.map((phrase) => {
    const parts = phrase.map((word) => wordPattern(word, mayStopShort));
    return new RegExp(EDGE + parts.join(BETWEEN) + EDGE, "u");
  });
  return (text) => {
    const folded = foldText(text);
    return patterns.every((pattern) => pattern.test(folded));
  };
}

/** How the tasks of one format are named. */
export interface Naming<Task> {
  /** What a task says: its description, and the same with the lines that it wraps onto, if there are any. */
  textsOf(task: Task): readonly string[];
  /** A task as one of a list of candidates. */
  describe(task: Task): string;
  /** Decides among equally good matches, as `done` prefers a task that is not done yet. */
  prefers?: ((task: Task) => boolean) | undefined;
  /** The start of a word is not enough. A delete asks for this. */
  wholeWords?: boolean | undefined;
}

/** The one task that `name` means: by its id, else its whole description, else words that only it has. */
export function pickTask<Task extends { readonly id: string }>(
  tasks: readonly Task[],
  name: string,
  { textsOf, describe, prefers, wholeWords }: Naming<Task>,
): Task {
  const [id, folded] = [looseId(name), foldText(name)];
  const byText = (matches: (text: string) => boolean) => (task: Task) => textsOf(task).some(matches);
  function* tests(): Generator<(task: Task) => boolean> {
    yield (task) => task.id === id;
    yield byText((text) => folded !== "" && foldText(text) === folded);
    yield (task) => task.id.toLowerCase() === id.toLowerCase();
    checkNameLength(name);
    yield byText(wordMatcher(name));
    if (!wholeWords) yield byText(wordMatcher(name, true));
  }
  for (const test of tests()) {
    const found = tasks.filter(test);
    const [first, ...others] = prefers && found.some(prefers) ? found.filter(prefers) : found;
    if (first && others.length === 0) return first;
    if (!first) continue;
    const lines = [first, ...others].slice(0, SHOWN_CANDIDATES).map((task) => `\n  ${describe(task)}`);
    const more = others.length >= SHOWN_CANDIDATES ? "\n  …" : "";
    throw new TaskError(
      "ambiguous",
      `${quote(name)} matches ${others.length + 1} tasks. Give the id of one:${lines.join("")}${more}`,
    );
  }
  const words = isBareNumber(folded)
    ? "a number alone is not searched for"
    : `none has ${wholeWords ? "those whole words" : "those words"}`;
  const nearest = isBareNumber(folded)
    ? []
    : nearestNamed(tasks, name, (task) => [task.id, ...textsOf(task)].join(" "));
  const advice =
    nearest.length > 0
      ? `Nearest:${nearest.map((task) => `\n  ${describe(task)}`).join("")}`
      : "List the tasks to see what there is.";
  throw new TaskError("not-found", `No task has the id ${quote(name)}, and ${words}. ${advice}`);
}
