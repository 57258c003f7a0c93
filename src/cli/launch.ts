#!/usr/bin/env node
// What `remark-tasks` runs once it is built: the bundle, with the compiled code that an earlier run has left.
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { setFlagsFromString } from "node:v8";
import { compile } from "./code-cache.ts";

const filename = fileURLToPath(new URL("bundle.js", import.meta.url));
// Each command runs other functions, so each has code of its own.
const words = process.argv.slice(2, process.argv[2] === "md" ? 4 : 3);
const [command = "list"] = /^[a-z-]+$/.exec(words.join("-")) ?? [];
const { script, save } = compile(filename, command, process.env);
script.runInThisContext()(createRequire(filename), import.meta.url);

// Each flag with our value and V8's own. Most commands are over before inlining, V8's slowest optimization, pays for itself.
// Pretenuring throws optimized code away whenever V8 changes its mind about which objects live long. And nearly all that a
// command reads lives to its end, so the space for new objects should grow in one step, and be collected only when it is full.
const FLAGS = [
  ["--no-turbo-inlining", "--turbo-inlining"],
  ["--no-allocation-site-pretenuring", "--allocation-site-pretenuring"],
  ["--semi-space-growth-factor=16", "--semi-space-growth-factor=2"],
  ["--no-minor-gc-task", "--minor-gc-task"],
] as const;

// V8 takes only code that was saved under the same flags, and that goes for Node's own modules too. So ours
// are set once those are loaded, and taken back for saving.
for (const [ours] of FLAGS) setFlagsFromString(ours);
process.on("exit", (code) => {
  for (const [, usual] of FLAGS) setFlagsFromString(usual);
  // A mistyped command exits with 2, and needs no file.
  if (code !== 2) save?.();
});
// With nothing left to do, Node would still wait for V8's background work, and take its heap apart.
process.on("beforeExit", () => process.exit());
