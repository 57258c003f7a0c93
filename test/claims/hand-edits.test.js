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
