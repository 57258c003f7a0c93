// What looks wrong in a file, as a list or `lint` tells it.
import type { TaskDocument } from "../../tasks/types.ts";
import { clip, count, printable } from "../../text/plain.ts";

const SHOWN_MESSAGES = 3;
const LONGEST_MESSAGE = 240;

/** A count of the messages, and the first few. */
export function messageLines({ messages }: TaskDocument): string[] {
  if (messages.length === 0) return [];
  const first = messages
    .slice(0, SHOWN_MESSAGES)
    .map(({ line, reason }) => `  line ${line}: ${clip(printable(reason), LONGEST_MESSAGE)}`);
  const which = messages.length > first.length ? `; the first ${first.length}` : "";
  return [`${count(messages.length, "problem")} in the file${which}:`, ...first];
}

export function messageData({ messages }: TaskDocument): object[] {
  return messages.map(({ line, column, ruleId, reason }) => ({
    line,
    column,
    code: ruleId,
    message: reason,
  }));
}
