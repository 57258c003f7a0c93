// The conflict styles that show the base, and a base that has conflict markers of its own.
import { describe, expect, test } from "vitest";
import { merge } from "../../src/merge/index.ts";
import { text } from "./support.js";

const shown = (ours, base, theirs) =>
  ["<<<<<<< ours", ours, "||||||| base", base, "=======", theirs, ">>>>>>> theirs"]
    .filter(Boolean)
    .join(" / ");

describe.each(["diff3", "zdiff3"])("%s shows what the base had", (conflictStyle) => {
  test.each([
    [
      "for a field",
      "- [ ] A / - [ ] B / - [ ] C",
      "- [x] A / - [ ] B ⏫",
      "- [ ] A / - [ ] B 🔽 / - [ ] C",
      `- [x] A / ${shown("- [ ] B ⏫", "- [ ] B", "- [ ] B 🔽")}`,
    ],
    [
      "for a field of a task that moved",
      "- [ ] A / - [ ] B",
      "- [ ] B /   - [ ] A ⏫",
      "- [ ] A 🔽 / - [ ] B",
      `- [ ] B / ${shown("  - [ ] A ⏫", "- [ ] A", "  - [ ] A 🔽")}`,
    ],
    [
      "for a delete",
      "- [ ] A /   - n / - [ ] B",
      "- [ ] B",
      "- [x] A /   - n / - [ ] B",
      `${shown("", "- [ ] A /   - n", "- [x] A /   - n")} / - [ ] B`,
    ],
    [
      "for a move",
      "- [ ] P / - [ ] Q / - [ ] A",
      "- [ ] P /   - [ ] A / - [ ] Q",
      "- [ ] P / - [ ] Q /   - [ ] A",
      `- [ ] P / ${shown("  - [ ] A", "", "")} / - [ ] Q / ${shown("", "", "  - [ ] A")}`,
    ],
    [
      "within a paragraph",
      "a / b / c / d / e",
      "A / b / c / o / e",
      "a / b / c / t / e",
      `A / b / c / ${shown("o", "d", "t")} / e`,
    ],
    [
      "for a line that one side took out",
      "a / b / c",
      "a / c",
      "a / t / c",
      `a / ${shown("", "b", "t")} / c`,
    ],
    ["for new prose", "# H", "# H / ¶ / o", "# H / ¶ / t", `# H / ¶ / ${shown("o", "", "t")}`],
    [
      "for the structure",
      "a / ¶ / b / ¶ / c",
      "a / ¶ / ``` / ¶ / c",
      "a / ¶ / b / ¶ / c / # H / - [ ] T",
      `a / ¶ / ${shown("```", "b", "b")} / ¶ / c / ${shown("", "", "# H / - [ ] T")}`,
    ],
  ])("%s", (_, base, ours, theirs, result) => {
    const merged = merge(text(base), text(ours), text(theirs), { conflictStyle });
    expect(merged.text).toBe(text(result));
    for (const { line } of merged.conflicts) expect(merged.text.split("\n")[line - 1]).toBe("<<<<<<< ours");
  });
});

test("in a merge by lines, only diff3 keeps shared lines inside the markers", () => {
  const deep = `${">".repeat(200)} deep / ¶`;
  const run = (conflictStyle) =>
    merge(...["b", "same / o", "same / t"].map((end) => text(`${deep} / ${end}`)), { conflictStyle }).text;
  expect(run("diff3")).toBe(text(`${deep} / ${shown("same / o", "b", "same / t")}`));
  expect(run("zdiff3")).toBe(text(`${deep} / same / ${shown("o", "b", "t")}`));
});

test("an unknown style is refused", () => {
  expect(() => merge("", "", "", { conflictStyle: "diff4" })).toThrow("diff4 is not a conflict style");
});

describe("a base with a conflict between two ancestors", () => {
  const base = text(
    "- [ ] A / <<<<<<<<< one / - [ ] B ⏫ / ||||||||| old / - [ ] B / ========= / - [ ] B 🔽 / >>>>>>>>> two / - [ ] C",
  );

  test("merges by tasks if the sides resolved it alike", () => {
    expect(
      merge(base, text("- [x] A / - [ ] B ⏫ / - [ ] C"), text("- [ ] A / - [ ] B ⏫ / - [x] C")),
    ).toMatchObject({
      clean: true,
      text: text("- [x] A / - [ ] B ⏫ / - [x] C"),
    });
  });

  test.each(["- [ ] B 🔽", "- [ ] B"])("conflicts if one side chose %s instead", (line) => {
    expect(
      merge(base, text("- [ ] A / - [ ] B ⏫ / - [ ] C"), text(`- [ ] A / ${line} / - [ ] C`)).clean,
    ).toBe(false);
  });
});
