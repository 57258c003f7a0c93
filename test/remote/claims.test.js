// Claims through a git remote: what two or three machines see of each other.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { HOUR, THREE } from "../claims/support.js";
import { MINUTE, team } from "./team.js";

const CHAIN = "- [ ] Schema 🆔 a\n- [ ] Form 🆔 b ⛔ a\n";

async function pair(text, file) {
  const all = await team(text, file);
  return { ...all, ann: all.clone("ann"), bob: all.clone("bob") };
}

describe("taking", () => {
  test("two machines get two tasks, with two fetches and a push each, and no branch or index is touched", async () => {
    const { ann, bob, requestsOf, git } = await pair(THREE);
    const state = () => [
      git("show-ref", "--heads"),
      bob.git("for-each-ref", "refs/heads", "refs/remotes"),
      bob.git("ls-files", "--stage"),
    ];
    const before = state();
    expect(await ann.take()).toBe("Alpha");
    expect(await requestsOf(async () => expect(await bob.take()).toBe("Beta"))).toEqual([
      "fetch",
      "push",
      "fetch",
    ]);
    expect(await requestsOf(async () => expect(await bob.take("--done Beta")).toBe("Gamma"))).toEqual([
      "fetch",
      "push",
      "fetch",
    ]);
    expect(state()).toEqual(before);
    expect(await bob.refused("start Alpha")).toMatch(/is taken: in progress on .+:main, started by ann/);
  });

  test("start fetches first, so it is neither fooled nor stopped by what was last fetched", async () => {
    const { ann, bob } = await pair(THREE);
    await ann.ok("start Alpha");
    await bob.refused("start Alpha");
    await ann.ok("release Alpha");
    await bob.ok("start Alpha");
    await ann.refused("start Alpha");
  });

  test("a rival that is paused between its read and its push loses, and writes no box for that task", async () => {
    const { ann, bob, holdPushOf } = await pair("- [ ] Alpha\n- [ ] Beta\n");
    const held = holdPushOf("bob");
    const taking = bob.take();
    const release = await held;
    expect(await ann.take()).toBe("Alpha");
    release();
    expect(await taking).toBe("Beta");
    expect(bob.read()).toMatch(/^- \[ \] Alpha\n/);
  });

  test("it loses even if the task was finished, merged and cleaned up meanwhile", async () => {
    const { ann, bob, holdPushOf, records } = await pair("- [ ] Alpha\n");
    const held = holdPushOf("bob");
    const taking = bob.take();
    const release = await held;
    await ann.take();
    await ann.ok("done Alpha");
    ann.share();
    await ann.ok("sync");
    expect(records()).toEqual([]);
    release();
    expect(await taking).toBe("finished");
    expect(records()).toEqual([]);
  });

  test("a winner whose plan has other words gives the task back", async () => {
    const { ann, bob, holdPushOf, records } = await pair("- [ ] Write docs\n");
    bob.byHand("Write docs", "Write the user docs");
    const held = holdPushOf("bob");
    const taking = bob.take();
    const release = await held;
    await ann.take();
    release();
    expect(await taking).toBe("waiting");
    expect(records()).toMatchObject([{ holder: "ann" }]);
    expect(bob.read()).toBe("- [ ] Write the user docs\n");
  });

  test("a renumbering does not hide a claim, and a twin under another heading is free", async () => {
    const [plan, file] = [
      "## Login\n\n- [ ] T001 [P] Test\n\n## Billing\n\n- [ ] T002 [P] Test\n",
      "specs/001-a/tasks.md",
    ];
    const { ann, bob } = await pair(plan, file);
    await ann.ok("start T001");
    bob.write(plan.replace("T001", "T005").replace("T002", "T001"), file);
    await bob.refused("start T005");
    await bob.ok("start T001");
  });

  test("a task that only one machine has holds no like task back, and is shown", async () => {
    const { ann, bob } = await pair("- [ ] Job 1\n- [ ] Job 2\n");
    ann.byHand("Job 2\n", "Job 2\n- [ ] Job 12\n");
    await ann.ok(["start", "Job 12"]);
    await bob.ok("sync");
    expect(await bob.ready()).toEqual(["Job 1", "Job 2"]);
    expect((await bob.json("status")).inProgress).toMatchObject([
      { description: "Job 12", claim: { holder: "ann" } },
    ]);
  });

  test.each([
    ["renamed", (bob) => bob.git("mv", "TODO.md", "docs/TODO.md")],
    [
      "moved by hand",
      (bob) => [
        bob.write("# Later\n\n- [ ] Alpha\n", "docs/TODO.md"),
        bob.byHand("- [ ] Alpha\n", ""),
        bob.git("add", "."),
      ],
    ],
  ])("a task stays taken in a file to which it was %s", async (_, move) => {
    const { ann, bob } = await pair(THREE);
    await ann.take();
    mkdirSync(join(bob.cwd, "docs"));
    move(bob);
    await bob.refused("start Alpha --file docs/TODO.md");
  });

  test("a step of a plan that we lack holds no step of ours back", async () => {
    const { ann, bob } = await pair(THREE);
    for (const [each, name] of [
      [ann, "pay"],
      [bob, "search"],
    ]) {
      mkdirSync(join(each.cwd, ".kiro/specs", name), { recursive: true });
      each.write(
        `# Implementation Plan\n\n- [ ] 1. Set up\n- [ ] 2. Build ${name}\n`,
        `.kiro/specs/${name}/tasks.md`,
      );
      each.commit();
      expect(await each.take(`--file .kiro/specs/${name}/tasks.md`)).toContain("Set up");
    }
  });

  test("nor does a whole plan from the same template", async () => {
    const steps = (name) =>
      `- [ ] Set up\n- [ ] Build ${name}\n- [ ] Write tests\n- [ ] Open a pull request\n`;
    const { ann, bob } = await pair(steps("login"), "docs/plans/login.md");
    ann.write(steps("billing"), "docs/plans/billing.md");
    ann.commit();
    await ann.take("--file docs/plans/billing.md");
    expect(await bob.take()).toBe("Set up");
  });

  test("a task that its holder rewrites stays taken under both wordings", async () => {
    const { ann, bob, clone } = await pair("- [ ] Write the docs\n- [ ] Ship it\n", ".ralph/fix_plan.md");
    const cy = clone("cy");
    await ann.take();
    await ann.ok(["edit", "docs", "--description", "Explain each flag"]);
    ann.share();
    bob.git("pull");
    await bob.refused("start flag");
    await cy.refused("start docs");
  });

  test("its question can be answered under the old words, and it is then taken under both again", async () => {
    const { ann, bob } = await pair("- [ ] Write the docs\n");
    await ann.take();
    await ann.ok(["edit", "docs", "--description", "Explain each flag"]);
    await ann.ok("ask flag Which?");
    await bob.ok("answer docs All");
    expect((await bob.json("status")).questions).toEqual([]);
    expect((await ann.json("take")).task.notes).toContain("Answer: All");
    expect(await bob.take()).toBe("waiting");
  });

  test.each([
    ["reworded", ["edit", "docs", "--description", "Write the API docs"]],
    ["moved", ["move", "docs", "--to", "later.md"]],
  ])("a held task that is %s has one record, which goes once its work is merged", async (_, words) => {
    const { ann, bob, records } = await pair("- [ ] Write the docs\n");
    ann.write("- [ ] Other\n", "later.md");
    ann.commit();
    await ann.take();
    await ann.ok(words);
    await ann.ok(["done", "docs", "--file", words[0] === "move" ? "later.md" : "TODO.md"]);
    expect(records()).toHaveLength(1);
    expect(await bob.take()).toBe("behind");
    ann.share();
    await bob.ok("sync");
    expect(records()).toEqual([]);
  });

  test.each([["release flag"], ["ask flag Which?"]])(
    "after `%s`, its rewriter sees that another machine has it under the old words",
    async (words) => {
      const { ann, bob } = await pair("- [ ] Write the docs\n");
      await ann.take();
      await ann.ok(["edit", "docs", "--description", "Explain each flag"]);
      await ann.ok(words);
      await bob.ok("start docs");
      expect(await ann.refused("start flag")).toContain("started by bob");
    },
  );

  test("a new task with a reworded one's old words leaves that one's record alone", async () => {
    const { ann, bob, clone } = await pair("- [ ] Write the docs\n");
    await ann.take();
    await ann.ok(["edit", "docs", "--description", "Explain each flag"]);
    ann.write("- [ ] Explain each flag\n- [ ] Write the docs\n");
    ann.commit();
    ann.git("push");
    await ann.ok("done flag");
    bob.git("pull");
    expect(await bob.take()).toBe("Write the docs");
    expect(await clone("cy").take()).toBe("waiting");
  });

  test("and its ending is not taken for that of the reworded one", async () => {
    const { ann, bob } = await pair("- [ ] Write the docs\n");
    await ann.take();
    await ann.ok(["edit", "docs", "--description", "Explain each flag"]);
    await ann.ok("release flag");
    bob.write("- [ ] Explain each flag\n- [ ] Write the docs\n");
    await bob.ok("done docs");
    expect(await ann.take()).not.toBe("finished");
  });

  test("nor is an answer under the old words taken for the new task's", async () => {
    const { ann, bob } = await pair("- [ ] Write the docs\n");
    await ann.take();
    await ann.ok(["edit", "docs", "--description", "Explain each flag"]);
    await ann.ok("ask flag Which?");
    ann.write(`${ann.read()}- [ ] Write the docs\n`);
    await bob.ok("answer docs All");
    expect((await ann.json("take")).task).toMatchObject({ description: "Write the docs", notes: [] });
    expect(await ann.ok("show flag")).toMatch(/perhaps of another task.*Answer: All/s);
  });

  test.each([
    ["the new task", "start docs"],
    ["the reworded one", "start flag"],
  ])("%s has one holder, if another machine rewords the reworded one again", async (_, start) => {
    const { ann, bob } = await pair("- [ ] Write the docs\n");
    await ann.take();
    await ann.ok(["edit", "docs", "--description", "Explain each flag"]);
    await ann.ok("release flag");
    ann.write(`${ann.read()}- [ ] Write the docs\n`);
    ann.share();
    bob.git("pull");
    bob.byHand("each flag", "each flag briefly");
    const [holder, rival] = start === "start docs" ? [bob, ann] : [ann, bob];
    await holder.ok(start);
    await rival.refused(start);
  });

  test("a task that is moved, reworded and taken again stays taken where it was", async () => {
    const { ann, bob } = await pair(CHAIN.replace(" ⛔ a", ""));
    ann.write("- [ ] Other\n", "next.md");
    ann.commit();
    await ann.take();
    await ann.ok("move a --to next.md");
    for (const words of ["edit a --description Tables", "release a", "start a"])
      await ann.ok(`${words} --file next.md`);
    await bob.refused("start a");
  });

  test("a task stays taken when it is given the words of one that its holder has deleted", async () => {
    const { ann, bob } = await pair("- [ ] Write the docs\n- [ ] Explain each flag\n");
    await ann.take();
    await ann.ok("rm flag");
    await ann.ok(["edit", "docs", "--description", "Explain each flag"]);
    expect(await bob.take()).toBe("waiting");
  });

  test("a rewording in a long plan of like tasks holds that task back, and no other", async () => {
    const { ann, bob } = await pair(
      Array.from({ length: 1500 }, (_, n) => `- [ ] Port module m${n + 1} to the new api\n`).join(""),
    );
    await ann.take();
    bob.byHand("the new api", "the newer api");
    expect(await bob.take()).toBe("Port module m2 to the new api");
    expect((await bob.json("status")).inProgress).toHaveLength(2);
  });

  test("worktrees of one clone share its records", async () => {
    const { ann, bob, records } = await pair(THREE);
    ann.git("worktree", "add", "../second");
    await ann.take();
    await ann.ok("take --as cy --file ../second/TODO.md");
    expect(
      records()
        .map(({ holder }) => holder)
        .sort(),
    ).toEqual(["ann", "cy"]);
    expect(await bob.take()).toBe("Gamma");
  });

  test("a shallow clone takes part", async () => {
    const { ann, clone } = await pair(CHAIN);
    const job = clone("job", "--depth=1");
    await ann.take();
    await ann.ok("done a");
    ann.share();
    await ann.ok("sync");
    expect(await job.take()).toBe("behind");
    job.git("pull");
    expect(await job.take()).toBe("Form");
  });

  test("but is refused if it shares no commit with the default branch", async () => {
    const { ann, clone, bare } = await pair(CHAIN);
    ann.git("switch", "-c", "feature");
    ann.git("commit", "--allow-empty", "--message", "Begin");
    ann.git("push", "origin", "feature");
    const job = clone("job", "--depth=1", "--no-local", "--branch=feature");
    expect(await job.refused("take")).toContain("git fetch --unshallow");
    job.git("fetch", "--unshallow", bare);
    expect(await job.take()).toBe("Schema");
  });

  test("a held task that the default branch has wholly rewritten waits in doubt", async () => {
    const { ann, bob } = await pair("- [ ] Fix the login\n- [ ] Logo\n");
    await ann.take();
    bob.byHand("Fix the login", "Handle expired cookies");
    bob.share();
    expect([await bob.take(), await bob.take()]).toEqual(["Logo", "waiting"]);
  });

  test("and so does its old wording, in a clone that has not pulled", async () => {
    const { ann, bob } = await pair("- [ ] Fix the login\n");
    ann.byHand("Fix the login", "Handle expired cookies");
    ann.share();
    await ann.ok("ask cookies Which?");
    expect(await bob.take()).toBe("stuck");
    expect(await bob.ok("status")).toContain("perhaps asked on");
  });
});

