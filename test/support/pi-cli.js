// The real `pi` command, offline, with a home folder of its own and nothing else from the environment.
import { execFile } from "node:child_process";
import { dirname, join } from "node:path";
import { inject } from "vitest";
import { tempFolder } from "./folder.js";
import { CHECKOUT, offlineEnvironment, PI_BIN, SCRIPTED_MODEL } from "./pi-host.js";

const WITH_MODEL = ["-e", SCRIPTED_MODEL, "--provider", "scripted", "--model", "script"];

/**
 * A home folder in which `packages` are installed.
 * `run(args)` gives `{ code, stdout, stderr }`, and `ask(args)` adds the scripted model.
 */
export function piCommand({ cwd, packages = [CHECKOUT], env = {}, settings = {} }) {
  const home = tempFolder({ "agent/settings.json": JSON.stringify({ packages, ...settings }) });
  const environment = {
    PATH: `${dirname(process.execPath)}:${process.env.PATH}`,
    LANG: "C.UTF-8",
    XDG_STATE_HOME: process.env.XDG_STATE_HOME,
    // From Node 22 on, each Pi process then reuses the code that the first one compiled.
    NODE_COMPILE_CACHE: join(inject("sharedFolder"), "compile-cache"),
    ...offlineEnvironment(home),
    ...env,
  };
  const run = (args) =>
    new Promise((resolve) => {
      execFile(process.execPath, [PI_BIN, ...args], { cwd, env: environment }, (error, stdout, stderr) =>
        resolve({ code: error ? error.code : 0, stdout, stderr }),
      ).stdin.end();
    });
  return {
    home,
    environment,
    argv: [process.execPath, PI_BIN, ...WITH_MODEL],
    run,
    ask: (args) => run([...WITH_MODEL, ...args]),
  };
}
