// Many clones of one remote, each with a home and a process of its own. The benchmark uses this too.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bundle } from "../store/bundle.js";
import { serve } from "./server.js";

/** The tasks that task `n` waits for. The first `width` wait for none. */
export const needsOf = (n, width) => (n < width ? [] : [n - width, ...(n % 3 === 0 ? [n - width + 5] : [])]);

export function planOf(size, width) {
  const line = (n, needs) => `- [ ] Job ${n} 🆔 t${n}${needs.length > 0 ? ` ⛔ t${needs.join(",t")}` : ""}\n`;
  return Array.from({ length: size }, (_, n) => line(n, needsOf(n, width))).join("");
}

/** All of it is made in `root`. `cli` is the command line's script, which merges the plan. */
export async function fleet(root, plan, cli) {
  const [bare, log, worker, settings] = ["team.git", "log", "worker.mjs", "gitconfig"].map((name) =>
    join(root, name),
  );
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: settings, XDG_CACHE_HOME: join(root, "cache") };
  const git = (cwd, ...args) => execFileSync("git", args, { cwd, env, encoding: "utf8", stdio: "pipe" });
  const driver = `\\"${process.execPath}\\" \\"${cli}\\" merge %O %A %B --path %P --verdict`;
  writeFileSync(
    settings,
    `[user]\nname = Test\nemail = test@example.invalid\n[merge "tasks"]\ndriver = ${driver}\n`,
  );
  writeFileSync(log, "");
  bundle(join(import.meta.dirname, "worker.js"), worker);

  const seed = join(root, "seed");
  git(root, "init", "--initial-branch=main", seed);
  writeFileSync(join(seed, "TODO.md"), plan);
  writeFileSync(join(seed, ".gitattributes"), "TODO.md merge=tasks\n");
  git(seed, "add", ".");
  git(seed, "commit", "--message", "Plan");
  git(root, "clone", "--bare", seed, bare);
  const server = await serve(root);
  const children = [];

  /** Its claims go through the server, which knows it by the name in its URL. Its merges go by the remote's path. */
  function clone(name) {
    const [HOME, cwd] = [join(root, `home-${name}`), join(root, `clone-${name}`)];
    mkdirSync(HOME);
    symlinkSync(bare, join(root, name));
    git(root, "clone", bare, cwd);
    const own = { ...env, HOME, TMPDIR: HOME, REMARK_TASKS_REMOTE: server.urlOf(name) };
    function launch(options = {}) {
      const child = spawn(process.execPath, [worker, name, log, JSON.stringify(options)], {
        cwd,
        env: own,
        stdio: ["ignore", "pipe", "inherit"],
      });
      children.push(child);
      return Object.assign(child, { ended: once(child, "close").then(([code]) => code) });
    }
    return { name, cwd, env: own, launch };
  }

  return {
    ...{ bare, server, clone, git },
    events: () => readFileSync(log, "utf8").split("\n").filter(Boolean).map(JSON.parse),
    close() {
      for (const child of children) child.kill("SIGKILL");
      server.close();
    },
  };
}
