// Archiving, and what it means for later edits.
import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "../../src/tasks/document.ts";
import { runs, tidyText, wildText } from "../support/documents.js";

const archived = (text) => parse(text).archive().document;

test.each([
  [
    "the file's title is not repeated",
    "# TODO\n\n- [x] A\n- [ ] B\n",
    "# TODO\n\n- [ ] B\n\n## Archive\n\n- [x] A\n",
  ],
  [
    "nested headings",
    "# Plan\n\n## One\n\n### Tests\n\n- [x] A\n\n## Two\n\n- [x] B\n",
    "# Plan\n\n## One\n\n### Tests\n\n## Two\n\n## Archive\n\n### One\n\n#### Tests\n\n- [x] A\n\n### Two\n\n- [x] B\n",
  ],
  [
    "captions and plain bullets",
    "Home:\n\n- [x] A\n- Garden\n  - [x] B\n\nSome prose.\n\n- [x] C\n",
    "Home:\n\n- Garden\n\nSome prose.\n\n## Archive\n\n- [x] C\n\nHome:\n\n- [x] A\n\nHome: › Garden\n\n- [x] B\n",
  ],
  [
    "what is there already is joined",
    "## Archive\n\n### One\n\n**Old**\n\n- [x] A\n\n## One\n\n**Old**\n\n- [x] B\n- [ ] C\n\n## Two\n\n- [x] D\n",
    "## Archive\n\n### One\n\n**Old**\n\n- [x] A\n- [x] B\n\n### Two\n\n- [x] D\n\n## One\n\n**Old**\n\n- [ ] C\n\n## Two\n",
  ],
  [
    "a caption holds across a change of bullet",
    "Home:\n\n1. [ ] A\n- [x] B\n",
    "Home:\n\n1. [ ] A\n\n## Archive\n\nHome:\n\n- [x] B\n",
  ],
  [
    "numbered and loose lists",
    "1. [x] A\n\n2. [x] B\n\n3. [ ] C\n\n4. [x] D\n",
    "1. [ ] C\n\n## Archive\n\n- [x] A\n\n- [x] B\n\n- [x] D\n",
  ],
  [
    "each new list keeps its own bullet and spacing",
    "## A\n\n- [x] a\n\n- [x] b\n\n## B\n\n* [x] c\n* [x] d\n",
    "## A\n\n## B\n\n## Archive\n\n### A\n\n- [x] a\n\n- [x] b\n\n### B\n\n* [x] c\n* [x] d\n",
  ],
  [
    "it does so in an archive that is there already, where a list that is joined keeps its style",
    "## A\n\n- [ ] a\n- [x] b\n\n## B\n\n* [x] c\n\n* [x] d\n\n## C\n\n+ [x] e\n+ [x] f\n\n## Archive\n\n### A\n\n* [x] g\n\n### B\n",
    "## A\n\n- [ ] a\n\n## B\n\n## C\n\n## Archive\n\n### A\n\n* [x] g\n* [x] b\n\n### B\n\n* [x] c\n\n* [x] d\n\n### C\n\n+ [x] e\n+ [x] f\n",
  ],
])("%s", (_name, before, after) => {
  expect(archived(before).source).toBe(after);
  expect(archived(after).source).toBe(after);
});

test.each([
  ["Archived tasks", 1],
  ["📦 Archive (2026)", 1],
  ["Archive migration", 2],
  ["Archiver", 2],
])("with a heading %j there are %i sections", (title, sections) => {
  expect(archived(`- [x] A\n\n## ${title}\n`).sections).toHaveLength(sections);
});

test("a new task does not go to the archive's copy of a section", () => {
  const doc = archived("## Archive\n\n## Backlog\n\n- [x] A\n");
  for (const place of [{ section: "Backlog" }, {}]) {
    const { task, document, warnings } = doc.add({ description: "B" }, place);
    expect([document.sectionOf(task).parent, warnings]).toEqual([undefined, []]);
  }
  const { task, document } = doc.add({ description: "B" }, { section: "Archive > Backlog" });
  expect(document.sectionOf(task).parent.title).toBe("Archive");
});

test("a section that is made after an archive is not inside it", () => {
  const { task, document } = archived("# T\n\n## Work\n\n- [x] A\n").add(
    { description: "B" },
    { section: "Later" },
  );
  expect(document.sectionOf(task).parent.title).toBe("T");
});

test("a feature called Archive is not the archive", () => {
  const doc = archived("## Features\n\n### Archive\n\n- [ ] A\n\n## Bugs\n\n- [x] B\n");
  expect(doc.source).toMatch(/- \[ \] A\n\n## Bugs\n\n## Archive\n\n### Bugs\n\n- \[x\] B\n$/);
});

test("in any file it keeps every task with its subtasks and its section's title, or is refused", () => {
  let archives = 0;
  const outline = (doc) =>
    doc.tasks
      .map(({ description, status, children }) => `${status} ${children.length} ${description}`)
      .sort();
  const property = fc.property(fc.oneof(tidyText, wildText()), (text) => {
    const doc = parse(text.replace(/\[[ >]\](?= [A-Za-m])/g, "[x]"));
    let change;
    try {
      change = doc.archive();
    } catch (error) {
      if (error.code !== "unsafe-edit" && error.code !== "conflict-markers") throw error;
      return;
    }
    const after = parse(change.document.source);
    expect(outline(after)).toEqual(outline(doc));
    expect(after.archive().splices).toEqual([]);
    const titles = new Set([...doc.tasks.map(({ section }) => section), "Archive"]);
    for (const { section } of after.tasks) expect(titles).toContain(section);
    archives += Number(change.moved.length > 1);
  });
  fc.assert(property, runs(100));
  expect(archives).toBeGreaterThan(15);
});
