// Claims on one shared file: taking, refusing, expiring and giving back.
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { openWorkspace, update } from "../../src/workspace/index.ts";
import { HOUR, machine, THREE } from "./support.js";

const PLAN = (label) => `## Phase 1\n\n- [ ] T001 First of ${label}\n- [ ] T002 Second of ${label}\n`;
const TWO_PLANS = { "specs/001-a/tasks.md": PLAN("a"), "specs/002-b/tasks.md": PLAN("b") };

describe("take", () => {
  test("starts the most urgent task, shows its notes and spec, and writes only the box", async () => {
    const text = "- [ ] Later\n- [ ] Now ⏫ 📎 [spec](task-now.md) (ID: `now`)\n  - Mind the gap\n";
    const here = machine().folder({ "TODO.md": text, "task-now.md": "# The spec\n" });
    const dry = await here.run("take --dry-run");
    expect([dry.out.includes("+- [>] Now"), here.read()]).toEqual([true, text]);
    expect(await here.ok("take --as ann")).toMatch(/^Took now "Now"\..*Mind the gap.*# The spec/s);
    expect(await here.take("--as ann")).toBe("Later");
    expect(here.read().replace(/ 🖊️ \S+/u, "")).toBe(text.replaceAll("[ ]", "[>]"));
  });

  test("takes the filters of next, and gives nothing twice, even to one caller", async () => {
    const here = machine().folder("- [ ] Alpha\n- [ ] Beta #home\n- [ ] Gamma #home\n");
    const taken = await Promise.all([1, 2, 3].map(() => here.take("--as ann --tag home")));
    expect(taken.sort()).toEqual(["Beta #home", "Gamma #home", "holding"]);
  });

  test("--done finishes first, and that stands when nothing is left", async () => {
    const here = machine().folder("- [ ] Alpha 🆔 a\n- [ ] Beta ⛔ a\n");
    await here.ok("take");
    const before = here.read();
    expect(await here.refused("take --done Alpha --section Nowhere")).toContain("no section");
    expect(await here.refused("take --note why")).toContain("Name that task");
    expect((await here.run("take --done Alpha -n")).out).toMatch(/\+- \[x\] Alpha.*\+- \[\/\] Beta/s);
    expect(here.read()).toBe(before);
    expect(await here.json("take --done Alpha --note fine")).toMatchObject({
      done: { description: "Alpha", notes: ["fine"] },
      task: { description: "Beta" },
    });
    const last = await here.run("take --done Beta --json");
    expect([last.code, JSON.parse(last.out)]).toMatchObject([
      1,
      { state: "finished", task: null, changed: true },
    ]);
    expect(here.read()).toContain("- [x] Beta");
  });

  test("stays in one plan, and asks which if none is current", async () => {
    const here = machine().folder(TWO_PLANS);
    expect(await here.refused("take")).toMatch(/2 files have unfinished tasks.*--file.*--all/);
    expect(await here.take("--file specs/001-a")).toBe("T001 First of a");
    expect(await here.take("--done 001-a:T001")).toBe("T002 Second of a");
    expect(await here.take("--done 001-a:T002")).toBe("finished");
    expect(await here.take()).toBe("T001 First of b");

    const current = machine().folder({
      ...TWO_PLANS,
      ".specify/feature.json": '{"feature_directory":"specs/001-a"}',
    });
    expect([await current.take(), await current.take(), await current.take("--all")]).toEqual([
      "T001 First of a",
      "holding",
      "T001 First of b",
    ]);
  });

  test("--wait ends when the task that it needs is finished, and does not wait for what cannot come", async () => {
    const here = machine().folder("- [ ] Alpha 🆔 a\n- [ ] Beta ⛔ a\n");
    await here.ok("take --as ann");
    expect(await here.take("--as ann --wait")).toBe("holding");
    const waiting = here.take("--as bob --wait");
    expect(await here.take("--as cy")).toBe("waiting");
    await here.ok("done Alpha --as ann");
    expect(await waiting).toBe("Beta");
  });

  // biome-ignore format: a table reads best with a case a line
  test.each([
    ["finished", "- [x] A\n- [-] B\n- [ ] ~~C~~\n", /No work is left/],
    ["stuck", "- [!] A 🆔 a\n- [ ] B ⛔ a\n", /"A" has failed/],
    ["stuck", "- [ ] A 🛫 2999-01-01\n  - [ ] B\n", /starts on 2999-01-01/],
    ["stuck", "- [ ] A 🆔 a ⛔ b\n- [ ] B 🆔 b ⛔ a\n", /cycle/],
    ["stuck", "- [x] P\n  - [ ] A 🆔 a\n- [ ] B ⛔ a\n", /"A" is under a task that is finished/],
    ["stuck", "- [>] A\n", /"A" is in progress with no known holder/],
  ])("says %s of %j", async (state, text, reason) => {
    const here = machine().folder(text);
    const expected = { state, reason: expect.stringMatching(reason) };
    expect(await here.json("next")).toMatchObject(expected);
    expect(await here.json("take --wait")).toMatchObject({ ...expected, task: null });
    expect([(await here.run("take")).code, (await here.run("next")).code, here.read()]).toEqual([1, 0, text]);
  });

  test("with a filter, the state is about those tasks and what they need", async () => {
    const here = machine().folder("- [ ] A 🆔 a\n- [ ] B #x ⛔ a\n- [x] C #y\n");
    for (const filter of ["--tag x", "--blocked", "--status done"])
      expect(await here.json(`take ${filter}`)).toMatchObject({
        state: "stuck",
        reason: 'The work is stuck: a "A" is free, but the filter leaves it out.',
      });
    await here.ok("take --as ann");
    expect([await here.take("--tag x"), await here.take("--tag y")]).toEqual(["waiting", "finished"]);
  });
});

describe("a claim", () => {
  test("refuses another's start until --force, and its holder is told once", async () => {
    const here = machine().folder(THREE);
    await here.ok("start Alpha --as ann");
    for (const words of [
      "start Alpha --as bob",
      "edit Alpha --status > --as bob",
      "start Alpha",
      "release Alpha",
    ])
      expect((await here.json(words)).error).toEqual({
        code: "claimed",
        message: expect.stringContaining("by ann"),
      });
    expect(await here.ok("start Alpha --as ann")).toMatch(/Warning: .*already in progress/);
    expect(await here.ok("start Alpha --as bob --force")).toMatch(/Warning: .*taken over.*by ann/);
    expect(await here.ok("graph --as ann")).not.toContain("no longer hold");
    expect((await here.json("list --as ann")).warnings).toEqual([
      expect.stringMatching(/no longer hold.*by bob/),
    ]);
    expect(await here.ok("list --as ann")).not.toContain("no longer hold");
    expect(await here.refused("start Alpha --as ann")).toContain("by bob");
  });

  test("is shown with its holder and age, and is given back by release", async () => {
    const { clock, folder } = machine();
    const here = folder(THREE);
    await here.ok("take --as ann");
    await here.ok("take --as bob");
    clock.ahead = HOUR;
    for (const words of ["list", "show Alpha"])
      expect(await here.ok(words)).toContain("started by ann 1 hour ago");
    expect((await here.json("list --mine --as bob")).tasks).toMatchObject([
      { description: "Beta", claim: { holder: "bob", isMine: true, isExpired: false } },
    ]);
    expect(await here.ok("release Alpha --as ann")).toMatch(/^Released/);
    expect(await here.ok("done Beta --as ann")).toMatch(/Warning: .*someone else's: started by bob/);
    expect(await here.ok("next --as bob")).toMatch(/no longer hold .*finished by ann/);
    expect(await here.take("--as bob")).toBe("Alpha");
  });

  test("lasts from its holder's last call, and is then taken last", async () => {
    const { clock, folder } = machine();
    const here = folder(THREE);
    await here.ok("take --as ann");
    await here.ok("take --as bob --lease 90s");
    clock.ahead = 1.5 * HOUR;
    await here.ok("list --as ann");
    clock.ahead = 3 * HOUR;
    expect(await here.take("--as cy")).toBe("Gamma");
    expect(await here.json("take --as cy")).toMatchObject({
      task: { description: "Beta" },
      previous: { holder: "bob" },
      warnings: [expect.stringContaining("by bob")],
    });
    expect(await here.take("--as cy")).toBe("waiting");
    clock.ahead = 3.6 * HOUR;
    expect(await here.ready()).toEqual(["Alpha"]);
    await here.ok("list --as ann");
    expect(await here.take("--as cy")).toBe("waiting");
    expect(await here.refused("take --lease soon")).toContain("90s, 45m or 8h");
  });

  test("is not made by a person's start, whose box is never taken and can be adopted", async () => {
    const { clock, folder } = machine();
    const here = folder("- [ ] Alpha\n- [ ] Beta\n");
    await here.ok("take --as ann");
    clock.ahead = 3 * HOUR;
    await here.ok("start Alpha");
    await here.ok("start Beta");
    clock.ahead = 30 * HOUR;
    expect([await here.take("--as bob"), (await here.json("list --mine")).count]).toEqual(["stuck", 2]);
    expect(await here.ok("start Beta --as bob")).toMatch(/Warning: .*already in progress/);
    expect(await here.refused("start Beta --as cy")).toContain("by bob");
  });

  // biome-ignore format: a table reads best with a case a line
  test.each([
    [["--as", "ann"], { REMARK_TASKS_AS: "bob" }, "ann"],
    [[], { REMARK_TASKS_AS: "bob", CODEX_THREAD_ID: "t1" }, "bob"],
    [[], { CLAUDE_CODE_SESSION_ID: "0199aaaa-bbbb-cccc-dddd-eeee1234abcd" }, "Claude Code session 1234abcd"],
    [[], { CLAUDE_CODE_SESSION_ID: "c1", CODEX_THREAD_ID: "t1" }, "Claude Code session c1 with Codex session t1"],
    [["--as", "a\u001b[2Jb"], {}, "a\uFFFD[2Jb"],
    [[], {}, expect.stringMatching(/^pat in /)],
  ])("with %j and %j is held by %j", async (flags, variables, holder) => {
    const here = machine().folder(THREE);
    await here.ok(["take", ...flags], variables);
    expect((await here.json("show Alpha --as other")).task.claim).toMatchObject({ holder, isMine: false });
    await here.ok(["release", "Alpha", ...flags], variables);
  });

  // biome-ignore format: a table reads best with a case a line
  test.each([
    ["an edit by hand above it", (here) => here.byHand(/^/, "# Plan\n\n"), "ann"],
    ["a rename", (here) => here.ok("edit Alpha --description Other"), "ann"],
    ["a rewording by hand", (here) => here.byHand("Alpha", "Alpha again"), "ann"],
    ["a twin typed by hand", (here) => here.byHand(/^/, "- [ ] Alpha\n"), "ann"],
    ["a move", (here) => here.ok("move Alpha --parent Gamma"), "ann"],
    ["more edits than the journal keeps", async (here) => { for (let n = 0; n < 260; n++) await here.ok(`edit Beta --due +${n}d`); }, "ann"],
    ["a finish that was undone", (here) => here.ok("done Alpha").then(() => here.ok("undo")), "ann"],
    ["a delete that was undone", (here) => here.ok("rm Alpha").then(() => here.ok("undo")), "ann"],
    ["a delete, and the line typed again", (here) => here.ok("rm Alpha").then(() => here.byHand(/^/, "- [>] Alpha\n")), undefined],
    ["an undo, and a start by hand", (here) => here.ok("undo").then(() => here.byHand("[ ]", "[>]")), undefined],
    ["a stop by hand, and a person's start", (here) => { here.byHand("[>]", "[ ]"); return here.ok("start Alpha"); }, undefined],
    ["another task typed in its place", (here) => here.byHand("Alpha", "Mow the lawn"), undefined],
  ])("after %s", async (_, act, holder) => {
    const here = machine().folder(THREE);
    await here.ok("take --as ann");
    await act(here);
    const { tasks } = await here.json("list --status in-progress");
    expect(tasks.map(({ claim }) => claim?.holder)).toEqual([holder]);
  });

  test("ends when its box is cleared by hand", async () => {
    const here = machine().folder(THREE);
    await here.ok("take --as ann");
    here.write(THREE);
    expect(await here.take("--as bob")).toBe("Alpha");
  });

  test("that cannot be stored leaves the box, with a warning", async () => {
    const here = machine().folder({ "TODO.md": THREE, file: "" });
    const nowhere = { HOME: join(here.cwd, "file"), TMPDIR: join(here.cwd, "file") };
    expect(await here.ok("take --as ann", nowhere)).toContain("The claim could not be recorded");
    expect(await here.take("--as bob")).toBe("Beta");
  });

  test("in a damaged file is forgotten, one in a newer format is left alone, and old ones are swept", async () => {
    const { env, clock, folder } = machine();
    const here = folder(THREE);
    const stored = (ending) =>
      readdirSync(env.HOME, { recursive: true }).flatMap((name) =>
        name.endsWith(ending) ? join(env.HOME, name) : [],
      );
    await here.ok("take --as ann");
    writeFileSync(stored(".json")[0], '{"version":1,"clai');
    expect(await here.take("--as bob")).toBe("Beta");
    writeFileSync(stored(".json")[0], '{"version":2}');
    expect(await here.ok("take --as cy")).toContain("newer format");
    clock.ahead = 31 * 24 * HOUR;
    await here.ok("add Delta");
    expect([stored(".json"), stored(".seen")]).toEqual([[], []]);
  });
});

test("a named caller undoes only its own changes, unless --any", async () => {
  const here = machine().folder(THREE);
  await here.ok("done Alpha --as ann");
  await here.ok("done Beta --as bob");
  await here.ok("undo --as ann");
  expect(await here.refused("undo --as ann")).toContain("--any");
  expect(here.read()).toBe(THREE.replace("[ ] Beta", "[x] Beta"));
  await here.ok("undo --as ann --any");
  expect(here.read()).toBe(THREE);
});

test("the library takes, refuses and releases in the same way", async () => {
  const { cwd } = machine().folder("- [ ] Alpha 🆔 a\n- [ ] Beta ⛔ a\n");
  const [ann, bob] = ["ann", "bob"].map((session) => openWorkspace(cwd, { session, lease: "1h" }));
  expect(await ann.take()).toMatchObject({ state: "ready", task: { id: "a" }, path: join(cwd, "TODO.md") });
  expect(await bob.take()).toMatchObject({ state: "waiting", task: undefined });
  await expect(bob.take({}, { wait: true, signal: AbortSignal.abort() })).rejects.toThrow(/abort/i);
  const start = (options) =>
    update(join(cwd, "TODO.md"), (doc) => doc.edit("a", { status: "in-progress" }), options);
  await expect(start()).rejects.toMatchObject({ code: "claimed" });
  await expect(bob.release("a")).rejects.toMatchObject({ code: "claimed" });
  vi.stubEnv("REMARK_TASKS_AS", "bob");
  await start({ force: true });
  vi.unstubAllEnvs();
  expect(await ann.claims()).toMatchObject([{ task: { id: "a" }, claim: { holder: "bob" } }]);
  expect((await ann.take()).warnings).toEqual([expect.stringContaining("taken over by bob")]);
  expect((await bob.take({}, { done: "a", note: "fine" })).task.description).toBe("Beta");
  expect((await bob.release("Beta")).task.status).toBe("open");
});

test("--done finishes the task of that name that the caller holds, in whichever file", async () => {
  const plan = "- [ ] T001 Model\n- [ ] T002 Form\n";
  const here = machine().folder({ "TODO.md": plan, "docs/plan.md": plan });
  await here.ok("take --as bob");
  await here.ok("take --as ann --file docs/plan.md");
  await here.ok("take --as ann --done T001");
  expect([here.read(), here.read("docs/plan.md")]).toEqual([
    plan.replace("[ ]", "[>]"),
    "- [x] T001 Model\n- [>] T002 Form\n",
  ]);
});

test("a former holder's undo does not free a task that another has taken over", async () => {
  const { clock, folder } = machine();
  const here = folder("- [ ] Alpha\n");
  await here.ok("take --as ann");
  clock.ahead = 3 * HOUR;
  await here.ok("take --as bob");
  expect(await here.refused("undo --as ann")).toContain("started by bob");
  expect(await here.take("--as cy")).toBe("waiting");
});

test("two holders that wait for each other go on when a lease has run out", async () => {
  const { clock, folder } = machine();
  const here = folder("- [ ] Alpha\n- [ ] Beta\n");
  for (const name of ["ann", "bob"]) await here.ok(`take --as ${name}`);
  const waits = ["ann", "bob"].map((name) => here.take(`--as ${name} --wait`));
  // An hour passes at each look, so a wait that renewed its claims would keep them for ever.
  const timer = setInterval(() => (clock.ahead += HOUR), 700);
  expect(await Promise.race(waits)).toMatch(/Alpha|Beta/);
  await Promise.all(waits);
  clearInterval(timer);
});
