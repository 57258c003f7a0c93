// Invariant 6 for claims: pairing tasks by their ids and handles gives what the merge's pairing gives.
import fc from "fast-check";
import { expect, test } from "vitest";
import { pairsByIds, pairsByParts } from "../../src/merge/task-pairs.ts";
import { parse, viewOf } from "../../src/tasks/document.ts";
import { runs, tidyText } from "../support/documents.js";
import { bothEdit, keyed, sequence } from "./edits.js";

test("where ids and handles can pair two versions, they do so as the merge does", () => {
  let paired = 0;
  const property = fc.property(tidyText, fc.nat(), sequence, sequence, (text, split, one, other) => {
    const base = keyed(text);
    const { ours, theirs } = bothEdit(base, split, one, other);
    for (const side of [ours, theirs]) {
      const views = [base, side].map((each) => viewOf(parse(each)));
      const quick = pairsByIds(...views);
      if (!quick) continue;
      const partners = (pairs) => views[0].entries.all.map((entry) => pairs(entry));
      expect(partners(quick)).toEqual(partners(pairsByParts(...views)));
      if (side !== base) paired++;
    }
  });
  fc.assert(property, runs(80));
  expect(paired).toBeGreaterThan(30);
});
