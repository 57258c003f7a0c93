// What looks wrong in a file, or in several, as a list or `lint` tells it.
import type { TaskDocument } from "../../tasks/types.ts";
import { clip, count, printable } from "../../text/plain.ts";
import type { TaskFiles } from "../../workspace/files/scope.ts";
import type { ShownFiles } from "./shown-files.ts";

const SHOWN_MESSAGES = 3;
const LONGEST_MESSAGE = 240;

/** A count of the problems, and the first few. `where` completes "2 problems in". */
function summary(problems: readonly string[], where: string): string[] {
  if (problems.length === 0) return [];
  const first = problems
    .slice(0, SHOWN_MESSAGES)
    .map((text) => `  ${clip(printable(text), LONGEST_MESSAGE)}`);
  const which = problems.length > first.length ? `; the first ${first.length}` : "";
  return [`${count(problems.length, "problem")} in ${where}${which}:`, ...first];
}

export function messageLines({ messages }: TaskDocument): string[] {
  return summary(
    messages.map(({ line, reason }) => `line ${line}: ${reason}`),
    "the file",
  );
}

/** A file that cannot be read comes first, because all of its tasks are missing from the list. */
export function problemLines({ files, unreadable }: ShownFiles): string[] {
  const [only] = files.length === 1 && unreadable.length === 0 ? files : [];
  if (only) return messageLines(only.document);
  const messages = files.flatMap(({ name, document }) =>
    document.messages.map(({ line, reason }) => `${name}:${line}: ${reason}`),
  );
  return summary([...unreadable.map(({ error }) => error.message), ...messages], "the files");
}

export function messageData({ files, unreadable }: TaskFiles): object[] {
  return [
    ...unreadable.map(({ path, error }) => ({
      file: path,
      line: null,
      column: null,
      code: error.code,
      message: error.message,
    })),
    ...files.flatMap(({ path, document }) =>
      document.messages.map(({ line, column, ruleId, reason }) => ({
        file: path,
        line,
        column,
        code: ruleId,
        message: reason,
      })),
    ),
  ];
}
