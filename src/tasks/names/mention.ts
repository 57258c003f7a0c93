// How a message names a task: its name, and then its description in quotes.

import { quote } from "../../text/plain.ts";
import { splitLabel } from "../line/labels.ts";
import { splitOwnId } from "../line/own-ids.ts";

export interface MentionedTask {
  readonly id: string;
  /** By default, the id. */
  readonly name?: string;
  readonly description: string;
}

/** A label that serves as the name is left out of the text, so that it is not shown twice. */
export function nameAndText({ id, name = id, description }: MentionedTask): { name: string; text: string } {
  return {
    name,
    text: name === id ? description : (splitOwnId(description) ?? splitLabel(description)).rest,
  };
}

export function mention(task: MentionedTask): string {
  const { name, text } = nameAndText(task);
  return `${name} ${quote(text)}`;
}

/** The first few, and a count of the rest. */
export function mentions(tasks: readonly MentionedTask[], most = 5): string {
  const rest = tasks.length > most ? ` and ${tasks.length - most} more` : "";
  return tasks.slice(0, most).map(mention).join(", ") + rest;
}

/** For an add of a task that is there already. `twin` is the mention of that one. */
export function twinWarning(twin: string): string {
  return `${twin} says the same, and is not finished. Undo this if it is one task.`;
}