describe("endings", () => {
  test("work that is done and not pushed is not repeated, and its record goes once the default branch has it", async () => {
    const { ann, bob, records } = await pair(CHAIN);
    await ann.take();
    await ann.ok("done a");
    expect(await bob.take()).toBe("behind");
    expect((await bob.json("status")).unmerged).toMatchObject([
      { id: "a", claim: { status: "done", holder: "ann" } },
    ]);
    ann.share();
    expect(await bob.take()).toBe("behind");
    expect(records()).toEqual([]);
    bob.git("pull");
    expect(await bob.take()).toBe("Form");
  });

  test.each([
    ["a done with no claim", (ann) => ann.ok("done a")],
    [
      "a held task that is ticked by hand",
      async (ann) => [await ann.take(), ann.byHand("[/]", "[x]"), await ann.ok("sync")],
    ],
    ["a held task that is deleted", async (ann) => [await ann.take(), await ann.ok("rm a")]],
    [
      "work on a branch that its author has left",
      async (ann) => {
        ann.git("switch", "-c", "schema");
        await ann.take();
        await ann.ok("done a");
        ann.commit();
        ann.git("switch", "main");
        await ann.ok("sync");
      },
    ],
  ])("%s reaches the others", async (_, work) => {
    const { ann, bob } = await pair(CHAIN);
    await work(ann);
    expect(await bob.take()).toBe("behind");
  });

  test.each([
    ["done a", "behind"],
    ["ask a Why?", "stuck"],
  ])("the record of `%s` goes with an undo, and comes back with a redo", async (words, state) => {
    const { ann, bob, records } = await pair(CHAIN);
    await ann.ok(words);
    await ann.ok("undo");
    expect(records()).toEqual([]);
    await ann.ok("redo");
    expect(await bob.take()).toBe(state);
  });

  test.each([
    ["done a", "behind", "release a --force"],
    ["edit a --status failed", "stuck", "reopen a"],
    ["ask a Why?", "stuck", "release a --force"],
  ])("the record of `%s` outlasts a reset, until a command ends it", async (words, state, wayOut) => {
    const { ann, bob, records } = await pair(CHAIN);
    await ann.take();
    await ann.ok(words);
    const [{ id, status, notes }] = records();
    ann.git("reset", "--hard");
    expect([await ann.take(), await bob.take()]).toEqual([state, state]);
    await ann.ok("add Other");
    await ann.ok("undo");
    expect(records()).toMatchObject([{ id, status, notes }]);
    await ann.ok(wayOut);
    expect(records()).toEqual([]);
    expect(await ann.take()).toBe("Schema");
  });

  test("work that a reset has hidden is only perhaps done, and is not counted as done", async () => {
    const { ann, bob } = await pair("- [ ] Schema 🆔 a\n");
    await ann.ok("done a");
    ann.git("reset", "--hard");
    for (const each of [ann, bob]) {
      expect(await each.take()).toBe("behind");
      expect(await each.ok("list")).toMatch(/0\/1 .*perhaps done on/s);
    }
  });

  test.each([
    ["[!]", "done a", "done"],
    ["[!]", "show a", "in-progress"],
    ["[x]", "show a", "in-progress"],
    ["[x]", "ask a Why?", "open"],
  ])("an old %s on another branch does not change the record of `%s`", async (box, words, status) => {
    const { ann, records } = await pair(`- ${box} Schema 🆔 a\n`);
    ann.git("switch", "-c", "again");
    await ann.ok("reopen a");
    await ann.take();
    await ann.ok(words);
    ann.commit();
    ann.git("switch", "main");
    await ann.ok("sync");
    await ann.ok("sync");
    expect(records()).toMatchObject([{ status, branch: "again" }]);
  });

  test.each(["done a", "ask a Why?"])("`%s` can be undone after a stash and a pop", async (words) => {
    const { ann, records } = await pair(CHAIN);
    await ann.ok(words);
    ann.git("stash");
    await ann.ok("sync");
    expect(records()).toMatchObject([{ isAway: true }]);
    ann.git("stash", "pop");
    await ann.ok("undo");
    expect(records()).toEqual([]);
  });

  test("a tick by hand is sent, though a like task was ticked long ago", async () => {
    const { ann, records } = await pair(
      "## Billing\n\n- [x] Write tests\n\n## Search\n\n- [ ] Write tests\n",
    );
    await ann.take();
    ann.byHand("[>]", "[x]");
    await ann.ok("sync");
    expect(records()).toMatchObject([{ status: "done" }]);
  });

  test("a second try that a reset has discarded is in doubt", async () => {
    const { ann, bob } = await pair("- [!] Schema 🆔 a\n");
    await ann.ok("reopen a");
    await ann.ok("done a");
    ann.git("reset", "--hard");
    await ann.ok("sync");
    expect(await bob.take()).toBe("behind");
  });

  test.each(["done a", "edit a --status failed"])(
    "`%s` can be reopened on its own branch, by anyone",
    async (end) => {
      const { ann, bob, records } = await pair(CHAIN);
      ann.git("switch", "-c", "feature");
      await ann.ok(end);
      ann.commit();
      ann.git("push", "origin", "feature");
      bob.git("pull", "origin", "feature");
      await bob.ok("sync");
      await bob.ok("reopen a");
      expect(records()).toEqual([]);
    },
  );

  test("a redo of an ending is sent for a task that has an answer", async () => {
    const { ann, bob } = await pair(CHAIN);
    for (const words of ["ask a Which?", "answer a This", "done a", "undo", "redo"]) await ann.ok(words);
    expect(await bob.take()).toBe("behind");
  });

  test("a first try's failure that is merged late does not overwrite the second try's ending", async () => {
    const { ann, records } = await pair(CHAIN);
    ann.git("switch", "-c", "again");
    await ann.ok("done a");
    ann.commit();
    ann.git("switch", "main");
    ann.byHand("[ ]", "[!]");
    ann.commit();
    await ann.ok("sync");
    expect(records()).toMatchObject([{ status: "done" }]);
  });

  test("a tick by hand is sent after the commit that reopened its task was amended", async () => {
    const { ann, records } = await pair("- [x] Deploy\n");
    await ann.ok("reopen Deploy");
    ann.commit();
    await ann.take();
    ann.commit("--amend");
    ann.byHand("[>]", "[x]");
    await ann.ok("sync");
    expect(records()).toMatchObject([{ status: "done" }]);
  });

  test("a failed task that is ticked by hand is done", async () => {
    const { ann, records } = await pair(CHAIN);
    await ann.ok("edit a --status failed");
    ann.byHand("[!]", "[x]");
    await ann.ok("sync");
    expect(records()).toMatchObject([{ status: "done" }]);
  });

  test("a tick by hand is sent from an amended commit", async () => {
    const { ann, records } = await pair(CHAIN);
    ann.commit("--date=2020-01-01T00:00:00");
    await ann.take();
    ann.byHand("[/]", "[x]");
    ann.commit("--amend");
    await ann.ok("sync");
    expect(records()).toMatchObject([{ status: "done" }]);
  });

  test.each([
    ["show a", "in-progress"],
    ["edit a --status failed", "failed"],
  ])("the record of `%s` does not follow a colleague's branch that is checked out", async (words, status) => {
    const { ann, bob, records } = await pair(CHAIN);
    await ann.take();
    await ann.ok(words);
    ann.commit();
    bob.byHand("[ ]", "[x]");
    bob.commit();
    bob.git("push", "origin", "HEAD:tidy");
    ann.git("fetch");
    ann.git("switch", "tidy");
    await ann.ok("sync");
    expect(records()).toMatchObject([{ status }]);
  });

  test("an undo of a second ending leaves the first, which is on another branch", async () => {
    const { ann, bob } = await pair(CHAIN);
    ann.git("switch", "-c", "schema");
    await ann.ok("done a");
    ann.commit();
    ann.git("switch", "main");
    await ann.ok("cancel a");
    await ann.ok("undo");
    expect(await bob.take()).toBe("behind");
  });

  test.each([
    ["- [ ] Schema 🔁 every day 📅 2020-01-04 🏁 delete\n", ["undo"]],
    ["- [ ] Schema 🆔 a\n", ["move a --to LATER.md", "reopen a --file LATER.md"]],
  ])("the ending of %j is taken back by %j", async (text, commands) => {
    const { ann, records } = await pair(text);
    await ann.ok("done Schema");
    expect(records()).toHaveLength(1);
    for (const command of commands) await ann.ok(command);
    expect(records()).toEqual([]);
  });

  test("merged work is not kept waiting by a page that only mentions it", async () => {
    const { ann, bob, records } = await pair(THREE);
    await ann.ok("done Alpha");
    await ann.ok("rm Alpha");
    ann.write("- Alpha\n", "CHANGELOG.md");
    ann.git("add", ".");
    ann.share();
    await bob.ok("sync");
    expect(records()).toEqual([]);
  });

  test("a task that we have not pulled is not taken for a new one of ours", async () => {
    const { ann, bob } = await pair("- [x] Set up\n");
    await ann.ok("add Schema");
    ann.share();
    await ann.ok("ask Schema Which?");
    bob.write(`${bob.read()}- [ ] Logo\n`);
    expect(await bob.take()).toBe("Logo");
  });

  test("release --force on a doubtful record frees only our task, and leaves the record", async () => {
    const { ann, bob, records } = await pair("- [ ] Fix the login\n");
    await ann.ok("done login");
    bob.byHand("Fix the login", "Draw a logo");
    expect(await bob.take()).toBe("behind");
    await bob.ok("release logo --force");
    expect(records()).toMatchObject([{ holder: "ann", status: "done" }]);
    expect(await bob.take()).toBe("Draw a logo");
    expect(await bob.ok("list")).toContain("0/1");
  });

  test("a task whose box a reset has cleared is taken again at once", async () => {
    const { ann, records } = await pair(CHAIN);
    await ann.take();
    ann.git("reset", "--hard");
    expect(await ann.take()).toBe("Schema");
    expect(records()).toMatchObject([{ status: "in-progress" }]);
  });

  test("release --force rejects the work on another branch of the same worktree", async () => {
    const { ann, bob } = await pair(CHAIN);
    ann.git("switch", "-c", "schema");
    await ann.ok("done a");
    ann.commit();
    ann.git("switch", "main");
    await ann.ok("release a --force");
    expect(await bob.take()).toBe("Schema");
  });

  test("a like step under another heading does not pass for the merged work", async () => {
    const { ann, bob, records } = await pair("## Core\n\n- [x] Set up\n");
    ann.write(`${ann.read()}\n## Search\n\n- [ ] Write tests\n`);
    await ann.ok("done tests");
    bob.write(`${bob.read()}\n## Billing\n\n- [x] Write tests\n`);
    bob.share();
    await bob.ok("sync");
    expect(records()).toMatchObject([{ status: "done" }]);
  });

  test("a task that is ticked and archived to another file in one commit is merged", async () => {
    const { ann, bob, records } = await pair(THREE);
    await ann.ok("done Alpha");
    await ann.ok("archive --to DONE.md");
    ann.git("add", ".");
    ann.share();
    await bob.ok("sync");
    expect(records()).toEqual([]);
  });

  test("a plan that the default branch has finished and deleted is not given out again", async () => {
    const { ann, bob } = await pair("- [ ] Build the form\n", "specs/001-login/tasks.md");
    await ann.ok("done form");
    ann.share();
    await ann.ok("sync");
    ann.git("rm", "-r", "specs");
    ann.git("commit", "--message", "The plan is finished");
    ann.git("push");
    expect(await bob.take()).toBe("behind");
  });

  test.each([
    ["is still there", () => {}],
    ["is gone", (ann) => [ann.git("worktree", "remove", "../w"), ann.git("branch", "-D", "w")]],
  ])("release --force rejects the work of a worktree that %s", async (_, remove) => {
    const { ann, bob } = await pair(CHAIN);
    ann.git("worktree", "add", "../w");
    await ann.ok("take --as cy --file ../w/TODO.md");
    await ann.ok("done a --as cy --file ../w/TODO.md");
    ann.git("-C", "../w", "commit", "--all", "--message", "Done");
    remove(ann);
    await ann.ok("sync");
    expect(await bob.take()).toBe("behind");
    expect(await ann.ok("release a --force")).toContain("That is set aside");
    expect(await bob.take()).toBe("Schema");
  });

  test("a checklist that is cleared on a branch is done once there", async () => {
    const { ann, bob } = await pair("- [x] Bump the version\n");
    for (const each of [ann, bob]) each.byHand("[x]", "[ ]");
    await ann.take();
    await ann.ok("done Bump");
    expect(await bob.take()).toBe("finished");
  });

  test("a task that is merged on a feature branch, and reopened there by hand, is free", async () => {
    const { ann, bob } = await pair(CHAIN);
    ann.git("switch", "-c", "feature");
    ann.commit();
    await ann.take();
    await ann.ok("done a");
    ann.commit("--amend");
    ann.git("push", "origin", "feature");
    bob.git("pull", "origin", "feature");
    bob.write(CHAIN);
    bob.commit();
    expect(await bob.take()).toBe("Schema");
  });

  test("a finished twin that is archived and merged holds no other back", async () => {
    const { ann, bob } = await pair("- [ ] Run tests\n".repeat(3));
    const { task } = await ann.json("take");
    await ann.ok(`done ${task.id}`);
    await ann.ok("archive");
    ann.share();
    await ann.ok("sync");
    bob.git("pull");
    expect(await bob.take()).toBe("Run tests");
  });

  test("a held task that is ticked and gets more words by hand is done", async () => {
    const { ann, records } = await pair("- [ ] Write the docs\n", ".ralph/fix_plan.md");
    await ann.take();
    ann.write("- [x] Write the docs (README and API pages)\n", ".ralph/fix_plan.md");
    await ann.ok("sync");
    expect(records()).toMatchObject([{ status: "done" }]);
  });

  test("a second failure keeps its reason when the first is merged", async () => {
    const { ann, bob, records } = await pair(CHAIN);
    await ann.ok(["edit", "a", "--status", "failed", "--note", "No database"]);
    for (const words of ["sync", "reopen a", "take"]) await bob.ok(words);
    ann.share();
    await bob.ok(["edit", "a", "--status", "failed", "--note", "Disk full"]);
    await bob.ok("sync");
    expect(records()).toMatchObject([{ notes: ["Disk full"] }]);
  });

  test.each([
    ["has only fetched", () => {}],
    ["has pulled", (bob) => bob.git("pull")],
  ])("a release frees a task whose box was pushed, for a machine that %s it", async (_, pull) => {
    const { ann, bob } = await pair(CHAIN);
    await ann.take();
    ann.share();
    pull(bob);
    expect(await bob.take()).toBe("waiting");
    await ann.ok("release a");
    expect(await bob.take()).toBe("Schema");
    expect(await ann.take()).toBe("waiting");
  });

  test.each([
    ["a second take", ["release a", "take", "release a"]],
    ["a rewording", ["edit a --description Tables", "release a"]],
  ])("so it does after %s", async (_, commands) => {
    const { ann, bob } = await pair(CHAIN);
    await ann.take();
    ann.share();
    bob.git("pull");
    ann.clock.ahead = MINUTE;
    for (const words of commands) await ann.ok(words);
    expect(await bob.take()).toBe("Schema");
  });

  test("and for a task with no id that was reworded", async () => {
    const { ann, bob } = await pair("- [ ] Write the docs\n");
    await ann.take();
    ann.share();
    bob.git("pull");
    await ann.ok(["edit", "docs", "--description", "Explain each flag"]);
    await ann.ok("release flag");
    expect(await bob.take()).toBe("Write the docs");
  });

  test("and after a later commit has changed the box's line", async () => {
    const { ann, bob } = await pair(CHAIN);
    await ann.take();
    ann.share();
    bob.git("pull");
    ann.clock.ahead = 2 * MINUTE;
    await ann.ok("edit a --priority high");
    ann.commit(`--date=${new Date(Date.now() + MINUTE).toISOString()}`);
    await ann.ok("release a");
    expect(await bob.take()).toBe("Schema");
  });

  test("and one whose box was pushed on a branch", async () => {
    const { ann, bob } = await pair(CHAIN);
    ann.git("switch", "-c", "schema");
    await ann.take();
    ann.commit();
    ann.git("push", "origin", "schema");
    await ann.ok("release a");
    bob.git("fetch");
    await bob.ok("sync");
    expect(await bob.take()).toBe("Schema");
  });

  test("but not a box that a person has set since", async () => {
    const { ann, bob } = await pair(CHAIN);
    await ann.take();
    ann.commit();
    await ann.ok("release a");
    bob.byHand("[ ] Schema", "[/] Schema");
    expect(await bob.take()).toBe("stuck");
  });

  test("release --force fetches first", async () => {
    const { ann, bob, records } = await pair(CHAIN);
    await ann.take();
    await bob.ok("release a --force");
    expect(records()).toEqual([]);
  });

  test("a record names the branch on which its task was finished", async () => {
    const { ann, records } = await pair(CHAIN);
    await ann.take();
    ann.git("switch", "-c", "schema");
    await ann.ok("done a");
    expect(records()).toMatchObject([{ branch: "schema" }]);
  });

  test("undo and redo reach the others", async () => {
    const { ann, bob } = await pair(CHAIN);
    await ann.take();
    await ann.ok("done a");
    await ann.ok("undo");
    expect(await bob.take()).toBe("waiting");
    await ann.ok("undo");
    await bob.ok("sync");
    expect(await bob.ready()).toEqual(["Schema"]);
    await ann.ok("redo");
    expect(await bob.take()).toBe("waiting");
  });

  test("an undo that brings back a claim which another machine has now is told so", async () => {
    const { ann, bob, records } = await pair(CHAIN);
    await ann.take();
    await ann.ok("release a");
    await bob.take();
    expect(await ann.ok("undo")).toContain('You no longer hold "Schema"');
    expect(records()).toMatchObject([{ holder: "bob" }]);
  });

  test.each([
    ["done a", "release a --force", "behind"],
    ["done a", "start a --force", "behind"],
    ["edit a --status failed", "reopen a", "stuck"],
    ["show a", "release a --force", "waiting"],
    ["show a", "start a --force", "waiting"],
  ])("after %s, an undo of %s brings the other machine's record back", async (end, force, state) => {
    const { ann, bob, clone, records } = await pair(CHAIN);
    await ann.take();
    await ann.ok(end);
    const before = records();
    await bob.ok("sync");
    await bob.ok(force);
    expect(records()).not.toEqual(before);
    await bob.ok("undo");
    expect(records()).toEqual(before);
    expect([await bob.take(), await clone("cy").take()]).toEqual([state, state]);
    expect(await ann.ok("sync")).not.toContain("no longer");
  });

  test("an undo of release --force leaves the task to whoever has taken it since", async () => {
    const { ann, bob, clone, records } = await pair(CHAIN);
    await ann.take();
    await bob.ok("release a --force");
    await clone("cy").take();
    await bob.ok("undo");
    expect(records()).toMatchObject([{ holder: "cy" }]);
  });

  test("a failure comes with its reason, and reopen frees it for all", async () => {
    const { ann, bob, clone } = await pair(CHAIN);
    await ann.take();
    await ann.ok(["edit", "a", "--status", "failed", "--note", "No key"]);
    expect((await bob.json("take")).reason).toMatch(/Failed: a "Schema" on .+:main: "No key"/);
    await bob.ok("reopen a");
    await ann.ok("sync");
    expect(await clone("cy").take()).toBe("Schema");
  });

  test("release --force frees another machine's task, and its holder is told", async () => {
    const { ann, bob, records } = await pair(CHAIN);
    await ann.take();
    await bob.ok("sync");
    await bob.refused("release a");
    await bob.ok("release a --force");
    expect(await ann.ok("sync")).toContain('You no longer hold "Schema"');
    expect(records()).toEqual([]);
  });

  test("a task that is reopened on the default branch is free, though nobody saw it done there", async () => {
    const { ann, bob, clone } = await pair(CHAIN);
    await ann.take();
    await ann.ok("done a");
    ann.share();
    bob.git("pull");
    bob.write(CHAIN);
    bob.share();
    expect(await clone("cy").take()).toBe("Schema");
  });

  test("the next instance of a task that deletes itself is free", async () => {
    const { ann, bob } = await pair("- [ ] Water 🔁 every day 🏁 delete 📅 2020-01-01\n");
    await ann.take();
    await ann.ok("done Water");
    expect(await bob.take()).toBe("finished");
    ann.share();
    bob.git("pull");
    expect(await bob.take()).toBe("Water");
  });

  test("a record is removed after 14 days", async () => {
    const { ann, bob, records } = await pair(CHAIN);
    await ann.ok("done a");
    bob.clock.ahead = 13 * 24 * HOUR;
    await bob.ok("sync");
    expect(records()).toHaveLength(1);
    bob.clock.ahead = 15 * 24 * HOUR;
    await bob.ok("sync");
    expect(records()).toEqual([]);
  });
});

