// Tasks in several files: one change to many, and moves and archives from one file to another.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { placeOfClaims } from "../../src/claims/lookup.ts";
import { readOwnRecords } from "../../src/claims/records.ts";
import { updateRecords } from "../../src/claims/saving.ts";
import { parse } from "../../src/index.ts";
import { taskUnderLock } from "../../src/workspace/files/task-names.ts";
import { machine } from "../claims/support.js";

const VAULT = { ".obsidian/app.json": "{}" };
const PLAN = "specs/001-a/tasks.md";
const OTHER_PLAN = "specs/002-b/tasks.md";
const KIRO = ".kiro/specs/a/tasks.md";
const STEPS = "docs/superpowers/plans/a.md";
const BOARD =
  "---\nkanban-plugin: board\n---\n\n## To do\n\n- [ ] Card\n\n## Done\n\n**Complete**\n- [x] Old\n";

const textsIn = ({ cwd }, names) =>
  Object.fromEntries(
    names.map((name) => [name, existsSync(join(cwd, name)) ? readFileSync(join(cwd, name), "utf8") : null]),
  );

/** Runs a command, and then undo and redo. `after` has the files that change, and `null` for one that goes. */
async function check(files, words, after, says = "") {
  const here = machine().folder(files);
  const names = Object.keys({ ...files, ...after });
  const before = textsIn(here, names);
  expect(await here.ok(words)).toMatch(says);
  expect(textsIn(here, names)).toEqual({ ...before, ...after });
  await here.ok("undo");
  expect(textsIn(here, names)).toEqual(before);
  await here.ok("redo");
  expect(textsIn(here, names)).toEqual({ ...before, ...after });
}

async function checkRefused(files, words, says) {
  const here = machine().folder(files);
  expect(await here.refused(words)).toMatch(says);
  expect(textsIn(here, Object.keys(files))).toEqual(files);
}

