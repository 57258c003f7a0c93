// Values as people and models spell them: status words, letter case, decorated ids and lists.
import { STATUSES, SYMBOLS } from "../line/status.ts";
import type { Status } from "../types.ts";

const STATUS_WORDS: Readonly<Record<Status, readonly string[]>> = {
  open: ["", "todo", "pending", "new", "notstarted", "reopen", "reopened", "incomplete"],
  "in-progress": ["/", "~", "doing", "started", "active", "wip", "ongoing"],
  done: ["✓", "✔", "✅", "complete", "completed", "finished", "closed", "resolved"],
  failed: ["fail", "failure", "error"],
  cancelled: ["cancel", "canceled", "skipped", "dropped", "abandoned"],
};

/** Lower case, without the spaces, dashes and underscores between letters. */
function fold(text: string): string {
  return text
    .trim()
    .toLowerCase()
    .replace(/(?<=\p{L})[\s_-]+(?=\p{L})/gu, "");
}

/** The one of `choices` that `text` spells: `List_All` is `list-all`. */
export function looseChoice<Choice extends string>(
  text: string,
  choices: readonly Choice[],
): Choice | undefined {
  return choices.find((choice) => fold(choice) === fold(text));
}

/** The status that a symbol, a box (`[x]`) or a word (`completed`, `in_progress`) stands for. */
export function looseStatus(text: string): Status | undefined {
  const word = text.trim().replace(/^\[(.*)\]$/, "$1");
  return STATUSES.find(
    (status) => looseChoice(word, [status, SYMBOLS[status], ...STATUS_WORDS[status]]) !== undefined,
  );
}

/** An id without the backticks, quotes, `#` or `ID:` round it. */
export function looseId(text: string): string {
  return /^[\s(`"'#]*(?:(?:ID:|🆔)[\s`]*)?([\w-]+)[\s`"')]*$/iu.exec(text)?.[1] ?? text.trim();
}

/** The items of an array, of a JSON-encoded one or of a comma-separated list. Blank items are dropped. */
export function looseList(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => (item === null ? [] : looseList(item)));
  const text = String(value).trim();
  try {
    if (text.startsWith("[")) return (JSON.parse(text) as unknown[]).filter(Boolean).map(String);
  } catch {
    // `[a, b]` is not JSON, and is read below.
  }
  return text
    .replace(/^\[(.*)\]$/s, "$1")
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);
}
