// Repairs what has one obvious repair. Unlike other edits, these are meant to change what lines are.
import { rowAt, spliceBlocks, startOf } from "../../markdown/blocks.ts";
import { difference } from "../../text/splice.ts";
import { taskOn } from "../line.ts";
import { nearMisses } from "../lint/near-misses.ts";
import type { Repair } from "../lint/problem.ts";
import type { View } from "../view.ts";
import { type Draft, unsafe } from "./draft.ts";

/** Each pass uncovers at most one more level of a list. */
const PASSES = 100;

function obviousRepairs(view: View): Map<number, string> {
  const repairs = new Map<number, string>();
  for (const { line, repair } of nearMisses(view)) {
    if (!repairs.has(line)) for (const { line, text } of repair?.() ?? []) repairs.set(line, text);
  }
  return repairs;
}

/** Bullets inside a task are its notes, and one that starts with an odd box needs a person to look at it. */
function boxes(view: View): Repair[] {
  const doubtful = new Set(
    [...nearMisses(view)].filter(({ code }) => code === "unknown-box").map(({ line }) => line),
  );
  let inTaskUntil = -1;
  return view.structure.items.flatMap(({ line, last, opener, level }) => {
    if (view.entryAt(line)) inTaskUntil = Math.max(inTaskUntil, last);
    const { text, leaf, path } = rowAt(view.blocks, line);
    if (line <= inTaskUntil || leaf !== "paragraph" || path.length !== level + 1 || doubtful.has(line))
      return [];
    return { line, text: `${text.slice(0, opener.content)}[ ] ${text.slice(opener.content)}` };
  });
}

function applyRepairs(draft: Draft, repairs: readonly Repair[]): void {
  const { blocks, entries } = draft.view;
  const splices = repairs
    .toSorted((a, b) => a.line - b.line)
    .flatMap(({ line, text }) => difference(rowAt(blocks, line).text, text, startOf(blocks, line)));
  const repaired = spliceBlocks(blocks, splices);
  const lost = entries.all.find(({ item }) => !taskOn(rowAt(repaired, item.line)));
  if (lost) throw unsafe("repair the file", lost.item.line);
  draft.commit({ blocks: repaired, splices });
}

export function fix(draft: Draft, bullets: boolean): undefined {
  for (let pass = 0; pass < PASSES; pass++) {
    const repairs = [...obviousRepairs(draft.view)].map(([line, text]) => ({ line, text }));
    if (repairs.length === 0) break;
    applyRepairs(draft, repairs);
  }
  if (bullets) applyRepairs(draft, boxes(draft.view));
  const later = [...draft.view.entries.shared.values()].flatMap((holders) => holders.slice(1));
  for (const mark of later.map((entry) => draft.markOf(entry))) draft.pin(mark);
}
