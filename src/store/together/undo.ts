// Takes back a change to several files in all of them, or in none.

import { count } from "../../text/plain.ts";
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
  type UndoSettings,
} from "../take-back.ts";
import type { Undone } from "../types.ts";
import { filesOfChange } from "./journals.ts";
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

function summaryOfUndo(summary: string, files: number, reversed: number): string {
  if (reversed === files) return "a change that was already reversed by hand";
  return reversed > 0 ? `${summary}, but for ${count(reversed, "file")} already reversed by hand` : summary;
}

/** `last` is the change as one of its files has it. `undefined` means that someone else has taken it back meanwhile. */
export async function takeBackTogether(
  context: StoreContext,
  last: LastChange,
  settings: UndoSettings,
  formatOf: (file: string) => UndoFormat,
): Promise<Undone | undefined> {
  const { id } = last.entry;
  const paths = filesOfChange(context, last.path, recordOf(last) as ChangeRecord);

  function plan(read: (path: string) => string | undefined): PlannedFiles & { undone: Undone[] } {
    const parts = paths.map((path): LastChange => {
      const text = read(path);
      const { chain } = loadJournal(context, path, text);
      const record = chain.slice(firstKept(chain, context.now())).find((each) => each.id === id);
      if (record)
        return { path, content: text === undefined ? undefined : { text }, chain, entry: entryOf(record) };
      throw refusal(
        last.path,
        settings,
        `it also changed ${path}, whose journal no longer has it. Make the correction as a new edit.`,
      );
    });
    if (parts.some(({ chain }) => chain.some(({ undoes, redoes }) => undoes === id || redoes === id)))
      return { files: [], summary: "", undone: [] };

    checkMovedPage(parts, settings);
    const plans = parts.map((part, at) => {
      context.progress?.("Reading", at + 1, parts.length);
      const { undone, change } = planUndo(part, settings, formatOf(part.path));
      // With a result, even an empty page comes back.
      const result = recordOf(part)?.removed && undone.after;
      const isReversed = undone.splices.length === 0 && recordOf(part)?.splices.length !== 0;
      return { undone, isReversed, file: { ...change, path: part.path, result } };
    });
    const undone = plans.map((each) => each.undone);
    const summary = summaryOfUndo(
      last.entry.summary ?? "",
      plans.length,
      plans.filter(({ isReversed }) => isReversed).length,
    );
    return { ...settings.alongWith?.(undone), files: plans.map(({ file }) => file), summary, undone };
  }

  const options = { ...settings, syntax: formatOf(last.path).syntax };
  const { undone, summary } = await transactTogether(context, plan, options);
  const [own, ...others] = undone;
  return own && { ...own, entry: { ...own.entry, summary }, others };
}
