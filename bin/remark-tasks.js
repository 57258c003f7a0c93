#!/usr/bin/env node
// Runs the CLI from its source, for a clone that has no dist/, such as the one Pi installs from git.
import { existsSync } from "node:fs";
import { join } from "node:path";

const root = join(import.meta.dirname, "..");

// The packed package lacks the MCP SDK that the source needs, and its build cannot be out of date.
if (existsSync(join(root, "dist")) && !existsSync(join(root, "tsconfig.json"))) {
  await import("../dist/cli/main.js");
} else {
  const { createJiti } = await import("jiti");
  // jiti would keep compiled code in the temporary folder, where a sandboxed program could change what a hook runs.
  const fsCache = join(root, "node_modules/.cache/jiti");
  await createJiti(import.meta.url, { fsCache }).import("../src/cli/main.ts");
}
