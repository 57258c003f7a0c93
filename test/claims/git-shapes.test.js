// Claims in repositories and histories that are less plain, with real git.
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { tempFolder } from "../support/folder.js";
import { HOUR, machine, THREE } from "./support.js";

const PLAN = "specs/001-a/tasks.md";

function withPlan(text, name = PLAN) {
  const { clock, repository } = machine();
  const main = repository();
  mkdirSync(dirname(join(main.cwd, name)), { recursive: true });
  main.write(text, name);
  main.commit();
  return { clock, main };
}

test("a submodule's main worktree is seen from its other ones, also with a box set by hand", async () => {
  const { folderAt, repository } = machine();
  const [inner, outer] = [repository(THREE), repository("")];
  outer.git("-c", "protocol.file.allow=always", "submodule", "add", inner.cwd, "sub");
  const linked = join(tempFolder(), "linked");
  outer.git("-C", "sub", "worktree", "add", linked);
  const sub = folderAt(join(outer.cwd, "sub"));
  sub.byHand("[ ]", "[>]");
  expect([await folderAt(linked).take("--as ann"), await sub.take("--as bob")]).toEqual(["Beta", "Gamma"]);
});

test("an empty .git is no repository to warn of", async () => {
  const here = machine().folder(THREE);
  mkdirSync(join(here.cwd, ".git"));
  expect(await here.json("take")).toMatchObject({ state: "ready", warnings: [] });
});

describe("a plan that is renamed", () => {
  const TWO = "- [ ] T001 [P] One\n- [ ] T002 [P] Two\n- [ ] T003 [P] Three\n";
  const rename = ({ cwd }) => renameSync(join(cwd, "specs/001-a"), join(cwd, "specs/002-b"));

  test.each([
    ["here", false],
    ["here", true],
    ["there", false],
    ["there", true],
  ])("%s (committed: %s) keeps the other's claims and finished work", async (where, isCommitted) => {
    const { main } = withPlan(TWO);
    const other = main.worktree("other");
    const renamer = where === "here" ? main : other;
    rename(renamer);
    if (isCommitted) renamer.commit();
    await other.ok("take --as ann");
    await other.ok("take --done T001 --as ann");
    expect([await main.take("--as bob"), await other.take("--as cy")]).toEqual(["T003 [P] Three", "waiting"]);
  });

  test.each(["here", "there"])(
    "%s is still covered beside a TODO.md, for the other's claim",
    async (where) => {
      const { main } = withPlan(TWO);
      const other = main.worktree("other");
      rename(where === "here" ? main : other);
      await other.ok("take --as ann");
      main.write("- [x] Sweep\n");
      expect(await main.take("--as bob")).toBe("T002 [P] Two");
    },
  );

  test.each([false, true])(
    "here (committed: %s) keeps what a branch with no claims has done",
    async (isCommitted) => {
      const { main } = withPlan(TWO);
      main.git("switch", "--create", "work");
      main.write(TWO.replace("[ ]", "[X]"), PLAN);
      main.commit();
      main.git("switch", "main");
      rename(main);
      if (isCommitted) main.commit();
      expect(await main.take()).toBe("T002 [P] Two");
    },
  );
});

test.each(["in one worktree", "across two"])(
  "a claim whose box is stashed outlasts its plan's rename, %s",
  async (how) => {
    const { main } = withPlan("- [ ] T001 One\n- [ ] T002 Two\n");
    const anns = how === "across two" ? main.worktree("other") : main;
    await anns.ok("take --as ann");
    anns.git("stash");
    main.git("mv", "specs/001-a", "specs/001-r");
    main.commit();
    anns.git("merge", "main");
    expect((await main.json("take --as bob")).reason).toContain("started by ann");
  },
);

