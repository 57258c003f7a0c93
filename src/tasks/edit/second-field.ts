// A field that has text after it is not read, as in `[priority::high] ASAP`. People and Dataview still see it, so
// the line must not get that field a second time.
import { codeFinder } from "../../markdown/code-span.ts";
import { TaskError } from "../../text/error.ts";
import { quote } from "../../text/plain.ts";
import type { Annotation } from "../line/annotations.ts";
import { FIELDS } from "../line/fields.ts";
import type { TaskLine } from "../line/line.ts";
import { isUnmistakable } from "../lint/annotations.ts";

/** The unread fields that the line has at its end too. Stamps such as ✅ are left out, so any task can be completed. */
function doubledFields({ text, annotations, strayAnnotations }: TaskLine): Annotation[] {
  return strayAnnotations.filter(
    (stray) =>
      FIELDS[stray.field].parameter !== undefined &&
      annotations.some(({ field }) => field === stray.field) &&
      (stray.field === "priority" || isUnmistakable(stray)) &&
      !codeFinder(text)(stray.start),
  );
}

/** Refuses `line` if it has a field twice that was not twice on the `old` one. */
export function refuseSecondField(line: TaskLine, old: TaskLine): void {
  const stray = doubledFields(line).find(
    ({ field }) => !doubledFields(old).some((had) => had.field === field),
  );
  if (!stray) return;
  const reason = `The description has ${quote(line.text.slice(stray.start, stray.end))} among its words, so the line would have that field twice. Give a description without it too.`;
  throw new TaskError("invalid-text", reason);
}
