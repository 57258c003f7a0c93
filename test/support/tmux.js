// A program in a real terminal: a tmux server of its own that ends with the test.
import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, onTestFinished, vi } from "vitest";
import { tempFolder } from "./folder.js";

/** A suite that is reported as skipped without tmux. In CI it always runs. */
export const describeTmux = describe.skipIf(!process.env.CI && spawnSync("tmux", ["-V"]).status !== 0);

export const poll = (check) => vi.waitFor(check, { timeout: 60_000, interval: 50 });

export function startTerminal({ cwd, argv, environment, width = 100, height = 36 }) {
  const folder = tempFolder({
    "tmux.conf": "set -g extended-keys on\nset -g remain-on-exit on\nset -g status off\n",
  });
  const server = ["-u", "-S", join(folder, "socket"), "-f", join(folder, "tmux.conf")];
  const tmux = (...words) =>
    execFileSync("tmux", [...server, ...words], { env: environment, encoding: "utf8" });
  const ask = (format) => tmux("display-message", "-p", format).trim();

  tmux("new-session", "-d", "-x", String(width), "-y", String(height), "-c", cwd, ...argv);
  onTestFinished(async () => {
    // A program may write to its home folder as it ends, so it has to be gone before that is removed.
    if (terminal.isRunning()) {
      const pid = ask("#{pane_pid}");
      // A shell's programs are in its session. They would outlive it for a moment.
      spawnSync("pkill", ["-KILL", "-s", pid, "-P", pid]);
      process.kill(Number(pid), "SIGKILL");
    }
    await poll(() => expect(terminal.isRunning()).toBe(false));
    tmux("kill-server");
  });

  const terminal = {
    cwd,
    ask,
    isRunning: () => ask("#{pane_dead}") === "0",
    screen: () => tmux("capture-pane", "-p"),
    shows: (text) => poll(() => expect(terminal.screen()).toMatch(text)),
    hides: (text) => poll(() => expect(terminal.screen()).not.toMatch(text)),
    /** By tmux's names: `Enter`, `Down`, `C-d`. After `Escape`, wait for its effect, or it joins the next key. */
    press: (...keys) => tmux("send-keys", ...keys),
    type: (text) => tmux("send-keys", "-l", "--", text),
    resize: (columns) => tmux("resize-window", "-x", String(columns), "-y", String(height)),
  };
  return terminal;
}

/** Bash, with `cli` on its PATH as `remark-tasks`. It settles at the first prompt. */
export async function startShell(cli, { cwd, environment, ...size }) {
  const bin = tempFolder({ "remark-tasks": `#!/bin/sh\nexec "${process.execPath}" "${cli}" "$@"\n` });
  execFileSync("chmod", ["+x", join(bin, "remark-tasks")]);
  const own = { HOME: bin, ...environment, PATH: `${bin}:${process.env.PATH}`, LANG: "C.UTF-8" };
  const argv = ["env", "PS1=$ ", "bash", "--norc", "--noprofile"];
  const shell = startTerminal({ cwd, argv, environment: own, ...size });
  await shell.shows(/^\$/);
  return {
    ...shell,
    enter(line) {
      shell.type(line);
      shell.press("Enter");
    },
  };
}
