// Where each task is changed by one side at most, the merge is clean and has each task as its author left it. The tasks
// share their notes and their subtasks' words, so that the pairing has every chance to mix them up.
import fc from "fast-check";
import { expect, test } from "vitest";
import { merge } from "../../src/merge/index.ts";
import { runs } from "../support/documents.js";
import { disputes, merges } from "./support.js";

const TITLES = ["Deploy the service", "Write the manual", "Fix the login", "Call the bank"];
const NOTES = ["Question: Port?", "Question: Host?", "Answer: Yes", "Answer: No", "See the wiki"];

const note = fc.record({
  words: fc.constantFrom(...NOTES),
  hasBullet: fc.constantFrom(true, true, true, false),
});
const notes = fc.array(note, { maxLength: 3 });
const box = fc.constantFrom(" ", " ", "x");
const subtasks = fc.uniqueArray(fc.record({ title: fc.constantFrom("Test", "Review"), box, notes }), {
  selector: ({ title }) => title,
});
const content = fc.record({ box, notes, subtasks });

function textOf({ title, box, notes, subtasks = [] }, indent = "") {
  const noteText = ({ words, hasBullet }) =>
    hasBullet ? `${indent}  - ${words}\n` : `\n${indent}  ${words}\n\n`;
  const inner = [...notes.map(noteText), ...subtasks.map((each) => textOf(each, "  "))];
  return `${indent}- [${box}] ${title}\n${inner.join("")}`;
}

test("tasks that only one side changes come through as it left them", () => {
  const task = fc.record({ before: content, after: content, author: fc.constantFrom("ours", "theirs") });
  const withoutBlanks = (text) => text.replace(/\n+/g, "\n");
  const property = fc.property(fc.array(task, { minLength: 2, maxLength: 4 }), (tasks) => {
    const version = (...authors) =>
      tasks
        .map(({ before, after, author }, at) =>
          textOf({ title: TITLES[at], ...(authors.includes(author) ? after : before) }),
        )
        .join("");
    const { conflicts, text } = merge(version(), version("ours"), version("theirs"));
    expect(conflicts).toEqual([]);
    expect(withoutBlanks(text)).toBe(withoutBlanks(version("ours", "theirs")));
  });
  fc.assert(property, runs(300));
});

merges(
  "a step that is added and finished under one task casts no doubt on its twin under another",
  "- [ ] Login /   - [ ] Test / - [ ] Billing",
  "- [ ] Login /   - [x] Test / - [ ] Billing",
  "- [ ] Login /   - [ ] Test / - [ ] Billing /   - [x] Test",
  "- [ ] Login /   - [x] Test / - [ ] Billing /   - [x] Test",
);

merges(
  "nor does it if that task then goes under Done",
  "## Now / - [ ] Login /   - [ ] Test / - [ ] Billing / ## Done",
  "## Now / - [ ] Login /   - [x] Test / - [ ] Billing / ## Done",
  "## Now / - [ ] Login /   - [ ] Test / ## Done / - [x] Billing /   - [x] Test",
  "## Now / - [ ] Login /   - [x] Test / ## Done / - [x] Billing /   - [x] Test",
);

const NOW = "## Now / - [ ] Upkeep /   - [ ] Update deps / ## Done";
const TICKED = NOW.replace("[ ] Update", "[x] Update");

for (const [name, before, after] of [
  ["in place of other old work", "- [x] Call Bob", "- [x] Upkeep /   - [x] Update deps"],
  [
    "that was there already",
    "- [x] Upkeep /   - [x] Rotate keys",
    "- [x] Upkeep /   - [x] Rotate keys /   - [x] Update deps",
  ],
]) {
  disputes(
    `a twin under an archived copy of its own parent ${name} may be the old task`,
    "field",
    `${NOW} / ${before}`,
    `${TICKED} / ${before}`,
    `${NOW} / ${after}`,
    [`${TICKED} / ${after}`, `${NOW} / ${after}`],
  );
}

for (const [name, own, other] of [
  [
    "has another parent",
    "- [ ] Login /   - [ ] Backend /     - [ ] Test",
    "- [x] Billing /   - [x] Backend /     - [x] Test",
  ],
  ["has another id", "- [ ] Fix issue 12 🆔 aa /   - [ ] Test", "- [x] Fix issue 13 🆔 bb /   - [x] Test"],
]) {
  const [base, ticked] = [own, own.replace("[ ] Test", "[x] Test")].map(
    (tasks) => `## Now / ${tasks} / ## Done`,
  );
  merges(
    `an archived parent that ${name} is no such copy`,
    base,
    ticked,
    `${base} / ${other}`,
    `${ticked} / ${other}`,
  );
}

