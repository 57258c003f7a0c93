#!/usr/bin/env node
// Runs the CLI from its source, for a clone that has no dist/, such as the one Pi installs from git.
import { createJiti } from "jiti";

await createJiti(import.meta.url).import("../src/cli/main.ts");