describe("a claim whose box is stashed", () => {
  const FOUR = "- [ ] T001 [P] One\n- [ ] T002 [P] Two\n- [ ] T003 [P] Three\n- [ ] T004 [P] Four\n";
  const rename = (tree) => tree.git("mv", "specs/001-a", "specs/002-b");

  test.each(["before", "after"])("holds if the stash also has a rename from %s the take", async (when) => {
    const { main } = withPlan(FOUR);
    const other = main.worktree("other");
    if (when === "before") rename(main);
    await main.ok("take --as ann");
    if (when === "after") rename(main);
    main.git("stash");
    expect([await other.take("--as bob"), await main.take("--as cy")]).toEqual([
      "T002 [P] Two",
      "T003 [P] Three",
    ]);
  });

  test.each(["is the second", "is not staged", "comes with a tick"])(
    "holds if the stashed rename %s",
    async (how) => {
      const { main } = withPlan(FOUR);
      const other = main.worktree("other");
      if (how === "is not staged") renameSync(join(main.cwd, "specs/001-a"), join(main.cwd, "specs/002-b"));
      else rename(main);
      if (how === "is the second") {
        main.commit();
        main.git("mv", "specs/002-b", "specs/003-c");
      }
      await main.ok("take --as ann");
      if (how === "comes with a tick") await main.ok("done One --as ann");
      main.git("stash");
      expect(await other.take("--as bob")).toBe("T002 [P] Two");
    },
  );

  test("is known by its title, if all that is left stands under a new heading", async () => {
    const { main } = withPlan("# Blog\n\n## Alerts\n\n- [ ] T001 Log\n\n## Search\n\n- [ ] T002 Log\n");
    const other = main.worktree("other");
    for (const label of ["T001", "T002"]) await other.ok(`done ${label}`);
    main.write("# Blog\n\n## Search for admins\n\n- [ ] T001 Log\n", PLAN);
    rename(main);
    main.commit();
    expect(await main.take("--as bob")).toBe("behind");
  });

  test("holds if its plan and a like one are both renamed", async () => {
    const { main } = withPlan(FOUR.replace("Four", "Other"));
    const name = "specs/005-z/tasks.md";
    mkdirSync(join(main.cwd, "specs/005-z"));
    main.write(FOUR, name);
    main.commit();
    const other = main.worktree("other");
    await other.ok(`take --as ann --file ${name}`);
    other.git("stash");
    rename(main);
    main.git("mv", "specs/005-z", "specs/006-y");
    main.commit();
    expect(await main.take("--as bob --file specs/006-y/tasks.md")).toBe("T002 [P] Two");
  });

  test("holds if an autostash has the rename", async () => {
    const { main } = withPlan(FOUR);
    const other = main.worktree("other");
    for (const tree of [main, other]) {
      tree.write(tree.cwd, "clash.txt");
      tree.commit();
    }
    rename(main);
    await main.ok("take --as ann");
    expect(() => main.git("rebase", "--autostash", "other")).toThrow();
    expect(await other.take("--as bob")).toBe("T002 [P] Two");
  });

  test("says nothing of a like plan that was there beside the renamed one", async () => {
    const { main } = withPlan(FOUR);
    const other = main.worktree("other");
    mkdirSync(join(main.cwd, "specs/005-z"));
    main.write(FOUR.replace("Four", "Other"), "specs/005-z/tasks.md");
    await main.ok("take --as ann --file specs/005-z/tasks.md");
    await main.ok("done One --as ann --file specs/005-z/tasks.md");
    main.commit();
    rename(main);
    main.git("stash");
    expect(await other.take("--as bob")).toBe("T001 [P] One");
  });

  test("says nothing of a tick in an uncommitted like plan", async () => {
    const text = "- [x] T001 Setup\n- [x] T002 Model\n- [x] T003 Build login\n- [ ] T004 Run tests\n";
    const { main } = withPlan(text);
    const other = main.worktree("other");
    mkdirSync(join(main.cwd, "specs/005-z"));
    main.write(text.replace("login", "billing"), "specs/005-z/tasks.md");
    await main.ok("take --as ann --file specs/005-z/tasks.md");
    await main.ok("done T004 --as ann --file specs/005-z/tasks.md");
    rename(main);
    main.git("stash");
    expect(await other.take("--as bob")).toBe("T004 Run tests");
  });

  test.each(["one worktree", "both"])(
    "holds if the plan was renamed over a stub that is in %s",
    async (where) => {
      const { main } = withPlan(FOUR);
      const other = main.worktree("other");
      mkdirSync(join(main.cwd, "specs/002-b"));
      main.write("# Tasks\n", "specs/002-b/tasks.md");
      main.commit();
      if (where === "both") other.git("merge", "main");
      main.git("mv", "--force", PLAN, "specs/002-b/tasks.md");
      await main.ok("take --as ann");
      main.git("stash");
      expect(await other.take(`--as bob --file ${PLAN}`)).toBe("T002 [P] Two");
    },
  );

  test("stays with its own plan if a like one stands beside it here", async () => {
    const { main } = withPlan(FOUR);
    mkdirSync(join(main.cwd, "specs/005-z"));
    main.write(FOUR.replace("Four", "Other"), "specs/005-z/tasks.md");
    await main.ok("take --as ann --file specs/005-z/tasks.md");
    rename(main);
    main.git("stash");
    expect(await main.take(`--as cy --file ${PLAN}`)).toBe("T001 [P] One");
    expect(await main.refused(`release One --as ann --file ${PLAN}`)).toContain("by cy");
  });

  test("keeps its plan among the files that take covers, after a rename", async () => {
    const { main } = withPlan(FOUR);
    main.write("- [x] Old\n");
    main.commit();
    await main.ok(`take --as ann --file ${PLAN}`);
    main.git("stash");
    rename(main);
    main.commit();
    expect(await main.ok("list --mine --as ann")).toContain("One");
    expect(await main.take("--as bob")).toBe("T002 [P] Two");
  });

  test("is released only after a forced start, if the rename is in doubt", async () => {
    const { main } = withPlan(FOUR);
    await main.ok("take --as ann");
    main.git("stash");
    rename(main);
    main.write(`${FOUR}- [ ] T005 [P] Five\n- [ ] T006 [P] Six\n`, "specs/002-b/tasks.md");
    main.commit();
    expect(await main.refused("release One --as ann")).toContain("in another file");
    await main.ok("start One --force --as ann");
    await main.ok("release One --as ann");
    expect(await main.take("--as bob")).toBe("T001 [P] One");
  });
});

