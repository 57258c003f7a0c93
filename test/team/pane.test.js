// The status view of `ui`, and its filters, in a real terminal.
import { expect, test } from "vitest";
import { bundledCli } from "../support/built.js";
import { describeTmux, poll, startShell } from "../support/tmux.js";
import { fail, team } from "./support.js";

async function paneOf(command) {
  const { computer, main, fix } = team();
  await fix.ok("ask Alpha Why?");
  await fail(fix, "Beta", "No key");
  await fix.ok("add Delta");
  const shell = await startShell(bundledCli(), { cwd: main.cwd, environment: computer.env, height: 30 });
  shell.enter(command);
  return { main, fix, shell };
}

describeTmux("ui", () => {
  test("the third view answers a question, retries a failure, and follows other worktrees", async () => {
    const { main, fix, shell } = await paneOf("remark-tasks ui");
    await shell.shows(/Alpha.*open question.*Beta.*failed on fix.*Delta.*added on fix/s);
    shell.press("v", "v");
    await shell.shows(/Needs you \(2\).*\n›.*Alpha.*asked on fix.*> Why\?.*Beta.*> No key/s);
    shell.press("r");
    await shell.shows("That is no failure.");
    shell.press("a");
    await shell.shows("Answer on");
    shell.type("So it is");
    shell.press("Enter");
    await shell.shows(/Needs you \(1\)/);
    expect(main.read()).toContain("- [ ] Alpha\n  - Question: Why?\n  - Answer: So it is\n");

    await shell.shows(/›.*Beta.*failed on fix/);
    shell.press("r");
    await shell.hides("Needs you");
    await poll(async () => expect(await fix.ready()).toEqual(["Alpha", "Beta", "Gamma", "Delta"]));
    await fix.ok("take --as ann");
    await shell.shows(/In progress \(1\).*\n.*Alpha.*ann/);
    shell.press("v");
    await shell.hides("In progress (1)");
  });

  test("it takes the filters of list", async () => {
    const { fix, shell } = await paneOf("remark-tasks ui --status failed");
    await shell.shows(/Beta.*failed on fix/);
    expect(shell.screen()).not.toMatch(/Alpha|Gamma|Delta/);
    await fail(fix, "Gamma");
    await shell.shows(/Gamma.*failed on fix/);
    shell.press("v", "v");
    await shell.shows(/Needs you \(2\).*Beta.*> No key.*Gamma/s);
    expect(shell.screen()).not.toContain("Why?");
  });
});
