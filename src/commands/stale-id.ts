// An id that a model remembers can go stale. It must then find nothing, and not a task that merely mentions it.
import { looksLikeAnId } from "../workspace/files/id-shapes.ts";
import type { FileCall } from "./answer.ts";

/** Whether `name` is taken as an id alone, and never searched for as a word. */
export function isOnlyAnId({ reader }: FileCall, name: string): boolean {
  return reader === "model" && looksLikeAnId(name);
}
