// Edits that have to respect what stands around a task: wrapped text, definitions, callouts, folds and numbering.
import { describe, expect, test } from "vitest";
import { parse } from "../../src/tasks/document.ts";

const options = { today: "2027-03-01", createId: () => "new" };
const first = (text, edit) => {
  const doc = parse(text, options);
  return edit(doc, doc.tasks[0].id);
};
const added = (text, place, fields = { description: "New" }) =>
  parse(text, { today: options.today })
    .add(fields, place)
    .document.source.replace(/ ➕ .*/g, "");

describe("a first line that wraps", () => {
  test.each([
    ["- [ ] Read [the\n  guide](url)\n", "a link"],
    ["- [ ] Read [the\nguide][ref]\n\n[ref]: url\n", "a link"],
    ["- [ ] Read [[the\n  guide]]\n", "a link"],
    ["- [ ] See **![a\n  b](c.png)**\n", "an image"],
    ["> - [ ] Run `npm\n>   test`\n", "a code span"],
    ['- [ ] See <a\n  href="b">\n', "an HTML tag"],
    ["- [ ] One\\\n  two\n", "a line break"],
  ])("takes no field in %j, but does take a tick", (text, construct) => {
    expect(() => first(text, (doc, id) => doc.edit(id, { due: "2027-03-05" }))).toThrow(
      `ends inside ${construct}`,
    );
    expect(first(text, (doc, id) => doc.edit(id, { status: "done" })).document.source).toBe(
      text.replace("[ ]", "[x]"),
    );
  });

  test("takes a field after a link that is whole", () => {
    const { document } = first("- [ ] Read [a](b) and\n  [c](d)\n", (doc, id) =>
      doc.edit(id, { priority: "high" }),
    );
    expect(document.source).toBe("- [ ] Read [a](b) and ⏫\n  [c](d)\n");
  });

  test("is renamed alone, with a warning", () => {
    const { task, warnings } = first("- [ ] Book a\n  table\nProse\n", (doc, id) =>
      doc.edit(id, { description: "Find a" }),
    );
    expect(task.fullDescription).toBe("Find a table");
    expect(warnings).toEqual(['Only the first line was renamed. The text below it stays: "table".']);
  });
});

test.each([
  ["Pay rent", "- [ ] Pay rent 📅 2027-01-15 #home ⏫ #bills\n"],
  ["Pay #home rent", "- [ ] Pay #home rent 📅 2027-01-15 ⏫ #bills\n"],
  ["Rent #home", "- [ ] Rent 📅 2027-01-15 #home ⏫\n"],
])("a rename to %j gives %j", (description, after) => {
  const { document } = first("- [ ] Rent 📅 2027-01-15 #home ⏫ #bills\n", (doc, id) =>
    doc.edit(id, { description }),
  );
  expect(document.source).toBe(after);
});

test.each([
  [
    "- [ ] A\n\n  [Ref]: url\n  [unused]: b\n- [ ] [B][ref]\n- [ ] C\n\nEnd\n",
    "- [ ] [B][ref]\n- [ ] C\n\n[Ref]: url\n\nEnd\n",
  ],
  ["> - [ ] A\n>   - [ref]: url\n>     'Title'\n> - [ ] [ref]\n", "> - [ ] [ref]\n\n[ref]: url\n'Title'\n"],
  ["- [ ] A\n\n  [^1]: See [b]\n\n  [b]: url\n- [ ] B[^1]\n", "- [ ] B[^1]\n\n[^1]: See [b]\n\n[b]: url\n"],
  ["- [ ] [A][ref]\n\n  [ref]: url\n- [ ] B\n", "- [ ] B\n"],
])("a delete in %j keeps the definitions that other text uses", (before, after) => {
  expect(first(before, (doc, id) => doc.remove(id)).document.source).toBe(after);
});

test.each([
  ["- [ ] A\n  wraps\n**Later**\n- [ ] B\n", "**Later**\n- [ ] B\n- [ ] A\n  wraps\n"],
  ["- [ ] [A\nwraps](url)\n- [ ] B\n", "- [ ] B\n- [ ] [A\nwraps](url)\n"],
])("a move in %j leaves only prose behind", (before, after) => {
  expect(first(before, (doc, id) => doc.move(id, { after: doc.tasks[1].id })).document.source).toBe(after);
});

