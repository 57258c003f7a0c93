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
