// The package as it is published, built from today's source in a folder of its own.
import { execFileSync } from "node:child_process";
import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { bundle } from "../store/bundle.js";
import { filledOnce } from "./once.js";
import { CHECKOUT } from "./pi-host.js";

/** Gives a folder with package.json and dist/. A module inside it can import `remark-tasks` by name. */
export const builtPackage = () =>
  filledOnce("built", (folder) => {
    for (const name of ["package.json", "grammar", "bin"]) {
      cpSync(join(CHECKOUT, name), join(folder, name), { recursive: true });
    }
    symlinkSync(join(CHECKOUT, "node_modules"), join(folder, "node_modules"), "junction");
    const compiler = join(CHECKOUT, "node_modules/typescript/bin/tsc");
    const options = ["-p", "tsconfig.build.json", "--noCheck", "--outDir", join(folder, "dist")];
    execFileSync(process.execPath, [compiler, ...options], { cwd: CHECKOUT });
  });

/**
 * The command line as one file, which starts in half the time. It is for tests that need a real process, but not
 * the published layout. Its `git-setup` would name a script that is not there.
 */
export function bundledCli() {
  const main = "dist/cli/main.mjs";
  const root = filledOnce("bundled", (folder) => {
    cpSync(join(CHECKOUT, "package.json"), join(folder, "package.json"));
    bundle(join(CHECKOUT, "src/cli/main.ts"), join(folder, main));
  });
  return join(root, main);
}