test.each([
  ["under what it depends on", "- [ ] A ⛔ b\n- [ ] B 🆔 b\n", (doc, id) => doc.move(id, { parent: "b" })],
  [
    "under what waits for it",
    "- [ ] A 🆔 a\n- [ ] B 🆔 b ⛔ c\n- [ ] C 🆔 c ⛔ a\n",
    (doc) => doc.move("a", { parent: "b" }),
  ],
  ["added so", "- [ ] A 🆔 a\n", (doc) => doc.add({ description: "B", dependsOn: ["a"] }, { parent: "a" })],
  ["in an outline", "- [ ] A\n", (doc) => doc.add({ outline: "- B 🆔 b\n  - C ⛔ b" })],
  [
    "inherited",
    "- [ ] A\n  - [ ] B 🆔 b\n- [ ] C 🆔 c ⛔ b\n",
    (doc, id) => doc.edit(id, { dependsOn: ["c"] }),
  ],
])("a deadlock through a parent is refused: %s", (_name, text, edit) => {
  const doc = parse(text);
  expect(() => edit(doc, doc.tasks[0].id)).toThrow(expect.objectContaining({ code: "cycle" }));
});

test("a parent may depend on its subtask, and a task that is in a cycle already may move", () => {
  expect(
    first("- [ ] A\n  - [ ] B 🆔 b\n", (doc, id) => doc.edit(id, { dependsOn: ["b"] })).warnings,
  ).toEqual([]);
  expect(parse("- [ ] A 🆔 a ⛔ b\n- [ ] B 🆔 b ⛔ a\n").move("a", { after: "b" }).moved).toHaveLength(1);
});

test.each([
  [
    "## A\n\n> [!note]\n> ### B\n> Text\n> ---\n\n## C\n",
    "A",
    "## A\n\n> [!note]\n> ### B\n> Text\n> ---\n\n- [ ] New\n\n## C\n",
  ],
  ["> [!note]\n> ### B\n> Text\n\nAfter\n", "B", "> [!note]\n> ### B\n> Text\n>\n> - [ ] New\n\nAfter\n"],
  ["## A\n\n> [!done]- Old\n> - [x] One\n", "A", "## A\n\n> [!done]- Old\n> - [x] One\n\n- [ ] New\n"],
  [
    "## A\n\n<details>\n\n### B\n\n</details>\n",
    "A",
    "## A\n\n- [ ] New\n\n<details>\n\n### B\n\n</details>\n",
  ],
  ["<details>\n\n### B\n\n</details>\n", "B", "<details>\n\n### B\n\n- [ ] New\n\n</details>\n"],
  [
    "<details open>\n\n- [ ] A\n\n</details>\n",
    undefined,
    "<details open>\n\n- [ ] A\n- [ ] New\n\n</details>\n",
  ],
  [
    "<details>\n\n- [ ] A\n\n</details>\n\n- [x] B\n",
    undefined,
    "<details>\n\n- [ ] A\n\n</details>\n\n- [x] B\n- [ ] New\n",
  ],
  ["1. [ ] A\n2. [ ] B\n2. [ ] C\n", undefined, "1. [ ] A\n2. [ ] B\n2. [ ] C\n3. [ ] New\n"],
  ["1. a\n1. b\n\n## B\n\n1. [ ] C\n", undefined, "1. a\n1. b\n\n## B\n\n1. [ ] C\n1. [ ] New\n"],
])("an add to %j, in the section %s", (before, section, after) => {
  expect(added(before, { section })).toBe(after);
});

test("an outline keeps a box that says more than its status", () => {
  expect(added("- [ ] A\n", {}, { outline: "- [?] B\n  - [ ]* C\n- [x]* D" })).toMatch(
    /^- \[ \] A\n- \[\?\] B\n {2}- \[ \]\* C\n- \[x\]\* D/,
  );
});

test.each([3, 7, 40])("conflict markers of length %i stop edits", (length) => {
  const [open, middle, close] = [..."<=>"].map((sign) => sign.repeat(length));
  const text = `${open} ours\n- [x] A\n${middle}\n- [ ] B\n${close} theirs\n`;
  expect(() => added(text)).toThrow(expect.objectContaining({ code: "conflict-markers" }));
});

test("a delete is refused if keeping a definition would let another of its name win", () => {
  const text = "- [ ] A\n\n  [r]: one\n- [ ] See [r]\n\n  [r]: two\n";
  expect(() => first(text, (doc, id) => doc.remove(id))).toThrow(/keep its link definitions/);
});

test("a task can move to the end of the item directly above, where a blank line has to go between", () => {
  const doc = parse("- [ ] A\n\n  <a href=x>\n- [ ] B\n");
  const { document } = doc.move(doc.tasks[1].id, { parent: doc.tasks[0].id });
  expect(document.source).toBe("- [ ] A\n\n  <a href=x>\n\n  - [ ] B\n");
});
