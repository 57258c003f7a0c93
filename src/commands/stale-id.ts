// An id that a model remembers can go stale. It must then find nothing, and not a task that merely mentions it.
import { looseId } from "../tasks/loose.ts";
import type { CommandCall } from "./answer.ts";

/** Six letters and digits, not all in the case of an ordinary word: what a random id or a handle looks like. */
const LIKE_AN_ID = /^(?![A-Za-z][a-z]{5}$|[A-Z]{6}$)[0-9A-Za-z]{6}$/;

/** Whether `name` is taken as an id alone, and never searched for as a word. */
export function isOnlyAnId({ reader }: CommandCall, name: string): boolean {
  return reader === "model" && LIKE_AN_ID.test(looseId(name));
}
