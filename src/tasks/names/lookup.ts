// Finds a task by its id or its label, and says what to try when that fails.

import { TaskError } from "../../text/error.ts";
import { groupBy } from "../../text/group.ts";
import { checkNameLength } from "../../text/limits.ts";
import { nearestNamed } from "../../text/nearest.ts";
import { onceForEach } from "../../text/once.ts";
import { quote } from "../../text/plain.ts";
import type { OtherNotes, Task } from "../types.ts";
import type { Entries, Entry } from "../view/entries.ts";
import type { View } from "../view/view.ts";
import { mentions } from "./mention.ts";

/** By id in lower case. It is made on the first miss, since a file can hold thousands of unknown ids. */
const caseless = onceForEach(({ all }: Entries) => groupBy(all, ({ id }) => id.toLowerCase()));

/** `2.` is the label `2`, and `t004` is `T004`. */
function holdersOfLabel({ byLabel }: Entries, name: string): readonly Entry[] | undefined {
  return byLabel.size > 0 ? byLabel.get(String(name).replace(/^t/, "T").replace(/\.$/, "")) : undefined;
}

/** The tasks that have `name` as their id or label, if there are several. It then names none of them. */
export function holdersOfRepeated(entries: Entries, name: string): readonly Entry[] | undefined {
  const holders = entries.shared.get(name) ?? holdersOfLabel(entries, name);
  return holders && holders.length > 1 ? holders : undefined;
}

export function findEntry(entries: Entries, id: string): Entry | undefined {
  if (typeof id !== "string" || entries.shared.has(id)) return undefined;
  const exact = entries.byId.get(id);
  if (exact) return exact;
  const holders = holdersOfLabel(entries, id) ?? caseless(entries).get(id.toLowerCase());
  return holders?.length === 1 ? holders[0] : undefined;
}

/** The task in another note that a dependency names. An id that this text has, even twice, is not looked for there. */
export function findElsewhere(
  entries: Entries,
  id: string,
  otherNotes: OtherNotes | undefined,
): Task | undefined {
  return findEntry(entries, id) || holdersOfRepeated(entries, id) ? undefined : otherNotes?.(id);
}

export function requireEntry({ entries, named }: View, id: string): Entry {
  const entry = findEntry(entries, id);
  if (entry) return entry;
  const holders = holdersOfRepeated(entries, id);
  if (holders) {
    const reason = `The ${entries.shared.has(id) ? "id" : "label"} ${id} is on ${holders.length} tasks. Use the handle of the one you mean: ${mentions(holders.map(named), 20)}.`;
    throw new TaskError("ambiguous", reason);
  }
  checkNameLength(String(id));
  const nearest = nearestNamed(
    entries.all.map(named),
    String(id),
    (each) => `${each.name ?? each.id} ${each.description}`,
  );
  const advice = entries.all.length > 0 ? "List the tasks for their current ids." : "There are no tasks yet.";
  const hint = nearest.length > 0 ? `Nearest: ${mentions(nearest)}. ${advice}` : advice;
  throw new TaskError("not-found", `No task has the id ${quote(String(id))}. ${hint}`);
}
