#!/usr/bin/env node
// What `remark-tasks` runs once it is built: the bundle and its parts, with the compiled code that an earlier run has left.
import { fileURLToPath } from "node:url";
import { setFlagsFromString } from "node:v8";
import { memoized } from "../text/memo.ts";
import { compile } from "./code-cache.ts";

/** Each flag with our value and V8's own. */
const FLAGS: [ours: string, usual: string][] = [
  // Most commands are over before inlining, V8's slowest optimization, pays for itself.
  ["--no-turbo-inlining", "--turbo-inlining"],
  // Pretenuring throws optimized code away whenever V8 changes its mind about which objects live long.
  ["--no-allocation-site-pretenuring", "--allocation-site-pretenuring"],
  // Nearly all that a command reads lives to its end. So the heap should grow in few steps, and be collected only when full.
  ["--semi-space-growth-factor=4", "--semi-space-growth-factor=2"],
  ["--no-minor-gc-task", "--minor-gc-task"],
  ["--no-incremental-marking", "--incremental-marking"],
  // Most regular expressions run a few times, which is too few to pay for machine code or for tidier bytecode.
  ["--regexp-tier-up-ticks=100", "--regexp-tier-up-ticks=1"],
  ["--no-regexp-peephole-optimization", "--regexp-peephole-optimization"],
];
// Node 20 optimizes many functions whose work is nearly over. Later versions do not have this flag.
if (process.version.startsWith("v20.")) FLAGS.push(["--interrupt-budget=270336", "--interrupt-budget=67584"]);

/** V8 takes compiled code only under the flags that it was saved with, and that goes for Node's own modules too. */
function withUsualFlags<Value>(work: () => Value): Value {
  setFlagsFromString(FLAGS.map(([, usual]) => usual).join(" "));
  const value = work();
  setFlagsFromString(FLAGS.map(([ours]) => ours).join(" "));
  return value;
}

// Each command runs other functions, so each has code of its own.
const words = process.argv.slice(2, process.argv[2] === "md" ? 4 : 3);
const [command = "list"] = /^[a-z-]+$/.exec(words.join("-")) ?? [];

/** A `require` for the files beside this one, each of which is one function, and for Node's modules. */
const load = memoized((name): unknown => {
  // Once built, this file is CommonJS.
  if (!name.startsWith("./")) return withUsualFlags(() => require(name));
  const filename = fileURLToPath(new URL(name, import.meta.url));
  const { script, save } = withUsualFlags(() => compile(filename, command, process.env));
  // A mistyped command exits with 2, and needs no file.
  if (save) process.on("exit", (code) => code !== 2 && withUsualFlags(save));
  const module = { exports: {} };
  script.runInThisContext()(load, module, import.meta.url);
  return module.exports;
});

load("./bundle.js");
// With nothing left to do, Node would still wait for V8's background work, and take its heap apart.
process.on("beforeExit", () => process.exit());
