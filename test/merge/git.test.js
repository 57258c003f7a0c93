// The driver under real git, and its commands as real processes.
import { execFileSync } from "node:child_process";
import { cpSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { driverCommand, driverSettings } from "../../src/setup/git/settings.ts";
import { builtPackage, bundledCli } from "../support/built.js";
import { tempFolder } from "../support/folder.js";
import { CHECKOUT } from "../support/pi-host.js";
import { ADJACENT, BOTH_TICKED, repository } from "./repository.js";

const MAIN = "dist/cli/main.js";
const built = builtPackage();
const CLASHING = ["- [ ] A\n- [ ] B\n", "- [x] A\n- [ ] B ⏫\n", "- [ ] A\n- [ ] B 🔽\n"];
const [major, minor] = execFileSync("git", ["--version"], { encoding: "utf8" }).match(/\d+/g).map(Number);
/** Git passes its labels to a driver from version 2.44. */
const [OURS, THEIRS] = major > 2 || minor >= 44 ? ["HEAD", "topic"] : ["ours", "theirs"];
const LINE_CONFLICT = `<<<<<<< ${OURS}\n${ADJACENT[1]}=======\n${ADJACENT[2]}>>>>>>> ${THEIRS}\n`;

function project(root = built) {
  const repo = repository();
  const script = (command) => (command === "git-setup" ? join(root, MAIN) : bundledCli());
  return { ...repo, cli: (...args) => repo.spawn(process.execPath, script(args[0]), ...args) };
}

/** Only a test that gives `root` or `flags` runs git-setup. The others save that process. */
function prepared(versions, { name, root, flags } = {}) {
  const repo = project(root);
  repo.diverge(versions, name);
  if (!root && !flags) {
    for (const setting of driverSettings(driverCommand(process.execPath, bundledCli())))
      repo.must("config", ...setting);
    repo.write(".git/info/attributes", "TODO.md merge=remark-tasks\n");
    return repo;
  }
  expect(repo.cli("git-setup", ...(flags ?? []))).toMatchObject({ status: 0, stderr: "" });
  return repo;
}

describe("git-setup", () => {
  test("can be run twice, before there is a file, and leaves the working tree and other attributes alone", () => {
    const { cli, must, read, write } = project();
    write(".git/info/attributes", "*.png binary");
    expect(JSON.parse(cli("git-setup", "--dry-run", "--json").stdout)).toMatchObject({
      changed: true,
      dryRun: true,
    });
    expect(read(".git/config") + read(".git/info/attributes")).not.toContain("remark-tasks");

    expect(cli("git-setup").stdout).toMatch(/^Git now merges TODO.md/);
    const config = read(".git/config");
    expect(cli("git-setup").stdout).toMatch(/^Git already merges TODO.md/);
    expect(read(".git/config")).toBe(config);
    expect(read(".git/info/attributes")).toMatch(
      /^\*\.png binary\nTODO\.md merge=remark-tasks\n(\*\*\/\S+ merge=remark-tasks\n){9}(\/\S+ merge=remark-tasks\n){8}$/,
    );
    expect(must("status", "--porcelain")).toBe("");
  });

  test.each(["merge=union", "-merge"])("leaves a file that has %s alone, and says so", (attribute) => {
    const { cli, read, write } = project();
    write(".gitattributes", `*.md ${attribute}\n`);
    write(".git/info/attributes", "");
    expect(cli("git-setup")).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(
        `^TODO.md already has the attribute ${attribute}, so it was left alone.*\n$`,
      ),
    });
    expect(read(".git/config") + read(".git/info/attributes")).not.toContain("remark-tasks");
  });

  test("does not take over another folder's TODO.md that has an attribute", () => {
    const { cli, must, write } = project();
    write("docs/.gitattributes", "TODO.md merge=union\n");
    write("docs/TODO.md", "");
    expect(cli("git-setup").stdout).toMatch(/^Git now merges \/TODO.md.*\ndocs\/TODO.md already has/);
    expect(must("check-attr", "merge", "TODO.md", "docs/TODO.md")).toBe(
      "TODO.md: merge: remark-tasks\ndocs/TODO.md: merge: union\n",
    );
  });

  test.each([
    "specs/001-pay/tasks.md",
    "web/.kiro/specs/pay/tasks.md",
    "openspec/changes/pay/tasks.md",
    "docs/superpowers/plans/pay.md",
    "docs/plans/2027-01-01-pay.md",
  ])("covers %s, which is written later", (name) => {
    const repo = project();
    repo.cli("git-setup");
    repo.diverge(ADJACENT, name);
    repo.must("merge", "--no-edit", "topic");
    expect(repo.read(name)).toBe(BOTH_TICKED);
  });

  test("leaves a later plan to the attribute that its folder already has", () => {
    const { cli, must, write } = project();
    write(".gitattributes", "specs/** merge=union\n");
    cli("git-setup");
    expect(must("check-attr", "merge", "specs/001-a/tasks.md", "openspec/changes/a/tasks.md")).toBe(
      "specs/001-a/tasks.md: merge: union\nopenspec/changes/a/tasks.md: merge: remark-tasks\n",
    );
  });

  test("is refused, with nothing written, if the driver would not run", () => {
    const root = tempFolder();
    for (const name of ["dist/cli", "package.json"])
      cpSync(join(built, name), join(root, name), { recursive: true });
    renameSync(join(root, MAIN), join(root, "dist/cli/other.js"));
    const { spawn, read } = project();
    expect(spawn(process.execPath, join(root, "dist/cli/other.js"), "git-setup")).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^remark-tasks: Nothing was set up.*Cannot find module.*\n$/),
    });
    expect(read(".git/config")).not.toContain("remark-tasks");
  });

  test("is refused outside a repository", () => {
    const { cli, cwd } = project();
    rmSync(join(cwd, ".git"), { recursive: true });
    expect(cli("git-setup")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("inside a git repository"),
    });
  });
});

