// Separate lists are separate places, and the archive is no place for work that was reopened.
import { describe, expect, test } from "vitest";
import { merge } from "../../src/merge/index.ts";
import { parse } from "../../src/tasks/document.ts";
import { disputes, id, merges } from "./support.js";

describe.each([
  ["bold captions", "**Today**", "**Someday**"],
  ["plain captions", "Today:", "Later:"],
  ["paragraphs", "These come first.", "The rest can wait."],
  ["headings", "## Today", "## Later"],
])("two lists under %s", (_, first, second) => {
  const list = (title, names) =>
    [
      title,
      ...(names
        ? [
            "¶",
            ...names.split(",").map((name) => `- [${name[0] === "x" ? "x" : " "}] ${name.replace(/^x/, "")}`),
          ]
        : []),
    ].join(" / ");
  const file = (one, other) =>
    [list(first, one), ...(other === undefined ? [] : ["¶", list(second, other)])].join(" / ");

  disputes(
    "a move out of one, against its delete",
    "delete",
    file("Sweep", "Paint,Sail"),
    file("Sweep,Paint", "Sail"),
    file("Sweep"),
    [file("Sweep,Paint"), file("Sweep")],
  );
  disputes(
    "a move, against the task's delete",
    "delete",
    file("Sweep", "Paint,Sail"),
    file("Sweep,Paint", "Sail"),
    file("Sweep", "Sail"),
  );
  disputes(
    "an add, against the list's delete",
    "delete",
    file("Sweep", "Paint"),
    file("Sweep", "Paint,Sail"),
    file("Sweep"),
    [file("Sweep", "Sail"), file("Sweep")],
  );
  merges(
    "an add stays in the list that was emptied",
    file("Sweep", "Paint"),
    file("Sweep,Paint", ""),
    file("Sweep", "Paint,Sail"),
    file("Sweep,Paint", "Sail"),
  );
  merges(
    "an add stays behind when its neighbour moves down",
    file("Sweep", "Paint"),
    file("", "Sweep,Paint"),
    file("Sweep,Dust", "Paint"),
    file("Dust", "Sweep,Paint"),
  );
  merges(
    "one description added to each is two tasks",
    file("Sweep", "Paint"),
    file("Sweep,Rest", "Paint"),
    file("Sweep", "Rest,Paint"),
    file("Sweep,Rest", "Rest,Paint"),
  );
  merges(
    "twins are told apart",
    file("Rest", "Rest"),
    file("", "Rest"),
    file("Rest", "xRest"),
    file("", "xRest"),
  );
  disputes(
    "a tick, against the delete of that twin",
    "delete",
    file("Rest", "Rest"),
    file("", "Rest"),
    file("xRest", "Rest"),
  );
  merges(
    "an add goes along with its list",
    file("Sweep", "Paint"),
    `${list(second, "Paint")} / ¶ / ${list(first, "Sweep")}`,
    file("Sweep", "Paint,Sail"),
    `${list(second, "Paint,Sail")} / ¶ / ${list(first, "Sweep")}`,
  );
});

describe("captions", () => {
  disputes(
    "a move to two lists",
    "move",
    "- [ ] A / ¶ / One: / ¶ / Two:",
    "One: / ¶ / - [ ] A / ¶ / Two:",
    "One: / ¶ / Two: / ¶ / - [ ] A",
  );
  disputes(
    "within a task",
    "delete",
    "- [ ] P / ¶ /   Before: /   - [ ] A / ¶ /   After: /   - [ ] B",
    "- [ ] P / ¶ /   Before: /   - [ ] A /   - [ ] B / ¶ /   After:",
    "- [ ] P / ¶ /   Before: /   - [ ] A / ¶ /   After:",
  );
  disputes(
    "a list that goes from one caption to an empty one has moved",
    "delete",
    "Today: / ¶ / Later: / - [ ] A / - [ ] B",
    "Today: / - [ ] A / - [ ] B",
    "Today: / ¶ / Later: / - [ ] B",
    ["Today: / - [ ] A / - [ ] B", "Today: / - [ ] B"],
  );
  merges(
    "the same new caption is one list",
    "- [ ] A",
    "- [ ] A / ¶ / Later: / - [ ] O",
    "- [ ] A / ¶ / Later: / - [ ] T",
    "- [ ] A / ¶ / Later: / - [ ] O / - [ ] T",
    "- [ ] A / ¶ / Later: / - [ ] T / - [ ] O",
  );
  merges(
    "two new captions are two lists",
    "- [ ] A",
    "- [ ] A / ¶ / Soon: / - [ ] O",
    "- [ ] A / ¶ / Later: / - [ ] T",
    "- [ ] A / ¶ / Soon: / - [ ] O / ¶ / Later: / - [ ] T",
    "- [ ] A / ¶ / Later: / - [ ] T / ¶ / Soon: / - [ ] O",
  );
  merges(
    "a first task does not fall under the other side's caption",
    "# H",
    "# H / ¶ / Later: / - [ ] O",
    "# H / ¶ / - [ ] T",
    "# H / ¶ / - [ ] T / ¶ / Later: / - [ ] O",
  );
  merges(
    "a caption with new words keeps its list",
    "Today: / - [ ] A / - [ ] B",
    "**Monday** / - [ ] A / - [ ] B",
    "Today: / - [ ] B / - [ ] C",
    "**Monday** / - [ ] B / - [ ] C",
  );
});

