// Session A takes back its change after session B, or a person, has worked on the file.
import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse } from "../../src/tasks/document.ts";
import { TaskError } from "../../src/text/error.ts";
import { splicesBetween } from "../../src/text/match.ts";
import { undo, update, updateTodoTxt } from "../../src/workspace/index.ts";
import { createTaskFile } from "../../src/workspace/tasks.ts";
import { refusal, tempFile, text, workspace } from "../store/support.js";
import { tempFolder } from "../support/folder.js";

/** In the tables, `|` ends a line, and each task's id is its name. */
const full = (short) => short.replaceAll("|", "\n").replace(/\[(.)\] (\w+)(.*)/g, "[$1] $2$3 🆔 $2");
const BASE = "# TODO||- [ ] One|- [ ] Two|  - [ ] Sub|- [ ] Three|";
const WAITING = BASE.replace("One", "One ⛔ Three");

const SECTIONS = "# A||- [ ] a||# B||- [ ] b|- [ ] c|";
const LABELS = "**Now**||- [ ] a||**Someday**||- [ ] b|- [ ] c|";

const add = (name, place) => (doc) => {
  const fresh = parse(doc.source, { dialect: "obsidian" });
  const added = fresh.add({ description: name }, place);
  const { end } = added.task.spans.description;
  const { source } = added.document;
  const written = source.slice(0, end) + source.slice(end).replace(/.*/, ` 🆔 ${name}`);
  return {
    ...added,
    document: parse(written),
    splices: splicesBetween(doc.source, written),
  };
};
const move = (id, place) => (doc) => doc.move(id, place);
const edit = (id, fields) => (doc) => doc.edit(id, fields);
const remove = (id) => (doc) => doc.remove(id);

/** `theirs` is an edit by session B, or the two texts of a replacement by hand. */
async function prepare(start, ours, theirs) {
  const path = tempFile(full(start));
  await update(path, ours, { session: "A" });
  if (Array.isArray(theirs)) writeFileSync(path, text(path).replace(theirs[0], full(theirs[1])));
  else await update(path, theirs, { session: "B" });
  return path;
}

// biome-ignore format: a table reads best with a case a line
const KEPT = [
  ["a new child, two levels up", BASE, move("Three", { parent: "Sub" }), add("kid", { parent: "Three" }), `${BASE}  - [ ] kid|`],
  ["a new child, one level up", BASE, move("Three", { parent: "Two" }), add("kid", { parent: "Three" }), `${BASE}  - [ ] kid|`],
  ["a new child, one level down", BASE, move("Sub", { after: "Two" }), add("kid", { parent: "Sub" }), BASE.replace("Sub|", "Sub|    - [ ] kid|")],
  ["a new child's child", BASE, move("Three", { parent: "Sub" }), [/$/, "      - [ ] a|        - [ ] b|"], `${BASE}  - [ ] a|    - [ ] b|`],
  ["the heading of another's task", BASE, add("A1", { section: "Later" }), add("B1", { section: "Later" }), `${BASE}|## Later||- [ ] B1|`],
  ["the heading of a task that was moved there", BASE, add("A1", { section: "Later" }), move("One", { before: "A1" }), `${BASE.replace("- [ ] One|", "")}|## Later||- [ ] One|`],
  ["no heading that only another one follows", BASE, add("A1", { section: "Later" }), [/$/, "|## Next|"], `${BASE}|## Next|`],
  ["the blank line under prose", "## Notes||Prose.|", add("A1", { section: "Notes" }), add("B1", { section: "Notes" }), "## Notes||Prose.||- [ ] B1|"],
  ["the same, for a task put first", "## Notes||Prose.|", add("A1", { section: "Notes" }), add("B1", { before: "A1" }), "## Notes||Prose.||- [ ] B1|"],
  ["the move of an added task's parent", "# A||- [ ] a|- [ ] b||# B||- [ ] c|", add("kid", { parent: "a" }), move("a", { section: "B" }), "# A||- [ ] b||# B||- [ ] c|- [ ] a|"],
  ["a renamed heading", "# A||- [ ] a|- [ ] b||# B||- [ ] c|", move("a", { section: "B" }), ["# B", "# C"], "# A||- [ ] a|- [ ] b||# C||- [ ] c|"],
  ["a renamed section, for a task that comes back to it", SECTIONS, remove("b"), ["# B", "# C"], SECTIONS.replace("# B", "# C")],
  ["a renamed section that was left empty", "# A||- [ ] a||# B||- [ ] b|", remove("b"), ["# B", "# C"], "# A||- [ ] a||# C||- [ ] b|"],
  ["a heading that divides the section", `${SECTIONS}- [ ] d|`, remove("d"), [/- \[ \] c.*/, "|## C||- [ ] c"], "# A||- [ ] a||# B||- [ ] b||## C||- [ ] c|- [ ] d|"],
  ["a title over a file that had none", "- [ ] a|- [ ] b|", remove("b"), [/^/, "# Plan||"], "# Plan||- [ ] a|- [ ] b|"],
  ["a reworded label", LABELS, remove("b"), ["Someday", "Later"], LABELS.replace("Someday", "Later")],
  ["an edit beside a task that changed lists", LABELS, move("b", { after: "a" }), ["Now", "Today"], LABELS.replace("Now", "Today")],
  ["edits on both sides", BASE, edit("Two", { priority: "high" }), [/One( .*\n.*\n.*)Sub /, "Uno$1Bus "], undefined],
  ["a cycle that was there before", WAITING.replace("] Three", "] Three ⛔ One"), edit("One", { dependsOn: null }), ["TODO", "Plan"], WAITING.replace("] Three", "] Three ⛔ One").replace("TODO", "Plan")],
];

