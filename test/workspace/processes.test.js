// Nothing is lost between real processes: many at once, killed ones, and one that may not write enough.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdtempSync, readdirSync, rmSync, utimesSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { read, undo, update } from "../../src/workspace/index.ts";
import { bundle } from "../store/bundle.js";
import { tempFile, text } from "../store/support.js";

const START = "# TODO\n\nProse.\n\n- [ ] seed\n";
const NAMES = [..."abcdefgh"];
let writer;

beforeAll(() => {
  const folder = mkdtempSync(join(tmpdir(), "remark-tasks-writer-"));
  writer = join(folder, "writer.mjs");
  bundle("test/workspace/writer.js", writer);
  return () => rmSync(folder, { recursive: true });
});

/** Starts a command. `lines` resolves to what it printed, once it has ended. */
function launch(command, args) {
  const child = spawn(command, args, { stdio: ["ignore", "pipe", "inherit"] });
  onTestFinished(() => child.kill("SIGKILL"));
  let output = "";
  child.stdout.on("data", (chunk) => {
    output += chunk;
  });
  return { child, lines: once(child, "close").then(() => output.split("\n").slice(0, -1)) };
}

const run = (...args) => launch(process.execPath, [writer, ...args]);
const all = async (path, job, count) =>
  (await Promise.all(NAMES.map((name) => run(path, job, name, count).lines))).flat();
const added = async (path) => (await read(path)).tasks.slice(1).map((task) => task.description);
const siblings = (path) => readdirSync(dirname(path));

test("8 writers x 10 adds leave 80 tasks, and each can take its own back", async () => {
  const path = tempFile(START);
  const acknowledged = await all(path, "add", 10);
  expect(acknowledged).toHaveLength(80);
  expect((await added(path)).sort()).toEqual(acknowledged.sort());
  expect(await all(path, "undo", 10)).toEqual([]);
  expect([text(path), siblings(path)]).toEqual([START, ["TODO.md"]]);
});

test("of 8 processes that start one task, all but one are refused", async () => {
  const said = await all(tempFile(START), "start", 1);
  expect(said.filter((line) => line === "first")).toHaveLength(1);
  expect(said.filter((line) => /^claimed: .*started by [a-h] /.test(line))).toHaveLength(7);
});

test("kill -9 at random moments leaves a whole file with every acknowledged change, and all can be undone", async () => {
  const path = tempFile(START);
  const acknowledged = [];
  for (const [round, delay] of fc.sample(fc.noBias(fc.nat(20)), { seed: 4, numRuns: 16 }).entries()) {
    const { child, lines } = run(path, "add", `round${round}`, 10);
    await once(child.stdout, "data");
    await sleep(delay);
    child.kill("SIGKILL");
    acknowledged.push(...(await lines));
    expect(await added(path)).toEqual(expect.arrayContaining(acknowledged));
    expect(text(path).slice(START.length)).toMatch(/^(?:- \[ \] round\d+ \d+ ➕ \S+ \(ID: `\w{6}`\)\n)+$/);
    // Ages the lock, so as not to wait in every round. The next test waits for real.
    if (siblings(path).includes(".TODO.md.lock")) utimesSync(join(dirname(path), ".TODO.md.lock"), 0, 0);
  }
  for (const _ of await added(path)) await undo(path);
  expect([text(path), siblings(path)]).toEqual([START, ["TODO.md"]]);
});

test("a dead holder's lock is recovered with no help, by rivals that all keep their changes", async () => {
  const path = tempFile(START);
  const { child } = run(path, "hang", "dead");
  await once(child.stdout, "data");
  child.kill("SIGKILL");
  expect(siblings(path)).toContain(".TODO.md.lock");
  const acknowledged = await all(path, "add", 3);
  expect(acknowledged).toHaveLength(24);
  expect([(await added(path)).sort(), siblings(path)]).toEqual([acknowledged.sort(), ["TODO.md"]]);
});

test("a holder that stalls past its lock does not overwrite the writer that took over", async () => {
  const path = tempFile(START);
  let rival;
  await update(path, async (doc) => {
    if (!rival) rmSync(join(dirname(path), ".TODO.md.lock"), { recursive: true });
    rival ??= run(path, "add", "rival", 1).lines;
    await rival;
    return doc.add({ description: "slow" });
  });
  expect(await added(path)).toEqual(["rival 0", "slow"]);
});

const LARGE = `${START}\n${"Some prose.\n".repeat(50_000)}`;
const BOTH_SIZES = [
  ["small", START],
  ["large", LARGE],
];

