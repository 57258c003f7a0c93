// The checkout as users get it: a git repository, the tarball that npm packs, and that tarball installed.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { inject } from "vitest";
import { filledOnce } from "./once.js";
import { CHECKOUT } from "./pi-host.js";

/** npm's cache has every dependency since `npm ci`, so there is no need to ask the registry about each again. */
export const QUICK_NPM = {
  NODE_EXTRA_CA_CERTS: inject("extraCertificates"),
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

function commitAll(folder) {
  const author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"];
  run(folder, "git", "add", ".");
  run(folder, "git", ...author, "commit", "--quiet", "-m", "All");
}

/** A repository with the checkout's files as they are now. */
export const repositoryCopy = () =>
  filledOnce("repository", (folder) => {
    const names = run(CHECKOUT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard");
    for (const name of names.split("\0").filter((each) => each && existsSync(join(CHECKOUT, each)))) {
      cpSync(join(CHECKOUT, name), join(folder, name));
    }
    run(folder, "git", "init", "--quiet");
    commitAll(folder);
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

/** The dev dependencies that the build uses. If it comes to need another, the install from git fails. */
const BUILD_TOOLS = /^(typescript|esbuild|@types\/.*|.*\/pi-tui)$/;

/**
 * To build a package from git, npm first installs all its dev dependencies, and unpacking Pi and the test tools
 * takes most of a minute. So they are left out of the repository's package.json, unless ALL is set.
 */
const repositoryToBuild = () =>
  process.env.ALL
    ? repositoryCopy()
    : filledOnce("repository-to-build", (folder) => {
        run(folder, "git", "clone", "--quiet", repositoryCopy(), ".");
        const path = join(folder, "package.json");
        const manifest = JSON.parse(readFileSync(path, "utf8"));
        const tools = Object.entries(manifest.devDependencies).filter(([name]) => BUILD_TOOLS.test(name));
        writeFileSync(path, JSON.stringify({ ...manifest, devDependencies: Object.fromEntries(tools) }));
        commitAll(folder);
      });

/** A project whose only dependency is a git URL, from which npm has to build the package itself. */
export const installedFromGit = () =>
  projectWith("from-git", () => `git+${pathToFileURL(repositoryToBuild())}`);

/** The path of the tarball that the README has a user pack from the git URL. */
export function tarballFromGit() {
  const folder = filledOnce("packed-from-git", (cwd) =>
    run(cwd, "npm", "pack", `git+${pathToFileURL(repositoryToBuild())}`),
  );
  return join(folder, readdirSync(folder)[0]);
}