// biome-ignore format: a table reads best with a case a line
const REFUSED = [
  ["make a cycle", WAITING, edit("One", { dependsOn: null }), edit("Three", { dependsOn: ["One"] }), /circular dependency, One "One" → Three "Three" → One/],
  ["make a deadlock through a parent", BASE.replace("Sub", "Sub ⛔ Three"), edit("Sub", { dependsOn: null }), edit("Three", { dependsOn: ["Two"] }), /circular dependency, Sub "Sub" → Three "Three" → Two "Two" → Sub/],
  ["move a task back under one that it now waits for", BASE.replace("Three", "Three ⛔ Two").replace("Sub", "Sub ⛔ One"), move("Sub", { after: "Two" }), edit("One", { dependsOn: ["Three"] }), /circular dependency, Two "Two" → Sub "Sub" → One/],
  ["put a task back when its section is gone", SECTIONS, remove("b"), [/\n# B.*/s, ""], /put b "b" back outside its section, "B"/],
  ["do so when only the heading is gone", SECTIONS, remove("c"), ["\n# B\n\n", ""], /put c "c" back outside its section/],
  ["put a task into the section that took its own's place", SECTIONS, remove("b"), [/# B.*/s, "# Done||- [x] z|"], /put b "b" back outside its section/],
  ["move a task back to a section that is gone", "# A||- [ ] a||# B||- [ ] b|", move("b", { section: "A" }), [/\n# B.*/s, ""], /put b "b" back outside its section/],
  ["put a task back when its labelled list is gone", LABELS, remove("b"), [/\n\*\*Someday.*/s, ""], /put b "b" back outside its list, "\*\*Someday/],
  ["move a task to another list after it was changed", LABELS, move("b", { after: "a" }), edit("b", { priority: "high" }), /change the label above the task at line 4/],
  ["remove a dependency", BASE, add("New"), edit("One", { dependsOn: ["New"] }), /leave One "One" depending on New, .* line 7, "- \[ \] New/],
  ["move a task that was changed since", `${BASE}|## Later||- [ ] Four|`, move("One", { section: "Later" }), edit("One", { priority: "high" }), /change the section of the task at line 10, "- \[ \] One/],
  ["move a task that has a new note", BASE, move("Three", { parent: "Sub" }), edit("Three", { note: "why" }), /change the parent of the task at line 6/],
  ["put a task into a code block", BASE, remove("Two"), [/(- .*One.*\n)(.*\n)/, "```|$1$2```|"], /put Two "Two" back where it is no task/],
];

describe("undo after others' edits", () => {
  test.each(KEPT)("keeps %s", async (_, start, ours, theirs, expected) => {
    const path = await prepare(start, ours, theirs);
    expect((await undo(path, { session: "A" })).warnings).toEqual([]);
    expect(text(path)).toBe(expected ? full(expected) : full(start).replace(...theirs));
  });

  test.each(REFUSED)("refuses to %s", async (_, start, ours, theirs, message) => {
    const path = await prepare(start, ours, theirs);
    const before = text(path);
    for (const [target, dryRun] of [
      [path, true],
      [path, false],
      [dirname(path), false],
    ]) {
      await expect(undo(target, { session: "A", dryRun })).rejects.toMatchObject(
        refusal("undo-conflict", message),
      );
    }
    expect(text(path)).toBe(before);
  });

  test("warns of a dependency that comes back to a task that is gone", async () => {
    const path = await prepare(WAITING, remove("One"), remove("Three"));
    expect((await undo(path, { session: "A" })).warnings).toEqual([
      'One "One" depends on Three again, but no task has that id now.',
    ]);
  });

  test("refuses to take the title from a new file that others use", async () => {
    const path = tempFile();
    await createTaskFile({ ...workspace, caller: { session: "A" } }, path);
    await update(path, add("B1"), { session: "B" });
    await expect(undo(path, { session: "A" })).rejects.toMatchObject(
      refusal("undo-conflict", /line 1, "# TODO"/),
    );
  });
});

describe("after the file was replaced by hand", () => {
  const WEEK = "# TODO\n\n- [ ] Write tests\n- [ ] Book the venue\n- [ ] Call the printer\n";
  const NEXT_WEEK = "# TODO\n\n- [x] Write tests\n- [ ] Pay the caterer\n- [ ] Send invitations\n";
  const tick = (doc) => doc.edit(doc.tasks[0].id, { status: "done" });
  const replaced = refusal("undo-conflict", /line \d, ".*Write tests.*replaced by hand/);

  async function tickAndRewrite(start, rewrite, name = "TODO.md") {
    const path = join(tempFolder({ [name]: start }), name);
    await update(path, tick, { session: "A" });
    writeFileSync(path, rewrite(text(path)));
    return path;
  }

  test.each(["TODO.md", "20270301.md"])("a task of the same name in %s keeps its tick", async (name) => {
    const path = await tickAndRewrite(WEEK, () => NEXT_WEEK, name);
    await expect(undo(path)).rejects.toMatchObject(replaced);
    await update(path, (doc) => doc.add({ description: "More" }));
    await expect(undo(path, { session: "A" })).rejects.toMatchObject(replaced);
    expect(text(path).startsWith(NEXT_WEEK)).toBe(true);
  });

  test("so does one in a todo.txt", async () => {
    const path = join(tempFolder({ "todo.txt": "Book the venue\nWrite tests\n" }), "todo.txt");
    await updateTodoTxt(path, (doc) => doc.edit(doc.tasks[1].id, { done: true }));
    writeFileSync(path, text(path).replace("Book the venue", "Pay a caterer\nSend invitations"));
    await expect(undo(path)).rejects.toMatchObject(replaced);
  });

  // biome-ignore format: a table reads best with a case a line
  test.each([
    ["the task has an id", WEEK.replace("tests", "tests 🆔 w"), (old) => old.replace(/- . . Book.*/s, "- [ ] Pay\n- [ ] Send\n")],
    ["the other tasks were only deleted", WEEK, (old) => old.replace(/- . . Book.*/s, "")],
    ["its one neighbour was rewritten", "- [ ] Write tests\n- [ ] Book\n", (old) => old.replace("Book", "Pay")],
    ["many tasks were only added", WEEK, (old) => old + "- [ ] Another\n".repeat(9)],
    ["every other line was reworded a little", WEEK, (old) => old.replace(/venue|printer/g, "$& today")],
  ])("undo goes ahead if %s", async (_, start, rewrite) => {
    const path = await tickAndRewrite(start, rewrite);
    await undo(path);
    expect(text(path)).toBe(rewrite(start));
  });

  test("recorded changes are no replacement, however many tasks they change", async () => {
    const path = await tickAndRewrite(WEEK, (old) => old.replace("TODO", "Plan"));
    for (const description of ["Pay", "Send"]) {
      await update(path, (doc) => doc.remove(doc.tasks[1].id));
      await update(path, (doc) => doc.add({ description }));
    }
    expect((await undo(path, { session: "A" })).after).toContain("- [ ] Write tests");
  });
});

test("with two sessions, an undo harms none of the other's tasks, or changes nothing", async () => {
  const start = fc.constantFrom(
    `${WAITING}|## Notes||Prose.|`,
    "# Plan||1. [ ] One|   - [ ] Two|2. [ ] Three ⛔ Two||## Later||- [ ] Four||- [ ] Five|",
  );
  const EDITS = [
    (name, id) => add(name, { parent: id }),
    (name, id) => add(name, { before: id }),
    (name) => add(name, { section: "Later" }),
    (name) => add(name, { section: "Notes" }),
    (_, id, to) => move(id, { parent: to }),
    (_, id, to) => move(id, { after: to }),
    (_, id) => move(id, { section: "Later" }),
    (_, id, to) => edit(id, { dependsOn: [to] }),
    (_, id) => edit(id, { dependsOn: null }),
    (name, id) => edit(id, { note: `by ${name}` }),
    (_, id) => edit(id, { priority: "high" }),
    (_, id) => remove(id),
  ];
  const step = fc.tuple(fc.constantFrom(...EDITS), fc.nat(5), fc.nat(5));
  async function perform(path, [make, ...picks], name, session) {
    const pick = ({ tasks }) => picks.map((at) => tasks[at % tasks.length]?.id ?? "none");
    try {
      const change = await update(path, (doc) => make(name, ...pick(doc))(doc), { session });
      return change.splices.length > 0;
    } catch (error) {
      if (error instanceof TaskError) return false;
      throw error;
    }
  }
  const place = (task) => task && [task.parent, task.section];
  const state = (task) =>
    JSON.stringify(task && [task.parent ?? task.section, task.priority, task.dependsOn]);
  const waitsFor = (doc, { dependsOn }, id, left = doc.tasks.length) =>
    left > 0 &&
    dependsOn.some((next) => next === id || (doc.get(next) && waitsFor(doc, doc.get(next), id, left - 1)));

  const seen = { exact: 0, kept: 0, refused: 0 };
  const property = fc.asyncProperty(
    start,
    step,
    fc.array(step, { maxLength: 3 }),
    async (short, ours, theirs) => {
      const path = tempFile(full(short));
      fc.pre(await perform(path, ours, "A1", "A"));
      const changed = parse(text(path));
      for (const [index, next] of theirs.entries()) await perform(path, next, `B${index}`, "B");
      const today = parse(text(path));
      const outcome = await undo(path, { session: "A" }).catch((error) => error);
      if (today.source === changed.source) {
        seen.exact++;
        expect(text(path)).toBe(full(short));
        return;
      }
      if (outcome instanceof Error) {
        seen.refused++;
        expect([outcome.code, text(path)]).toEqual(["undo-conflict", today.source]);
        return;
      }
      seen.kept++;
      const undone = parse(text(path));
      for (const task of today.tasks) {
        const [was, now] = [changed.get(task.id), undone.get(task.id)];
        const notes = task.notes.filter((note) => note.startsWith("by B"));
        if (state(was) !== state(task) || notes.length > 0) {
          expect(place(now)).toEqual(place(task));
          expect(now.notes).toEqual(expect.arrayContaining(notes));
        } else if (task.id !== "A1") expect(now).toBeDefined();
      }
      expect(undone.tasks.filter((task) => waitsFor(undone, task, task.id))).toEqual([]);
      const loose = undone.tasks.flatMap((task) => task.dependsOn).filter((id) => !undone.get(id));
      expect(loose.filter((id) => today.get(id))).toEqual([]);
      expect(outcome.warnings).toHaveLength(loose.length);
    },
  );
  await fc.assert(property, { seed: 4, numRuns: 120 });
  expect(Math.min(seen.exact, seen.refused)).toBeGreaterThan(10);
  expect(seen.kept).toBeGreaterThan(2 * seen.refused);
});