describe.each([
  ["a heading", "# H / ¶"],
  ["a caption", "Today: / ¶"],
  ["another paragraph", "First things first. / ¶"],
])("a paragraph between %s and its whole list moves no task", (_, above) => {
  const [old, now] = ["- [ ] A / - [ ] B", "- [ ] N / - [ ] B / - [ ] C"];
  const [bare, introduced] = [above, `${above} / Keep this short. / ¶`];
  merges(
    "when it comes",
    `${bare} / ${old}`,
    `${introduced} / ${old}`,
    `${bare} / ${now}`,
    `${introduced} / ${now}`,
  );
  merges(
    "when it goes",
    `${introduced} / ${old}`,
    `${bare} / ${old}`,
    `${introduced} / ${now}`,
    `${bare} / ${now}`,
  );
});

describe("a caption with no blank line above it", () => {
  const base = "Today: / - [ ] Dust / - [ ] Sweep / **Later** / - [ ] Paint";
  merges(
    "is no part of the task above",
    base,
    base.replace("[ ] Sweep", "[x] Sweep"),
    base.replace("**L", "- [ ] Mop / **L"),
    base.replace("[ ] Sweep", "[x] Sweep / - [ ] Mop"),
  );
  merges(
    "stays so where one side put a task above it",
    "Later: / - [ ] A",
    "- [ ] N / Later: / - [ ] A",
    "Later: / - [x] A",
    "- [ ] N / Later: / - [x] A",
  );
  merges(
    "stays when that task goes",
    base,
    base.replace("[ ] Dust", "[x] Dust"),
    base.replace("- [ ] Sweep / ", ""),
    "Today: / - [x] Dust / **Later** / - [ ] Paint",
  );
  merges(
    "heads its list below an emptied one",
    base,
    "Today: / **Later** / - [ ] Paint / - [ ] Dust / - [ ] Sweep",
    base.replace("**L", "- [ ] Mop / **L"),
    "Today: / - [ ] Mop / **Later** / - [ ] Paint / - [ ] Dust / - [ ] Sweep",
  );
  disputes(
    "a move past it, against a delete",
    "delete",
    base,
    "Today: / - [ ] Sweep / **Later** / - [ ] Dust / - [ ] Paint",
    "Today: / - [ ] Sweep / **Later** / - [ ] Paint",
  );
  merges(
    "belongs to a task whose subtasks follow it",
    "- [ ] A / Steps: /   - [ ] a / - [ ] B",
    "- [ ] B / - [ ] A / Steps: /   - [ ] a",
    "- [ ] A / Steps: /   - [x] a / - [ ] B",
    "- [ ] B / - [ ] A / Steps: /   - [x] a",
  );
});

describe("archiving", () => {
  merges(
    "under a caption leaves a reopened task too",
    "- [x] A / - [ ] B / ¶ / Done: / - [x] Z",
    "- [ ] B / ¶ / Done: / - [x] Z / - [x] A",
    "- [ ] A / - [ ] B / ¶ / Done: / - [x] Z",
    "- [ ] A / - [ ] B / ¶ / Done: / - [x] Z",
  );

  const archived = (source) => parse(source, { today: "2027-03-01" }).archive().document.source;
  const sections = (source) =>
    parse(source).tasks.map(({ description, status, section }) => `${description} ${status} ${section}`);
  const base = (a = "", b = "") => `# Plan\n\n## Now\n\n- [x] Ship${a}\n  - [x] Tag${b}\n- [x] Rest\n`;

  test.each([
    ["the task is reopened", base(), (source) => source.replace("[x] Ship", "[ ] Ship")],
    [
      "the task is reopened, with ids",
      base(` ${id("a")}`, ` ${id("b")}`),
      (source) => source.replace("[x] Ship", "[>] Ship"),
    ],
    ["its subtask is reopened", base(), (source) => source.replace("[x] Tag", "[ ] Tag")],
    ["it gets an open subtask", base(), (source) => source.replace("- [x] Rest", "  - [ ] Sign\n$&")],
    [
      "it is reopened under Done",
      base().replace("Now", "Done"),
      (source) => source.replace("[x] Ship", "[ ] Ship"),
    ],
  ])("leaves a task where it was if %s", (_, source, reopen) => {
    const sides = [archived(source), reopen(source)];
    for (const merged of [merge(source, ...sides), merge(source, ...sides.toReversed())]) {
      expect(merged).toMatchObject({
        clean: true,
        warnings: [expect.stringContaining('"Ship" was archived')],
      });
      const [live, archive] = merged.text.split("## Archive");
      expect(sections(live)).toEqual(sections(sides[1]).slice(0, -1));
      expect(parse(archive).tasks.map(({ description }) => description)).toEqual(["Rest"]);
    }
  });

  test("takes no new task along, though the archive repeats its heading", () => {
    const merged = merge(base(), archived(base()), `${base()}- [ ] Next\n`);
    expect(sections(merged.text.split("## Archive")[0])).toEqual(["Next open Now"]);
  });

  test("takes along a note that follows a paragraph in the task", () => {
    const source = base("\n\n  Some words.");
    const edit = (each) => each.replace("  - [x] Tag\n", "$&  - went well\n");
    expect(merge(source, archived(source), edit(source)).text).toBe(edit(archived(source)));
  });

  test("takes along any other edit", () => {
    const edit = (source) => source.replace("Ship", "Ship ⏫");
    expect(merge(base(), archived(base()), edit(base()))).toMatchObject({
      text: edit(archived(base())),
      warnings: [],
    });
  });

  merges(
    "of a task that the same side finished",
    "- [ ] A / # Archive",
    "# Archive / - [x] A",
    "- [ ] A ⏫ / # Archive",
    "# Archive / - [x] A ⏫",
  );
});
