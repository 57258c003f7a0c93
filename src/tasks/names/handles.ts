// A task with no id goes by a handle, which looks like an id but is derived from the task's text. Tasks that would get
// the same handle, because they have the same description, are called twins.
import { rowAt } from "../../markdown/blocks.ts";
import type { Row } from "../../markdown/rows.ts";
import { type Item, outermost } from "../../markdown/structure.ts";
import { withAncestors } from "../../text/ancestors.ts";
import { groupBy } from "../../text/group.ts";
import { onceForEach } from "../../text/once.ts";
import type { LineReader, TaskLine } from "../line/line.ts";
import { handleOf } from "./ids.ts";

/** The dates that tell twins apart. The others come and go with a tick, which must not change a handle. */
const DISTINGUISHING_DATES = ["due", "scheduled", "start", "created"] as const;

/** What goes into a twin's handle from its own line, and from that of each task around it. */
export function twinIdentity({ description, values }: TaskLine): string {
  return [description, ...DISTINGUISHING_DATES.map((name) => values[name])].join(" ");
}

function itemText(rows: readonly Row[], { line, opener }: Item): string {
  return rowAt({ rows }, line).text.slice(opener.content).trim();
}

/** What names the list that a top-level task is in, below its heading: a caption, and any plain bullets around it. */
export function captionsOf(rows: readonly Row[], item: Item): string[] {
  const bullets = withAncestors(item.parent).map((outer) => itemText(rows, outer));
  return [outermost(item).caption ?? "", ...bullets].filter(Boolean);
}

/** Gives a function that describes an item by its headings, its caption, and each item from the outermost to itself. */
function contextFinder(rows: readonly Row[], readLine: LineReader): (item: Item) => string {
  const contextOf = onceForEach((item: Item): string => {
    const task = readLine(rowAt({ rows }, item.line));
    const above = item.parent
      ? contextOf(item.parent)
      : [...withAncestors(item.heading).map(({ title }) => title), item.caption].join("\n");
    return `${above}\n${task ? twinIdentity(task) : itemText(rows, item)}`;
  });
  return contextOf;
}

/**
 * The handle of each item's task, and the lines that the handles of twins depend on. A handle comes from the
 * description alone, unless another task has that too. Then it also comes from the task's dates and whole place,
 * and from its rank among the twins that are left and their number, so that it never passes to one of those.
 */
export function deriveHandles(
  rows: readonly Row[],
  items: readonly Item[],
  readLine: LineReader,
): { handles: string[]; twinLines: Set<number> } {
  const handles = items.map(({ line }) => {
    const task = readLine(rowAt({ rows }, line));
    return task?.handle ?? handleOf(task?.description ?? "");
  });
  // Equal descriptions have equal handles, which are quicker to compare.
  const [seen, repeated] = [new Set<string>(), new Set<string>()];
  for (const handle of handles) (seen.has(handle) ? repeated : seen).add(handle);
  const twinLines = new Set<number>();
  if (repeated.size === 0) return { handles, twinLines };
  const contextOf = contextFinder(rows, readLine);
  const twins = groupBy(items.entries(), ([index, item]) =>
    repeated.has(handles[index] ?? "") ? contextOf(item) : undefined,
  );
  for (const [context, group] of twins) {
    for (const [rank, [index, item]] of group.entries()) {
      handles[index] = handleOf(`${context}\n${rank}/${group.length}`);
      for (let each: Item | undefined = item; each && !twinLines.has(each.line); each = each.parent)
        twinLines.add(each.line);
    }
  }
  return { handles, twinLines };
}