describe("questions", () => {
  test("a question holds its task on every machine, and the answer comes with the task to a third", async () => {
    const { ann, bob, clone, records } = await pair(CHAIN);
    const cy = clone("cy");
    await ann.take();
    await ann.ok(["ask", "a", "Which database?"]);
    expect(await cy.json("take")).toMatchObject({
      state: "stuck",
      reason: expect.stringContaining("Which database?"),
    });
    await bob.ok("answer a Postgres");
    expect((await cy.json("take")).task.notes).toEqual(["Question: Which database?", "Answer: Postgres"]);
    await cy.ok("done a");
    cy.share();
    await bob.ok("sync");
    expect(records()).toEqual([]);
  });

  test.each([
    ["edit a --status failed", "reopen a"],
    ["done a", "release a --force"],
  ])("the answer outlasts `%s` and `%s`", async (end, reject) => {
    const { ann, bob, clone } = await pair(CHAIN);
    await ann.ok("ask a Which?");
    await ann.ok("answer a Postgres");
    await ann.take();
    await ann.ok(end);
    await bob.ok("sync");
    await bob.ok(reject);
    await ann.ok("sync");
    const cy = clone("cy");
    expect(await cy.take()).toBe("Schema");
    expect(cy.read()).toContain("  - Question: Which?\n  - Answer: Postgres\n");
  });

  test("an answer goes out, below its own question, after earlier ones were tidied away", async () => {
    const { ann, bob } = await pair(CHAIN);
    for (const words of ["ask a Which?", "answer a Postgres", "ask a Version?"]) await ann.ok(words);
    ann.byHand("  - Question: Which?\n  - Answer: Postgres\n", "");
    await ann.ok("answer a 16");
    expect(await bob.take()).toBe("Schema");
    for (const each of [ann, bob]) expect(each.read()).toContain("  - Question: Version?\n  - Answer: 16\n");
  });

  test("an answer that a reset has hidden outlasts the undo of a later command", async () => {
    const { ann, bob } = await pair(CHAIN);
    await ann.ok("ask a Which?");
    await bob.ok("answer a Postgres");
    bob.git("reset", "--hard");
    await bob.ok("done a");
    await bob.ok("undo");
    expect(await ann.take()).toBe("Schema");
  });

  test("a question that is reworded by a command replaces the first, and by hand both count", async () => {
    const { ann, records } = await pair(CHAIN);
    await ann.ok("ask a Wich?");
    await ann.ok("note a --change 1 Question: Which?");
    expect(records()).toMatchObject([{ notes: ["Question: Which?"] }]);
    ann.byHand("Which", "Why");
    await ann.ok("sync");
    expect(records()).toMatchObject([{ notes: ["Question: Which?", "Question: Why?"] }]);
    await ann.ok("note a --remove 1");
    expect(records()).toMatchObject([{ notes: ["Question: Which?"] }]);
  });

  test("an open question outlasts another machine's start and release", async () => {
    const { ann, bob, clone } = await pair("- [ ] Schema 🆔 a\n  - Question: Which?\n  - Answer: Postgres\n");
    await ann.ok("ask a Version?");
    await bob.ok("start a");
    await bob.ok("release a");
    expect(await clone("cy").take()).toBe("stuck");
  });

  test("an answer on a held task is withdrawn by an undo", async () => {
    const { ann, bob } = await pair(CHAIN);
    for (const words of ["ask a Drop?", "start a", "answer a Yes", "undo", "release a"]) await ann.ok(words);
    expect(await bob.take()).toBe("stuck");
  });

  test("a stashed answer outlasts a second question", async () => {
    const { ann, bob, records } = await pair(CHAIN);
    await ann.ok("ask a Which?");
    await bob.ok("answer a Postgres");
    bob.git("stash");
    ann.byHand("Which?\n", "Which?\n  - Question: Version?\n");
    ann.share();
    bob.git("pull");
    await bob.ok("sync");
    expect(records().flatMap(({ notes }) => notes)).toContain("Answer: Postgres");
  });

  test("an answer does not become an ending when another's work is checked out", async () => {
    const { ann, bob, records } = await pair(CHAIN);
    await ann.ok("ask a Which?");
    await bob.ok("answer a Postgres");
    bob.byHand("[ ]", "[x]");
    await bob.ok("sync");
    expect(records().map(({ status }) => status)).toEqual(["open", "open"]);
  });

  test("a question is refused on a task that another machine has taken since the last fetch", async () => {
    const { ann, bob } = await pair(CHAIN);
    await ann.take();
    expect(await bob.refused("ask a Which?")).toContain("started by ann");
  });

  test("the machine that has answered can take the task", async () => {
    const { ann, bob, requestsOf } = await pair(CHAIN);
    await ann.ok("ask a Which?");
    await bob.ok("answer a This");
    expect(await requestsOf(() => bob.take())).toEqual(["fetch", "push", "fetch"]);
    expect(await ann.take()).toBe("waiting");
  });

  test("a question that is deleted on the default branch holds nothing back", async () => {
    const { ann, bob } = await pair(CHAIN);
    await ann.ok("ask a Which?");
    ann.share();
    bob.git("pull");
    bob.write(CHAIN);
    bob.share();
    expect(await bob.take()).toBe("Schema");
  });

  test("an undone question is a claim again", async () => {
    const { ann, bob } = await pair(CHAIN);
    await ann.take();
    await ann.ok("ask a Which?");
    await ann.ok("undo");
    expect(await bob.take()).toBe("waiting");
  });

  test("an answer that is typed by hand goes with the next call", async () => {
    const { ann, bob } = await pair(CHAIN);
    await ann.ok("ask a Which?");
    ann.byHand("Which?\n", "Which?\n  - Answer: This\n");
    await ann.ok("add Later");
    expect((await bob.json("take")).task.notes).toContain("Answer: This");
  });

  test("a question on a task that only the asker has can be answered", async () => {
    const { ann, bob } = await pair(CHAIN);
    ann.write(`${CHAIN}- [ ] Logo 🆔 logo\n`);
    await ann.ok("ask logo Colour?");
    await bob.ok("answer logo Blue");
    await ann.ok("sync");
    expect(await ann.ready()).toContain("Logo");
  });
});

