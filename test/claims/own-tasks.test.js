// A holder's task is reworded, renumbered, moved or deleted under it, and it goes on using the name that it was given.
import { readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { openWorkspace, undo, updateTodoTxt } from "../../src/workspace/index.ts";
import { HOUR, machine, THREE } from "./support.js";

const PLAN = "specs/001-a/tasks.md";
const TWO = "- [ ] T001 [P] Build the form\n- [ ] T002 [P] Write docs\n";

async function annHoldsT001(files = {}) {
  const { clock, env, folder } = machine();
  const here = folder({ [PLAN]: TWO, ...files });
  await here.ok(`take --as ann --file ${PLAN}`);
  return { ...here, clock, env, plan: (text) => here.write(text, PLAN) };
}

describe("a name that was a held task's", () => {
  const RENUMBERED = "- [ ] T001 [P] Rotate keys\n- [>] T002 [P] Build the form\n";

  test.each([
    "done T001",
    "done 001-a:T001",
    `done T001 --file ${PLAN}`,
    "done T001 T002",
    "note T001 Hello",
    "rm T001",
    "show T001",
    "release T001",
    "add Other --after T001",
    "move T002 --before T001",
    "edit T002 --depends-on T001",
  ])("is refused with both tasks after a renumbering, each time: %s", async (command) => {
    const here = await annHoldsT001();
    here.plan(RENUMBERED);
    for (const _ of [1, 2])
      expect(await here.refused(`${command} --as ann`)).toMatch(/is now T002 .*Build the form.*Rotate keys/);
    expect(here.read(PLAN)).toBe(RENUMBERED);
  });

  test("means the new task to anyone else, and to the holder once it has gone on to other work", async () => {
    const here = await annHoldsT001();
    here.plan(RENUMBERED);
    await here.ok("note T001 Soon --as bob");
    await here.ok("done T002 --as ann");
    expect(await here.refused("done T001 --as ann")).toContain("Rotate keys");
    await here.ok("start Rotate --as ann");
    expect(await here.ok("done T001 --as ann")).toContain("Rotate keys");
  });

  test("means the task that the holder has since been given under it", async () => {
    const here = await annHoldsT001();
    here.plan(RENUMBERED);
    expect(await here.take("--as ann")).toBe("T001 [P] Rotate keys");
    expect(await here.ok("done T001 --as ann")).toContain('Completed T001 "[P] Rotate keys"');
  });

  test("is refused for the older of two held tasks too", async () => {
    const here = await annHoldsT001();
    await here.ok("take --as ann");
    here.plan("- [>] T002 [P] Write docs\n- [ ] T001 [P] Send invoices\n");
    expect(await here.refused("done T001 --as ann")).toMatch(/Build the form.*Send invoices/);
  });

  test("is not taken for the first name's neighbour, among several names", async () => {
    const here = await annHoldsT001({ "specs/002-b/tasks.md": "- [ ] T001 Add cart\n- [ ] T003 Ship\n" });
    expect(await here.ok("done T003 T001 --as ann --dry-run")).toMatch(/^\+- \[X\] T001 .*Build the form/im);
    await here.ok("done T001 --as ann");
    expect(await here.ok("done T003 T001 --as ann")).toContain("Add cart");
  });

  test("is free once the holder has finished that task, and its plan is gone or it holds another of the name", async () => {
    const other = "specs/002-b/tasks.md";
    const here = await annHoldsT001({ [other]: "- [ ] T001 Add cart\n" });
    await here.ok("start 002-b:T001 --as ann");
    await here.ok("done 002-b:T001 --as ann");
    expect(await here.ok("done T001 --as ann")).toContain("Build the form");
    rmSync(join(here.cwd, other));
    await here.ok("reopen T001 --as ann");
  });

  test("does not fall to another plan when the held one is gone", async () => {
    const here = await annHoldsT001({ "specs/002-b/tasks.md": "- [ ] T001 Add cart\n" });
    rmSync(join(here.cwd, PLAN));
    expect(await here.refused("take --done T001 --as ann")).toMatch(/Build the form.*001-a.*Add cart/);
    await here.ok("done 002-b:T001 --as ann");
  });

  test("is refused after a second renumbering too", async () => {
    const here = await annHoldsT001();
    here.plan(RENUMBERED);
    expect(await here.ok("list --as ann")).toContain("is now T002");
    here.plan("- [ ] T001 Lint\n- [ ] T002 [P] Rotate keys\n- [>] T003 [P] Build the form\n");
    expect(await here.refused("done T002 --as ann")).toContain("is now T003");
  });

  test.each([
    ["deleted", (here) => here.plan("- [ ] T001 [P] Write docs\n")],
    ["ticked by hand", (here) => here.plan("- [ ] T001 [P] Write docs\n- [x] T002 [P] Build the form\n")],
    [
      "taken over",
      async (here) => {
        await here.ok("start T001 --force --as bob");
        here.plan("- [ ] T001 [P] Write docs\n- [>] T002 [P] Build the form\n");
      },
    ],
  ])("is refused when the task was %s, until the caller takes another", async (_, act) => {
    const here = await annHoldsT001();
    await act(here);
    await here.ok("add Other --after docs --as bob");
    expect(await here.refused("done T001 --as ann")).toContain("Write docs");
    expect(await here.take("--as ann")).toBe("T001 [P] Write docs");
    await here.ok("done T001 --as ann");
  });

  test.each(["ann", "bob"])(
    "does not fall to another file's task when %s has finished the held one",
    async (name) => {
      const here = await annHoldsT001({ "TODO.md": "- [ ] T001 Sweep\n" });
      await here.ok(`done T001 --file ${PLAN} --as ${name}`);
      expect(await here.refused("done T001 --as ann")).toContain("names 2 tasks");
    },
  );

  test("is the held task's under its new label, although another file has that label", async () => {
    const here = await annHoldsT001({ "TODO.md": "- [ ] T002 Sweep\n" });
    here.plan(RENUMBERED);
    expect(await here.ok("done T002 --as ann")).toContain('Completed T002 "[P] Build the form"');
  });
});

describe("new words", () => {
  const REWORDED = TWO.replace("[ ]", "[>]").replace("the form", "the signup form");

  test("are told once, at the holder's next call", async () => {
    const here = await annHoldsT001();
    here.plan(REWORDED);
    expect(await here.ok("list --as bob")).not.toContain("Your task");
    expect(await here.ok("list --as ann")).toMatch(/Your task .*Build the form.*Build the signup form/);
    expect(await here.ok("done T001 --as ann")).not.toContain("Your task");
  });

  test("refuse a status that comes before the holder has seen them", async () => {
    const here = await annHoldsT001();
    here.plan(REWORDED);
    await here.ok("note docs Soon --as bob");
    expect(await here.refused("take --done T001 --as ann")).toContain("Build the signup form");
    expect(await here.take("--done T001 --as ann")).toBe("T002 [P] Write docs");
  });

  test("are told after someone else's rename, and not after the holder's own", async () => {
    const here = await annHoldsT001();
    await here.ok("edit T001 --description Mine --as ann");
    expect(await here.ok("list --as ann")).not.toContain("Your task");
    await here.ok("edit T001 --description Theirs --as bob");
    const { warnings } = await openWorkspace(here.cwd, { env: here.env, session: "ann" }).take();
    expect(warnings).toEqual([expect.stringMatching(/Mine.* is now T001 .*Theirs/)]);
  });

  test("keep the task from being taken over, since the box may be a person's", async () => {
    const here = await annHoldsT001();
    here.plan("- [>] T001 [P] Build the signup form\n");
    expect(await here.take("--as bob")).toBe("waiting");
    here.clock.ahead = 3 * HOUR;
    expect(await here.take("--as bob")).toBe("stuck");
  });
});

test("a claim and its name follow a plan whose folder is renamed", async () => {
  const here = await annHoldsT001({ "TODO.md": "- [ ] T001 Sweep\n" });
  renameSync(join(here.cwd, "specs/001-a"), join(here.cwd, "specs/002-b"));
  expect(await here.ok("prime --as ann")).toMatch(/In progress: 002-b:T001 .*started by ann/);
  expect(await here.refused("start 002-b:T001 --as bob")).toContain("by ann");
  expect(await here.take("--done T001 --as ann")).toBe("T002 [P] Write docs");
  expect(here.read()).toBe("- [ ] T001 Sweep\n");
});

describe("undo after a takeover", () => {
  test("gives the task back to its holder, and the next undo goes further back", async () => {
    const here = machine().folder(THREE);
    await here.ok("take --as ann");
    await here.ok("done Beta --as bob");
    await here.ok("start Alpha --force --as bob");
    expect(await here.ok("log")).toMatch(/bob +took over/);
    expect(await here.ok("undo --as bob")).toMatch(/Took back: took over \w+ "Alpha"/);
    expect(await here.ok("list --mine --as ann")).toMatch(/You hold .*"Alpha".* again.*Alpha/s);
    expect(await here.refused("start Alpha --as bob")).toContain("by ann");
    expect(await here.ok("undo --as bob")).toContain('completed "Beta"');
  });

  test("leaves an expired claim expired, and a person's box a person's", async () => {
    const { clock, folder } = machine();
    const here = folder("- [ ] Alpha\n- [>] Beta\n");
    await here.ok("take --as ann");
    clock.ahead = 3 * HOUR;
    for (const command of ["take", "start Beta", "undo", "undo"]) await here.ok(`${command} --as bob`);
    const { tasks } = await here.json("list --as cy");
    expect(tasks.map(({ claim }) => claim)).toMatchObject([{ holder: "ann", isExpired: true }, null]);
  });

  test("gives back a claim of another worktree", async () => {
    const main = machine().repository(THREE);
    await main.ok("take --as ann");
    main.commit();
    const other = main.worktree("other");
    await other.ok("start Alpha --force --as bob");
    await other.ok("undo --as bob");
    expect((await other.json("show Alpha")).task.claim).toMatchObject({ holder: "ann", isExpired: false });
  });
});

describe("the library", () => {
  test.each([
    ["a filter that is wrong", { section: "Nowhere" }, { done: "T001" }],
    ["a note with no task", {}, { note: "Lost" }],
  ])("changes nothing before it refuses %s", async (_, filter, options) => {
    const here = await annHoldsT001();
    const before = here.read(PLAN);
    const ann = openWorkspace(here.cwd, { env: here.env, session: "ann" });
    await expect(ann.take(filter, options)).rejects.toMatchObject({ name: "TaskError" });
    expect(here.read(PLAN)).toBe(before);
  });

  test("finishes the held task of a label, with its note", async () => {
    const here = await annHoldsT001({ "TODO.md": "- [ ] T001 Sweep\n" });
    await openWorkspace(here.cwd, { env: here.env, session: "ann" }).take({}, { done: "T001", note: "Fine" });
    expect(here.read(PLAN)).toMatch(/^- \[X\] T001 .*\n {2}- Fine\n- \[>\] T002/);
    expect(here.read()).toBe("- [ ] T001 Sweep\n");
  });

  test("goes by REMARK_TASKS_AS in updateTodoTxt and undo", async () => {
    const here = machine().folder({ "todo.txt": "Alpha\nBeta\n" });
    const path = join(here.cwd, "todo.txt");
    for (const [name, words] of [
      ["ann", "Alpha"],
      ["bob", "Beta"],
    ]) {
      vi.stubEnv("REMARK_TASKS_AS", name);
      await updateTodoTxt(path, (doc) =>
        doc.edit(doc.tasks.find(({ text }) => text === words).id, { done: true }),
      );
    }
    vi.stubEnv("REMARK_TASKS_AS", "ann");
    const { entry } = await undo(path).finally(vi.unstubAllEnvs);
    expect([entry.session, here.read("todo.txt")]).toEqual([
      "ann",
      expect.stringMatching(/^Alpha\nx .*Beta\n$/),
    ]);
  });
});

test("a claim as 0.2.0 stored it, with no text, follows a renumbering and a rewording", async () => {
  for (const text of [
    "- [ ] T001 Lint\n- [>] T002 [P] Build the form\n",
    "- [>] T001 [P] Build the form now\n",
  ]) {
    const here = await annHoldsT001();
    const state = join(here.env.HOME, ".local/state");
    const file = join(
      state,
      readdirSync(state, { recursive: true }).find((name) => /\.claims.*\.json$/.test(name)),
    );
    const [
      {
        told: _told,
        task: { id, description },
        ...rest
      },
    ] = JSON.parse(readFileSync(file, "utf8")).claims;
    writeFileSync(file, JSON.stringify({ version: 1, claims: [{ ...rest, task: { id, description } }] }));
    here.plan(text);
    expect((await here.json("list --mine --as ann")).tasks).toMatchObject([{ claim: { holder: "ann" } }]);
  }
});

test("a holder who was told that its task is deleted is told when that is undone", async () => {
  const here = machine().folder("- [ ] Alpha\n");
  await here.ok("take --as ann");
  await here.ok("rm Alpha --as bob");
  await here.ok("undo --as bob");
  const { warnings } = await here.json("list --mine --as ann");
  expect(warnings.at(-1)).toMatch(/You hold .*Alpha.* again/);
});

describe("a held task that has left its file by hand", () => {
  const GONE = `Your task "T001 [P] Build the form" is not found in ${PLAN} now, but your claim stands.`;
  const REST = "- [ ] T002 [P] Write docs\n";
  const reply = async (here, command = "list --as ann") => {
    const { out, err } = await here.run(command);
    return out + err;
  };

  test.each([
    ["is deleted", (here) => here.plan(REST)],
    ["was the last unfinished one", (here) => here.plan("- [x] T002 [P] Write docs\n")],
    ["goes with its file", (here) => rmSync(join(here.cwd, PLAN))],
    [
      "is moved into a file that is no task file",
      (here) => {
        here.plan(REST);
        here.write("- [>] T001 [P] Build the form\n", "README.md");
      },
    ],
  ])("is in its holder's prime, and in one reply, if it %s", async (_, change) => {
    const here = await annHoldsT001({ "TODO.md": "- [x] Other\n" });
    change(here);
    expect(await here.ok("prime --as ann")).toContain(GONE);
    expect(await here.ok("prime --as bob")).not.toContain("Your task");
    expect(await reply(here)).toContain(GONE);
    expect(await reply(here)).not.toContain("Your task");
    expect(await here.ok("prime --as ann")).toContain(GONE);
  });

  test("leaves prime once its holder has been told and has taken another", async () => {
    const here = await annHoldsT001();
    here.plan(REST);
    expect(await reply(here, "take --as ann")).toContain(GONE);
    expect(await here.ok("prime --as ann")).not.toContain("Your task");
  });

  test("is its holder's again if it comes back, and is missed again if it goes", async () => {
    const here = await annHoldsT001();
    const held = here.read(PLAN);
    for (const _ of [1, 2]) {
      here.plan(REST);
      expect(await reply(here)).toContain(GONE);
      here.plan(held);
      expect(await reply(here)).not.toContain("Your task");
      expect(await here.ok("prime --as ann")).toMatch(/In progress: .*Build the form/);
    }
  });
});