describe("a plan that is renamed over a stub that both worktrees have", () => {
  const STUB = "specs/002-b/tasks.md";
  const TEXT =
    "# Login\n\n- [ ] T001 [P] One\n- [ ] T002 [P] Two\n- [ ] T003 [P] Three\n- [ ] T004 [P] Four\n";

  test.each([false, true])("keeps the claims and ticks of both (committed: %s)", async (isCommitted) => {
    const { main } = withPlan(TEXT);
    mkdirSync(join(main.cwd, "specs/002-b"));
    main.write("# Tasks\n", STUB);
    main.commit();
    const other = main.worktree("other");
    main.git("mv", "--force", PLAN, STUB);
    main.write(TEXT.replace("Login", "Accounts"), STUB);
    if (isCommitted) main.commit();
    other.write(TEXT.replace("[ ] T003", "[X] T003"), PLAN);
    expect([
      await main.take(`--as ann --file ${STUB}`),
      await other.take(`--as bob --file ${PLAN}`),
      await main.take(`--as cy --file ${STUB}`),
      await other.take(`--as dee --file ${PLAN}`),
    ]).toEqual(["T001 [P] One", "T002 [P] Two", "T004 [P] Four", "waiting"]);
  });
});

describe("tasks that have gone to another file", () => {
  const FOUR = "- [ ] T001 [P] One\n- [ ] T002 [P] Two\n- [ ] T003 [P] Three\n- [ ] T004 [P] Four\n";
  const GROWN = `${FOUR}- [ ] T005 [P] Five\n- [ ] T006 [P] Six\n`;

  test.each([false, true])(
    "are followed past a note at the old name (committed: %s)",
    async (isCommitted) => {
      const { main } = withPlan(FOUR, "TODO.md");
      const other = main.worktree("other");
      other.byHand("[ ]", "[x]");
      await other.ok("take --as ann");
      main.write(GROWN, "plan.md");
      main.write("Moved to plan.md\n");
      if (isCommitted) main.commit();
      expect([await main.take("--as bob --file plan.md"), await other.take("--as cy")]).toEqual([
        "T003 [P] Three",
        "T004 [P] Four",
      ]);
    },
  );

  test("are followed if a like plan takes the old name", async () => {
    const planOf = (title) =>
      `### Task 1: ${title}\n\n- [ ] Write the test\n- [ ] Make it pass\n- [ ] Commit\n`;
    const [first, second] = [1, 2].map((name) => `docs/superpowers/plans/${name}.md`);
    const { main } = withPlan(planOf("Login"), first);
    const other = main.worktree("other");
    await other.ok("done test");
    other.commit();
    main.write(planOf("Login"), second);
    main.write(planOf("Billing"), first);
    main.commit();
    expect(await main.take(`--file ${second}`)).toBe("behind");
  });

  describe.each(["held", "finished"])("stay %s if one was cut and pasted", (state) => {
    test.each(["is left", "is committed", "is deleted"])("and the rest %s", async (rest) => {
      const { main, clock } = withPlan(`# Plan\n\n${FOUR}`);
      const other = main.worktree("other");
      await other.ok("take --as ann");
      if (state === "finished") {
        await other.ok("done T001 --as ann");
        other.commit();
        clock.ahead = 3 * HOUR;
      }
      main.write(FOUR.replace(/.*\n/, ""), PLAN);
      if (rest === "is deleted") main.git("rm", "--force", PLAN);
      main.write("# Later\n\n- [ ] T007 [P] One\n- [ ] Sweep\n- [ ] Dust\n");
      if (rest !== "is left") main.commit();
      expect(await main.take("--as bob --file TODO.md")).toBe("Sweep");
    });
  });

  test.each(["a new file", "one that was there"])(
    "stay finished by a branch with no claims, in %s",
    async (where) => {
      const { main } = withPlan(FOUR, "TODO.md");
      if (where !== "a new file") main.write("- [ ] Sweep\n", "later.md");
      main.commit("--allow-empty");
      main.git("switch", "--create", "work");
      main.byHand("[ ]", "[x]");
      main.commit();
      main.git("switch", "main");
      main.write(FOUR.replace(/.*\n/, ""));
      main.write("- [ ] T001 [P] One\n- [ ] Sweep\n", "later.md");
      expect(await main.take("--file later.md")).toBe("Sweep");
    },
  );

  test("are known by their headings if their words repeat, and their holder sees them go", async () => {
    const steps = (title) => `### Task 1: ${title}\n\n- [ ] Test\n- [ ] Commit\n\n`;
    const { main } = withPlan(steps("Login") + steps("Form"), "TODO.md");
    const other = main.worktree("other");
    await other.ok("take --as ann");
    main.write(steps("Form"));
    main.write(steps("Login") + steps("Cart"), "later.md");
    expect((await main.json("next --file later.md")).tasks.map(({ section }) => section)).toEqual([
      "Task 1: Login",
      "Task 1: Cart",
      "Task 1: Cart",
    ]);
    for (const command of ["list --mine", "prime"])
      expect(await other.ok(`${command} --as ann`)).toContain("removed on main");
  });

  test("stay held if a finished task has the same words", async () => {
    const [back, front] = ["## Back\n- [x] Test\n", "## Front\n- [ ] Test\n- [ ] Style\n"];
    const rest = "## Ops\n- [ ] Deploy\n- [ ] Watch\n";
    const { main } = withPlan(back + front + rest, "TODO.md");
    await main.worktree("other").ok("take --as ann");
    main.write(back + rest);
    main.write(front, "front.md");
    main.commit();
    expect(await main.take("--as bob --file front.md")).toBe("Style");
  });

  test("are not those that another worktree has in both files", async () => {
    const { main } = withPlan("- [ ] Update docs\n- [ ] Style\n", "web.md");
    const other = main.worktree("other");
    other.write("- [ ] Update docs\n- [ ] Route\n- [ ] Cache\n", "api.md");
    await other.ok("take --as ann --file api.md");
    expect(await main.take("--as bob --file web.md")).toBe("Update docs");
  });

  describe.each(["held", "finished"])("stay %s if their plan is folded into another", (state) => {
    test.each(["main", "the holder"])("by %s", async (who) => {
      const moved = "## Check\n\n- [ ] T004 Run tests\n- [ ] T005 Route it\n";
      const { main } = withPlan(moved.replace("T004", "T014"));
      const [name, rest] = [
        "specs/002-b/tasks.md",
        "## Check\n\n- [x] T001 Hash\n- [x] T002 Salt\n- [x] T003 Run tests\n",
      ];
      mkdirSync(join(main.cwd, "specs/002-b"));
      main.write(rest, name);
      main.commit();
      const other = main.worktree("other");
      const [folder, anns, bobs] = who === "main" ? [main, PLAN, name] : [other, name, PLAN];
      const label = who === "main" ? "T014" : "T004";
      folder.git("rm", PLAN);
      folder.write(`${rest}\n${moved}`, name);
      folder.commit();
      await other.ok(`start ${label} --force --as ann --file ${anns}`);
      if (state === "finished") await other.ok(`done ${label} --as ann --file ${anns}`);
      expect(await main.take(`--as bob --file ${bobs}`)).toBe(state === "held" ? "waiting" : "behind");
    });
  });

  test("are not those of a list that has changed much, beside a plan that resembles it", async () => {
    const { main } = withPlan("- [ ] T001 Log\n- [ ] T002 Plan\n- [ ] T003 Draw\n- [ ] T004 Cache\n");
    main.write("- [ ] Test\n\n## Old\n\n- [ ] Log\n- [ ] Check\n- [ ] Ship\n");
    main.commit();
    const other = main.worktree("other");
    main.write("- [ ] Test\n- [ ] Sweep\n- [ ] Dust\n");
    main.write("- [ ] T001 Log\n", PLAN);
    await main.ok("take --as cy");
    expect(await other.refused("start Test --as ann --file TODO.md")).toContain("started by cy");
  });

  test("stay finished on a branch if they are numbered steps", async () => {
    const steps = (title) => `### Task 1: ${title}\n\n- [ ] **Step 1: Test**\n- [ ] **Step 2: Commit**\n\n`;
    const [first, second] = [1, 2].map((name) => `docs/superpowers/plans/${name}.md`);
    const { main } = withPlan(steps("Form") + steps("Hash") + steps("Mail"), first);
    main.git("switch", "--create", "work");
    main.write(main.read(first).replace("[ ]", "[x]"), first);
    main.commit();
    main.git("switch", "main");
    main.write(steps("Hash") + steps("Mail"), first);
    main.write(steps("Form"), second);
    expect(await main.take(`--file ${second}`)).toBe("behind");
  });

  test.each(["in a worktree", "on a branch", "by hand"])(
    "stay taken %s that has folded their plan into another",
    async (where) => {
      const { main } = withPlan("- [x] T001 Hash\n- [ ] T002 Build form (depends on T001) in u.py\n");
      const [name, rest] = ["specs/002-b/tasks.md", "- [x] T001 Salt\n- [x] T002 Mix\n- [x] T003 Bake\n"];
      mkdirSync(join(main.cwd, "specs/002-b"));
      main.write(rest, name);
      main.commit();
      const other = where === "on a branch" ? main : main.worktree("other");
      if (other === main) main.git("switch", "--create", "work");
      other.git("rm", PLAN);
      other.write(`${rest}- [${where === "in a worktree" ? " " : "x"}] T004 Build form in u.py\n`, name);
      if (where !== "by hand") other.commit();
      if (where === "on a branch") main.git("switch", "main");
      if (where === "in a worktree") await other.ok("take --as ann");
      expect(await main.take("--as bob")).toBe(where === "in a worktree" ? "waiting" : "behind");
    },
  );

  test("stay held while their holder merges the move", async () => {
    const { main } = withPlan(FOUR, "TODO.md");
    const other = main.worktree("other");
    await other.ok("take --as ann");
    other.commit();
    main.write(FOUR.replace(/.*\n/, ""));
    main.write("- [ ] T001 [P] One\n", "later.md");
    main.commit();
    expect(() => other.git("merge", "main")).toThrow();
    for (const tree of [main, other]) expect(await tree.take("--as bob --file later.md")).toBe("waiting");
  });

  test("are still their holder's, if the box went along to another task file", async () => {
    const { main } = withPlan("- [x] T001 Set up\n");
    main.write("- [ ] Alpha\n- [x] Alpha tests\n");
    await main.ok("take --as ann");
    main.write("- [x] Alpha tests\n");
    main.write("- [x] T001 Set up\n- [>] T002 Alpha\n", PLAN);
    expect(await main.ok("prime --as ann")).toContain("Alpha");
    expect(await main.take("--as bob")).toBe("waiting");
  });

  test("do not take the other tasks of their file along", async () => {
    const { main } = withPlan("- [ ] T001 Add the form\n- [ ] T002 Route it\n- [ ] T003 Update docs\n");
    await main.worktree("other").ok("take --as ann");
    main.write("- [ ] T001 Add the form\n- [ ] T002 Route it\n", PLAN);
    main.write("- [ ] T001 Render bills\n- [ ] T002 Update docs\n");
    expect(await main.take("--as bob --file TODO.md")).toBe("T001 Render bills");
  });

  test.each(["held", "finished"])("stay %s if each side has pasted them elsewhere", async (state) => {
    const { main } = withPlan(FOUR, "TODO.md");
    const other = main.worktree("other");
    other.write(FOUR.replace(/.*\n/, ""));
    other.write("- [ ] T001 [P] One\n", "now.md");
    await other.ok("take --as ann --file now.md");
    if (state === "finished") await other.ok("done T001 --as ann --file now.md");
    main.write(FOUR.replace(/.*\n/, ""));
    main.write("- [ ] T001 [P] One\n- [ ] Sweep\n- [ ] Dust\n", "later.md");
    expect(await main.take("--as bob --file later.md")).toBe("Sweep");
  });

  test("are not the steps that every plan repeats", async () => {
    const planOf = (...titles) =>
      titles.map((title, at) => `### Task ${at + 1}: ${title}\n\n- [ ] Test\n- [ ] Commit\n`).join("\n");
    const { main } = withPlan(planOf("Login", "Form"), "PLAN.md");
    await main.worktree("other").ok("take --as ann --file PLAN.md");
    main.write("Done with that.\n", "PLAN.md");
    main.write(planOf("Bill", "Invoice", "Tax"), "bill.md");
    expect((await main.json("take --as bob --file bill.md")).task).toMatchObject({
      description: "Test",
      section: "Task 1: Bill",
    });
  });

  test("are not called finished where they have gone from", async () => {
    const { main } = withPlan(FOUR, "TODO.md");
    const other = main.worktree("other");
    other.write("- [x] T001 [P] One\n");
    other.write(FOUR.replace(/.*\n/, ""), "later.md");
    expect(await main.take()).toBe("behind");
  });

  test("are not those of a plan that was squash-merged and deleted, in a worktree that is left", async () => {
    const { main } = withPlan("- [ ] T001 Write the test\n- [ ] T002 Build login\n- [ ] T003 Ship login\n");
    const other = main.worktree("other");
    await other.ok("take --as ann");
    await other.ok("done T001 T002 T003 --as ann");
    other.commit();
    main.git("merge", "--squash", "other");
    main.commit();
    main.git("rm", PLAN);
    main.write("- [ ] Write the test\n- [ ] Sweep\n- [ ] Dust\n");
    main.commit();
    expect(await main.take("--as bob")).toBe("Write the test");
  });

  test.each([
    ["finished", FOUR],
    ["held", GROWN],
  ])("stay %s if git never tracked their plan", async (state, text) => {
    const { main, clock } = withPlan("Text.\n", "README.md");
    const other = main.worktree("other");
    for (const tree of [main, other]) mkdirSync(join(tree.cwd, "specs/001-a"), { recursive: true });
    other.write(FOUR, PLAN);
    await other.ok("take --as ann");
    if (state === "finished") {
      await other.ok("done T001 --as ann");
      clock.ahead = 3 * HOUR;
    }
    main.write(text, PLAN);
    renameSync(join(main.cwd, "specs/001-a"), join(main.cwd, "specs/002-b"));
    expect(await main.take("--as bob")).toBe("T002 [P] Two");
  });
});

