// Finds the task that each stored claim is about.
import type { TaskDocument } from "../tasks/types.ts";
import { groupBy } from "../text/group.ts";
import type { Elsewhere } from "./elsewhere.ts";
import type { BoxElsewhere } from "./git/copies.ts";
import { claimedTask, idsWithMarks } from "./marks.ts";
import { type ClaimRecord, isHeld } from "./records.ts";
import type { Stray } from "./strays.ts";

export interface MatchedRecords {
  /** By the ids of their tasks, in the order given. One whose task is gone is left out. */
  readonly records: ReadonlyMap<string, readonly ClaimRecord[]>;
  /** Those whose task may be other work. Such a claim is listed under each task that it may be on. */
  readonly doubted: ReadonlySet<ClaimRecord>;
}

/** The boxes that go by `theirId` in the copy at `path`. There can be too many boxes to gather them in one list first. */
function boxesWith({ boxes }: Elsewhere, theirId: string, path: string): BoxElsewhere[] {
  const found: BoxElsewhere[] = [];
  for (const ofTask of boxes.values())
    for (const box of ofTask) if (box.theirId === theirId && box.copy.path === path) found.push(box);
  return found;
}

export function matchRecords(
  doc: TaskDocument,
  stored: readonly ClaimRecord[],
  strays: readonly Stray[],
  elsewhere: Elsewhere,
): MatchedRecords {
  const matches = stored.flatMap((record) => {
    // The way through the claim's own copy and the merge base is surer than a comparison of two branches' texts.
    const copy = elsewhere.copies.find(({ path }) => path === record.copy);
    const theirIds = copy ? idsWithMarks(doc, record.task, copy.text) : [];
    const boxes = theirIds.flatMap((id) => boxesWith(elsewhere, id, record.copy));
    if (boxes.length > 0) return boxes.map(({ id, isSure }) => ({ record, id, isSure }));
    const found = claimedTask(doc, record);
    if (!found || (!found.isSure && !isHeld(record))) return [];
    return [found.task, ...found.alternatives].map(({ id }) => ({ record, id, isSure: found.isSure }));
  });
  for (const { record, ids } of strays) matches.push(...ids.map((id) => ({ record, id, isSure: false })));
  const byTask = [...groupBy(matches, ({ id }) => id)];
  return {
    records: new Map(byTask.map(([id, found]) => [id, [...new Set(found.map(({ record }) => record))]])),
    doubted: new Set(matches.flatMap(({ record, isSure }) => (isSure ? [] : record))),
  };
}
