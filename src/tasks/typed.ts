// Fields from a line that someone typed with its annotations, in an outline or at a prompt.
import { TaskError } from "../text/error.ts";
import { FIELDS } from "./fields.ts";
import { readLine, type TaskLine } from "./line.ts";
import type { Fields } from "./types.ts";

/**
 * The fields on a line, except its id and dependencies. A wrong date is passed on as typed, so that the error can
 * quote it.
 */
export function fieldsOn({ text, description, blockId, annotations }: TaskLine): Fields {
  const ending = blockId ? text.slice(blockId.start, blockId.end) : "";
  // A number alone, as in `Bump it to ^18`, is a version and no block id.
  const fields: Record<string, unknown> = /[^\d^]/.test(ending)
    ? { description, blockId: ending.slice(1) }
    : { description: `${description} ${ending}` };
  for (const { field, value, typed } of annotations) {
    if (field !== "id" && field !== "dependsOn")
      fields[field] ??= FIELDS[field].value === "link" || (value ?? typed);
  }
  return fields;
}

/** Reads typed text as the file would. Its dependencies add to `awaited`. */
export function typedFields(text: string, awaited: readonly string[] = []): Fields {
  const line = readLine(`[ ] ${text.trim()}`);
  if (!line) return { description: text };
  if (line.values.id) throw new TaskError("invalid-text", "An id cannot be typed here. Take it out.");
  const dependsOn = line.dependsOn.length > 0 ? [...new Set([...awaited, ...line.dependsOn])] : undefined;
  return { ...fieldsOn(line), dependsOn };
}