test.each([false, true])(
  "two features that share a template's tasks are two (committed: %s)",
  async (isCommitted) => {
    const { main } = withPlan("Text.\n", "README.md");
    const trees = { login: main, billing: main.worktree("other") };
    for (const [name, tree] of Object.entries(trees)) {
      mkdirSync(join(tree.cwd, `specs/001-${name}`), { recursive: true });
      const text = `## Setup\n\n- [ ] T001 Create the project\n- [ ] T002 Set up lint\n- [ ] T003 Build ${name}\n`;
      tree.write(text, `specs/001-${name}/tasks.md`);
      if (isCommitted) tree.commit();
    }
    for (const [name, tree] of Object.entries(trees))
      expect(await tree.take(`--as ${name}`)).toBe("T001 Create the project");
  },
);

test("nothing that is done in a plan ends a claim on a like one that still stands", async () => {
  const { main } = withPlan("Text.\n", "README.md");
  const other = main.worktree("other");
  for (const [tree, folder] of [
    [main, "specs/001-a"],
    [other, "specs/002-b"],
  ]) {
    mkdirSync(join(tree.cwd, folder), { recursive: true });
    tree.write("- [ ] T001 One\n- [ ] T002 Two\n", `${folder}/tasks.md`);
  }
  await main.ok("take --as ann");
  expect(await other.refused("start T001 --as bob")).toContain("in a like file");
  await other.ok("start T001 --force --as bob");
  await other.ok("done T001 --as bob");
  expect(await main.take("--as cy")).toBe("waiting");
  expect(await main.json("take --as ann")).toMatchObject({ state: "holding", warnings: [] });
});

