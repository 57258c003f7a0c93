// The `<id>.lock` protocol, within one process and between real ones.
import { fork, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { todoLock } from "../../src/workspace/board/lock.ts";
import { undo } from "../../src/workspace/index.ts";
import { bundle } from "../store/bundle.js";
import { tempFolder } from "../support/folder.js";
import { ID, lockByHand, MINUTE, tempBoard, todoText } from "./support.js";

const SESSIONS = [..."abcdefgh"];

test("a lock is written as the other programs write it, and only its owner removes it", async () => {
  const { folder, path } = tempBoard();
  const file = join(folder, `${ID}.lock`);
  const lock = todoLock({ sessionFile: "/sessions/me.jsonl" });
  const content = await lock(path, async () => readFileSync(file, "utf8"));
  const { created_at, remark_tasks } = JSON.parse(content);
  const owner = { id: ID, pid: process.pid, session: "/sessions/me.jsonl", created_at, remark_tasks };
  expect(content).toBe(JSON.stringify(owner, null, 2));
  expect(existsSync(file)).toBe(false);
  await lock(path, async () => lockByHand(folder, ID));
  expect(existsSync(file)).toBe(true);
});

test("a fresh lock is waited for, and what its owner wrote is kept", async () => {
  const { board, folder, path, read } = tempBoard();
  const file = lockByHand(folder, ID);
  const waiting = board.append(ID, "Mine");
  await sleep(100);
  expect(read()).toBe(todoText());
  writeFileSync(path, todoText({ body: "Theirs" }));
  rmSync(file);
  await waiting;
  expect(read()).toBe(todoText({ body: "Theirs\n\nMine" }));
});

test("one that stays names its owner, even to those who would take a stale one", async () => {
  const { board, folder } = tempBoard();
  await board.claim(ID);
  const file = lockByHand(folder, ID, 29 * MINUTE);
  const locked = { code: "locked", message: expect.stringContaining("session /sessions/other.jsonl") };
  // The clock runs fast, so that each call soon gives up waiting.
  const clock = vi.spyOn(performance, "now").mockImplementation(() => clock.mock.calls.length * 500);
  onTestFinished(() => clock.mockRestore());
  const calls = [board.delete(ID, { force: true, confirmStale: () => true }), board.undo(), undo(folder)];
  await Promise.all(calls.map((call) => expect(call).rejects.toMatchObject(locked)));
  expect(existsSync(file)).toBe(true);
});

test("a stale lock is taken only after a yes", async () => {
  const { board, folder, read } = tempBoard();
  const file = lockByHand(folder, ID, 31 * MINUTE);
  await expect(board.claim(ID)).rejects.toThrow(/stale lock.*other\.jsonl.*nobody to confirm/);
  await expect(board.claim(ID, { confirmStale: () => false })).rejects.toThrow(/declined/);
  expect([read(), existsSync(file)]).toEqual([todoText(), true]);
  await board.claim(ID, { confirmStale: () => true });
  expect([read(), existsSync(file)]).toEqual([todoText({ assigned_to_session: "me" }), false]);
});

test("a yes does not remove a lock that was made while the question stood", async () => {
  const { folder, path } = tempBoard();
  const file = lockByHand(folder, ID, 31 * MINUTE);
  const lock = todoLock({ confirmStale: () => Boolean(lockByHand(folder, ID)) }, 0);
  await expect(lock(path, async () => {})).rejects.toThrow(/is locked by/);
  expect(existsSync(file)).toBe(true);
});

describe("a lock whose process has ended", () => {
  /** Leaves a lock as our own code writes it, with `changes` to its fields. */
  async function leaveLock(changes) {
    const { folder, path } = tempBoard();
    const file = join(folder, `${ID}.lock`);
    const fields = JSON.parse(await todoLock({})(path, async () => readFileSync(file, "utf8")));
    writeFileSync(file, JSON.stringify({ ...fields, pid: spawnSync("true").pid, ...changes }));
    return { folder, file, take: () => todoLock({}, 0)(path, async () => "taken") };
  }

  test("is taken at once if we left it on this machine", async () => {
    const { folder, take } = await leaveLock({});
    expect(await take()).toBe("taken");
    expect(readdirSync(folder)).toEqual([`${ID}.md`]);
  });

  test.each([
    ["another program left it", { remark_tasks: undefined }],
    ["it was left on another machine", { remark_tasks: { version: 1, machine: "0123456789abcdef" } }],
    ["the process lives after all", { pid: process.ppid }],
    ["it names a group of processes", { pid: -4_000_000 }],
  ])("stays if %s", async (_, changes) => {
    const { file, take } = await leaveLock(changes);
    await expect(take()).rejects.toThrow(/is locked by/);
    expect(existsSync(file)).toBe(true);
  });

  const inNamespace = (...command) => spawnSync("unshare", ["--pid", "--fork", ...command]);

  test.runIf(inNamespace("true").status === 0)(
    "stays if its process id is from another namespace",
    async () => {
      const { folder, path } = tempBoard();
      const file = join(folder, `${ID}.lock`);
      const outfile = join(tempFolder(), "lock.cjs");
      bundle("src/workspace/board/lock.ts", outfile);
      const script = "require(process.argv[1]).todoLock({})(process.argv[2], () => process.exit())";
      inNamespace(process.execPath, "-e", script, outfile, path);
      writeFileSync(
        file,
        JSON.stringify({ ...JSON.parse(readFileSync(file, "utf8")), pid: spawnSync("true").pid }),
      );
      await expect(todoLock({}, 0)(path, async () => {})).rejects.toThrow(/is locked by/);
    },
  );
});

test("one session's parallel calls queue, in order", async () => {
  const { board } = tempBoard();
  const notes = Array.from({ length: 20 }, (_, index) => `Note ${index}`);
  await Promise.all(notes.map((note) => board.append(ID, note)));
  expect((await board.get(ID)).todo.body).toBe(`${notes.join("\n\n")}\n`);
});

test("of 8 processes that claim one todo exactly one wins, and no append is lost", async () => {
  const { board, folder, path } = tempBoard();
  const outfile = join(tempFolder(), "claimer.cjs");
  bundle("test/board/claimer.js", outfile);
  const children = SESSIONS.map((session) => fork(outfile, [folder, session], { execArgv: [] }));
  onTestFinished(() => children.map((child) => child.kill("SIGKILL")));
  const answers = () => Promise.all(children.map(async (child) => (await once(child, "message"))[0]));
  const race = (call) => {
    for (const [index, child] of children.entries()) child.send(call(SESSIONS[index]));
    return answers();
  };
  await answers();

  for (let round = 0; round < 30; round++) {
    writeFileSync(path, todoText());
    // All eight then take the same stale lock at once.
    if (round % 3 === 0) lockByHand(folder, ID, 31 * MINUTE);
    const outcomes = await race(() => ["claim", ID]);
    // On a very slow machine, a loser may run out of patience first.
    expect(outcomes.filter((outcome) => outcome !== "claimed" && outcome !== "locked")).toEqual(["won"]);
    expect((await board.get(ID)).todo.assignedTo).toBe(SESSIONS[outcomes.indexOf("won")]);
  }

  const acknowledged = [];
  for (let round = 0; round < 5; round++) {
    const outcomes = await race((session) => ["append", ID, `${session}${round}`]);
    acknowledged.push(...SESSIONS.flatMap((session, at) => (outcomes[at] === "won" ? session + round : [])));
  }
  expect((await board.get(ID)).todo.body.trim().split("\n\n").sort()).toEqual(acknowledged.sort());
  expect(readdirSync(folder)).toEqual([`${ID}.md`]);
});
