// The checkout as users get it: a git repository, the tarball that npm packs, and that tarball installed.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { filledOnce } from "./once.js";
import { CHECKOUT } from "./pi-host.js";

/** npm's cache has every dependency since `npm ci`, so there is no need to ask the registry about each again. */
export const QUICK_NPM = {
  npm_config_prefer_offline: "true",
  npm_config_audit: "false",
  npm_config_fund: "false",
  npm_config_update_notifier: "false",
};

/** Runs a program to its end, and gives what it printed. */
export const run = (cwd, command, ...args) =>
  execFileSync(command, args, {
    cwd,
    env: { ...process.env, ...QUICK_NPM },
    encoding: "utf8",
    stdio: "pipe",
  });

/** A repository with the checkout's files as they are now. */
export const repositoryCopy = () =>
  filledOnce("repository", (folder) => {
    const names = run(CHECKOUT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard");
    for (const name of names.split("\0").filter((each) => each && existsSync(join(CHECKOUT, each)))) {
      cpSync(join(CHECKOUT, name), join(folder, name));
    }
    const author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"];
    run(folder, "git", "init", "--quiet");
    run(folder, "git", "add", ".");
    run(folder, "git", ...author, "commit", "--quiet", "-m", "All");
  });

/** The path of the tarball. Packing builds, so it is done in a clone. */
export function packedTarball() {
  const clone = filledOnce("packed", (folder) => {
    run(folder, "git", "clone", "--quiet", repositoryCopy(), ".");
    symlinkSync(join(CHECKOUT, "node_modules"), join(folder, "node_modules"), "junction");
    run(folder, "npm", "pack", "--silent");
  });
  return join(
    clone,
    readdirSync(clone).find((name) => name.endsWith(".tgz")),
  );
}

function projectWith(name, source) {
  return filledOnce(name, (folder) => {
    writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
    run(folder, "npm", "install", source());
  });
}

/** A project whose only dependency is the tarball. */
export const installedFromTarball = () => projectWith("from-tarball", packedTarball);

/** The same from a git URL, for which npm has to build the package itself. */
export const installedFromGit = () => projectWith("from-git", () => `git+${pathToFileURL(repositoryCopy())}`);