test("a plan that was finished and deleted says nothing of the next one with the same steps", async () => {
  const steps = "- [ ] T001 Write the test\n";
  const { main } = withPlan(steps);
  await main.ok("take --as ann");
  await main.ok("done T001 --as ann");
  main.commit();
  main.git("mv", "specs/001-a", "specs/002-b");
  main.write(steps, "specs/002-b/tasks.md");
  expect(await main.take("--as ann")).toBe("T001 Write the test");
});

test("a worktree that lacks the main one's list is told of it beside a finished plan, and in a subfolder", async () => {
  const { main } = withPlan("- [x] T001 One\n");
  const other = main.worktree("other");
  main.write(THREE);
  expect((await other.json("take")).reason).toMatch(/have open work: \.\..*TODO\.md/);
  other.git("rm", PLAN);
  mkdirSync(join(other.cwd, "src"));
  expect(await machine().folderAt(join(other.cwd, "src")).refused("take")).toContain(
    join(main.cwd, "TODO.md"),
  );
});

describe("two plans with the same steps", () => {
  const planOf = (feature) =>
    `### Task 1: ${feature}\n\n- [ ] Write the test\n- [ ] Make it pass\n- [ ] Commit\n`;
  function begin(tree, feature) {
    mkdirSync(join(tree.cwd, "docs/superpowers/plans"), { recursive: true });
    tree.write(planOf(feature), `docs/superpowers/plans/${feature}.md`);
    tree.commit();
  }

  test("that two worktrees have each begun are two plans", async () => {
    const { main } = withPlan("Text.\n", "README.md");
    const other = main.worktree("other");
    begin(main, "login");
    begin(other, "billing");
    expect([await main.take("--as ann"), await other.take("--as bob")]).toEqual([
      "Write the test",
      "Write the test",
    ]);
  });

  test("on two branches of one worktree keep their own claims", async () => {
    const { main } = withPlan("Text.\n", "README.md");
    for (const [feature, name] of [
      ["login", "ann"],
      ["billing", "bob"],
    ]) {
      main.git("switch", "--create", feature, "main");
      begin(main, feature);
      await main.ok(`take --as ${name}`);
      if (name === "bob") await main.ok("done test --as bob");
      main.commit();
    }
    main.git("switch", "login");
    expect(await main.json("take --as ann")).toMatchObject({ state: "holding", warnings: [] });
  });
});