merges(
  "nor is old archived work with like words",
  "## Now / - [ ] Release 1.3 /   - [ ] Test / ## Done / - [x] Release 1.2",
  "## Now / - [ ] Release 1.3 /   - [x] Test / ## Done / - [x] Release 1.2",
  "## Now / - [ ] Release 1.3 /   - [ ] Test / ## Done / - [x] Release 1.2 /   - [x] Test",
  "## Now / - [ ] Release 1.3 /   - [x] Test / ## Done / - [x] Release 1.2 /   - [x] Test",
);

const DEEP =
  "## Now / - [ ] Release 1.3 /   - [ ] Backend /     - [ ] Test / ## Done / - [x] Release 1.2 /   - [x] Backend";

merges(
  "nor is it further up",
  DEEP,
  DEEP.replace("[ ] Test", "[x] Test"),
  `${DEEP} /     - [x] Test`,
  `${DEEP.replace("[ ] Test", "[x] Test")} /     - [x] Test`,
);

const STEPS = "### Task 1: Login / - [ ] Test / ### Task 2: Billing / - [ ] Build";

merges(
  "a step that is added and finished under another task's heading casts no doubt",
  STEPS,
  STEPS.replace("[ ] Test", "[x] Test"),
  `${STEPS} / - [x] Test`,
  `${STEPS.replace("[ ] Test", "[x] Test")} / - [x] Test`,
);

disputes(
  "a finished twin that stands where old work was deleted may be the old task",
  "field",
  "## Now / - [ ] Update deps / ## Done / - [x] Call Bob",
  "## Now / - [x] Update deps / ## Done / - [x] Call Bob",
  "## Now / - [ ] Update deps / ## Done / - [x] Update deps",
  [
    "## Now / - [x] Update deps / ## Done / - [x] Update deps",
    "## Now / - [ ] Update deps / ## Done / - [x] Update deps",
  ],
);

const WITH_FILES =
  "### Task 1: Login / ¶ / Steps: / - [ ] Test / ¶ / ### Task 2: Billing / ¶ / Steps: / - [ ] Build";

merges(
  "a caption between the heading and its steps changes nothing",
  WITH_FILES,
  WITH_FILES.replace("[ ] Test", "[x] Test"),
  `${WITH_FILES} / - [x] Test`,
  `${WITH_FILES.replace("[ ] Test", "[x] Test")} / - [x] Test`,
);

for (const [name, base, theirs] of [
  [
    "under a caption for finished work in another task's section",
    "## Task 1: Login / - [ ] Test / ## Task 2: Billing / - [ ] Build",
    "## Task 1: Login / - [ ] Test / ## Task 2: Billing / - [ ] Build / ¶ / Done: / - [x] Test",
  ],
  [
    "under the task's own heading",
    "### Task 1: Login / - [x] Build / ¶ / Remaining: / - [ ] Test",
    "### Task 1: Login / - [x] Build / - [x] Test / ¶ / Remaining: / - [ ] Test",
  ],
  [
    "in place of like work under Done",
    "## Now / - [ ] Test / ## Done / - [x] Tests",
    "## Now / - [ ] Test / ## Done / - [x] Test",
  ],
]) {
  const tick = (short) => short.replace("[ ] Test", "[x] Test");
  disputes(`a finished twin ${name} may be the old task`, "field", base, tick(base), theirs, [
    tick(theirs),
    theirs,
  ]);
}

merges(
  "an old twin under Done that is only polished casts no doubt",
  "## Now / - [ ] Test / ## Done / - [x] Test",
  "## Now / - [x] Test / ## Done / - [x] Test",
  "## Now / - [ ] Test / ## Done / - [x] *Test*.",
  "## Now / - [x] Test / ## Done / - [x] *Test*.",
);

for (const title of [
  "Done when:",
  "**Done criteria:**",
  "### Done when",
  "### Done when / #### API",
  "Completed if:",
  "### Done (exit criteria)",
  "### Done (success criteria)",
]) {
  const [base, added] = [
    `## Task 1: Login / ${title} / - [ ] Test`,
    `## Task 2: Billing / ${title} / - [x] Test`,
  ];
  const ticked = base.replace("[ ]", "[x]");
  merges(
    `"${title}" is no place for finished work`,
    base,
    ticked,
    `${base} / ${added}`,
    `${ticked} / ${added}`,
  );
}

for (const title of [
  "## Completed (move here when done)",
  "## Completed checklist",
  "## Completed (all criteria met)",
  "## Completed (criteria met)",
]) {
  merges(
    `"${title}" is still one`,
    "## Now / - [ ] A / ## Completed / - [x] Old",
    "## Now / ## Completed / - [x] Old / - [x] A",
    `## Now / - [ ] A / ${title} / - [x] Old`,
    `## Now / ${title} / - [x] Old / - [x] A`,
  );
}
