// Takes back a change to several files in all of them, or in none.
import type { StoreContext } from "../context.ts";
import type { ChangeRecord } from "../journal/file.ts";
import { entryOf } from "../journal/history.ts";
import { loadJournal } from "../journal/load.ts";
import { firstKept } from "../journal/retention.ts";
import { textsAt } from "../journal/versions.ts";
import {
  indexOf,
  type LastChange,
  planUndo,
  refusal,
  type UndoFormat,
  type Undone,
  type UndoSettings,
} from "../take-back.ts";
import { type PlannedFiles, transactTogether } from "./transact.ts";

const recordOf = (part: LastChange): ChangeRecord | undefined => part.chain[indexOf(part)];

/** A page that was moved goes back whole, or its later edits would be left behind under the new name. */
function checkMovedPage(parts: readonly LastChange[], settings: UndoSettings): void {
  const removed = parts.find((part) => recordOf(part)?.removed);
  if (!removed) return;
  if (removed.content) throw refusal(removed.path, settings, "a file of that name is there again.");
  for (const part of parts.filter(({ entry }) => entry.kind === "create")) {
    if (part.content?.text === textsAt(part.chain, indexOf(part)).after) continue;
    throw refusal(
      part.path,
      settings,
      "it has changed since it was moved here. Move it back as a new change.",
    );
  }
}

/** `last` is the change as one of its files has it. It is `overtaken` if someone else has taken it back meanwhile. */
export async function takeBackTogether(
  context: StoreContext,
  last: LastChange,
  settings: UndoSettings,
  formatOf: (file: string) => UndoFormat,
): Promise<Undone | "overtaken"> {
  const { id, summary = "" } = last.entry;

  function plan(read: (path: string) => string | undefined): PlannedFiles & { undone: Undone[] } {
    function partIn(path: string): LastChange {
      const text = read(path);
      const { chain } = loadJournal(context, path, text);
      const record = chain.slice(firstKept(chain, context.now())).find((each) => each.id === id);
      if (!record)
        throw refusal(last.path, settings, `it also changed ${path}, whose journal no longer has it.`);
      return { path, content: text === undefined ? undefined : { text }, chain, entry: entryOf(record) };
    }
    const [next = last.path] = recordOf(last)?.with ?? [];
    const paths = new Set([last.path, ...[last, partIn(next)].flatMap((part) => recordOf(part)?.with ?? [])]);
    const parts = [...paths].map(partIn);
    if (parts.some(({ chain }) => chain.some(({ undoes, redoes }) => undoes === id || redoes === id)))
      return { files: [], summary, undone: [] };

    checkMovedPage(parts, settings);
    const plans = parts.map((part, at) => {
      context.progress?.("Reading", at + 1, parts.length);
      const { undone, change } = planUndo(part, settings, formatOf(part.path));
      // With a result, even an empty page comes back.
      const result = recordOf(part)?.removed && undone.after;
      return { undone, file: { ...change, path: part.path, result } };
    });
    return { files: plans.map(({ file }) => file), summary, undone: plans.map(({ undone }) => undone) };
  }

  const options = { ...settings, syntax: formatOf(last.path).syntax };
  const [own, ...others] = (await transactTogether(context, plan, options)).undone;
  return own ? { ...own, others } : "overtaken";
}
