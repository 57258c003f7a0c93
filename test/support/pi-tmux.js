// Pi's real terminal interface, in a tmux server of its own that ends with the test.
import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, onTestFinished, vi } from "vitest";
import { tempFolder } from "./folder.js";
import { piCommand } from "./pi-cli.js";

/** A suite that is reported as skipped without tmux. In CI it always runs. */
export const describeTmux = describe.skipIf(!process.env.CI && spawnSync("tmux", ["-V"]).status !== 0);

/** Takes the options of `piCommand`, and settles when Pi is ready for typing. */
export async function startTui({
  files,
  cwd = tempFolder(files),
  width = 100,
  height = 36,
  args = [],
  ...rest
}) {
  // In its regular mode the newer Pi, like the older, stops at a line that is too wide.
  const settings = { quietStartup: true, tuiMode: "regular", ...rest.settings };
  const { environment, argv } = piCommand({ cwd, ...rest, settings });
  const folder = tempFolder({
    "tmux.conf": "set -g extended-keys on\nset -g remain-on-exit on\nset -g status off\n",
  });
  const server = ["-u", "-S", join(folder, "socket"), "-f", join(folder, "tmux.conf")];
  const tmux = (...words) =>
    execFileSync("tmux", [...server, ...words], { env: environment, encoding: "utf8" });
  const poll = (check) => vi.waitFor(check, { timeout: 60_000, interval: 50 });
  const ask = (format) => tmux("display-message", "-p", format).trim();

  tmux("new-session", "-d", "-x", String(width), "-y", String(height), "-c", cwd, ...argv, ...args);
  onTestFinished(async () => {
    // Pi writes to its home folder as it ends, so it has to be gone before that is removed.
    if (tui.isRunning()) process.kill(Number(ask("#{pane_pid}")), "SIGKILL");
    await poll(() => expect(tui.isRunning()).toBe(false));
    tmux("kill-server");
  });

  const tui = {
    cwd,
    ask,
    isRunning: () => ask("#{pane_dead}") === "0",
    screen: () => tmux("capture-pane", "-p"),
    shows: (text) => poll(() => expect(tui.screen()).toMatch(text)),
    hides: (text) => poll(() => expect(tui.screen()).not.toMatch(text)),
    /** By tmux's names: `Enter`, `Down`, `C-d`. After `Escape`, wait for its effect, or it joins the next key. */
    press: (...keys) => tmux("send-keys", ...keys),
    type: (text) => tmux("send-keys", "-l", "--", text),
    /** Submits a prompt or a command. It is pasted, so that no completion menu takes the Enter. */
    submit(text) {
      tui.type(`\x1b[200~${text} \x1b[201~`);
      tui.press("Enter");
    },
    resize: (columns) => tmux("resize-window", "-x", String(columns), "-y", String(height)),
  };
  await tui.shows(/script/);
  // Pi draws its editor before it takes prompts from it, so a command proves that it is ready.
  await poll(async () => {
    tui.submit("/ready");
    await vi.waitFor(() => expect(tui.screen()).toMatch("Ready!"), { timeout: 2000, interval: 50 });
  });
  return tui;
}
