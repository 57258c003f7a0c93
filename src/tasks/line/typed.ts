// Fields from a line that someone typed with its annotations, in an outline or at a prompt.
import { TaskError } from "../../text/error.ts";
import type { Fields } from "../types.ts";
import { FIELDS } from "./fields.ts";
import { readLine, type TaskLine } from "./line.ts";

/** A number alone, as in `Bump it to ^18`, is a version and no block id. */
function blockIdOn({ text, blockId }: TaskLine): string | undefined {
  const id = blockId && text.slice(blockId.start + 1, blockId.end);
  return id && /\D/.test(id) ? id : undefined;
}

/** For a description in which nothing else is read as a field. A block id has to be, since it only works at the end of the line. */
export function withBlockId(description: string): Fields {
  const text = description.trim();
  const line = readLine(`[ ] ${text}`);
  const blockId = line && blockIdOn(line);
  return blockId ? { description: text.slice(0, -blockId.length - 1).trimEnd(), blockId } : { description };
}

/**
 * The fields on a line, except its id and dependencies. A wrong date is passed on as typed, so that the error can
 * quote it.
 */
export function fieldsOn(line: TaskLine): Fields {
  const { text, description, annotations } = line;
  const blockId = blockIdOn(line);
  const ending = line.blockId ? text.slice(line.blockId.start, line.blockId.end) : "";
  const fields: Record<string, unknown> = blockId
    ? { description, blockId }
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
