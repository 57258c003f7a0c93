// Which tasks are offered as work. `t:` and `h:1` are extensions to the format that Simpletask and topydo share.
import { isDay } from "../tasks/line/dates.ts";
import type { TodoTxtTag, TodoTxtTask } from "./types.ts";

/** As in Simpletask, the letter case of a key does not count, and the first of two tags does. */
export function tagWithKey(tags: readonly TodoTxtTag[], key: string): TodoTxtTag | undefined {
  return tags.find((tag) => tag.key?.toLowerCase() === key);
}

/** A `t:` that is not a date holds nothing back, because such a task would never be offered. */
export function isTodoTxtTaskReady({ done, tags }: TodoTxtTask, today: string): boolean {
  const threshold = tagWithKey(tags, "t")?.value ?? "";
  const startsLater = isDay(threshold) && threshold > today;
  return !done && !startsLater && tagWithKey(tags, "h")?.value !== "1";
}
