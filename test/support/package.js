// The checkout as users get it: a git repository, and the tarball that npm packs.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "./folder.js";
import { CHECKOUT } from "./pi-host.js";

const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: "utf8", stdio: "pipe" });

/** A repository with the checkout's files as they are now. */
export function repositoryCopy() {
  const folder = tempFolder();
  const names = run(CHECKOUT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split(
    "\0",
  );
  for (const name of names.filter((each) => each && existsSync(join(CHECKOUT, each)))) {
    cpSync(join(CHECKOUT, name), join(folder, name));
  }
  run(folder, "git", "init", "--quiet");
  run(folder, "git", "add", ".");
  run(
    folder,
    "git",
    "-c",
    "user.name=Test",
    "-c",
    "user.email=test@example.invalid",
    "commit",
    "--quiet",
    "-m",
    "All",
  );
  return folder;
}

/** Packing builds, so it is done in a copy. */
export function packedTarball() {
  const folder = repositoryCopy();
  symlinkSync(join(CHECKOUT, "node_modules"), join(folder, "node_modules"), "junction");
  return join(folder, run(folder, "npm", "pack", "--silent").trim());
}
