// A child process for processes.test.js: `writer.js <file> <job> <name> [count]`. It prints a line for each
// change that was acknowledged.
import { writeSync } from "node:fs";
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
  async watch() {
    watch(path, () => {});
    say("watching");
  },
};

await JOBS[job]().catch((error) => say(`${error.code}: ${error.message}`));
