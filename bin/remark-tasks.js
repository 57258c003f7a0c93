#!/usr/bin/env node
// Runs the CLI from its source, for a clone that has no dist/, such as the one Pi installs from git.
import { join } from "node:path";
import { createJiti } from "jiti";

// jiti would keep compiled code in the temporary folder, where a sandboxed program could change what a hook runs.
const fsCache = join(import.meta.dirname, "../node_modules/.cache/jiti");
await createJiti(import.meta.url, { fsCache }).import("../src/cli/main.ts");