describe("doubt", () => {
  test("keeps the claim on a deleted plan from passing to one that resembles it", async () => {
    const { main } = withPlan("- [ ] T001 Set up\n- [ ] T002 Lint\n- [ ] T003 Login\n");
    await main.ok("take --as ann");
    main.git("mv", "specs/001-a", "specs/002-b");
    main.write("- [ ] T001 Set up\n- [ ] T002 Lint\n- [ ] T003 Cart\n", "specs/002-b/tasks.md");
    main.commit();
    expect(await main.take("--as bob")).toBe("waiting");
    await main.ok("start T001 --force --as bob");
    expect(await main.refused("done T001 --as ann")).toContain("which is not here");
  });

  test("keeps a claim on a short plan that is renamed, with one of its tasks reworded", async () => {
    const { main } = withPlan("- [ ] T001 Build the form\n- [ ] T002 Write docs\n");
    await main.worktree("other").ok("take --as ann");
    main.git("mv", "specs/001-a", "specs/002-b");
    main.write("- [ ] T001 Build the form\n- [ ] T002 Write user docs\n", "specs/002-b/tasks.md");
    expect(await main.take("--as bob")).toBe("waiting");
  });

  test("keeps a claim on a plan that has been renamed and has grown, or has another folder and name", async () => {
    const [old, moved] = ["docs/plans/2027-01-01-login.md", "docs/superpowers/plans/auth.md"];
    const { main } = withPlan("- [ ] One\n- [ ] Two\n", old);
    await main.worktree("other").ok("take --as ann");
    mkdirSync(dirname(join(main.cwd, moved)), { recursive: true });
    main.git("mv", old, moved);
    main.write("- [ ] One\n- [ ] Two\n- [ ] Three\n- [ ] Four\n- [ ] Five\n- [ ] Six\n", moved);
    main.commit();
    expect(await main.take("--as bob")).toBe("waiting");
  });

  test("does not call a plan finished for the work done on one that only resembles it", async () => {
    const { main } = withPlan("- [ ] T001 Write tests\n- [ ] T002 Update docs\n- [ ] T003 Login\n");
    const other = main.worktree("other");
    await other.ok("done T001 T002");
    other.commit();
    main.git("mv", "specs/001-a", "specs/002-b");
    main.write("- [X] T001 Cart\n- [ ] T002 Write tests\n- [ ] T003 Update docs\n", "specs/002-b/tasks.md");
    expect(await main.take()).toBe("behind");
  });

  test("keeps back a task that may be a held one, and says behind where it may be a finished one", async () => {
    const { main } = withPlan("- [ ] T001 Create User model\n");
    const other = main.worktree("other");
    await other.ok("take --as ann");
    main.write("- [ ] T001 Create Order model\n", PLAN);
    expect(await main.take("--as bob")).toBe("waiting");
    await other.ok("done T001 --as ann");
    expect(await main.json("take --as bob")).toMatchObject({
      state: "behind",
      reason: expect.stringContaining("perhaps done on other"),
    });
  });

  test("does not let the start of a look-alike end another worktree's claim", async () => {
    const kiro = ".kiro/specs/a/tasks.md";
    const old = "- [ ] 2. Create the model\n";
    const { main } = withPlan(old.replace("2", "1"), kiro);
    const other = main.worktree("other");
    main.write(`- [ ] 1. Create the invoice form\n${old}`, kiro);
    other.write(`- [ ] 1. Create the invoice cache\n${old}`, kiro);
    await main.ok("take --as ann");
    await other.ok("take --as bob");
    expect(await main.json("take --as cy")).toMatchObject({
      state: "waiting",
      reason: expect.stringContaining("started by ann"),
    });
  });

  test("arises for two new tasks with the same words under different headings", async () => {
    const old = "## Phase 2: Reports\n\n- [x] T002 Add logging\n";
    const { main } = withPlan(old);
    const other = main.worktree("other");
    main.write(`## Phase 1: Alerts\n\n- [x] T001 Write tests\n\n${old}`, PLAN);
    other.write(`## Phase 1: Release\n\n- [ ] T001 Write tests\n\n${old}`, PLAN);
    expect(await other.take()).toBe("behind");
  });

  test("does not arise from a renumbering, or from two new tasks at one place", async () => {
    const kiro = ".kiro/specs/a/tasks.md";
    const { main } = withPlan("- [ ] 1. Login\n  - [ ] 1.1 Test\n", kiro);
    const other = main.worktree("other");
    await other.ok("take --as ann");
    main.write("- [ ] 1. Billing\n  - [ ] 1.1 Test\n- [ ] 2. Login\n  - [ ] 2.1 Test\n", kiro);
    expect(await main.take("--as bob")).toBe("1.1 Test");
    await other.ok("add Typo --as ann");
    await other.ok("start Typo --as ann");
    await main.ok("add Version --as bob");
    await main.ok("start Version --as bob");
  });
});