describe("several tasks", () => {
  const FILES = { ...VAULT, "A.md": "- [ ] One 🆔 a\n", "B.md": "- [ ] Two 🆔 b\n- [ ] Three 🆔 c\n" };

  test.each([
    ["start A:a B:b", "- [/] One 🆔 a\n", "- [/] Two 🆔 b\n- [ ] Three 🆔 c\n"],
    ["rm a c", "", "- [ ] Two 🆔 b\n"],
    ["edit a,b --priority high", "- [ ] One 🆔 a ⏫\n", "- [ ] Two 🆔 b ⏫\n- [ ] Three 🆔 c\n"],
  ])("%s is one change", (words, a, b) => check(FILES, words, { "A.md": a, "B.md": b }, /a "One", \w "T/));

  test("has one line in the log, and JSON names each task's file", async () => {
    const here = machine().folder(FILES);
    const { named, files } = await here.json("done a b c");
    expect(named.map(({ file }) => file.slice(-4))).toEqual(["A.md", "B.md", "B.md"]);
    expect(files).toHaveLength(2);
    expect((await here.json("log")).changes).toMatchObject([{ summary: "completed 3 tasks in A.md, B.md" }]);
  });

  test.each([
    ["edit b c --description New", /description is for one/],
    ["edit a b --depends-on c", /one file's tasks at a time/],
    ["start a d", /No file was changed. In C.md: .* is done/],
  ])("%s is refused", (words, says) => checkRefused({ ...FILES, "C.md": "- [x] Four 🆔 d\n" }, words, says));

  test("a task that someone holds refuses the whole start", async () => {
    const here = machine().folder(FILES);
    await here.ok("start a b --as ann");
    expect(await here.refused("start c a --as bob")).toMatch(/started by ann/);
    expect(here.read("B.md")).toContain("[ ] Three");
  });

  test("--quiet prints one plain word for each task, which leads back to it", async () => {
    const notes = [
      "a b",
      "a%20b",
      'Week\'s, "list"',
      "-x",
      "$(a)*",
      "日本 🎉",
      "a:b\\c",
      "n/a b",
      "~",
      "plain",
    ];
    const here = machine().folder({
      ...VAULT,
      ...Object.fromEntries(notes.map((name) => [`${name}.md`, "- [ ] Same 🆔 it\n"])),
    });
    const names = (await here.ok("list -q")).trim().split("\n");
    const found = [];
    for (const name of names) {
      expect(name).toMatch(/^(?!-)[\p{L}\d%_./-]+:it$/u);
      found.push((await here.json(`show ${name}`)).file);
    }
    expect(found.sort()).toEqual(notes.map((name) => join(here.cwd, `${name}.md`)).sort());
    await here.ok(["done", ...names]);
    expect(await here.ok("list --unfinished -q")).toBe("");
  });
});

describe("move --to", () => {
  const TASK = "- [ ] Call  __home__ 📅 2027-03-05\n  - [x] Dial\n\n    ```\n    a\tb\n    ```\n";

  test.each([
    [
      "a numbered list",
      "1. [ ] Pack\n",
      "1. [ ] Pack\n2. [ ] Call  __home__ 📅 2027-03-05\n   - [x] Dial\n\n     ```\n     a\tb\n     ```\n",
    ],
    ["CRLF and a BOM", "\uFEFF- [ ] Pack\r\n", `\uFEFF- [ ] Pack\r\n${TASK.replaceAll("\n", "\r\n")}`],
    ["no final newline", "- [ ] Pack", `- [ ] Pack\n${TASK.trimEnd()}`],
  ])("fits %s", (_, before, after) =>
    check({ "TODO.md": `${TASK}- [ ] Stay\n`, "B.md": before }, "move Call --to B.md", {
      "TODO.md": "- [ ] Stay\n",
      "B.md": after,
    }),
  );

  const TO = "## Now\n\n- [ ] Pack\n\t- [ ] Socks\n\n## Later\n\n- [ ] Sail\n";
  test.each([
    ["--section Later", `${TO}- [ ] Call\n`],
    ["--section New", `${TO}\n## New\n\n- [ ] Call\n`],
    ["--parent Pack", TO.replace("Socks\n", "Socks\n\t- [ ] Call\n")],
    ["--before Sail", TO.replace("- [ ] Sail", "- [ ] Call\n- [ ] Sail")],
    ["--after Pack", TO.replace("Socks\n", "Socks\n- [ ] Call\n")],
  ])("%s", (place, after) =>
    check({ "TODO.md": "\uFEFF* [ ] Call\r\n* [ ] Stay", "B.md": TO }, `move Call --to B.md ${place}`, {
      "TODO.md": "\uFEFF* [ ] Stay",
      "B.md": after,
    }),
  );

  test.each([
    [
      "a new file in a new folder, with tabs",
      { "TODO.md": "* [ ] Call\n\t* [ ] Dial\n" },
      "move Call --to new/B.md",
      { "TODO.md": "", "new/B.md": "# TODO\n\n* [ ] Call\n\t* [ ] Dial\n" },
    ],
    [
      "its own file is an ordinary move",
      { "TODO.md": "- [ ] A\n- [ ] B\n" },
      "move A --to TODO.md --after B",
      { "TODO.md": "- [ ] B\n- [ ] A\n" },
    ],
    [
      "an id holds across a vault",
      { ...VAULT, "A.md": "- [ ] Schema 🆔 a\n- [ ] Form ⛔ a\n", "B.md": "- [ ] Pack\n" },
      "move a --to B.md",
      { "A.md": "- [ ] Form ⛔ a\n", "B.md": "- [ ] Pack\n- [ ] Schema 🆔 a\n" },
    ],
    [
      "a plan gives the next labels, and dependencies inside follow",
      {
        [PLAN]:
          "- [ ] T001 [P] Api\n  - [ ] T002 Model\n  - [ ] T003 Form (depends on T002 for its fields)\n\nT001 comes first.\n",
        [OTHER_PLAN]: "- [ ] T001 Cart\n",
      },
      `move 001-a:T001 --to ${OTHER_PLAN}`,
      {
        [PLAN]: "T001 comes first.\n",
        [OTHER_PLAN]:
          "- [ ] T001 Cart\n- [ ] T002 [P] Api\n  - [ ] T003 Model\n  - [ ] T004 Form (depends on T003 for its fields)\n",
      },
      /It is now T002.*still mentions T001/s,
    ],
    [
      "an outline numbers subtasks under their parent",
      { "TODO.md": "- [ ] Api\n  - [ ] 1.5 litres\n", [KIRO]: "- [ ] 1. Cart\n" },
      `move Api --to ${KIRO}`,
      { "TODO.md": "", [KIRO]: "- [ ] 1. Cart\n- [ ] 2. Api\n  - [ ] 2.1 1.5 litres\n" },
    ],
    [
      "outside a plan a label stays",
      { [PLAN]: "- [ ] T001 Api\n", "B.md": "- [ ] T001 Old\n" },
      "move 001-a:T001 --to B.md",
      { [PLAN]: "", "B.md": "- [ ] T001 Old\n- [ ] T001 Api\n" },
      /Several tasks now have the label T001/,
    ],
    [
      "a step takes the text that follows it",
      { [STEPS]: "- [ ] One\n\nRun it.\n\n- [ ] Two\n", "docs/superpowers/plans/b.md": "- [ ] Zero\r\n" },
      "move One --to docs/superpowers/plans/b.md",
      { [STEPS]: "- [ ] Two\n", "docs/superpowers/plans/b.md": "- [ ] Zero\r\n- [ ] One\r\n\r\nRun it.\r\n" },
    ],
    [
      "the spec file is copied to the other folder",
      {
        "TODO.md": "- [ ] See [it](a.md) 📎 [spec](task-a.md) (ID: `a`)\n",
        "a.md": "",
        "task-a.md": "# Spec\n",
        "n/B.md": "- [ ] Pack\n",
      },
      "move a --to n/B.md",
      {
        "TODO.md": "",
        "n/task-a.md": "# Spec\n",
        "n/B.md": "- [ ] Pack\n- [ ] See [it](../a.md) 📎 [spec](task-a.md) (ID: `a`)\n",
      },
      /copy of task-a.md, which stays/,
    ],
    [
      "a link that is only named like a spec file is rewritten",
      { "TODO.md": "- [ ] See [guide](task-runner.md)\n", "task-runner.md": "", "n/B.md": "- [ ] Pack\n" },
      "move See --to n/B.md",
      { "TODO.md": "", "n/B.md": "- [ ] Pack\n- [ ] See [guide](../task-runner.md)\n" },
    ],
    [
      "a plan's folder means the plan",
      { "TODO.md": "- [ ] Api\n", [OTHER_PLAN]: "- [ ] T001 Cart\n" },
      "move Api --to specs/002-b",
      { "TODO.md": "", [OTHER_PLAN]: "- [ ] T001 Cart\n- [ ] T002 Api\n", "specs/002-b/TODO.md": null },
    ],
    [
      "definitions are copied, and one that differs is reported",
      {
        "TODO.md": "- [ ] See [a] and [b]\n\n[a]: a.md\n[b]: https://b.example\n",
        "a.md": "",
        "n/B.md": "- [ ] Pack\n\n[b]: https://c.example\n",
      },
      "move See --to n/B.md",
      {
        "TODO.md": "[a]: a.md\n[b]: https://b.example\n",
        "n/B.md": "- [ ] Pack\n- [ ] See [a] and [b]\n\n[a]: ../a.md\n\n[b]: https://c.example\n",
      },
      /uses \[b\], which line 6 defines differently/,
    ],
    [
      "links to its block follow",
      {
        ...VAULT,
        "A.md": "- [ ] Call ^abc\n- [ ] After [[#^abc]]\n",
        "B.md": "- [ ] Pack\n",
        "C.md": "![[A#^abc]] [[A]]\n",
      },
      "move Call --to B.md",
      {
        "A.md": "- [ ] After [[B#^abc]]\n",
        "B.md": "- [ ] Pack\n- [ ] Call ^abc\n",
        "C.md": "![[B#^abc]] [[A]]\n",
      },
    ],
  ])("%s", (_, files, words, after, says) => check(files, words, after, says));

  const B = { "B.md": "- [ ] Pack\n" };
  test.each([
    [
      "its own dependency",
      { "TODO.md": "- [ ] Schema 🆔 a\n- [ ] Call ⛔ a\n", ...B },
      "B.md",
      /"Call" depends on a "Schema"/,
    ],
    [
      "a dependency by label, in a vault too",
      { ...VAULT, "A.md": "- [ ] T001 Call\n- [ ] T002 Form (depends on T001)\n", ...B },
      "B.md",
      /T002 .* depends on T001/,
    ],
    [
      "a third note's dependency",
      { "v/.obsidian/app.json": "{}", "v/A.md": "- [ ] Call 🆔 a\n", "v/C.md": "- [ ] Form ⛔ a\n", ...B },
      "B.md --file v/A.md",
      /"Form" depends on a/,
    ],
    [
      "a dependency on a third note",
      { "v/.obsidian/app.json": "{}", "v/A.md": "- [ ] Call ⛔ a\n", "v/C.md": "- [ ] Form 🆔 a\n", ...B },
      "B.md --file v/A.md",
      /"Call" depends on a/,
    ],
    [
      "a new dependency",
      { "TODO.md": "- [ ] Call ⛔ a\n", "B.md": "- [ ] Pack 🆔 a\n" },
      "B.md",
      /would depend on a "Pack"/,
    ],
    [
      "a circle",
      { ...VAULT, "A.md": "- [ ] Call ⛔ a\n", "B.md": "- [ ] Pack 🆔 a\n" },
      "B.md --parent Pack",
      /circular/,
    ],
    ["a doubled id", { "TODO.md": "- [ ] Call 🆔 a\n", "B.md": "- [ ] Pack 🆔 a\n" }, "B.md", /share its id/],
    [
      "another status",
      { "TODO.md": "- [-] Call\n", [KIRO]: "- [ ] 1. Cart\n" },
      KIRO,
      /in-progress instead of cancelled/,
    ],
    [
      "a lost field",
      { "TODO.md": BOARD.replace("Card", "Call @{2027-03-05}"), ...B },
      "B.md",
      /due would be gone/,
    ],
    [
      "lost subtasks",
      { [KIRO]: "- [ ] 1. Call\n- [ ] 1.1 Dial\n", [PLAN]: "- [ ] T001 Cart\n" },
      PLAN,
      /not be a subtask/,
    ],
    ["lost notes", { [STEPS]: "- [ ] Call\n\nRun it.\n", ...B }, `B.md --file ${STEPS}`, /other notes/],
    [
      "a lane of finished cards",
      { "TODO.md": "- [ ] Call\n", "B.md": BOARD },
      "B.md --section Done",
      /finished cards/,
    ],
    [
      "another spec file",
      { "TODO.md": "- [ ] Call 📎 [spec](task-a.md)\n", "task-a.md": "A\n", "n/task-a.md": "B\n" },
      "n/B.md",
      /another text/,
    ],
    [
      "a doubled block id",
      { "TODO.md": "- [ ] Call ^b1\n", "B.md": "Text ^B1\r\n" },
      "B.md",
      /the id \^b1 already/,
    ],
    [
      "an id that another note of the new vault has",
      { "TODO.md": "- [ ] Call 🆔 a\n", "v/.obsidian/app.json": "{}", "v/C.md": "- [ ] Form 🆔 a\n" },
      "v/B.md",
      /share its id with a task in v.C.md/,
    ],
    [
      "a folder of plans",
      { "TODO.md": "- [ ] Call\n", [STEPS]: "- [ ] One\n" },
      "docs/superpowers/plans",
      /folder of plans/,
    ],
    ["another format", { "TODO.md": "- [ ] Call\n" }, "todo.txt", /not a markdown task file/],
  ])("is refused for %s", (_, files, to, says) => checkRefused(files, `move Call --to ${to}`, says));

  test.each([
    ["[r]: a.md", "n/B.md", true],
    ["[r]: #top", "B.md", true],
    ["[r]: a.md", "B.md", false],
    ["[r]: https://a.example", "n/B.md", false],
    ["[^r]: Some words", "n/B.md", false],
  ])("with %s in %s too, a warning is %s", async (definition, to, warns) => {
    const here = machine().folder({
      "TODO.md": `- [ ] See ${definition.split(":")[0]}\n\n${definition}\n`,
      [to]: `- [ ] Pack\n\n${definition}\n`,
    });
    expect((await here.ok(`move See --to ${to}`)).includes("may lead elsewhere")).toBe(warns);
  });

  test.each(["Private/x.md", ".trash/x.md", ".archive/x.md", "Templates/x.md", "inner/x.md"])(
    "keeps a dependency from %s, which the vault's search leaves out",
    async (to) => {
      const here = machine().folder({
        ...VAULT,
        ".obsidian/templates.json": '{"folder":"Templates"}',
        ".gitignore": "Private/\n",
        "A.md": "- [x] Permit 🆔 a\n",
        "B.md": "- [ ] Build ⛔ a\n",
      });
      for (const folder of [".", "inner"])
        execFileSync("git", ["init", "--quiet", folder], { cwd: here.cwd });
      for (const words of ["move A:a", "archive --file A.md"])
        expect(await here.refused(`${words} --to ${to}`)).toMatch(/"Build" depends on a/);
      await here.ok("move A:a --to Public/x.md");
    },
  );
});

test("a task that has left its file before the lock is not called deleted", () => {
  const document = parse("- [ ] Alpha\n- [ ] Beta\n");
  const found = { document, task: document.tasks[0] };
  expect(() => taskUnderLock(found, document.withSource("- [ ] Beta\n"))).toThrow(/is no longer in the file/);
});

describe("archive --to", () => {
  test("leaves a lane's mark on the board", () =>
    check({ "TODO.md": BOARD }, "archive --to D.md", {
      "TODO.md": BOARD.replace("- [x] Old\n", ""),
      "D.md": "# Archive\n\n## Done\n\n- [x] Old\n",
    }));

  test("makes the headings once, and empties the file's own archive too", async () => {
    const here = machine().folder(
      "# Work\n\n- [x] Top\n\n## Home\n\n- [x] Sweep\n- [ ] Paint\n\n### Roof\n\n- [-] Tile\n",
    );
    await here.ok("archive --to DONE.md");
    here.write("# Work\n\n## Shop\n\n- [x] Buy\n\n## Archive\n\n### Home\n\n- [x] Paint\n");
    expect(await here.ok("archive --to DONE.md")).toContain("Archived 2 tasks in DONE.md");
    expect(here.read("DONE.md")).toBe(
      "# Archive\n\n- [x] Top\n\n## Home\n\n- [x] Sweep\n- [x] Paint\n\n### Roof\n\n- [-] Tile\n\n## Shop\n\n- [x] Buy\n",
    );
    expect(await here.ok("archive --to NONE.md")).toContain("Nothing to archive");
    expect(existsSync(join(here.cwd, "NONE.md"))).toBe(false);
  });

  test("uses the headings of a file with no title, and rewrites only the new links", () =>
    check(
      {
        "TODO.md": "- [x] [A](a.md)\n\n## Home\n\n- [x] [B](a.md)\n- [ ] Open\n",
        "a.md": "",
        "n/a.md": "",
        "n/D.md": "## Home\r\n\r\n- [x] [Old](a.md)\r\n",
      },
      "archive --to n/D.md",
      {
        "TODO.md": "## Home\n\n- [ ] Open\n",
        "n/D.md": "- [x] [A](../a.md)\r\n\r\n## Home\r\n\r\n- [x] [Old](a.md)\r\n- [x] [B](../a.md)\r\n",
      },
    ));

  const CHAIN = "- [x] A 🆔 a\n- [x] B 🆔 b ⛔ a\n- [ ] C ⛔ b\n";
  test("leaves what an open task depends on", () =>
    check(
      { "TODO.md": `${CHAIN}- [x] D\n` },
      "archive --to D.md",
      { "TODO.md": CHAIN, "D.md": "# Archive\n\n- [x] D\n" },
      /Not archived.* a "A", b "B"/,
    ));

  test("takes that too in a vault, where the dependency holds", async () => {
    const here = machine().folder({ ...VAULT, "TODO.md": CHAIN });
    await here.ok("archive --to D.md");
    expect(here.read()).toBe("- [ ] C ⛔ b\n");
    expect(await here.ready()).toEqual(["C"]);
    expect((await here.json("lint")).messages).toEqual([]);
  });

  test("refuses a board", () =>
    checkRefused({ "TODO.md": "- [x] A\n", "B.md": BOARD }, "archive --to B.md", /live cards/));
});

describe("a claim", () => {
  async function expectHeld(here, file) {
    const { tasks, warnings = [] } = await here.json("list --mine --as ann");
    expect(tasks.map((task) => [task.file, task.claim.holder])).toEqual([[join(here.cwd, file), "ann"]]);
    expect(warnings).toEqual([]);
    expect(await here.refused(`start Alpha --file ${file} --as bob`)).toMatch(/started by ann/);
  }

  test.each(["", " --as bob", " --as ann"])("goes along, and back with undo%s", async (as) => {
    const main = machine().repository("- [ ] Alpha\n- [ ] Beta\n");
    const other = main.worktree("other");
    await main.ok("take --as ann");
    for (const [words, file] of [
      ["move Alpha --to B.md", "B.md"],
      ["undo", "TODO.md"],
      ["redo", "B.md"],
    ]) {
      expect(await main.ok(words + as)).not.toMatch(/Warning/);
      await expectHeld(main, file);
      expect(await other.ready()).toEqual(["Beta"]);
    }
    main.commit();
    other.git("merge", "main");
    expect(await other.refused("start Alpha --file B.md --as bob")).toMatch(/started by ann/);
    expect(await main.ok("done Alpha --as ann")).not.toMatch(/Warning/);
  });

  /** Each file's holders, in the order of its tasks. */
  async function holdersIn(here, ...files) {
    const lists = [];
    for (const file of files) lists.push(await here.json(`list --file ${file}`));
    return lists.map(({ tasks }) => tasks.map(({ claim }) => claim?.holder ?? "").join());
  }

  test("stays on a task whose link to the moved one is rewritten", async () => {
    const here = machine().folder({
      ...VAULT,
      "Inbox.md": "- [ ] Alpha ^b1\n",
      "Today.md": "- [ ] ![[Inbox#^b1]]\n",
    });
    await here.ok("start Today:b1 --as bob");
    for (const words of [["move", "Inbox:Alpha", "--to", "House move 2027.md"], ["undo"], ["redo"]]) {
      expect(await here.ok([...words, "--as", "ann"])).not.toMatch(/Warning/);
      expect(await holdersIn(here, "Today.md")).toEqual(["bob"]);
    }
  });

  test.each([
    ["- [ ] Test\n- [ ] Test\n", "", "bob,ann"],
    ["- [ ] Test\n- [ ] Test\n", " --before Test", "ann,bob"],
    ["1. [ ] Test\n2. [ ] Other\n", "", "bob,ann"],
    ["1. [ ] Test\n2. [ ] Other\n", " --before Test", "ann,bob"],
  ])("is not mixed up with that on a task with the same words: %j%s", async (text, place, holders) => {
    const here = machine().folder({ "TODO.md": text, "B.md": text.replace(/\n.+/, "") });
    const [first, second] = (await here.json("list")).tasks;
    await here.ok(`start ${first.id} --as ann`);
    await here.ok(`start ${second.id} --as cy`);
    await here.ok("start Test --file B.md --as bob");
    for (const [words, expected] of [
      [`move ${first.id} --to B.md${place}`, ["cy", holders]],
      ["undo", ["ann,cy", "bob"]],
      ["redo", ["cy", holders]],
    ]) {
      await here.ok(`${words} --as ann`);
      expect(await holdersIn(here, "TODO.md", "B.md"), words).toEqual(expected);
    }
  });

  test("that was taken over since goes back with an undo of the move", async () => {
    const here = machine().folder({ "TODO.md": "- [ ] Alpha\n", "B.md": "- [ ] Pack\n" });
    await here.ok("start Alpha --as ann");
    await here.ok("move Alpha --to B.md --as ann");
    await here.ok("start Alpha --file B.md --force --as bob");
    await here.ok("undo --as ann");
    expect(await holdersIn(here, "TODO.md", "B.md")).toEqual(["bob", ""]);
    expect(await here.refused("undo --as ann")).toMatch(/Your start of it can no longer/);
  });

  test("follows a new label, which its holder is told", async () => {
    const here = machine().folder({ [PLAN]: "- [ ] T001 Alpha\n", [OTHER_PLAN]: "- [ ] T001 Cart\n" });
    await here.ok("start 001-a:T001 --as ann");
    await here.ok(`move 001-a:T001 --to ${OTHER_PLAN}`);
    expect(await here.refused("done T001 --as ann")).toMatch(/is now T002/);
    await expectHeld(here, OTHER_PLAN);
    await here.ok("undo");
    expect(await here.ok("done T001 --as ann")).toContain('Completed T001 "Alpha"');
  });

  test("that a killed move has left under both files is found in the new one", async () => {
    const { env, folder } = machine();
    const here = folder("- [ ] Alpha\n- [ ] Beta\n");
    await here.ok("start Alpha --as ann");
    const source = placeOfClaims(join(here.cwd, "TODO.md"));
    const [record] = readOwnRecords(env, source);
    await here.ok("move Alpha --to B.md --as ann");
    updateRecords({ env, now: () => new Date() }, source, () => [{ ...record, changed: record.changed + 2 }]);
    await expectHeld(here, "B.md");
    expect(await here.ok("list --mine --as ann")).not.toContain("not found");
  });

  test("is not called deleted in another worktree", async () => {
    const main = machine().repository("- [ ] Alpha\n- [ ] Beta\n");
    const other = main.worktree("other");
    await main.ok("take --as ann");
    await main.ok("move Alpha --to B.md --as ann");
    expect(await other.ok("list")).toContain("moved or removed on main");
  });

  test("of another worktree keeps the task where it is", async () => {
    const main = machine().repository("- [ ] Alpha\n");
    await main.worktree("other").ok("take --as ann");
    expect(await main.refused("move Alpha --to B.md")).toMatch(/in progress on other, started by ann/);
  });
});

test.each(["move A", "archive"])("%s refuses a folder that does not exist", (words) =>
  checkRefused({ "TODO.md": "- [x] A\n" }, `${words} --to nope/`, /There is no folder nope\. Make it first/),
);
