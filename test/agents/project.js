// A repository that `setup` has prepared for one agent, with a home folder in which only that agent and we exist.
import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { onTestFinished } from "vitest";
import { machine } from "../claims/support.js";
import { bundledCli } from "../support/built.js";
import { tempFolder } from "../support/folder.js";
import { startAgent } from "./driver.js";
import { PROGRAMS } from "./programs.js";

export const TASKS = "- [ ] One 🆔 one\n- [ ] Two 🆔 two\n- [ ] Three 🆔 three\n";

/** `files` are there before setup. What it gives is also the command line of someone else, with a clock of its own. */
export async function projectFor(name, files = {}, setupFlags = []) {
  const program = PROGRAMS[name];
  const here = machine();
  const repository = here.repository(TASKS);
  const put = (folder, texts) => {
    for (const [file, text] of Object.entries(texts)) {
      mkdirSync(dirname(join(folder, file)), { recursive: true });
      writeFileSync(join(folder, file), text);
    }
  };
  const bin = tempFolder();
  writeFileSync(join(bin, "remark-tasks"), `#!/bin/sh\nexec node ${bundledCli()} "$@"\n`, { mode: 0o755 });
  symlinkSync(process.execPath, join(bin, "node"));
  // The agents ask npm for their own packages. Offline, they would wait for it.
  const env = { ...here.env, PATH: `${bin}:/usr/bin:/bin`, LANG: "C.UTF-8", npm_config_offline: "true" };
  put(env.HOME, program.homeFiles(repository.cwd));
  put(repository.cwd, files);
  const reply = execFileSync(join(bin, "remark-tasks"), ["setup", name, ...setupFlags], {
    cwd: repository.cwd,
    env,
    encoding: "utf8",
  });
  repository.commit();

  const start = (words = program.permit, folder = ".") =>
    startAgent(name, { cwd: resolve(repository.cwd, folder), env, words, onTestFinished });
  return {
    ...repository,
    ...{ reply, start, bin, env, clock: here.clock },
    resume: () => start([...program.permit, ...program.resume]),
    boxes: (file) => repository.read(file).match(/\[.\]/g).join(""),
    claimOn: async (id) => (await repository.json(`show ${id} --as other`)).task.claim,
  };
}