test("the subtasks of a parent that is finished elsewhere wait for the merge", async () => {
  const main = machine().repository("- [ ] Launch\n  - [ ] Post\n");
  const other = main.worktree("other");
  await other.ok("cancel Launch");
  other.commit();
  expect(await main.take()).toBe("behind");
  main.git("merge", "other");
  expect(await main.take()).toBe("finished");
});

test("a live claim counts while its box is in a commit that a detached HEAD has left", async () => {
  const { clock, repository } = machine();
  const main = repository("- [ ] Alpha\n");
  const other = main.worktree();
  await other.ok("take --as ann");
  other.commit();
  other.git("switch", "--detach", "main");
  expect([await main.take("--as bob"), await other.take("--as bob")]).toEqual(["waiting", "waiting"]);
  clock.ahead = 3 * HOUR;
  expect(await main.take("--as bob")).toBe("Alpha");
});

describe("a claim that has expired here", () => {
  async function startedOnBothMachines(isCommittedHere, more = "") {
    const origin = machine().repository("- [ ] Alpha\n");
    const here = machine().repository().clone(origin.cwd);
    await here.ok("take --as ann --lease 0.001s");
    if (isCommittedHere) here.commit("--date", "2020-01-01");
    origin.git("switch", "--create", "theirs");
    origin.write(`- [>] Alpha\n${more}`);
    origin.commit();
    expect(await here.ready()).toEqual(["Alpha"]);
    here.git("fetch");
    return here;
  }

  test.each([
    [false, ""],
    [true, ""],
    [false, "\nText.\n"],
    [true, "\nText.\n"],
  ])("is not offered once another machine's start is fetched (committed here: %s, %j)", async (...how) => {
    const here = await startedOnBothMachines(...how);
    expect(await here.json("take --as bob")).toMatchObject({
      state: "waiting",
      reason: expect.stringContaining("origin/theirs"),
    });
  });

  test("is not offered once that start is merged", async () => {
    const here = await startedOnBothMachines(false);
    here.git("merge", "--autostash", "origin/theirs");
    expect(await here.take("--as bob")).toBe("stuck");
  });

  test("is offered although its own box was pushed", async () => {
    const { repository } = machine();
    const here = repository().clone(repository("- [ ] Alpha\n").cwd);
    here.git("switch", "--create", "work");
    await here.ok("take --as ann --lease 0.001s");
    here.commit();
    here.git("push", "origin", "work");
    here.git("switch", "main");
    expect(await here.take("--as bob")).toBe("Alpha");
  });
});

