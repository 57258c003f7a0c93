// A child process for processes.test.js: `writer.js <file> <job> <name> [count]`. It prints a line for each
// change that was acknowledged.
import fs, { writeSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";
import { undo, update, watch } from "../../src/workspace/index.ts";

const [path, job, name, count] = process.argv.slice(2);
const say = (line) => writeSync(1, `${line}\n`);
const options = { session: name };

const JOBS = {
  async add() {
    for (let number = 0; number < Number(count); number++) {
      await update(path, (doc) => doc.add({ description: `${name} ${number}` }), options);
      say(`${name} ${number}`);
    }
  },
  async start() {
    const { warnings } = await update(
      path,
      (doc) => doc.edit(doc.tasks[0].id, { status: "in-progress" }),
      options,
    );
    say(warnings.at(-1) ?? "first");
  },
  async undo() {
    for (let number = 0; number < Number(count); number++) await undo(path, options);
  },
  async hang() {
    await update(path, () => new Promise(() => say("holding") && setInterval(() => {}, 1000)));
  },
  /** Computes for `count` milliseconds without a pause, as a large edit does. */
  async compute() {
    await update(path, (doc) => {
      say("holding");
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Number(count));
      return doc.add({ description: name });
    });
  },
  async tick() {
    for (let number = 0; ; number++) {
      await update(path, (doc) => doc.edit(doc.tasks[0].id, { description: `seed ${number}` }));
      say("ticked");
      await sleep(100);
    }
  },
  /** Is ended by the signal `name` while its temporary file is being flushed. */
  async flush() {
    fs.fsync = () => setInterval(() => process.kill(process.pid, name), 1);
    syncBuiltinESMExports();
    await update(path, (doc) => doc.add({ description: name }));
  },
  /** Gets the signal `name` as the change is complete, and says so if it lives on. */
  async rename() {
    const { renameSync } = fs;
    fs.renameSync = (...args) => process.kill(process.pid, name) && renameSync(...args);
    syncBuiltinESMExports();
    await update(path, (doc) => doc.add({ description: name }));
    await sleep(1000);
    say("survived");
  },
  /** Has a handler of its own for the signal `name`, which takes its time. */
  async graceful() {
    const signalled = new Promise((resolve) => process.once(name, resolve));
    await update(path, (doc) => doc.add({ description: name }));
    process.kill(process.pid, name);
    await Promise.all([signalled, sleep(200)]);
    say("shut down");
  },
  async watch() {
    watch(path, () => {});
    say("watching");
  },
};

await JOBS[job]().catch((error) => say(`${error.code}: ${error.message}`));