test.each([
  ["a large file, at its first attempt", LARGE, 1],
  ["a small file, at its second", START, 2],
])("work that outlasts a lock finishes beside a busy writer: on %s", async (_, start, attempts) => {
  const path = tempFile(start);
  const ticker = run(path, "tick");
  await once(ticker.child.stdout, "data");
  expect(await run(path, "compute", "slow", 4500).lines).toEqual(Array(attempts).fill("holding"));
  await once(ticker.child.stdout, "data");
  ticker.child.kill();
  expect(new Set(await ticker.lines)).toEqual(new Set(["ticked"]));
  expect([await added(path), siblings(path)]).toEqual([["slow"], ["TODO.md"]]);
});

test.each(BOTH_SIZES)(
  "a suspended writer of a %s file loses its lock, and on waking harms neither the change nor the lock of another",
  async (_, start) => {
    const path = tempFile(start);
    const sleeper = run(path, "compute", "sleeper", 1000);
    await once(sleeper.child.stdout, "data");
    sleeper.child.kill("SIGSTOP");
    expect(await run(path, "add", "rival", 1).lines).toEqual(["rival 0"]);
    await update(path, async (doc) => {
      sleeper.child.kill("SIGCONT");
      await sleep(1500);
      return doc.add({ description: "holder" });
    });
    expect(await sleeper.lines).toEqual(["holding", "holding"]);
    expect([await added(path), siblings(path)]).toEqual([["rival 0", "holder", "sleeper"], ["TODO.md"]]);
  },
);

test.each(["SIGINT", "SIGTERM", "SIGKILL"])(
  "%s ends long work that would never end, and leaves nothing",
  async (signal) => {
    const path = tempFile(LARGE);
    const child = spawn(process.execPath, [writer, path, "compute", "slow", Infinity]);
    onTestFinished(() => child.kill("SIGKILL"));
    await once(child.stdout, "data");
    expect(siblings(path)).toContain(".TODO.md.lock");
    child.kill(signal);
    expect(await once(child, "close")).toEqual([null, signal]);
    expect([text(path), siblings(path)]).toEqual([LARGE, ["TODO.md"]]);
  },
);

test.each(BOTH_SIZES)(
  "a signal in the middle of writing a %s file leaves no temporary file and no lock",
  async (_, start) => {
    const path = tempFile(start);
    const { child, lines } = run(path, "flush", "SIGINT");
    await lines;
    expect([child.signalCode, text(path), siblings(path)]).toEqual(["SIGINT", start, ["TODO.md"]]);
  },
);

test.each(BOTH_SIZES)("a signal at the end of a change to a %s file is not lost", async (_, start) => {
  const path = tempFile(start);
  const { child, lines } = run(path, "rename", "SIGINT");
  expect([await lines, child.signalCode]).toEqual([[], "SIGINT"]);
});

test("a program that listens once for a signal can still shut down in its own way", async () => {
  expect(await run(tempFile(START), "graceful", "SIGINT").lines).toEqual(["shut down"]);
});

test("Ctrl-C, which goes to the whole process group, leaves no lock however early it comes", async () => {
  const path = tempFile(LARGE);
  const child = spawn(process.execPath, [writer, path, "compute", "slow", Infinity], { detached: true });
  onTestFinished(() => child.kill("SIGKILL"));
  await once(child.stdout, "data");
  process.kill(-child.pid, "SIGINT");
  await once(child, "close");
  expect(siblings(path)).toEqual(["TODO.md"]);
});

test("lines that another program appends meanwhile all stay", async () => {
  const path = tempFile(START);
  const { child, lines } = run(path, "add", "agent", 60);
  await once(child.stdout, "data");
  const typed = Array.from({ length: 15 }, (_, number) => `person ${number}`);
  for (const line of typed) {
    appendFileSync(path, `- [ ] ${line}\n`);
    await sleep(30);
  }
  const expected = [...typed, ...(await lines)];
  expect((await added(path)).sort()).toEqual(expected.sort());
});

test("a short write is an error that leaves the old file whole and no temporary file", async () => {
  const original = START + "- [ ] filler\n".repeat(2000);
  const path = tempFile(original);
  const { lines } = launch("sh", [
    "-c",
    'ulimit -f 16 && exec "$@"',
    "sh",
    process.execPath,
    writer,
    path,
    "add",
    "a",
    1,
  ]);
  expect(await lines).toEqual([
    expect.stringMatching(/^unwritable: Cannot write .*TODO\.md: .*limit on file size/),
  ]);
  expect([text(path), siblings(path)]).toEqual([original, ["TODO.md"]]);
});

test("a watcher does not keep its process alive", async () => {
  expect(await run(tempFile(START), "watch").lines).toEqual(["watching"]);
});
