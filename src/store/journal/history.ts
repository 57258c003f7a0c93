// What a journal says about a file: who changed it, when, and what has been taken back.
import type { ChangeRecord } from "./file.ts";
import { firstKept } from "./retention.ts";

export interface HistoryEntry {
  readonly id: string;
  readonly time: Date;
  readonly session: string | undefined;
  readonly kind: "edit" | "create" | "move";
  readonly undone: boolean;
}

/** The changes that are still kept, oldest first. An undo is no entry of its own: it marks the one it took back. */
export function historyOf(chain: readonly ChangeRecord[], now: Date): HistoryEntry[] {
  const undone = new Set(chain.map((record) => record.undoes));
  const changes = chain.slice(firstKept(chain, now)).filter((record) => !record.undoes);
  return changes.map(({ id, time, session, created, movedTo }) => {
    const kind = movedTo ? "move" : created ? "create" : "edit";
    return { id, time: new Date(time), session, kind, undone: undone.has(id) };
  });
}
