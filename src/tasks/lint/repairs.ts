// Tries repairs on a text. One that would cost a task below it is not obvious after all, and is left out.
import { rowAt, spliceBlocks, startOf } from "../../markdown/blocks.ts";
import type { CheckedEdit } from "../../markdown/checked-edit.ts";
import { difference } from "../../text/splice.ts";
import { boxedOn } from "../line/line.ts";
import type { View } from "../view/view.ts";
import type { Repair } from "./problem.ts";

/** `groups` has the lines to rewrite for each problem, in file order. Undefined if nothing would change. */
export function safeRepairs(view: View, groups: readonly (readonly Repair[])[]): CheckedEdit | undefined {
  const { blocks, entries } = view;
  const splices = groups
    .flat()
    .flatMap(({ line, text }) => difference(rowAt(blocks, line).text, text, startOf(blocks, line)));
  if (splices.length === 0) return undefined;
  const repaired = spliceBlocks(blocks, splices);
  const lost = entries.lines.find((line) => !boxedOn(rowAt(repaired, line)));
  if (lost === undefined) return { blocks: repaired, splices };
  const culprit = groups.findLastIndex(([first]) => first !== undefined && first.line <= lost);
  return safeRepairs(view, groups.toSpliced(culprit, 1));
}