describe("leases", () => {
  const later = (time, ...clones) => clones.map(({ clock }) => Object.assign(clock, { ahead: time }));

  test("a short lease lasts 10 minutes and the allowance for skew, and then the task is taken over", async () => {
    const { ann, bob } = await pair(CHAIN);
    await ann.take("--lease 30s");
    later(11 * MINUTE, bob);
    expect(await bob.take()).toBe("waiting");
    later(13 * MINUTE, ann, bob);
    expect(await bob.json("take")).toMatchObject({
      task: { id: "a" },
      previous: { holder: "ann", isExpired: true },
    });
    expect(await ann.ok("sync")).toContain('You no longer hold "Schema"');
    expect((await ann.json("list --mine")).tasks).toEqual([]);
  });

  test("a holder that has reworded its task is told of a takeover too", async () => {
    const { ann, bob } = await pair("- [ ] Fix the login\n");
    await ann.take();
    await ann.ok(["edit", "login", "--description", "Fix the login page"]);
    later(4 * HOUR, ann, bob);
    expect(await bob.take()).toBe("Fix the login");
    expect(await ann.ok("sync")).toContain("You no longer hold");
  });

  test("of two machines that take over at once, one wins", async () => {
    const { ann, bob, clone, holdPushOf } = await pair(CHAIN);
    const cy = clone("cy");
    await ann.take();
    later(3 * HOUR, bob, cy);
    const held = holdPushOf("bob");
    const taking = bob.take();
    const release = await held;
    expect(await cy.take()).toBe("Schema");
    release();
    expect(await taking).toBe("waiting");
  });

  test("work that its first holder finishes after a takeover is news all the same", async () => {
    const { ann, bob } = await pair(CHAIN);
    await ann.take();
    later(3 * HOUR, ann, bob);
    await bob.take();
    await ann.ok("done a");
    await bob.ok("sync");
    expect(await bob.ok("list --mine")).toMatch(/Schema .*done on/);
  });

  test("calls renew a lease a few times in its length", async () => {
    const { ann, bob, requestsOf } = await pair(CHAIN);
    await ann.take("--lease 5m");
    const requests = await requestsOf(async () => {
      for (let minutes = 1; minutes <= 20; minutes++) {
        later(minutes * MINUTE, ann, bob);
        await ann.ok(`note a Minute ${minutes}`);
      }
    });
    expect(requests.filter((each) => each === "push")).toHaveLength(6);
    expect(await bob.take()).toBe("waiting");
  });

  test("a claim lasts as long there as here, though its last call was not worth a push", async () => {
    const { ann, bob } = await pair(CHAIN);
    await ann.take();
    later(39 * MINUTE, ann);
    await ann.ok("note a Busy");
    later(158 * MINUTE, bob);
    expect(await bob.take()).toBe("waiting");
  });

  test("a person's start is renewed only while its box is there", async () => {
    const { ann, records } = await pair(CHAIN);
    delete ann.env.REMARK_TASKS_AS;
    await ann.ok("start a");
    later(HOUR, ann);
    await ann.ok("sync");
    const [{ until, since }] = records();
    expect(until - since).toBeGreaterThan(3 * HOUR);
    ann.write("- [ ] Other\n");
    later(2 * HOUR, ann);
    await ann.ok("sync");
    expect(records()).toMatchObject([{ until }]);
  });

  test("a person's box that is merged here does not expire", async () => {
    const { ann, bob } = await pair(CHAIN);
    delete ann.env.REMARK_TASKS_AS;
    await ann.ok("start a");
    ann.share();
    bob.git("pull");
    bob.clock.ahead = 4 * HOUR;
    expect(await bob.take()).toBe("stuck");
  });

  test("a list sends a tick that was made by hand", async () => {
    const { ann, records } = await pair(CHAIN);
    await ann.take();
    ann.byHand("[/]", "[x]");
    await ann.ok("list");
    await expect.poll(() => records()[0].status, { timeout: 120_000 }).toBe("done");
  });

  test("a list renews it in the background", async () => {
    const { ann, records, server } = await pair(CHAIN);
    await ann.take("--lease 10m");
    const [{ until }] = records();
    later(5 * MINUTE, ann);
    let release;
    const blocked = new Promise((resolve) => {
      release = resolve;
    });
    server.meddle = () => blocked;
    await ann.ok("list");
    release();
    await expect.poll(() => records()[0].until, { timeout: 120_000 }).toBeGreaterThan(until + 4 * MINUTE);
  });
});
