// Git takes a deleted plan and a new one from the same template for a rename, and hands both to the driver as one file.
import { describe, expect, test } from "vitest";
import { driverCommand, driverSettings } from "../../src/setup/git/settings.ts";
import { bundledCli } from "../support/built.js";
import { repository } from "./repository.js";
import { resolved } from "./support.js";

const INTRODUCTION = "Work through the tasks in order, and tick each one when its checks pass.\n".repeat(6);
const TOOLS = [
  { tool: "Kiro", folder: ".kiro/specs", label: (number) => `${number}.` },
  { tool: "spec-kit", folder: "specs", label: (number) => `T00${number}` },
  { tool: "OpenSpec", folder: "openspec/changes", label: (number) => `1.${number}` },
];
const SHARED = ["Write unit tests", "Update the docs", "Ask for a review"];
const LOGIN = ["Build the login form", "Hash passwords", ...SHARED];
const BILLING = ["Charge cards monthly", "Send invoices", ...SHARED];

const tick = (text) => text.replace(/\[ \](?= \S+ Write unit tests)/, "[x]");

describe.each(TOOLS)("$tool", ({ folder, label }) => {
  const [OLD, NEW] = ["001-login", "002-billing"].map((name) => `${folder}/${name}/tasks.md`);
  const plan = (tasks) =>
    `# Tasks\n\n${INTRODUCTION}\n${tasks.map((words, at) => `- [ ] ${label(at + 1)} ${words}\n`).join("")}`;

  function configured() {
    const repo = repository();
    for (const setting of driverSettings(driverCommand(process.execPath, bundledCli())))
      repo.must("config", ...setting);
    repo.write(".git/info/attributes", "tasks.md merge=remark-tasks\n");
    return repo;
  }

  /** The branch `topic` ticks a task of the old plan, and main puts `text` at `path` in that plan's place. */
  function diverged(path, text, repo = configured()) {
    repo.write(OLD, plan(LOGIN));
    repo.must("add", "--all");
    repo.must("commit", "--allow-empty", "--message", "Plan");
    repo.must("switch", "--create", "topic");
    repo.commit(tick(plan(LOGIN)), OLD);
    repo.must("switch", "main");
    repo.must("rm", OLD);
    repo.commit(text, path);
    return repo;
  }

  test.each([
    ["main", "merge", "topic", "ours"],
    ["topic", "merge", "main", "theirs"],
    ["topic", "rebase", "main", "ours"],
  ])("a tick does not pass to another plan: on %s, %s %s", (branch, command, other, sideOfMain) => {
    const repo = diverged(NEW, plan(BILLING));
    repo.must("switch", branch);
    const { status, stderr } = repo.git(command, other);
    expect(status, repo.read(NEW)).toBe(1);
    expect(stderr).toMatch(/Write unit tests.* got a status, and in \w+ it was moved to another plan/);
    expect(resolved(repo.read(NEW), sideOfMain)).toBe(plan(BILLING));
  });

  test.each([
    ["is renamed", NEW, LOGIN],
    ["is renamed and renumbered", NEW, ["Sketch it", "Ask the users", ...LOGIN]],
    ["is renamed and loses tasks", NEW, SHARED],
    ["is renamed and has one task reworded", NEW, LOGIN.with(1, "Hash all passwords")],
    ["is mostly rewritten in its place", OLD, ["Charge cards monthly", "Send invoices", SHARED[0]]],
  ])("a tick merges with a plan that %s", (_, path, tasks) => {
    const repo = diverged(path, plan(tasks));
    repo.must("merge", "topic");
    expect(repo.read(path)).toBe(tick(plan(tasks)));
  });

  test.each([
    ["main", "merge", "topic"],
    ["topic", "merge", "main"],
    ["topic", "rebase", "main"],
  ])("a rename and a rewrite in two commits conflict too: on %s, %s %s", (branch, command, other) => {
    const repo = diverged(NEW, plan(LOGIN));
    repo.commit(plan(BILLING), NEW);
    repo.must("switch", branch);
    expect(repo.git(command, other).stderr).toMatch(/moved to another plan/);
  });

  test.each([
    ["was copied from a template", () => {}],
    ["was renamed before the merge base", (repo) => repo.must("rm", "first.md")],
  ])("a tick merges with a rewrite in place of a plan that %s", (_, prepare) => {
    const repo = configured();
    repo.commit(plan(LOGIN), "first.md");
    prepare(repo);
    diverged(OLD, plan(BILLING), repo).must("merge", "topic");
    expect(repo.read(OLD)).toBe(tick(plan(BILLING)));
  });

  test("a tick in an autostash does not pass to a plan that was renamed and then rewritten", () => {
    const repo = diverged(NEW, plan(LOGIN));
    repo.commit(plan(BILLING), NEW);
    repo.must("switch", "--create", "late", "topic^");
    repo.must("branch", "--delete", "--force", "topic");
    repo.write(OLD, tick(plan(LOGIN)).replace("[ ]", "[x]"));
    expect(repo.git("rebase", "--autostash", "main").stderr).toMatch(/autostash resulted in conflicts/);
  });

  test.each([
    ["switch --merge", (repo) => repo.git("switch", "--merge", "main")],
    [
      "a rebase with a reset in it",
      (repo) => repo.git("rebase", "--autostash", "--exec", "git reset --quiet", "main"),
    ],
  ])("an uncommitted tick does not pass to another plan in %s", (_, run) => {
    const repo = diverged(NEW, plan(LOGIN));
    repo.commit(plan(BILLING), NEW);
    repo.must("reset", "--hard");
    repo.must("switch", "--create", "late", "topic^");
    repo.commit("Notes\n", "notes.txt");
    repo.write(OLD, tick(plan(LOGIN)).replace("[x]", "[X]"));
    run(repo);
    expect(repo.read(NEW)).toContain("<<<<<<<");
  });

  test("a tick in an autostash merges with a rewrite of a plan that was renamed before both", () => {
    const repo = diverged(NEW, plan(LOGIN));
    repo.commit(plan(BILLING), NEW);
    repo.must("switch", "--create", "late", "main^");
    repo.must("branch", "--delete", "--force", "topic");
    repo.write(NEW, tick(plan(LOGIN)).replace("[x]", "[X]"));
    repo.must("rebase", "--autostash", "main");
    expect(repo.read(NEW)).toBe(tick(plan(BILLING)).replace("[x]", "[X]"));
  });

  test("a rewrite is reverted after a tick, in a plan that was renamed before both", () => {
    const repo = diverged(NEW, plan(LOGIN));
    repo.commit(plan(BILLING), NEW);
    repo.commit(tick(plan(BILLING)), NEW);
    repo.must("revert", "--no-edit", "HEAD^");
    expect(repo.read(NEW)).toBe(tick(plan(LOGIN)));
  });

  test("a copy that was committed and deleted is no sign of a rename", () => {
    const repo = diverged(OLD, plan(BILLING));
    repo.commit(plan(BILLING), "copy.md");
    repo.must("rm", "copy.md");
    repo.must("commit", "--message", "Delete the copy");
    repo.must("merge", "topic");
    expect(repo.read(OLD)).toBe(tick(plan(BILLING)));
  });

  test("a base that git made up of two ancestors is no sign of a rename", () => {
    const tickLast = (text) => text.replace(/\[ \](?= \S+ Ask)/, "[x]");
    const tickDocs = (text) => text.replace(/\[ \](?= \S+ Update)/, "[x]");
    const repo = diverged(OLD, tickLast(plan(LOGIN)));
    repo.commit(tickLast(plan(BILLING)), OLD);
    repo.must("merge", "topic");
    repo.must("switch", "topic");
    repo.commit(tickDocs(tick(plan(LOGIN))), OLD);
    repo.must("merge", "main~2");
    repo.must("merge", "main");
    expect(repo.read(OLD)).toBe(tickDocs(tickLast(tick(plan(BILLING)))));
  });

  test("a base whose line endings git has changed is no sign of a rename", () => {
    const withCrlf = (text) => text.replaceAll("\n", "\r\n");
    const repo = configured();
    repo.diverge([plan(LOGIN), plan(BILLING), tick(plan(LOGIN))].map(withCrlf), OLD);
    repo.write(".gitattributes", "* text=auto\n");
    repo.commit(plan(BILLING), OLD);
    repo.must("merge", "-Xrenormalize", "topic");
    expect(repo.read(OLD)).toBe(tick(plan(BILLING)));
  });
});
