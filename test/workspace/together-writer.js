// A child process for together.test.js: `together-writer.js <folder> <job> <name> <count>`.
import fs, { writeSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { undo, update, updateAll } from "../../src/workspace/index.ts";

const [folder, job, name, count] = process.argv.slice(2);
process.chdir(folder);
const say = (line) => writeSync(1, `${line}\n`);

/** Calls `interrupt` before each call that changes the disk, with its name and arguments. */
function beforeEachStep(interrupt) {
  for (const method of ["mkdirSync", "writeFileSync", "renameSync", "rmSync", "rmdirSync", "fsyncSync"]) {
    const original = fs[method];
    fs[method] = (...args) => {
      interrupt(method, ...args);
      return original(...args);
    };
  }
  syncBuiltinESMExports();
}

function dieAtStep() {
  let steps = 0;
  beforeEachStep(() => ++steps === Number(count) && process.kill(process.pid, "SIGKILL"));
}

const appended = (doc, text) => doc.splice([{ start: doc.source.length, end: doc.source.length, text }]);

/** The first line of a.md goes to b.md, and the second to a new c.md. */
const spread = () =>
  updateAll(["a.md", "b.md", "c.md"], ([a, b, c]) => {
    const [first, second] = a.source.split(/(?<=\n)/);
    const left = a.splice([{ start: 0, end: first.length + second.length, text: "" }]);
    return [left, appended(b, first), appended(c, second)];
  });

const JOBS = {
  async die() {
    dieAtStep();
    await spread();
    say("done");
  },
  /** Gets the signal `name` just before a.md, the last file, is renamed into place. */
  async halfway() {
    let isFirst = true;
    beforeEachStep((method, _, to) => {
      if (method !== "renameSync" || !to.endsWith("a.md") || !isFirst) return;
      isFirst = false;
      say("halfway");
      process.kill(process.pid, name);
    });
    await spread();
    say("done");
  },
  /** Undoes the last change, and is killed at its step `count`. */
  async undo() {
    dieAtStep();
    await undo(".");
    say("done");
  },
  /** `name` is the order in which it names the files, such as `cab`. */
  async all() {
    const paths = [...name].map((letter) => `${letter}.md`);
    for (let number = 0; number < Number(count); number++)
      await updateAll(paths, (docs) => docs.map((doc) => appended(doc, `- [ ] ${name} ${number}\n`)));
  },
  async one() {
    for (let number = 0; number < Number(count); number++)
      await update("b.md", (doc) => appended(doc, `- [ ] ${name} ${number}\n`));
  },
};

await JOBS[job]().catch((error) => say(`${error.code}: ${error.message}`));
