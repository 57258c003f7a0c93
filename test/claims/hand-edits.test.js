// A held task is edited by hand, in a way that the merge's pairing may take for another task.
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { machine } from "./support.js";

const WEEKLY = "🔁 every week 📅 2020-01-06";
const fileWith = (task) => `- [x] Plan\n- [ ] ${task}\n`;

// biome-ignore format: a table reads best with a case a line
describe.each([
  ["is postponed", `Rotate the keys ${WEEKLY}`, "01-06", "01-09"],
  ["is postponed by its period", `Rotate the keys ${WEEKLY}`, "01-06", "01-13"],
  ["is postponed, and has an id", `Rotate the keys 🆔 a ${WEEKLY}`, "01-06", "01-09"],
  ["is postponed, and is deleted on completion", `Rotate the keys 🏁 delete ${WEEKLY}`, "01-06", "01-09"],
  ["gets another id", "Rotate the keys 🆔 a", "🆔 a", "🆔 keys"],
  ["gets another id and date", `Rotate the keys 🆔 a ${WEEKLY}`, /🆔 a(.*)06/, "🆔 keys$109"],
  ["loses its id", "Rotate the keys 🆔 a", " 🆔 a", ""],
  ["gets an id", "Rotate the keys", "keys", "keys 🆔 a"],
  ["gets an id and a date of creation", "Rotate the keys", "keys", "keys 🆔 a ➕ 2020-01-01"],
  ["gets its id in another style", "Rotate the keys 🆔 a", "🆔 a", "(ID: `a`)"],
  ["gets a recurrence", "Rotate the keys", "keys", `keys ${WEEKLY}`],
  ["loses its recurrence", `Rotate the keys ${WEEKLY}`, ` ${WEEKLY}`, ""],
  ["gets a label", "Rotate the keys", "Rotate", "T001 Rotate"],
  ["loses its label and its id", "T001 Rotate the keys 🆔 a", /T001 (.*) 🆔 a/, "$1"],
  ["is indented", "Rotate the keys", /\[x\] Plan\n/, "[!] Plan\n  "],
  ["is wrapped", "Rotate the keys", " the", "\n  the"],
  ["is wrapped before its id", "Rotate the keys 🆔 a", " keys", "\n  keys"],
])("a held task that %s", (_, task, from, to) => {
  const isOffered = async (where) => (await where.take("--as bob --query Rotate")).includes("Rotate");

  test("on another branch is not offered there, or on a third", async () => {
    const main = machine().repository(fileWith(task));
    const [ann, third] = [main.worktree("ann"), main.worktree("third")];
    await ann.ok("take --as ann");
    main.byHand(from, to);
    main.commit();
    expect(await isOffered(main)).toBe(false);
    expect(await isOffered(third)).toBe(false);
    expect(await ann.ok("list --mine --as ann")).toContain("Rotate");
    expect(await ann.ok("list --as ann")).not.toMatch(/(?<!perhaps )moved or removed/);
  });

  test("in its holder's worktree stays its holder's", async () => {
    const main = machine().repository(fileWith(task));
    const ann = main.worktree("ann");
    await ann.ok("take --as ann");
    ann.byHand(from, to);
    expect(await isOffered(main)).toBe(false);
    const prime = await ann.ok("prime --as ann");
    expect(prime).toMatch(/In progress: .*Rotate.*by ann/);
    expect(prime).not.toContain("not found");
  });

  test("while a stash hides its box is not offered", async () => {
    const main = machine().repository(fileWith(task));
    await main.ok("take --as ann");
    main.git("stash");
    main.byHand(from, to);
    expect(await isOffered(main)).toBe(false);
  });
});

describe("a recurring task that nobody holds", () => {
  test("is still offered after another branch has postponed it", async () => {
    const main = machine().repository(fileWith(`Water ${WEEKLY}`));
    main.worktree("other").byHand("01-06", "01-09");
    expect(await main.take()).toBe("Water");
  });

  test("is not offered if its completion elsewhere deleted it, but its next instance is", async () => {
    const main = machine().repository(fileWith(`Water 🏁 delete ${WEEKLY}`));
    await main.worktree("other").ok("done Water");
    expect(await main.take()).toBe("behind");
    await main.ok("done Water");
    expect((await main.json("take")).task.due).toBe("2020-01-13");
  });
});

test("a claim ends as finished if completing its task deletes it, and does not pass to the next instance", async () => {
  const here = machine().repository(fileWith(`Water 🏁 delete ${WEEKLY}`));
  const { id } = (await here.json("take --as ann")).task;
  expect(await here.ok("done Water")).toContain(`Completed ${id} "Water"`);
  const next = (await here.json("take --as bob")).task;
  const refusal = await here.refused(`done ${id} --as ann`);
  expect(refusal).not.toContain("Your task is now");
  const { out, err } = await here.run("take --as ann");
  expect(out + err).toContain("it was finished by");
  expect((await here.json("list --mine --as bob")).tasks).toMatchObject([{ id: next.id }]);
});

