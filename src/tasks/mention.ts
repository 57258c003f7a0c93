// How a message names a task: its id, and then its description in quotes.
import { quote } from "../text/plain.ts";

export interface MentionedTask {
  readonly id: string;
  readonly description: string;
}

export function mention({ id, description }: MentionedTask): string {
  return `${id} ${quote(description)}`;
}

/** The first few, and a count of the rest. */
export function mentions(tasks: readonly MentionedTask[], most = 5): string {
  const rest = tasks.length > most ? ` and ${tasks.length - most} more` : "";
  return tasks.slice(0, most).map(mention).join(", ") + rest;
}
