// Which files `take`, `next`, `prime`, lists and names cover, and when the work counts as finished.
import { describe, expect, test } from "vitest";
import { HOUR, machine } from "./support.js";

const [A, B] = ["specs/001-a/tasks.md", "specs/002-b/tasks.md"];
const PLANS = { [A]: "- [ ] T001 [P] Model\n- [ ] T002 [P] Form\n", [B]: "- [ ] T001 Bill\n" };
const feature = (folder) => JSON.stringify({ feature_directory: `specs/${folder}` });

describe("take and next", () => {
  test.each(["take --as ann", "start T001 --as ann", "start T001"])(
    "go on in the file of `%s`, which comes first",
    async (command) => {
      const here = machine().folder({ ...PLANS, "TODO.md": "- [ ] Sweep ⏫\n" });
      const caller = command.includes("ann") ? " --as ann" : "";
      await here.ok(`${command} --file ${A}`);
      await here.ok(`done T001 --file ${A}${caller}`);
      const next = (await here.json(`next${caller}`)).tasks.map(({ description }) => description);
      expect(next).toEqual(["T002 [P] Form", "Sweep"]);
      expect([await here.take(caller.trim()), await here.take(caller.trim())]).toEqual(next);
    },
  );

  test("cover a file with a live claim, and not one whose claim has expired or lost its box", async () => {
    const { clock, folder } = machine();
    const here = folder({ ...PLANS, "TODO.md": "- [x] Sweep\n" });
    await here.ok(`take --as ann --file ${A}`);
    expect(await here.ready()).toEqual(["T002 [P] Form"]);
    clock.ahead = 3 * HOUR;
    expect(await here.ready()).toEqual([]);
    clock.ahead = 0;
    here.write(PLANS[A], A);
    expect(await here.take("--as bob")).toBe("finished");
  });

  test("cover a file that has a live claim in another worktree", async () => {
    const main = machine().repository("- [x] Sweep\n");
    main.git("switch", "--create", "plans");
    await main.ok(["add", "Model", "--file", "notes.md"]);
    await main.ok(["add", "Form", "--file", "notes.md"]);
    main.commit();
    const other = main.worktree("other");
    await other.ok("take --as ann --file notes.md");
    expect(await main.take("--as bob")).toBe("Form");
  });

  test("leave the last file when spec-kit has a new current feature", async () => {
    const here = machine().folder({ ...PLANS, ".specify/feature.json": feature("001-a") });
    await here.ok("take --as ann");
    await here.ok("done T001 --as ann");
    here.write(feature("002-b"), ".specify/feature.json");
    expect([await here.take("--as ann"), await here.take("--as ann")]).toEqual(["T001 Bill", "holding"]);
  });

  test.each([
    [" --file TODO.md", {}],
    ["", { PI_TASKS_FILE: "TODO.md" }],
  ])("are confined by%s %j, as are prime and names", async (flags, variables) => {
    const here = machine().folder({ ...PLANS, "TODO.md": "- [ ] T001 Sweep\n" });
    await here.ok(`take --as ann --file ${A}`);
    expect(await here.ok(`prime --as ann${flags}`, variables)).not.toContain("Model");
    expect(await here.ok(`done T001 --as ann${flags}`, variables)).toContain("Sweep");
    for (const command of ["next", "take"])
      expect((await here.json(`${command} --as ann${flags}`, variables)).state).toBe("finished");
  });
});

test("words reach a file in which the caller holds a task, and no other's", async () => {
  const here = machine().folder({ ...PLANS, "TODO.md": "- [ ] Sweep\n" });
  await here.ok(`take --as ann --file ${A}`);
  expect(await here.refused("show form --as bob")).toContain("001-a:T002");
  expect(await here.ok("done model --as ann")).toContain("Completed T001");
});

describe("a vault with a TODO.md", () => {
  const vault = () =>
    machine().folder({
      ".obsidian/app.json": "{}",
      "TODO.md": "- [x] Dust\n- [ ] Sweep\n",
      "Home.md": "## Tax\n\n- [ ] Pay tax ⏫\n- [x] Find forms\n-[ ] Sign\n",
    });

  test("has all of its notes in lists, next, lint and names", async () => {
    const here = vault();
    expect([(await here.json("list")).count, await here.ready()]).toEqual([4, ["Pay tax", "Sweep"]]);
    expect((await here.run("lint")).out).toContain("Home.md");
    expect(await here.ok("done pay tax")).toContain("Home.md");
  });

  test("keeps the other commands on the TODO.md", async () => {
    const here = vault();
    const note = here.read("Home.md");
    for (const command of ["prime", "graph", "archive", "lint --fix", "add Mop --section Tax", "take"])
      expect(await here.ok(command)).not.toContain("Pay tax");
    expect(here.read("Home.md")).toBe(note);
  });
});

describe("with nothing left", () => {
  test.each([
    ["a misspelled box", "- [x] A\n- [  x ] B\n", "line 2"],
    ["an open fence", "- [x] A\n\n```\n\n- [ ] B\n", "line 3"],
    ["an open comment", "- [x] A\n\n<!-- old\n\n- [ ] B\n", "line 3"],
    ["a box with no marker", "- [x] A\n\n[ ] B\n", "line 3"],
    ["a task that is indented too far", "- [x] A\n\n        - [ ] B\n", "line 3"],
  ])("%s makes it stuck", async (_, text, line) => {
    const here = machine().folder(text);
    for (const command of ["take", "next"])
      expect(await here.json(command)).toMatchObject({
        state: "stuck",
        reason: expect.stringContaining(`TODO.md, ${line}`),
      });
  });

  test.each(["- [x] A 📅 2027-13-45\n", "- An idea\n", "- [x] A\n\n<!--\n- [ ] B\n-->\n"])(
    "%j hides no task",
    async (text) => {
      expect(await machine().folder(text).take()).toBe("finished");
    },
  );

  test("a file that cannot be read makes next stuck", async () => {
    const here = machine().folder({ [A]: "- [X] T001 Model\n", [B]: Buffer.from([0xff, 0xfe, 0x2d, 0]) });
    expect(await here.json("next")).toMatchObject({
      state: "stuck",
      reason: expect.stringContaining("002-b"),
    });
  });

  test("finished names its files, says if a filter left work out, and names the others that are open", async () => {
    const done = { "specs/003-c/tasks.md": "- [X] T001 Old\n" };
    const here = machine().folder({ ...PLANS, ...done, "TODO.md": "- [ ] Sweep\n- [x] Dust #home\n" });
    const { reason } = await here.json("take --tag home");
    expect(reason).toMatch(
      /^No work that matches is left in TODO\.md\. Other task files have open work: \S+; \S+\.$/,
    );
    expect([reason.includes(A), reason.includes(B)]).toEqual([true, true]);
  });
});
