// Repairs what has one obvious repair. Unlike other edits, these are meant to change what lines are.
import { rowAt, spliceBlocks, startOf } from "../../markdown/blocks.ts";
import { difference } from "../../text/splice.ts";
import { taskOn } from "../line.ts";
import { nearMisses } from "../lint/near-misses.ts";
import type { Repair } from "../lint/problem.ts";
import type { View } from "../view.ts";
import type { Draft } from "./draft.ts";

/** Each pass uncovers at most one more level of a list. */
const PASSES = 100;

/** The lines to rewrite for each problem. One repair can cover the lines of later problems. */
function obviousRepairs(view: View): (readonly Repair[])[] {
  const groups: (readonly Repair[])[] = [];
  for (const { line, repair } of nearMisses(view)) {
    if (repair && line > (groups.at(-1)?.at(-1)?.line ?? -1)) groups.push(repair());
  }
  return groups;
}

/** Bullets inside a task are its notes, and one that starts with an odd box needs a person to look at it. */
function boxes(view: View): Repair[][] {
  const doubtful = new Set(
    [...nearMisses(view)].filter(({ code }) => code === "unknown-box").map(({ line }) => line),
  );
  let inTaskUntil = -1;
  return view.structure.items.flatMap(({ line, last, opener, level }) => {
    if (view.entryAt(line)) inTaskUntil = Math.max(inTaskUntil, last);
    const { text, leaf, path } = rowAt(view.blocks, line);
    if (line <= inTaskUntil || leaf !== "paragraph" || path.length !== level + 1 || doubtful.has(line))
      return [];
    return [[{ line, text: `${text.slice(0, opener.content)}[ ] ${text.slice(opener.content)}` }]];
  });
}

/** Says whether anything changed. A repair that would cost a task below it is not obvious after all, and is left out. */
function applyRepairs(draft: Draft, groups: readonly (readonly Repair[])[]): boolean {
  const { blocks, entries } = draft.view;
  const splices = groups
    .flat()
    .flatMap(({ line, text }) => difference(rowAt(blocks, line).text, text, startOf(blocks, line)));
  if (splices.length === 0) return false;
  const repaired = spliceBlocks(blocks, splices);
  const lost = entries.lines.find((line) => !taskOn(rowAt(repaired, line)));
  if (lost !== undefined) {
    const culprit = groups.findLastIndex(([first]) => first !== undefined && first.line <= lost);
    return applyRepairs(draft, groups.toSpliced(culprit, 1));
  }
  draft.commit({ blocks: repaired, splices });
  return true;
}

export function fix(draft: Draft, bullets: boolean): undefined {
  for (let pass = 0; pass < PASSES; pass++) if (!applyRepairs(draft, obviousRepairs(draft.view))) break;
  if (bullets) applyRepairs(draft, boxes(draft.view));
  const later = [...draft.view.entries.shared.values()].flatMap((holders) => holders.slice(1));
  for (const mark of later.map((entry) => draft.markOf(entry))) draft.pin(mark);
}
