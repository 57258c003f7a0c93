// The line that says how far a long change has come. It is gone again before the answer is printed.
import type { Workspace } from "../workspace/workspace.ts";
import type { Terminal } from "./output.ts";

const QUIET_MS = 1000;
const REDRAW_MS = 100;
const CLEAR_LINE = "\r\x1b[K";

export async function withProgress<Result>(
  terminal: Terminal,
  workspace: Workspace,
  work: (workspace: Workspace) => Promise<Result>,
): Promise<Result> {
  if (!terminal.showsProgress) return work(workspace);
  let [due, isShown] = [performance.now() + QUIET_MS, false];
  function progress(doing: string, done: number, total: number): void {
    if (performance.now() < due) return;
    [due, isShown] = [performance.now() + REDRAW_MS, true];
    terminal.err(`${CLEAR_LINE}${doing} ${done} of ${total} files`);
  }
  try {
    return await work({ ...workspace, progress });
  } finally {
    if (isShown) terminal.err(CLEAR_LINE);
  }
}
