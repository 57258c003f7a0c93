// Pi's real terminal interface, under tmux.
import { expect, vi } from "vitest";
import { tempFolder } from "./folder.js";
import { piCommand } from "./pi-cli.js";
import { poll, startTerminal } from "./tmux.js";

/** Takes the options of `piCommand`, and settles when Pi is ready for typing. */
export async function startTui({ files, cwd = tempFolder(files), width, height, args = [], ...rest }) {
  // In its regular mode the newer Pi, like the older, stops at a line that is too wide.
  const settings = { quietStartup: true, tuiMode: "regular", ...rest.settings };
  const { environment, argv } = piCommand({ cwd, ...rest, settings });
  const tui = {
    ...startTerminal({ cwd, argv: [...argv, ...args], environment, width, height }),
    /** Submits a prompt or a command. It is pasted, so that no completion menu takes the Enter. */
    submit(text) {
      tui.type(`\x1b[200~${text} \x1b[201~`);
      tui.press("Enter");
    },
  };
  await tui.shows(/script/);
  // Pi draws its editor before it takes prompts from it, so a command proves that it is ready.
  await poll(async () => {
    tui.submit("/ready");
    await vi.waitFor(() => expect(tui.screen()).toMatch("Ready!"), { timeout: 2000, interval: 50 });
  });
  return tui;
}
