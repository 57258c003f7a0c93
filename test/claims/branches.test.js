// What other worktrees, branches and clones have taken, with real git.
import { mkdirSync, readdirSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { guardChange } from "../../src/claims/guard.ts";
import { lookUpClaims } from "../../src/claims/lookup.ts";
import { merge } from "../../src/merge/index.ts";
import { createFileReader } from "../../src/workspace/files/reader.ts";
import { createWorkspace } from "../../src/workspace/workspace.ts";
import { tempFolder } from "../support/folder.js";
import { HOUR, machine, THREE } from "./support.js";

const CHAIN = "- [ ] Alpha 🆔 a\n\nText.\n\n- [ ] Beta ⛔ a\n";

function twoWorktrees(text = THREE) {
  const { clock, env, repository } = machine();
  const main = repository(text);
  return { clock, env, main, one: main.worktree("one"), two: main.worktree("two") };
}

const stamps = (folder) =>
  readdirSync(folder, { recursive: true }).map((name) => [name, statSync(join(folder, name)).mtimeMs]);

describe("another worktree", () => {
  // biome-ignore format: a table reads best with a case a line
  test.each([
    ["start", "in progress on one, started by ann"],
    ["done", "done on one"],
    ["edit --status failed", "failed on one"],
    ["edit --status cancelled", "cancelled on one"],
    ["rm", "moved or removed on one"],
  ])("takes a task by %s, committed or not", async (command, mark) => {
    const { main, one, two } = twoWorktrees();
    await one.ok(`${command} Alpha --as ann`);
    for (const step of [() => {}, one.commit, () => main.git("worktree", "remove", one.cwd)]) {
      step();
      expect(await two.ready()).toEqual(["Beta", "Gamma"]);
      expect(await two.ok("list")).toContain(`Alpha  ${mark}`);
      expect(await two.refused("start Alpha --as bob")).toContain(mark);
    }
    await two.ok("start Alpha --as bob --force");
    expect((await two.json("list --mine --as bob")).count).toBe(1);
  });

  test("is only read, as is .git", async () => {
    const { main, one, two } = twoWorktrees();
    await one.ok("take --as ann");
    const before = [stamps(main.cwd), stamps(one.cwd)];
    await two.ok("take --as bob");
    await two.ok("start Alpha --force --as bob");
    expect([stamps(main.cwd), stamps(one.cwd)]).toEqual(before);
    expect(await one.ok("list --as ann")).toMatch(
      /no longer hold.*Alpha {2}in progress on two, started by bob/s,
    );
    await two.ok("release Alpha --as bob");
    expect(await main.ready()).toEqual(["Alpha", "Gamma"]);
  });

  test("does not unblock what depends on its work until that is merged", async () => {
    const { one, two } = twoWorktrees(CHAIN);
    await one.ok("take --as ann");
    expect(await two.take("--as bob")).toBe("waiting");
    await one.ok("done Alpha --as ann");
    one.commit();
    expect(await two.json("take --wait")).toMatchObject({
      state: "behind",
      reason: expect.stringContaining("done on one"),
    });
    two.git("merge", "one");
    expect(await two.take()).toBe("Beta");
    await two.ok("done Beta");
    expect(await one.json("take")).toMatchObject({
      state: "finished",
      reason: expect.stringContaining("done on two"),
    });
  });

  test("is matched as the merge does it, and a recurring task by its date too", async () => {
    const text =
      "- [ ] Write the docs\n- [ ] Login\n  - [ ] Test\n- [ ] Logout\n  - [ ] Test\n- [ ] Water 🔁 every week 📅 2020-01-06\n";
    const { one, two } = twoWorktrees(text);
    one.write(
      text
        .replace("- [ ] Write the docs\n", "")
        .replace("Logout\n  - [ ]", "Logout\n  - [x]")
        .concat("- [>] Write docs\n"),
    );
    await one.ok("take --done Water --query Water");
    expect((await two.json("next")).tasks.map(({ position }) => position.start.line)).toEqual([3]);

    await two.ok("done Water");
    expect(await two.take("--query Water")).toBe("waiting");
    await two.ok("done Water");
    expect((await two.json("take --query Water")).task.due).toBe("2020-01-20");
  });

  test("has a box that expires by its record, wherever a merge has carried it", async () => {
    const { clock, main, one, two } = twoWorktrees("- [ ] Alpha\n");
    await one.ok("take --as ann --lease 8h");
    one.commit();
    main.git("merge", "one");
    main.git("worktree", "remove", one.cwd);
    clock.ahead = 7 * HOUR;
    expect([await main.take(), await two.take()]).toEqual(["waiting", "waiting"]);
    clock.ahead = 9 * HOUR;
    expect(await two.ready()).toEqual(["Alpha"]);
    expect((await main.json("take --as bob")).previous.holder).toBe("ann");
    expect(await two.take("--as cy")).toBe("waiting");
  });

  test("has a box with no record that expires one lease after the copy changed", async () => {
    const { one, two } = twoWorktrees("- [ ] Alpha\n");
    one.write("- [>] Alpha\n");
    expect(await two.take()).toBe("waiting");
    const earlier = new Date(Date.now() - 3 * HOUR);
    utimesSync(join(one.cwd, "TODO.md"), earlier, earlier);
    expect([await two.take("--lease 8h"), await two.take()]).toEqual(["waiting", "Alpha"]);
    expect(await one.take()).toBe("waiting");
  });

  test("frees a task by releasing it, even if we have merged its box", async () => {
    const { one, two } = twoWorktrees("- [ ] Alpha\n");
    await one.ok("take --as ann");
    one.commit();
    two.git("merge", "one");
    expect(await two.refused("release Alpha --as bob")).toContain("by ann");
    expect((await two.json("release Alpha --as bob --force --dry-run")).warnings).toEqual([
      expect.stringContaining("That is set aside"),
    ]);
    await one.ok("release Alpha --as ann");
    expect(await two.take("--as bob")).toBe("Alpha");
  });

  test("frees a task by releasing it, although main or a remote still has its box", async () => {
    const { clock, main, one, two } = twoWorktrees("- [ ] Alpha\n");
    clock.ahead = -HOUR / 2;
    await one.ok("take --as ann");
    one.commit();
    main.git("merge", "one");
    one.git("update-ref", "refs/remotes/origin/one", "HEAD");
    one.commit("--amend", "--message", "Reworded");
    clock.ahead = HOUR / 4;
    await one.ok("release Alpha --as ann");
    main.commit();
    expect(await two.take("--as bob")).toBe("Alpha");
    await two.ok("release Alpha --as bob");
    expect(await two.ready()).toEqual(["Alpha"]);

    // A box that was committed before or after that claim is someone else's.
    for (const offset of [-HOUR, HOUR]) {
      two.git("switch", "--force-create", "theirs");
      two.write("- [>] Alpha\n");
      two.commit(`--date=${new Date(Date.now() + offset).toISOString()}`);
      two.git("switch", "two");
      expect(await two.refused("start Alpha")).toContain("in progress on theirs");
    }
  });

  test("keeps a task while a rival's start, which saw its claim but no box yet, is under way", async () => {
    const { env, main, one, two } = twoWorktrees("- [ ] Alpha\n");
    /** Goes as far as to store the claim, which comes before the box. */
    function beginStart({ cwd }) {
      const workspace = createWorkspace({ cwd, env });
      const file = createFileReader(workspace).read(join(cwd, "TODO.md"));
      const change = file.document.edit(file.document.tasks[0].id, { status: "in-progress" });
      const known = () => lookUpClaims(workspace, [file]).get(file.document);
      const guarded = guardChange(workspace, file, change, known, { alwaysClaims: true });
      guarded.begin();
      return guarded;
    }
    const [winner, loser] = [beginStart(one), beginStart(two)];
    one.byHand("[ ]", "[>]");
    expect(winner.finish()).toBe(true);
    expect(await main.take()).toBe("waiting");
    two.byHand("[ ]", "[>]");
    expect(loser.finish()).toBe(false);
  });

  test("keeps a task that it finishes between our reading of its copy and of its claims", async () => {
    const { one, two } = twoWorktrees("- [ ] Alpha\n");
    await one.ok("take --as ann");
    one.commit();
    await one.ok("done Alpha --as ann");
    // This is what such a reader sees: the old box, and the claim that has ended.
    one.git("restore", "TODO.md");
    expect(await two.take("--as bob")).toBe("waiting");
  });

  test("that starts the same task at the same moment gets another, and the loser's try leaves no trace", async () => {
    const { one, two } = twoWorktrees(`\uFEFF${THREE.replaceAll("\n", "\r\n")}`);
    const before = one.read();
    const taken = await Promise.all([one.take("--as ann"), two.take("--as bob")]);
    expect(taken.sort()).toEqual(["Alpha", "Beta"]);
    const codes = await Promise.all([one.run("start Gamma --as ann"), two.run("start Gamma --as bob")]);
    expect(codes.map(({ code }) => code).sort()).toEqual([0, 1]);
    const loser = codes[0].code === 1 ? one : two;
    await loser.ok("undo");
    expect(loser.read()).toBe(before);
    expect(await loser.refused("undo")).toContain("Nothing to undo");
  });
});

describe("history that is rewritten or put aside", () => {
  test("after a squash merge, a reopened task is free, but not a twin that is still unmerged", async () => {
    const { main, one, two } = twoWorktrees("# A\n\n- [ ] Test\n\n# B\n\n- [ ] Test\n");
    one.byHand("[ ]", "[x]");
    one.commit();
    two.byHand(/\[ \] Test\n$/, "[x] Test\n");
    main.git("merge", "--squash", "one");
    main.commit();
    main.byHand("[x]", "[ ]");
    for (const step of [() => {}, main.commit]) {
      step();
      expect((await main.json("next")).tasks.map(({ section }) => section)).toEqual(["A"]);
    }
  });

  test("our own tick of a task that may be its twin does not hide that another branch has done it", async () => {
    const { main, one } = twoWorktrees(
      "## Billing\n\n- [ ] Check the invoice endpoint\n  - [ ] Log\n- [ ] Log\n",
    );
    one.byHand(/\[ \]/g, "[x]");
    main.byHand("  - [ ] Log", "  - [x] Log");
    main.commit();
    main.byHand("Check", "Update");
    main.byHand("Billing", "Billing for admins");
    expect((await main.json("next")).tasks).toEqual([]);
  });

  test("a live claim counts although we once held that task ourselves", async () => {
    const { one, two } = twoWorktrees("- [ ] Alpha\n");
    for (const words of ["take", "release Alpha"]) [await one.ok(words), one.commit()];
    expect([await two.take(), await one.take()]).toEqual(["Alpha", "waiting"]);
  });

  test("a stash frees neither a held nor a finished task, and hides no free one", async () => {
    const { one, two } = twoWorktrees();
    await one.ok("take --as ann");
    await one.ok("take --done Alpha --as ann");
    one.git("stash");
    expect([await two.ready(), await one.ready()]).toEqual([["Gamma"], ["Gamma"]]);
    await one.ok("release Beta --as ann");
    expect(await two.ready()).toEqual(["Beta", "Gamma"]);
    one.git("stash", "drop");
    expect(await two.ready()).toEqual(["Alpha", "Beta", "Gamma"]);
  });

  test("nor does a rebase, while it is stopped or after it", async () => {
    const { main, one, two } = twoWorktrees();
    one.write("one\n", "code.txt");
    one.commit();
    await one.ok("done Alpha --as ann");
    one.commit();
    one.git("branch", "before-rebase");
    await one.ok("take --as ann");
    main.write("main\n", "code.txt");
    main.commit();
    expect(one.tryGit("rebase", "--autostash", "main").status).toBe(1);
    expect([one.read(), await two.ready()]).toEqual([THREE, ["Gamma"]]);
    one.git("rebase", "--skip");
    expect(await two.ready()).toEqual(["Gamma"]);
    await one.ok("reopen Alpha --as ann");
    expect(await one.ready()).toEqual(["Alpha", "Gamma"]);
  });
});

describe("a copy with conflict markers", () => {
  test.each([
    ["merge", (one) => [one.commit(), one.tryGit("-c", "merge.conflictStyle=diff3", "merge", "main")]],
    ["stash pop", (one) => [one.git("stash"), one.git("merge", "main"), one.tryGit("stash", "pop")]],
  ])("from a %s still has what it has taken", async (_, makeConflict) => {
    const { main, one, two } = twoWorktrees(`${THREE}- [ ] Delta\n`);
    await one.ok("take --as ann");
    one.byHand("[ ] Beta", "[x] Beta");
    await main.ok("done Gamma");
    main.commit();
    makeConflict(one);
    expect(one.read()).toContain("<<<<<<<");
    expect([await two.ready(), await main.ready()]).toEqual([["Delta"], ["Delta"]]);
    expect(await two.ok("list")).toMatch(/Alpha {2}in progress on one, started by ann.*Beta {2}done on one/s);
  });
});

describe("branches", () => {
  test("count for 14 days after their last commit, and not if they lack the file", async () => {
    const { clock, repository } = machine();
    const main = repository(THREE);
    const changes = {
      done: () => main.byHand("[ ] Alpha", "[x] Alpha"),
      gone: () => rmSync(join(main.cwd, "TODO.md")),
    };
    for (const [branch, change] of Object.entries(changes)) {
      main.git("switch", "--create", branch);
      change();
      main.commit();
      main.git("switch", "main");
    }
    clock.ahead = 13 * 24 * HOUR;
    expect(await main.ready()).toEqual(["Beta", "Gamma"]);
    clock.ahead = 15 * 24 * HOUR;
    expect(await main.ready()).toEqual(["Alpha", "Beta", "Gamma"]);
  });

  test("count with a plan that they have moved, as to an archive", async () => {
    const main = machine().repository();
    const writePlan = (folder, text) => {
      mkdirSync(join(main.cwd, "openspec/changes", folder), { recursive: true });
      main.write(text, `openspec/changes/${folder}/tasks.md`);
    };
    const plan = "## 1. Setup\n\n- [ ] 1.1 One\n- [ ] 1.2 Two\n";
    writePlan("login", plan);
    main.commit();
    main.git("switch", "--create", "work");
    main.git("rm", "-r", "openspec/changes/login");
    writePlan("archive/2027-01-02-login", plan.replaceAll("[ ]", "[x]"));
    for (const step of [() => {}, () => writePlan("add-search", plan)]) {
      step();
      main.commit();
      main.git("switch", "main");
      expect(await main.json("take")).toMatchObject({
        state: "finished",
        reason: expect.stringContaining('"One" (done on work)'),
      });
      main.git("switch", "work");
    }
  });

  test("carry claims between two clones, once they are fetched", async () => {
    const [here, there] = [machine(), machine()];
    const bare = here.repository().clone(here.repository(`${THREE}- [ ] Delta\n`).cwd, "--bare");
    const clones = [here, there].map((each) => each.repository().clone(bare.cwd));
    const taken = [];
    for (const round of [0, 1, 2]) {
      for (const [at, clone] of clones.entries()) {
        if (round === 0) clone.git("switch", "--create", `work-${at}`);
        clone.git("fetch");
        taken.push(await clone.take(round > 0 ? `--done ${taken.at(-2)}` : ""));
        clone.commit();
        clone.git("push", "origin", "HEAD");
      }
    }
    expect(taken).toEqual(["Alpha", "Beta", "Gamma", "Delta", "waiting", "finished"]);
    expect(await clones[0].ok("list")).toMatch(
      /Beta {2}done on origin\/work-1.*Delta {2}in progress on origin\/work-1/s,
    );
  });
});

describe("with less to go on", () => {
  test("a worktree that was deleted frees what it had not committed", async () => {
    const { one, two } = twoWorktrees();
    await one.ok("done Alpha");
    one.commit();
    await one.ok("take --as ann");
    rmSync(one.cwd, { recursive: true });
    expect(await two.ready()).toEqual(["Beta", "Gamma"]);
  });

  test("a detached HEAD goes by its folder's name", async () => {
    const main = machine().repository(THREE);
    await main.worktree().ok("take");
    expect([await main.take(), await main.worktree().take()]).toEqual(["Beta", "Gamma"]);
    expect(await main.ok("list")).toContain("in progress on tree");
  });

  test("a shallow clone has no merge base, and still sees a branch's work", async () => {
    const { main, one } = twoWorktrees();
    await one.ok("done Alpha");
    one.commit();
    main.commit();
    expect(await main.clone(main.cwd, "--depth=1", "--no-single-branch").take()).toBe("Beta");
  });

  test("a repository with no commit, and a file that git does not track", async () => {
    const main = machine().repository();
    main.write(THREE);
    expect(await main.take()).toBe("Alpha");
    main.git("commit", "--allow-empty", "--message", "Start");
    const one = main.worktree("one");
    one.write(`- [ ] Alphas\n${THREE}`);
    expect(await one.ready()).toEqual(["Alphas", "Beta", "Gamma"]);
  });

  test("a machine with no git still sees the other worktrees", async () => {
    const { one, two } = twoWorktrees();
    const noGit = { PATH: tempFolder() };
    await one.ok("take --as ann", noGit);
    expect((await two.json("take --as bob", noGit)).task.description).toBe("Beta");
  });

  test("a copy that cannot be read does not stop the work", async () => {
    const { one, two } = twoWorktrees();
    writeFileSync(join(one.cwd, "TODO.md"), Buffer.from([0xff, 0xfe, 0x2d, 0]));
    expect(await two.take()).toBe("Alpha");
  });
});

test("in a merge, done beats in progress, and two starts warn", () => {
  const [open, started, done] = ["- [ ] A\n", "- [>] A\n", "- [x] A ✅ 2027-01-02\n"];
  for (const sides of [
    [started, done],
    [done, started],
  ])
    expect(merge(open, ...sides)).toMatchObject({ text: done, clean: true, warnings: [] });
  expect(merge(done, started, done).text).toBe(started);
  expect(merge(open, started, "- [-] A\n").clean).toBe(false);
  for (const theirs of [started, `${started}- [ ] B\n`])
    expect(merge(open, started, theirs)).toMatchObject({
      text: theirs,
      warnings: [expect.stringContaining('Both sides started "A"')],
    });
});

test("git-setup covers every task file, and the later ones of each kind", async () => {
  const main = machine().repository(THREE);
  const files = [
    "specs/001-a/tasks.md",
    "docs/superpowers/plans/2027-01-01-x.md",
    "My notes/Day.md",
    "My notes/.obsidian/app.json",
  ];
  for (const name of files) {
    mkdirSync(dirname(join(main.cwd, name)), { recursive: true });
    main.write(THREE, name);
  }
  await main.ok("git-setup");
  const isCovered = (name) => main.git("check-attr", "merge", "--", name).includes("merge: remark-tasks");
  const later = ["TODO.md", "specs/002-b/tasks.md", "My notes/2027/Next.md"];
  expect([...files.slice(0, 3), ...later].filter((name) => !isCovered(name))).toEqual([]);
  expect(["README.md", "specs/001-a/spec.md"].filter(isCovered)).toEqual([]);
  expect((await main.json("git-setup")).changed).toBe(false);
});

test("work on another branch counts although the task was once ticked here by mistake", async () => {
  const { clock, main, one } = twoWorktrees("- [ ] Alpha\n");
  for (const command of ["done", "reopen"]) {
    await main.ok(`${command} Alpha`);
    main.commit();
  }
  clock.ahead = 60_000;
  await one.ok("take --as ann");
  await one.ok("done Alpha --as ann");
  expect(await main.take("--as bob")).toBe("finished");
});
