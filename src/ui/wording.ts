// The commands' answers as the pane says them. There a person points at a task, and never types its id or a flag.
import { messageOf, TaskError } from "../text/error.ts";

/** An id in front of a description, as `mention` puts it. */
const MENTION = /(?<![\w"-])([\w-]+) (?=")/g;

/** `isId` knows the ids of the file, from before the change and after it. Labels stay, since people use those. */
export function forPerson(text: string, isId: (word: string) => boolean): string {
  return text
    .replace(/ Its id is no longer [\w-]+\./, "")
    .replace(MENTION, (whole, word: string) => (isId(word) ? "" : whole));
}

export function refusalForPerson(error: unknown, isId: (word: string) => boolean): string {
  const message = messageOf(error);
  const code = error instanceof TaskError ? error.code : undefined;
  if (code === "not-found" && message.startsWith("No task"))
    return "That task has just been changed or removed by someone else.";
  if (code === "undo-conflict")
    return message
      .replace(/ the last change to .*?: /, ": ")
      .replace(" Make the correction as a new edit.", "");
  if (code === "nothing-to-undo") return `${message.slice(0, message.indexOf(":"))}.`;
  return forPerson(code === "claimed" ? message.replace(/\. Take another task.*/, ".") : message, isId);
}
