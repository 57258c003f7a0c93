// Some tasks of a file with only what they stand under. Another machine gets such an excerpt, and never the whole file.
import type { Entry } from "../tasks/view/entries.ts";
import type { View } from "../tasks/view/view.ts";
import { groupBy } from "../text/group.ts";
import { onceForEach } from "../text/once.ts";
import { movingDatesOf } from "./pairing.ts";
import { containersOf, essentialWordsOf, isCaptionPart, type MergePart } from "./parts.ts";
import { partsByEntry, partsIn } from "./task-pairs.ts";

export interface Excerpt {
  readonly text: string;
  /** The tasks of the whole file, by their lines in `text`. */
  readonly entries: ReadonlyMap<number, Entry>;
}

/** The headings, captions and items over a part, and then the part. */
function pathTo(part: MergePart): MergePart[] {
  const isNamed = (each: MergePart): boolean => each.rank > 0 || !!each.head || isCaptionPart(each);
  return [...containersOf(part).filter(isNamed).reverse(), part];
}

/**
 * For each task, a text that no other task of the file has: its id, or else its words, those that it stands under, and
 * which of how many twins it is there. A tick, a note or a renumbering does not change it.
 */
export const addressesIn = onceForEach((view: View): ReadonlyMap<Entry, string> => {
  function placeOf(part: MergePart): string | undefined {
    if (!part.entry) return undefined;
    const dates = part.task?.values.recurrence && movingDatesOf(part.task);
    return JSON.stringify([part.id ?? pathTo(part).map(essentialWordsOf), dates]);
  }
  const addresses = [...groupBy(partsIn(view), placeOf)].flatMap(([place, twins]) =>
    twins.map(({ entry }, at) => [entry as Entry, `${place} ${at + 1} of ${twins.length}`] as const),
  );
  return new Map(addresses);
});

/** The words of all that a task stands under. An excerpt gives the same as the whole file. */
export function placeIn(view: View, entry: Entry): string {
  return JSON.stringify(
    pathTo(partsByEntry(view).get(entry) as MergePart)
      .slice(0, -1)
      .map(essentialWordsOf),
  );
}

/** It has first lines only, so no note. */
export function excerptOf(view: View, chosen: readonly Entry[]): Excerpt {
  const wanted = new Set<Entry | undefined>(chosen);
  const parts = partsIn(view).filter(({ entry }) => wanted.has(entry));
  const lines: string[] = [];
  const entries = new Map<number, Entry>();
  for (const part of new Set(parts.flatMap(pathTo))) {
    const indent = "  ".repeat(containersOf(part).filter(({ head }) => head).length);
    if (part.entry && wanted.has(part.entry)) entries.set(lines.length, part.entry);
    if (part.head) lines.push(`${indent}- ${part.body}`);
    else lines.push("", `${part.rank > 0 ? `${"#".repeat(part.rank)} ` : indent}${part.name.trim()}`, "");
  }
  return { text: `${lines.join("\n")}\n`, entries };
}
