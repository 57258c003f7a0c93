// The package as it is published, built from today's source in a folder of its own.
import { execFileSync } from "node:child_process";
import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { filledOnce } from "./once.js";
import { CHECKOUT } from "./pi-host.js";

/** Gives a folder with package.json and dist/. A module inside it can import `remark-tasks` by name. */
export const builtPackage = () =>
  filledOnce("built", (folder) => {
    for (const name of ["package.json", "grammar", "bin", "skills"]) {
      cpSync(join(CHECKOUT, name), join(folder, name), { recursive: true });
    }
    symlinkSync(join(CHECKOUT, "node_modules"), join(folder, "node_modules"), "junction");
    const compiler = join(CHECKOUT, "node_modules/typescript/bin/tsc");
    const options = ["-p", "tsconfig.build.json", "--noCheck", "--outDir", join(folder, "dist")];
    execFileSync(process.execPath, [compiler, ...options], { cwd: CHECKOUT });
    for (const script of ["scripts/library.js", "scripts/bundle.js"])
      execFileSync(process.execPath, [script, join(folder, "dist")], { cwd: CHECKOUT });
  });

export const bundledCli = () => join(builtPackage(), "dist/cli/main.js");