describe("under git", () => {
  test("a merge that git alone cannot make", () => {
    const { git, must, cli, diverge, read } = project();
    diverge(ADJACENT);
    expect(git("merge", "topic").status).toBe(1);
    must("merge", "--abort");
    cli("git-setup");
    expect(git("merge", "--no-edit", "topic")).toMatchObject({ status: 0, stderr: "" });
    expect([read(), must("status", "--porcelain")]).toEqual([BOTH_TICKED, ""]);
  });

  test("a rebase of several commits, in a subfolder", () => {
    const name = "app/TODO.md";
    const { must, commit, read } = prepared(ADJACENT, { name, flags: [] });
    commit(`${ADJACENT[1]}- [ ] Ours\n`, name);
    must("switch", "topic");
    commit("- [ ] A\n- [x] B ⏫\n- [ ] Theirs\n", name);
    must("rebase", "main");
    expect(read(name)).toBe("- [x] A\n- [x] B ⏫\n- [ ] Ours\n- [ ] Theirs\n");
  });

  test("a real conflict stops the merge, with markers of git's size round one line", () => {
    const { git, must, read, write } = prepared(CLASHING);
    write(".gitattributes", "TODO.md conflict-marker-size=10\n");
    const { status, stderr } = git("merge", "topic");
    expect([status, stderr]).toEqual([
      1,
      'TODO.md:2: In "B", priority is "high" in ours and "low" in theirs.\n',
    ]);
    expect(read()).toBe(
      `- [x] A\n<<<<<<<<<< ${OURS}\n- [ ] B ⏫\n==========\n- [ ] B 🔽\n>>>>>>>>>> ${THEIRS}\n`,
    );
    expect(must("status", "--porcelain")).toContain("UU TODO.md");
  });

  test("merge.conflictStyle is followed, from the configuration or from -c", () => {
    const { git, must, read } = prepared(CLASHING);
    const withBase =
      /^- \[x\] A\n<{7} .+\n- \[ \] B ⏫\n\|{7} \w+\n- \[ \] B\n={7}\n- \[ \] B 🔽\n>{7} .+\n$/;
    git("-c", "merge.conflictStyle=diff3", "merge", "topic");
    expect(read()).toMatch(withBase);
    must("merge", "--abort");
    must("config", "merge.conflictStyle", "zdiff3");
    git("merge", "topic");
    expect(read()).toMatch(withBase);
  });

  test("-X ours does not reach the driver", () => {
    expect(prepared(CLASHING).git("merge", "-X", "ours", "topic").status).toBe(1);
  });

  test("a label may hold anything that a commit's subject does", () => {
    const { git, must, read } = prepared(CLASHING);
    must("commit", "--amend", "--message", `it's "$HOME" %A; -- $(false)`);
    git("rebase", "topic");
    const label = OURS === "ours" ? "theirs" : `(it's "$HOME" %A; -- $(false))`;
    expect(read().split("\n").at(-2)).toContain(label);
  });

  test.each([
    ["alike merges in silence", "⏫", { status: 0, stderr: "" }],
    ["in two ways conflicts", "🔽", { status: 1, stderr: expect.stringMatching(/^TODO.md:1: [^\n]*\n$/) }],
  ])("a criss-cross merge whose old conflict was resolved %s", (_, theirChoice, outcome) => {
    const file = (a, sign, c) => `- [${a}] A\n- [ ] B ${sign}\n- [${c}] C\n`;
    const { git, must, commit, read } = prepared(
      [file(" ", "🔼", " "), file(" ", "⏫", " "), file(" ", "🔽", " ")],
      { flags: [] },
    );
    must("tag", "first");
    must("merge", "--no-commit", "--strategy=ours", "topic");
    commit(file("x", "⏫", " "));
    must("switch", "topic");
    must("merge", "--no-commit", "--strategy=ours", "first");
    commit(file(" ", theirChoice, "x"));
    must("switch", "main");
    expect(must("merge-base", "--all", "main", "topic").split("\n")).toHaveLength(3);
    expect(git("merge", "--no-edit", "topic")).toMatchObject(outcome);
    if (outcome.status === 0) expect(read()).toBe(file("x", "⏫", "x"));
  });

  test("the command that the first release wrote into a clone still works", () => {
    const { git, must, read, write, diverge } = project();
    diverge(CLASHING);
    write(".git/info/attributes", "TODO.md merge=remark-tasks\n");
    const run = `'${process.execPath}' '${bundledCli()}' merge --verdict --marker-size=%L --path=%P -- %O %A %B`;
    must(
      "config",
      "merge.remark-tasks.driver",
      `case $(${run} </dev/null) in clean) exit 0;; conflict) exit 1;; esac`,
    );
    expect(git("merge", "topic").status).toBe(1);
    expect(read()).toBe("- [x] A\n<<<<<<< ours\n- [ ] B ⏫\n=======\n- [ ] B 🔽\n>>>>>>> theirs\n");
  });

  test("the path decides the dialect, whatever is in its name", () => {
    const name = ".kiro/it's 100% [a] $(plan)/tasks.md";
    const sides = ["- [ ] A\n", "- [-] A\n", "- [-] A ❌ 2027-03-01\n"];
    const { stderr } = prepared(sides, { name, flags: ["--file", name] }).git("merge", "topic");
    expect(stderr).toContain(`${name}:1: In "A", status is "in-progress" in ours`);
  });

  test("a file that is not UTF-8 gets git's line merge, and keeps its bytes", () => {
    const file = (a, b) => Buffer.from(`- [${a}] Café\n\n- [${b}] B\n`, "latin1");
    const { git, read } = prepared([file(" ", " "), file("x", " "), file(" ", "x")]);
    expect(git("merge", "--no-edit", "topic")).toMatchObject({
      status: 0,
      stderr: expect.stringContaining("not UTF-8"),
    });
    expect(read("TODO.md", null)).toEqual(file("x", "x"));
  });
});

