#!/usr/bin/env node
// What `remark-tasks` runs once it is built. Compiling the bundle takes as long as all the rest of a command, so the
// build keeps V8's compiled code beside it. That fits only the Node that built it, and any other compiles as usual.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";

const filename = fileURLToPath(new URL("bundle.js", import.meta.url));
const compiled = `${filename}.${process.version}-${process.platform}-${process.arch}`;
const script = new Script(readFileSync(filename, "utf8"), {
  filename,
  cachedData: existsSync(compiled) ? readFileSync(compiled) : undefined,
});
// Most commands are over before V8's slowest optimization pays for itself. Set any earlier, this would void the code above.
setFlagsFromString("--no-turbo-inlining");
script.runInThisContext()(createRequire(filename), import.meta.url);
