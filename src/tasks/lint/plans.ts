// What only a plan can get wrong: a label that two tasks have, and an order that cannot be read.

import { lineAt } from "../../markdown/blocks.ts";
import { isOwnId } from "../line/own-ids.ts";
import type { View } from "../view/view.ts";
import type { Problem } from "./problem.ts";

export function* planProblems(view: View): Generator<Problem> {
  const { numbersAreLabels, orderProblem } = view.dialect;
  const awaited = new Set(view.entries.dependents.flatMap((entry) => view.lineOf(entry).dependsOn));
  for (const [label, [first, ...later]] of view.entries.byLabel) {
    // A hand-written list may well start again at 1 in each section, and a ticket may have several tasks.
    if (isOwnId(label) ? !awaited.has(label) : !numbersAreLabels) continue;
    const reason = `The label ${label} is also on line ${(first?.item.line ?? 0) + 1}, so it names neither task. Give one of them another.`;
    for (const entry of later) {
      const { head, label: mark } = view.lineOf(entry);
      const at = entry.item.opener.content + head.start + (mark?.start ?? 0);
      yield { code: "duplicate-label", line: entry.item.line, at, end: at + label.length, reason };
    }
  }
  const problem = orderProblem?.(view.blocks.source);
  if (problem)
    yield { code: "unknown-order", line: lineAt(view.blocks, problem.offset), at: 0, reason: problem.reason };
}
