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

// Most commands are over before these pay for themselves. Inlining is V8's slowest optimization, and pretenuring throws
// optimized code away whenever V8 changes its mind about which objects live long.
const UNUSED_FEATURES = ["turbo-inlining", "allocation-site-pretenuring"];

// V8 takes only code that was saved under the same flags, and that goes for Node's own modules too. So the features
// are turned off once those are loaded, and on again for saving.
for (const feature of UNUSED_FEATURES) setFlagsFromString(`--no-${feature}`);
process.on("exit", (code) => {
  for (const feature of UNUSED_FEATURES) setFlagsFromString(`--${feature}`);
  // A mistyped command exits with 2, and needs no file.
  if (code !== 2) save?.();
});
// With nothing left to do, Node would still wait for V8's background work, and take its heap apart.
process.on("beforeExit", () => process.exit());
