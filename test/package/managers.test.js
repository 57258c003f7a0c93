// The README's install under each package manager, and what the two setups then write, in sh and in PowerShell.
// `.ci/run` installs those programs, and names PowerShell in POWERSHELL.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { describe, expect, test } from "vitest";
import { connect, workThrough } from "../mcp/client.js";
import { ADJACENT, BOTH_TICKED, repository } from "../merge/repository.js";
import { tempFolder } from "../support/folder.js";
import { QUICK_NPM, run, tarballFromGit } from "../support/package.js";
import { CHECKOUT } from "../support/pi-host.js";

const { POWERSHELL, PATH } = process.env;
const README = readFileSync(join(CHECKOUT, "README.md"), "utf8");

/** A repository with the tarball installed. Its path has a space, which the commands must quote. */
function installed(add, settings = {}) {
  const repo = repository(
    join(tempFolder({ "my app/.gitignore": "node_modules\n.yarn\n.pnp.*\n" }), "my app"),
  );
  const registry = run(CHECKOUT, "npm", "config", "get", "registry").trim();
  const env = {
    ...process.env,
    ...QUICK_NPM,
    PATH: [join(CHECKOUT, "test/hosts/managers/node_modules/.bin"), PATH].join(delimiter),
    ...(add.startsWith("npm") ? {} : { HOME: tempFolder() }),
    NODE_ENV: undefined,
    npm_config_registry: registry,
    YARN_NPM_REGISTRY_SERVER: registry,
    YARN_ENABLE_TELEMETRY: "0",
    YARN_ENABLE_IMMUTABLE_INSTALLS: "0",
    DO_NOT_TRACK: "1",
  };
  const typed = (line) => spawnSync(line, { cwd: repo.cwd, env, shell: true, encoding: "utf8" });
  const tarball = basename(tarballFromGit());
  cpSync(tarballFromGit(), join(repo.cwd, tarball));
  repo.write("package.json", JSON.stringify(settings));
  expect([README.includes(add), README.includes(`./${tarball}`)]).toEqual([true, true]);
  const { status, stdout, stderr } = typed(`${add} ./${tarball}`);
  expect(status, stdout + stderr).toBe(0);
  return { ...repo, typed };
}

function expectHookToRun(cwd) {
  const [{ command }] = JSON.parse(readFileSync(join(cwd, ".claude/settings.json"))).hooks.SessionStart[0]
    .hooks;
  const env = {
    PATH,
    HOME: tempFolder(),
    POWERSHELL_TELEMETRY_OPTOUT: "1",
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1",
  };
  for (const shell of [
    ["sh", "-c"],
    [POWERSHELL, "-NoProfile", "-Command"],
  ]) {
    const { stdout, stderr } = spawnSync("unshare", ["-rn", ...shell, command], {
      cwd,
      env,
      input: "{}",
      encoding: "utf8",
    });
    expect(stdout, stderr).toMatch(/"additionalContext":".*TODO\.md/);
  }
}

describe.runIf(POWERSHELL)("an install", { timeout: 600_000 }, () => {
  test.each([
    ["npm install -D", "node_modules/.bin/remark-tasks"],
    ["pnpm add -D", "node_modules/.bin/remark-tasks"],
    ["bun add -d", "node_modules/.bin/remark-tasks"],
    ["yarn add -D", "yarn remark-tasks"],
  ])("by %s gives a driver, a hook and a server that run, also in another worktree", async (add, cli) => {
    const repo = installed(add);
    const setup = repo.typed(`${cli} setup claude && ${cli} git-setup`);
    expect(setup.status, setup.stdout + setup.stderr).toBe(0);
    expect(setup.stdout.includes("on this machine only")).toBe(!existsSync(join(repo.cwd, "node_modules")));
    repo.must("add", "--all");
    repo.diverge(ADJACENT);
    repo.must("merge", "--no-edit", "topic");
    expect(repo.read()).toBe(BOTH_TICKED);

    const worktree = tempFolder();
    repo.must("worktree", "add", "--detach", worktree);
    for (const cwd of [repo.cwd, worktree]) {
      const tasks = join(cwd, "TODO.md");
      writeFileSync(tasks, "");
      const { command, args } = JSON.parse(readFileSync(join(cwd, ".mcp.json"))).mcpServers["remark-tasks"];
      await workThrough(await connect({ cwd, words: [command, ...args] }), () => readFileSync(tasks, "utf8"));
      expectHookToRun(cwd);
      // Or the other worktree would wait for this one's task of the same words.
      writeFileSync(tasks, BOTH_TICKED);
    }
  });

  test("that Yarn is told to keep in its archive is refused by both setups", () => {
    const repo = installed("yarn add -D", { dependenciesMeta: { "remark-tasks": { unplugged: false } } });
    for (const words of ["setup claude", "git-setup"]) {
      expect(repo.typed(`yarn remark-tasks ${words}`)).toMatchObject({
        status: 1,
        stderr: expect.stringContaining("Nothing was set up"),
      });
    }
    expect(existsSync(join(repo.cwd, ".mcp.json"))).toBe(false);
    expect(repo.read(".git/config")).not.toContain("remark-tasks");
  });
});
