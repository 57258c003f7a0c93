// Runs before each test file.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, inject, vi } from "vitest";

// Keeps every test, and every process it starts, out of the real undo journal.
const state = mkdtempSync(join(tmpdir(), "remark-tasks-state-"));
process.env.XDG_STATE_HOME = state;
process.env.XDG_CACHE_HOME = join(inject("sharedFolder"), "cache");

// The tests may be run by an agent, whose session would be every test's caller, and whose remote would get their claims.
for (const name of Object.keys(process.env)) {
  if (
    /^REMARK_TASKS_(?:AS|SESSION|REMOTE)$|^CLAUDE_(?:PROJECT_DIR|PID)$|_(?:SESSION|THREAD|CONVERSATION)_ID$/.test(
      name,
    )
  )
    delete process.env[name];
}

// With this set, every start of Node first parses certificates. Only npm needs them, and package.js gives them back.
delete process.env.NODE_EXTRA_CA_CERTS;

afterAll(() => {
  rmSync(state, { recursive: true, force: true });
  // The next file may run in the same process.
  vi.useRealTimers();
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});
