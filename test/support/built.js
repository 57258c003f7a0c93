// The package as it is published, built from today's source in a folder of its own.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { CHECKOUT } from "./pi-host.js";

/** Gives a folder with package.json and dist/. A module inside it can import `remark-tasks` by name. */
export function builtPackage() {
  const folder = mkdtempSync(join(tmpdir(), "remark-tasks-built-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  for (const name of ["package.json", "grammar", "bin"])
    cpSync(join(CHECKOUT, name), join(folder, name), { recursive: true });
  symlinkSync(join(CHECKOUT, "node_modules"), join(folder, "node_modules"), "junction");
  const compiler = join(CHECKOUT, "node_modules/typescript/bin/tsc");
  execFileSync(
    process.execPath,
    [compiler, "-p", "tsconfig.build.json", "--noCheck", "--outDir", join(folder, "dist")],
    { cwd: CHECKOUT },
  );
  return folder;
}
