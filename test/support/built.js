// The package as it is published, built from today's source in a folder of its own.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll } from "vitest";

export const checkout = fileURLToPath(new URL("../..", import.meta.url));

/** Gives a folder with package.json and dist/. A module inside it can import `remark-tasks` by name. */
export function builtPackage() {
  const folder = mkdtempSync(join(tmpdir(), "remark-tasks-built-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  for (const name of ["package.json", "grammar", "bin"])
    cpSync(join(checkout, name), join(folder, name), { recursive: true });
  symlinkSync(join(checkout, "node_modules"), join(folder, "node_modules"), "junction");
  const compiler = join(checkout, "node_modules/typescript/bin/tsc");
  execFileSync(
    process.execPath,
    [compiler, "-p", "tsconfig.build.json", "--noCheck", "--outDir", join(folder, "dist")],
    { cwd: checkout },
  );
  return folder;
}