describe("where git cannot read a branch", () => {
  /** The branches `a` and `b` have started Alpha and Beta. */
  function withBranches(main) {
    for (const [branch, task] of [
      ["a", "Alpha"],
      ["b", "Beta"],
    ]) {
      main.git("switch", "--create", branch, "main");
      main.byHand(`[ ] ${task}`, `[>] ${task}`);
      main.commit();
    }
    main.git("switch", "main");
    return main;
  }

  test("a partial clone reads the others, and names that one", async () => {
    const origin = withBranches(machine().repository(THREE));
    origin.git("config", "uploadpack.allowFilter", "true");
    const clone = origin.clone(origin.cwd, "--filter=blob:none");
    clone.git("show", "origin/b:TODO.md");
    const warnings = [expect.stringMatching(/TODO\.md on origin\/a, so/)];
    expect(await clone.json("next")).toMatchObject({
      warnings,
      tasks: [{ description: "Alpha" }, { description: "Gamma" }],
    });
    expect(await clone.json("take")).toMatchObject({ warnings });
  });

  test("a filter's stored text is not taken for the tasks, and one that keeps them is read", async () => {
    for (const [clean, smudge, ready] of [
      ["base64", "base64 -d", 3],
      ["cat", "cat", 1],
    ]) {
      const main = machine().repository();
      main.git("config", "filter.x.clean", clean);
      main.git("config", "filter.x.smudge", smudge);
      writeFileSync(join(main.cwd, ".gitattributes"), "TODO.md filter=x\n");
      main.write(THREE);
      main.commit();
      const { tasks, warnings = [] } = await withBranches(main).json("next");
      expect(tasks).toHaveLength(ready);
      expect(warnings).toEqual(ready === 3 ? [expect.stringContaining("on a, b")] : []);
    }
  });

  test("a repository that git distrusts still has its worktrees, and gives git's reason", async () => {
    const main = machine().repository(THREE);
    await main.worktree("other").ok("take --as ann");
    expect(await main.json("take --as bob", { GIT_TEST_ASSUME_DIFFERENT_OWNER: "1" })).toMatchObject({
      task: { description: "Beta" },
      warnings: [expect.stringContaining("dubious ownership")],
    });
  });
});

test("a new label skips those of a branch, and of a worktree in which the plan is renamed", async () => {
  const { main } = withPlan("- [ ] T001 One\n- [ ] T002 Two\n- [ ] T003 Three\n");
  const other = main.worktree("other");
  other.git("mv", "specs/001-a", "specs/002-b");
  await other.ok("add Four --after T003");
  other.commit();
  main.git("switch", "--create", "work");
  await main.ok("add Five --after T003");
  main.commit();
  main.git("switch", "main");
  expect((await main.json("add Six --after T003")).task.label).toBe("T006");
});
