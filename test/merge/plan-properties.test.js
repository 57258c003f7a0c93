// What holds for any edits to a plan, with or without a renumbering.
import fc from "fast-check";
import { expect, test } from "vitest";
import { merge } from "../../src/merge/index.ts";
import { parse } from "../../src/tasks/document.ts";
import { runs } from "../support/documents.js";
import { EDIT_TYPES, editedPlan, generatedPlan, planEdits, textOfPlan } from "./generated-plans.js";
import { resolved } from "./support.js";

/** Each task with its box, its notes and its group's words, and with no number. */
function factsIn(text) {
  let group;
  return text
    .replace(/\n +- Note/g, ", Note")
    .split("\n")
    .filter(Boolean)
    .map((line) => {
      group = /^(?:## Phase|##|- \[.\]) \d+[.:] (.*)/.exec(line)?.[1] ?? group;
      return `${group}: ${line.replace(/ T?\d[\d.:]* /, " ")}`;
    });
}

/** The edits that need no free label, and leave headings to the side that renumbers them. */
const WITHIN_TASKS = ["tick", "note", "reword", "move", "remove"];

test.each([
  ["each side has its own groups", planEdits(), planEdits(), false, "groups"],
  ["one of them also renumbers", planEdits(), planEdits(WITHIN_TASKS), true, "groups"],
  [
    "each side has its own tasks",
    ...[0, 1].map(() => planEdits(["tick", "note", "reword", "remove", "add"])),
    false,
    "tasks",
  ],
])("there is no conflict, and every change is kept, where %s", (_, ourEdits, theirEdits, renumbers, unit) => {
  let merged = 0;
  const property = fc.property(generatedPlan, fc.nat(), ourEdits, theirEdits, (plan, split, one, other) => {
    const keys = plan.groups
      .flatMap((group) => (unit === "groups" ? [group] : group.tasks))
      .map(({ key }) => key);
    const ownedBy = (bit) => (task, group) => {
      const at = keys.indexOf((unit === "groups" ? group : task).key);
      return at < 0 || (split >> at) % 2 === bit;
    };
    const [base, ours, theirs] = [
      plan,
      editedPlan(plan, one, { side: "o", renumbers, owns: ownedBy(0) }),
      editedPlan(plan, other, { side: "t", owns: ownedBy(1) }),
    ].map(textOfPlan);
    for (const sides of [
      [ours, theirs],
      [theirs, ours],
    ]) {
      const { text, conflicts } = merge(base, ...sides, { dialect: plan.layout.dialect });
      const story = [base, ...sides, text].join("-----\n");
      expect(conflicts, story).toEqual([]);
      expect([text, base].flatMap(factsIn).sort(), story).toEqual(sides.flatMap(factsIn).sort());
    }
    if (ours !== base && theirs !== base) merged++;
  });
  fc.assert(property, runs(150));
  expect(merged).toBeGreaterThan(50);
});

test("no clean merge, and neither half of a conflict, has a label twice", () => {
  const seen = { relabelled: 0, conflicts: 0 };
  const side = fc.tuple(planEdits([...EDIT_TYPES, "add", "add"]), fc.boolean());
  const property = fc.property(generatedPlan, side, side, (plan, ...sides) => {
    const { dialect } = plan.layout;
    const edited = sides.map(([edits, renumbers], at) =>
      editedPlan(plan, edits, { side: "ot"[at], renumbers }),
    );
    const texts = [plan, ...edited].map(textOfPlan);
    const { text, clean, warnings } = merge(...texts, { dialect });
    for (const half of ["ours", "theirs"]) {
      const labels = parse(resolved(text, half), { dialect }).tasks.map(({ label }) => label);
      expect(labels, [...texts, text].join("-----\n")).toEqual([...new Set(labels)]);
    }
    if (!clean) seen.conflicts++;
    else if (warnings.length > 0) seen.relabelled++;
  });
  fc.assert(property, runs(400));
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(10);
});
