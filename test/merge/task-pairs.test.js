// The pairing as claims and the pane see it, and invariant 6: its fast path equals the slow one.

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { merge } from "../../src/merge/index.ts";
import { differOnlyInProgress, pairsByParts, pairTasks } from "../../src/merge/task-pairs.ts";
import { parse } from "../../src/tasks/document.ts";
import { viewOf } from "../../src/tasks/view/of-document.ts";
import { runs, tidyText } from "../support/documents.js";
import { bothEdit, keyed, sequence } from "./edits.js";
import { editedPlan, generatedPlan, planEdits, textOfPlan } from "./generated-plans.js";
import { captionedFile, editedByHand, handEdits, placedTasks, textOfFile } from "./hand-edits.js";
import { text } from "./support.js";

const viewsOf = (texts, dialect) => texts.map((each) => viewOf(parse(each, { dialect })));

/** For each old task, the index of the new one. A doubtful one has a `?`, and then its alternatives. */
function told(pairs, { entries }) {
  return entries.all.map(pairs).map((pair) => {
    if (!pair) return "gone";
    const { now, isSure, isOverwritten, alternatives } = pair;
    return `${now.index}${isSure ? "" : "?"}${isOverwritten ? "!" : ""}${alternatives.map(({ index }) => index)}`;
  });
}

test.each([
  ["a renumbering", "- [ ] T001 Form", "- [ ] T001 Keys / - [ ] T002 Form", ["1"]],
  ["a rewording", "- [ ] T001 User model", "- [ ] T001 Order model", ["0?"]],
  ["other work in its place", "- [ ] Buy milk", "- [ ] Call Bob", ["0?!"]],
  [
    "a rewording that lost its label",
    "- [ ] T001 User model",
    "- [ ] T001 Keys / - [ ] T002 User models",
    ["1?0"],
  ],
  ["a delete", "- [ ] A / - [ ] B", "- [ ] B", ["gone", "0"]],
  [
    "a reworded parent",
    "- [ ] 1. Login /   - [ ] 1.1 Test",
    "- [ ] 1. Logout /   - [ ] 1.1 Test",
    ["0?", "1?"],
  ],
  ["a new parent", "- [ ] A /   - [ ] Test / - [ ] B", "- [ ] A / - [ ] B /   - [ ] Test", ["0", "2?", "1"]],
  ["a reworded bullet", "- v1 /   - [ ] Tag", "- v2 /   - [ ] Tag", ["0?"]],
  ["a new second line", "- [ ] Drop it /   today", "- [ ] Drop it /   never", ["0?"]],
  ["a renamed heading", "# A / - [ ] Test", "# B / - [ ] Test", ["0"]],
  ["one twin of two deleted", "- [ ] Run / - [ ] Run", "- [ ] Run", ["0?", "0?"]],
  ["a twin added", "- [ ] Run", "- [ ] Run / - [ ] Run", ["0?1"]],
  [
    "two twins moved",
    "# A / - [ ] Run / # B / - [ ] Run / # C",
    "# A / # B / # C / - [ ] Run / - [ ] Run",
    ["0?1", "1?0"],
  ],
  [
    "labels that stay while their headings change places",
    "# A / - [ ] T001 Test / # B / - [ ] T002 Test",
    "# B / - [ ] T001 Test / # A / - [ ] T002 Test",
    ["1", "0"],
  ],
])("%s", (_, before, after, expected) => {
  const views = viewsOf([before, after].map(text), "spec-kit");
  expect(told(pairTasks(...views), views[0])).toEqual(expected);
});

function withoutTwins(lists) {
  const copy = structuredClone(lists);
  for (const { task } of placedTasks(copy)) task.words += ` ${task.serial}`;
  return copy;
}

const editedVersions = fc
  .tuple(tidyText.map(keyed), fc.nat(), sequence)
  .map(([base, split, edits]) => [base, bothEdit(base, split, edits, []).ours]);
const handEditedVersions = fc
  .tuple(fc.oneof(captionedFile, captionedFile.map(withoutTwins)), handEdits, fc.boolean())
  .map(([file, edits, isTight]) =>
    [file, editedByHand(file, edits, "o")].map((each) => textOfFile(each, isTight)),
  );
const planVersions = fc
  .tuple(generatedPlan, planEdits(), fc.boolean())
  .map(([plan, edits, renumbers]) => [
    ...[plan, editedPlan(plan, edits, { side: "o", renumbers })].map(textOfPlan),
    plan.layout.dialect,
  ]);

describe.each([
  ["edits by the library", editedVersions, 100],
  ["edits by hand", handEditedVersions, 200],
  ["edits to a plan", planVersions, 200],
])("after %s", (_, versions, count) => {
  test("the fast path, where it applies, pairs as the slow one does", () => {
    let paired = 0;
    const property = fc.property(versions, fc.nat(), ([base, side, dialect], bits) => {
      const ticked = side.replace(/\[ \]/g, (box, at) => ((bits >> (at % 29)) & 1 ? "[x]" : box));
      for (const texts of [
        [base, side],
        [side, ticked],
      ]) {
        const views = viewsOf(texts, dialect);
        if (!differOnlyInProgress(...views)) continue;
        expect(told(pairTasks(...views), views[0])).toEqual(told(pairsByParts(...views), views[0]));
        if (texts[0] !== texts[1]) paired++;
      }
    });
    fc.assert(property, runs(count));
    expect(paired).toBeGreaterThan(10);
  });
});

test("a pair is sure exactly if the merge passes a status along it", () => {
  const seen = { sure: 0, doubtful: 0 };
  const property = fc.property(
    fc.oneof(handEditedVersions, planVersions),
    fc.nat(),
    ([base, side, dialect], pick) => {
      const views = viewsOf([base, side], dialect);
      const old = views[0].entries.all[pick % views[0].entries.all.length];
      const pair = pairTasks(...views)(old);
      if (pair && views[1].lineOf(pair.now).symbol !== " ") return;
      const ticked = (source, { item }) =>
        source
          .split("\n")
          .map((line, at) => (at === item.line ? line.replace("[ ]", "[x]") : line))
          .join("\n");
      const result = merge(base, ticked(base, old), side, { dialect });
      expect(result.clean).toBe(pair?.isSure ?? false);
      if (result.clean) expect(result.text).toBe(ticked(side, pair.now));
      if (pair) seen[pair.isSure ? "sure" : "doubtful"]++;
    },
  );
  fc.assert(property, runs(400));
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(10);
});
