// What the journal says about a file: who changed it, when, and what has been taken back.
import type { StoreContext } from "./context.ts";
import { firstKept, loadJournal } from "./journal.ts";
import type { ChangeRecord } from "./journal-file.ts";
import { realPath } from "./paths.ts";
import { readText } from "./read.ts";

export interface HistoryEntry {
  readonly id: string;
  readonly time: Date;
  readonly session: string | undefined;
  readonly tags: readonly string[];
  readonly kind: "edit" | "create" | "move";
  readonly undone: boolean;
}

/** The changes that are kept, oldest first. An undo is no entry of its own: it marks the one it took back. */
export function entriesOf(chain: readonly ChangeRecord[]): HistoryEntry[] {
  const undone = new Set(chain.map((record) => record.undoes));
  const changes = chain.slice(firstKept(chain)).filter((record) => !record.undoes);
  return changes.map(({ id, time, session, tags = [], created, movedTo }) => {
    const kind = movedTo ? "move" : created ? "create" : "edit";
    return { id, time: new Date(time), session, tags, kind, undone: undone.has(id) };
  });
}

/** The last 200 changes to a file, oldest first. */
export async function history(context: StoreContext, path: string): Promise<HistoryEntry[]> {
  const real = realPath(path);
  return entriesOf(loadJournal(context, real, await readText(real)).chain);
}
