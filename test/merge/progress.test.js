// Without an id, a status or a note stays with the words and the parent that its author saw.
import { describe, expect, test } from "vitest";
import { merge } from "../../src/merge/index.ts";
import { disputes, id, merges, text } from "./support.js";

describe("against new words", () => {
  disputes(
    "a note",
    "field",
    "- [ ] Update docs",
    "- [ ] Update docs /   - see wiki",
    "- [ ] Update export job",
  );
  disputes(
    "a changed note",
    "field",
    "- [ ] Update docs /   - soon",
    "- [ ] Update docs /   - soon, with Ann",
    "- [ ] Update jobs /   - soon",
  );
  disputes(
    "a paragraph",
    "field",
    "- [ ] Update docs",
    "- [ ] Update docs / ¶ /   Half done.",
    "- [ ] Update jobs",
  );
  disputes(
    "a line right under the task",
    "field",
    "- [ ] Update docs",
    "- [ ] Update docs /   see wiki",
    "- [ ] Update jobs",
  );
  disputes("a reopening", "field", "- [x] Update docs", "- [ ] Update docs", "- [x] Update jobs");
  disputes(
    "on a description's second line",
    "field",
    "- [ ] Drop the table /   today",
    "- [x] Drop the table /   today",
    "- [ ] Drop the table /   never",
  );
  merges(
    "but not a new line break",
    "- [ ] Drop the table /   today",
    "- [x] Drop the table /   today",
    "- [ ] Drop the /   table today",
    "- [x] Drop the /   table today",
  );
  merges(
    "a note follows a polish",
    "- [ ] update docs",
    "- [ ] update docs /   - see wiki",
    "- [ ] Update the docs.",
    "- [ ] Update the docs. /   - see wiki",
  );
  merges(
    "a note follows an id",
    `- [ ] A ${id("a")}`,
    `- [ ] A ${id("a")} /   - n`,
    `- [ ] B ${id("a")}`,
    `- [ ] B ${id("a")} /   - n`,
  );
  merges(
    "a status that both sides set",
    "- [ ] Update docs",
    "- [x] Update docs",
    "- [x] Update jobs",
    "- [x] Update jobs",
  );

  test("on a next instance that both sides made", () => {
    const file = (next) => `- [x] Water 📅 2027-03-05 🔁 weekly\n- ${next} 📅 2027-03-12 🔁 weekly\n`;
    const base = "- [ ] Water 📅 2027-03-05 🔁 weekly\n";
    expect(merge(base, file("[>] Water"), file("[ ] Do not water")).conflicts).toMatchObject([
      { kind: "field", line: 2 },
    ]);
  });
});

describe("against new words above it", () => {
  const release = (version, box = " ", [own, child] = ["", ""]) =>
    `- [ ] Release ${version}${own} /   - [${box}] Tag${child} /   - [ ] Publish`;
  disputes("a tick", "field", release("1.0"), release("1.0", "x"), release("1.1"));
  disputes("a note", "field", release("1.0"), `${release("1.0")} /     - failed`, release("1.1"));
  disputes(
    "a new subtask that is done",
    "field",
    release("1.0"),
    `${release("1.0")} /   - [x] Sign`,
    release("1.1"),
  );
  disputes(
    "two levels up",
    "field",
    "- [ ] v1 /   - [ ] Web /     - [ ] Tag",
    "- [ ] v1 /   - [ ] Web /     - [x] Tag",
    "- [ ] v2 /   - [ ] Web /     - [ ] Tag",
  );
  disputes("on a plain bullet", "field", "- v1 /   - [ ] Tag", "- v1 /   - [x] Tag", "- v2 /   - [ ] Tag");
  merges("a polish", release("1.0"), release("1.0", "x"), release("**1.0**"), release("**1.0**", "x"));
  for (const [holder, ids] of Object.entries({ parent: [` ${id("p")}`, ""], subtask: ["", ` ${id("s")}`] })) {
    merges(
      `an id on the ${holder}`,
      release("1.0", " ", ids),
      release("1.0", "x", ids),
      release("1.1", " ", ids),
      release("1.1", "x", ids),
    );
  }

  test("the conflict names both tasks", () => {
    expect(merge(...[release("1.0"), release("1.0", "x"), release("1.1")].map(text)).conflicts).toMatchObject(
      [
        {
          message:
            'In ours, "Tag" got a status, and in theirs "Release 1.0" above it was reworded, so it may now be other work.',
        },
      ],
    );
  });
});

describe("a task that may have been replaced", () => {
  const [base, replaced] = ["- [ ] Buy milk / - [ ] P", "- [ ] Call Bob / - [ ] P"];
  disputes("is not lost to a move", "field", base, "- [ ] P /   - [ ] Buy milk", replaced);
  disputes(
    "does not pass on a new subtask",
    "field",
    base,
    "- [ ] Buy milk /   - [ ] Oat / - [ ] P",
    replaced,
  );
});

describe("against a move", () => {
  const under = (parent, task) =>
    parent === "A" ? `- [ ] A /   - ${task} / - [ ] B` : `- [ ] A / - [ ] B /   - ${task}`;
  const moves = (check, name, rest, ...result) =>
    check(
      name,
      ...(check === disputes ? ["field"] : []),
      under("A", `[ ] Tests${rest}`),
      under("A", `[x] Tests${rest}`),
      under("B", `[ ] Tests${rest}`),
      ...result,
    );

  moves(disputes, "a tick stays with its parent", "");
  for (const [evidence, rest] of [
    ["an id", ` ${id("t")}`],
    ["a field", " 📅 2027-03-05"],
    ["a subtask", " /     - [ ] Unit"],
  ]) {
    moves(merges, `${evidence} shows that it moved`, rest, under("B", `[x] Tests${rest}`));
  }
  disputes(
    "a note stays too",
    "field",
    under("A", "[ ] Tests"),
    under("A", "[ ] Tests /     - flaky"),
    under("B", "[ ] Tests"),
  );
  disputes(
    "so do new words",
    "field",
    under("A", "[ ] Tests"),
    under("A", "[ ] Tests for A"),
    under("B", "[ ] Tests"),
  );
  disputes(
    "to the top level",
    "field",
    under("A", "[ ] Tests"),
    under("A", "[x] Tests"),
    "- [ ] A / - [ ] B / - [ ] Tests",
  );
  disputes(
    "of a top-level task whose words are not unique",
    "field",
    "# A / - [ ] Rest / # B / - [ ] Rest / # C",
    "# A / - [x] Rest / # B / - [ ] Rest / # C",
    "# A / # B / - [ ] Rest / # C / - [ ] Rest",
  );
  merges(
    "a date follows",
    under("A", "[ ] Tests"),
    under("A", "[ ] Tests ⏫"),
    under("B", "[ ] Tests"),
    under("B", "[ ] Tests ⏫"),
  );
  merges(
    "both sides made it",
    under("A", "[ ] Tests"),
    under("B", "[x] Tests"),
    under("B", "[ ] Tests ⏫"),
    under("B", "[x] Tests ⏫"),
  );
});
