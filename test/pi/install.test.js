// Each way to install the package in Pi, with the real `pi` command.
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { connect } from "../mcp/client.js";
import { tempFolder } from "../support/folder.js";
import { installedFromTarball, QUICK_NPM, repositoryCopy, run } from "../support/package.js";
import { piCommand } from "../support/pi-cli.js";
import { CHECKOUT } from "../support/pi-host.js";

async function expectWorkingTools(pi, cwd) {
  const { stdout, stderr } = await pi.ask(["-p", 'call task_add {"description":"Buy milk"}']);
  expect(stdout, stderr).toMatch(/^Added \w{6} "Buy milk"/);
  expect(readFileSync(join(cwd, "TODO.md"), "utf8")).toContain("- [ ] Buy milk");
}

test("pi install of a folder", async () => {
  const cwd = tempFolder();
  const pi = piCommand({ cwd, packages: [] });
  expect(await pi.run(["install", CHECKOUT])).toMatchObject({ code: 0 });
  await expectWorkingTools(pi, cwd);
});

test("a link in Pi's extensions folder", async () => {
  const cwd = tempFolder();
  const pi = piCommand({ cwd, packages: [] });
  mkdirSync(join(pi.home, "agent/extensions"));
  symlinkSync(CHECKOUT, join(pi.home, "agent/extensions/remark-tasks"));
  await expectWorkingTools(pi, cwd);
});

test("with no task file, Pi starts without the parser, the store's writer or a pane", async () => {
  const { ask } = piCommand({ cwd: tempFolder(), env: { JITI_DEBUG: "1" } });
  const { stdout, stderr } = await ask(["-p", "Hello"]);
  expect(stdout + stderr).toContain("src/commands/catalog.ts");
  expect(stdout + stderr).not.toMatch(/src\/(markdown|ui\/pane|store\/transact)|front\.ts|grammar\//);
});

/** Pi installs the dependencies from the package registry, so its npm gets the settings of the real one. */
const registryAccess = {
  npm_config_userconfig: join(homedir(), ".npmrc"),
  npm_config_cache: join(homedir(), ".npm"),
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) =>
      /^(npm_config_(registry|userconfig|cache)|(https?|no)_proxy)$/i.test(name),
    ),
  ),
  ...QUICK_NPM,
};

test.runIf(process.env.CI)(
  "pi install of a git URL, which brings no second Pi, and a CLI that runs with no build",
  async () => {
    const cwd = tempFolder();
    const env = {
      ...registryAccess,
      // Pi reads a file: URL as a path, so git is told that this address is the local repository.
      GIT_ALLOW_PROTOCOL: "file",
      GIT_CONFIG_COUNT: "1",
      GIT_CONFIG_KEY_0: `url.${pathToFileURL(repositoryCopy())}.insteadOf`,
      GIT_CONFIG_VALUE_0: "https://git.invalid/me/remark-tasks",
    };
    const pi = piCommand({ cwd, packages: [], env });
    const { code, stderr } = await pi.run(["install", "git:git.invalid/me/remark-tasks"]);
    expect(code, stderr).toBe(0);
    await expectWorkingTools(pi, cwd);
    const clone = join(pi.home, "agent/git/git.invalid/me/remark-tasks");
    const installed = readdirSync(join(clone, "node_modules"), { recursive: true });
    expect(installed).toContain("unified");
    expect(installed.filter((name) => /\/pi-(coding-agent|tui)$/.test(name))).toEqual([]);

    expect(installed).not.toContain("typescript");
    expect(readdirSync(clone)).not.toContain("dist");
    expect(run(clone, process.execPath, "bin/remark-tasks.js", "list", "--file", "examples")).toContain(
      "Sign the lease",
    );
    const server = await connect({
      cwd,
      words: [process.execPath, join(clone, "bin/remark-tasks.js"), "mcp"],
    });
    expect(await server.ok("task_list", {})).toContain("Buy milk");
  },
);

test.runIf(process.env.CI)("the packed tarball, installed with npm", async () => {
  const [cwd, prefix] = [tempFolder(), installedFromTarball()];
  await expectWorkingTools(piCommand({ cwd, packages: [join(prefix, "node_modules/remark-tasks")] }), cwd);
});