describe("a driver that does not run", () => {
  function expectLineMerge({ git, read }) {
    expect(git("merge", "topic")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("did not run"),
    });
    expect(read()).toBe(LINE_CONFLICT);
  }

  test("because the package was removed, from a folder with any name, leaves both sides marked", () => {
    const root = join(tempFolder(), `it's "100%A" $HOME`);
    for (const name of ["dist", "grammar", "package.json"]) {
      cpSync(join(built, name), join(root, name), { recursive: true, dereference: true });
    }
    symlinkSync(join(CHECKOUT, "node_modules"), join(root, "node_modules"));
    const repo = prepared(ADJACENT, { root });
    repo.must("merge", "--no-commit", "topic");
    expect(repo.read()).toBe(BOTH_TICKED);
    repo.must("merge", "--abort");
    rmSync(root, { recursive: true });
    expectLineMerge(repo);
  });

  function broken(versions, script, node = process.execPath) {
    const repo = repository();
    const path = join(tempFolder(), "driver.js");
    writeFileSync(path, script);
    repo.diverge(versions);
    repo.write(".git/info/attributes", "TODO.md merge=remark-tasks\n");
    repo.must("config", "merge.remark-tasks.driver", driverCommand(node, path));
    return repo;
  }

  test.each([
    ["it crashes with the status of a conflict", "throw new Error('Broken');"],
    ["it succeeds at doing nothing", ""],
  ])("because %s leaves both sides marked", (_, script) => expectLineMerge(broken(ADJACENT, script)));

  test("because there is no node still merges what git can", () => {
    const file = (a, b) => `- [${a}] A\n\n- [${b}] B\n`;
    const repo = broken(
      [file(" ", " "), file("x", " "), file(" ", "x")],
      "console.log('clean')",
      "/gone/node",
    );
    const command = repo.must("config", "merge.remark-tasks.driver");
    repo.must("config", "merge.remark-tasks.driver", `node() { return 127; }; ${command}`);
    repo.must("merge", "--no-edit", "topic");
    expect(repo.read()).toBe(file("x", "x"));
  });
});

describe("merge, by hand", () => {
  function files(versions) {
    const repo = project();
    const names = ["base.md", "TODO.md", "theirs.md"];
    for (const [at, name] of names.entries()) repo.write(name, versions[at]);
    return { ...repo, merge: (...flags) => repo.cli("merge", ...names, ...flags) };
  }

  test("writes into ours unless it is a dry run, and can be undone", () => {
    const { merge, cli, read } = files(ADJACENT);
    expect(merge("--dry-run").stdout).toContain("-- [ ] B\n+- [x] B\n");
    expect(read()).toBe(ADJACENT[1]);
    expect([merge().status, read()]).toEqual([0, BOTH_TICKED]);
    expect([cli("undo").status, read()]).toEqual([0, ADJACENT[1]]);
  });

  test("exits with 1 on a conflict, and lists it in JSON", () => {
    const { status, stdout } = files(CLASHING).merge("--json");
    expect([status, JSON.parse(stdout)]).toMatchObject([
      1,
      { clean: false, conflicts: [{ kind: "field", line: 2 }] },
    ]);
  });

  test("refuses a missing file", () => {
    const { cli, read } = files(ADJACENT);
    expect(cli("merge", "gone.md", "TODO.md", "theirs.md").stderr).toContain("gone.md does not exist");
    expect(read()).toBe(ADJACENT[1]);
  });
});
