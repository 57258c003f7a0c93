// Naming a task as a person does: by its id, or by words of its text.
import { TaskError } from "../text/error.ts";
import { quote } from "../text/plain.ts";
import { label, type Named } from "./lookup.ts";
import { looseId } from "./loose.ts";
import { fold } from "./query.ts";

const SHOWN_CANDIDATES = 20;

/** Scripts that put no spaces between words have no word starts to look for. */
const IN_WORD = /(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{N}]/u;

/** Each word must start one of the text's. Unless `whole`, it may stop short, but a number never may. */
function hasWords(text: string, words: readonly string[], whole: boolean): boolean {
  const folded = fold(text);
  const isEdge = (at: number): boolean =>
    !IN_WORD.test(folded.charAt(at - 1)) || !IN_WORD.test(folded.charAt(at));
  const occurs = (word: string): boolean => {
    for (let at = folded.indexOf(word); at >= 0; at = folded.indexOf(word, at + 1)) {
      if (isEdge(at) && (isEdge(at + word.length) || (!whole && /\D{3}$/.test(word)))) return true;
    }
    return false;
  };
  return words.length > 0 && words.every(occurs);
}

/** The one task that `name` means: its id, else its whole description, else words that only it has. */
export function pickTask<Task extends Named>(
  tasks: readonly Task[],
  name: string,
  describe: (task: Task) => string = label,
): Task {
  const words = fold(name).split(/\s+/).filter(Boolean);
  const tests: ((task: Task) => boolean)[] = [
    ({ id }) => id === looseId(name),
    ({ description }) => fold(description) === fold(name),
    ({ id }) => fold(id) === fold(looseId(name)),
    ({ description }) => hasWords(description, words, true),
    ({ description }) => hasWords(description, words, false),
  ];
  for (const test of tests) {
    const [first, ...others] = tasks.filter(test);
    if (first && others.length === 0) return first;
    if (!first) continue;
    const lines = [first, ...others].slice(0, SHOWN_CANDIDATES).map((task) => `\n  ${describe(task)}`);
    const more = others.length >= SHOWN_CANDIDATES ? "\n  …" : "";
    throw new TaskError(
      "ambiguous",
      `${quote(name)} matches ${others.length + 1} tasks. Give the id of one:${lines.join("")}${more}`,
    );
  }
  throw new TaskError(
    "not-found",
    `No task has the id or the words ${quote(name)}. List the tasks to see what there is.`,
  );
}
