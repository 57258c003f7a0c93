// What `release --force` and a reopening set aside is one task's work, whatever its twins or its number are.
import { expect, test } from "vitest";
import { machine } from "./support.js";

test("to release a twin leaves the other done", async () => {
  const main = machine().repository("## A\n\n- [ ] Test\n\n## B\n\n- [ ] Test\n");
  main.worktree("fix").byHand(/\[ \]/g, "[x]");
  const [first] = (await main.json("list")).tasks;
  await main.ok(`release ${first.id} --force`);
  expect((await main.json("next")).tasks.map(({ section }) => section)).toEqual(["A"]);
});

test.each(["by command", "by hand"])(
  "a failure reopened %s stays free when its branch renumbers",
  async (how) => {
    const main = machine().repository("- [ ] T001 Serve the pages\n");
    const [fix, other] = [main.worktree("fix"), main.worktree("other")];
    fix.byHand("[ ]", "[!]");
    fix.commit();
    if (how === "by command") await main.ok("reopen T001");
    else {
      main.git("merge", "fix");
      main.byHand("[!]", "[ ]");
      main.commit();
    }
    fix.write("- [x] T001 Buy a domain\n- [!] T002 Serve the pages\n");
    expect(await other.ready()).toEqual(["T001 Serve the pages"]);
    fix.commit();
    expect(await other.ready()).toEqual(["T001 Serve the pages"]);
    expect(await fix.ready()).toEqual(["T002 Serve the pages"]);
  },
);

test("a reopened failure is free in a worktree that still has the box of its start", async () => {
  const main = machine().repository("- [ ] Serve 🆔 one\n");
  const fix = main.worktree("fix");
  await fix.take("--as ann");
  fix.commit();
  main.git("merge", "fix");
  const other = main.worktree("other");
  await fix.ok("edit one --status failed --as ann");
  await main.ok("reopen one");
  expect(await other.take("--as bob")).toBe("Serve");
});

test("a reopened failure stays free when its branch is merged, until it fails again", async () => {
  const main = machine().repository("- [ ] Serve 🆔 one\n");
  const fix = main.worktree("fix");
  async function fail() {
    await fix.take("--as ann");
    await fix.ok("edit one --status failed --as ann");
    fix.commit();
  }
  await fail();
  await main.ok("reopen one");
  main.git("merge", "fix");
  expect(await main.ready()).toEqual(["Serve"]);
  await fail();
  main.git("merge", "fix");
  expect(await main.ready()).toEqual([]);
});
