// What the title of a plan's section, and a Status line, say about its boxes.
import { expect, test } from "vitest";
import { isPlainlyDone, readStatus, readTitle } from "../../src/tasks/plan/titles.ts";

test.each([
  ["Phase 1: Room ✅", true],
  ["✅ Phase 1: Room", true],
  ["Phase 1: Room (Completed)", true],
  ["Phase 1: Room [DONE]", true],
  ["Phase 1: Room - COMPLETE", true],
  ["~~Phase 1: Room~~", true],
  ["Phase 1: Room (0% Complete)", false],
  ["Phase 1: Room ✅ MOSTLY COMPLETED", false],
  ["Phase 1: Room (IN PROGRESS)", false],
  ["Phase 4: Complete the checkout", undefined],
  ["[x] Phase 1: Room", true],
  ["Phase 1 [DONE] Room", true],
  ["Task 3: Post to Twitter (X)", undefined],
  ["Step 2: Compute f(x)", undefined],
  ["Task 2: Add `onFinish(done)`", undefined],
  ["Task 5: Parse `[x]`", undefined],
  ["Task 5: Support [x] boxes", undefined],
  ["Definition of Done", undefined],
  ["✅ Acceptance criteria", undefined],
  ["Tasks ✅", undefined],
])("%s is done: %s", (title, isDone) => {
  expect(readTitle(title).isDone).toBe(isDone);
});

test.each([
  ["Success Criteria", "criteria"],
  ["🎯 Definition of Done", "criteria"],
  ["5. Acceptance", "criteria"],
  ["Task 2: Acceptance", undefined],
  ["Acceptance tests for the till", undefined],
  ["Nice to Have", "optional"],
  ["Phase 5: Murals (optional)", "optional"],
  ["Task 3: Optional parameters", undefined],
  ["Phase 5 (Optional) Murals", "optional"],
  ["Task 3: Add the (optional) cache", undefined],
  ["Phase 6: Future", "optional"],
  ["Task 6: Future", undefined],
  ["Future-proof the schema", undefined],
])("%s has the role %s", (title, role) => {
  expect(readTitle(title).role).toBe(role);
});

test.each([
  ["**Phase 2: Till**", "phase 2"],
  ["Step 1.2 Wire it", "step 1.2"],
  ["M1: Room", "m1"],
  ["2. Till", undefined],
  ["Task list", undefined],
  ["Phase in the new till", undefined],
])("%s is numbered as %s", (title, numbering) => {
  expect(readTitle(title).numbering).toBe(numbering);
});

test.each([
  ["Complete ✓", true],
  ["✅", true],
  ["Not Started", false],
  ["Partially done", false],
  ["[ ] Complete", false],
  ["⬜ Done", false],
  ["Complete: 2/5", false],
  ["Implemented; tests missing", false],
  ["Complete (5/5)", true],
  ["Complete (1/15/2027)", true],
  ["Planning complete", undefined],
])("the status %s is done: %s", (status, isDone) => {
  expect(readStatus(status)).toBe(isDone);
});

test.each([
  ["** ✅ COMPLETE", true],
  ["[x] Done", true],
  ["Completed on 2027-01-15", true],
  ["Complete (1/15/2027)", true],
  ["Done, Jan 15, 2027", true],
  ["Done (15 January 2027)", true],
  ["Complete (5/5 tasks)", true],
  ["Complete (100%)", true],
  ["Complete ✓ (no changes needed)", true],
  ["Complete (5/50)", false],
  ["✅ Done | 🔵 Active", false],
  ["Complete (design only)", false],
  ["✅ Done: Phase 1. Open: Phase 2", false],
  ["⬜ Done", false],
])("the status %s is plainly done: %s", (status, isDone) => {
  expect(isPlainlyDone(status)).toBe(isDone);
});
