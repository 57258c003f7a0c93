// A writer that is slow or suspended loses the task file's lock. Its claims must not overwrite those made meanwhile.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test, vi } from "vitest";
import { updateTasks } from "../../src/workspace/tasks.ts";
import { createWorkspace } from "../../src/workspace/workspace.ts";
import { bundledCli } from "../support/built.js";
import { tempFolder } from "../support/folder.js";
import { machine, THREE } from "./support.js";

/** Runs a command until its `count`th listing of the branches, which then hangs until the function that this gives is called. */
async function stoppedInGit({ cwd }, env, words, count) {
  const bin = tempFolder();
  const git = `#!/bin/sh
case "$*" in *for-each-ref*)
  echo >> ${bin}/count
  if [ $(wc -l < ${bin}/count) = ${count} ]; then touch ${bin}/stopped; while [ -e ${bin}/stopped ]; do sleep 0.05; done; fi
esac
PATH='${env.PATH}' exec git "$@"
`;
  writeFileSync(join(bin, "git"), git, { mode: 0o755 });
  const child = spawn(process.execPath, [bundledCli(), ...words.split(" "), "--json"], {
    cwd,
    env: { ...env, PATH: bin + delimiter + env.PATH },
  });
  const printed = Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
  await vi.waitUntil(() => existsSync(join(bin, "stopped")), { timeout: 60_000 });
  return async () => {
    rmSync(join(bin, "stopped"));
    const [out, err] = await printed;
    return JSON.parse(out || err);
  };
}

const holders = async (here) => (await here.json("list --as nobody")).tasks.map(({ claim }) => claim?.holder);

test.skipIf(process.platform === "win32").each([
  ["before its claim is stored", 1],
  ["after its box is written", 2],
])("a take whose git hangs %s erases no other claim", async (_, count) => {
  const { env, repository } = machine();
  const main = repository(THREE);
  main.worktree("other");
  const resume = await stoppedInGit(main, env, "take --as ann", count);
  const bobs = await main.take("--as bob");
  const anns = (await resume()).task.description;
  expect([anns, bobs].sort()).toEqual(["Alpha", "Beta"]);
  expect(await holders(main)).toEqual([...(anns === "Alpha" ? ["ann", "bob"] : ["bob", "ann"]), undefined]);
});

/** Plans a change under the lock, lets `meanwhile` act as if that lock had gone stale, and goes on. */
async function suspended(here, env, session, fields, meanwhile) {
  const workspace = createWorkspace({ cwd: here.cwd, env, caller: { session } });
  const pending = [meanwhile];
  return updateTasks(workspace, "TODO.md", (doc, claims) => {
    claims();
    if (pending.length > 0) rmSync(join(here.cwd, ".TODO.md.lock"), { recursive: true });
    pending.pop()?.();
    return doc.edit(doc.tasks[0].id, fields);
  });
}

const inTerminal = ({ cwd }, env, words) =>
  execFileSync(process.execPath, [bundledCli(), ...words.split(" ")], { cwd, env });

test("of two takeovers, the one that was suspended loses", async () => {
  const { env, folder } = machine();
  const here = folder("- [ ] Alpha\n");
  await here.ok("take --as old --lease 0.001s");
  const late = suspended(here, env, "ann", { status: "in-progress" }, () =>
    inTerminal(here, env, "take --as bob"),
  );
  await expect(late).rejects.toMatchObject({ code: "claimed" });
  expect(await holders(here)).toEqual(["bob"]);
});

test("a finish that was suspended sees the takeover that came between", async () => {
  const { env, folder } = machine();
  const here = folder("- [ ] Alpha\n");
  await here.ok("take --as ann");
  const takeOver = () => inTerminal(here, env, "start Alpha --force --as bob");
  const { warnings } = await suspended(here, env, "ann", { status: "done" }, takeOver);
  expect(warnings).toEqual([expect.stringContaining("someone else's: started by bob")]);
});