describe.each([
  ["is held, and has its date", "Bill 📅 2027-01-05", "## Doing\n- [>] Bill 📅 2027-01-05\n", "waiting"],
  ["is done, and has its date", "Bill 📅 2027-01-05", "## Done\n- [x] Bill 📅 2027-01-05\n", "finished"],
  ["is archived, and has no date", "Bill", "## Archive\n- [x] Bill\n", "behind"],
])("a task that %s", (_, task, moved, state) => {
  test("stays taken when a namesake is written in its old place", async () => {
    const main = machine().repository(`## Todo\n- [ ] ${task}\n`);
    const other = main.worktree("other");
    main.write(`## Todo\n- [ ] ${task.replace("01-05", "02-05")}\n${moved}`);
    expect(await other.take("--as bob")).toBe(state);
  });
});

test("a task that nobody held is not called someone else's", async () => {
  const main = machine().repository(fileWith("Water"));
  main.worktree("other").byHand("- [ ] Water\n", "");
  expect(await main.ok("done Water")).toContain('"Water" was moved or removed on other.');
});

test("a task that was finished elsewhere is not offered under a new id", async () => {
  const main = machine().repository(fileWith("Water 🆔 a"));
  await main.worktree("other").ok("done a");
  main.byHand("🆔 a", "🆔 water");
  expect(await main.take()).toBe("behind");
});

test("a holder whose task is on another branch is not told that it was deleted", async () => {
  const main = machine().repository("- [ ] T001 Logo\n");
  main.git("switch", "--create", "ann");
  main.write("- [ ] T001 Logo\n- [ ] T002 Fix crash\n");
  await main.ok("start T002 --as ann");
  main.commit();
  main.git("switch", "main");
  expect(await main.ok("prime --as ann")).toMatch(/not found in TODO.md now, but your claim stands. It may/);
  main.write("- [ ] T002 Logo\n");
  expect(await main.refused("done T002 --as ann")).toMatch(/Fix crash" is not found in its file now. It may/);
});

test("the label of a deleted task of one's own does not reach a plan outside the scope", async () => {
  const here = machine().repository("- [ ] Errand\n");
  for (const plan of ["001-a", "002-b"]) mkdirSync(join(here.cwd, "specs", plan), { recursive: true });
  here.write("- [ ] T001 Logo\n- [ ] T002 Menu\n", "specs/001-a/tasks.md");
  here.write("- [ ] T001 Cart\n", "specs/002-b/tasks.md");
  await here.ok("start Logo --file specs/001-a/tasks.md --as ann");
  here.write("- [ ] T002 Menu\n", "specs/001-a/tasks.md");
  expect(await here.refused("done T001 --as ann")).toMatch(/Logo" is not found in its file now.*T001 is now/);
});

test("take says so if no task file is left", async () => {
  const here = machine().repository();
  mkdirSync(join(here.cwd, "specs/001-a"), { recursive: true });
  here.write("- [ ] T001 Logo\n", "specs/001-a/tasks.md");
  here.commit();
  await here.ok("take --as ann");
  rmSync(join(here.cwd, "specs"), { recursive: true });
  const { state, reason } = await here.json("take --as ann");
  expect([state, reason]).toEqual(["finished", "There is no file TODO.md."]);
});

test("a held task keeps its holder when a new namesake gets its old date", async () => {
  const here = machine().repository("## Login\n\n- [ ] Write tests 📅 2020-01-08\n\n## Billing\n\n");
  await here.ok("take --as ann");
  here.write(`${here.read().replace("01-08", "01-15")}- [ ] Write tests 📅 2020-01-08\n`);
  expect((await here.json("list --mine --as ann")).tasks).toMatchObject([{ due: "2020-01-15" }]);
});

test("a held card that is moved stays taken once its namesake is started in its old place", async () => {
  const here = machine().repository("## Todo\n\n- [ ] Fix it\n  - login\n\n## Doing\n");
  await here.ok("take --as ann");
  here.write("## Todo\n\n- [ ] Fix it\n  - cart\n\n## Doing\n\n- [>] Fix it\n  - login\n");
  await here.ok("take --as bob");
  const { tasks, warnings } = await here.json("list --mine --as ann");
  expect(tasks).toMatchObject([{ notes: ["login"] }]);
  expect(warnings).toEqual([expect.stringContaining(tasks[0].id)]);
  expect(await here.refused(`start ${tasks[0].id} --as cy`)).toMatch(/started by ann/);
});
