// What the extension adds to the start of Pi: loading it and starting a session, each time in a new process.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { CHECKOUT, hostFile, offlineEnvironment } from "../test/support/pi-host.js";
import { nestedTasks } from "./tasks.js";

const RUNS = 21;

/** In the child. Importing Pi takes most of a second and varies by more than the limit, so it is not timed. */
async function startSession(cwd) {
  const sdk = await import(pathToFileURL(hostFile("pi-coding-agent")).href);
  const agentDir = process.env.PI_CODING_AGENT_DIR;
  const begun = performance.now();
  const services = await sdk.createAgentSessionServices({ cwd, agentDir });
  const sessionManager = sdk.SessionManager.inMemory(cwd);
  const { session } = await sdk.createAgentSessionFromServices({ services, sessionManager });
  await session.bindExtensions({ uiContext: { ...session.extensionRunner.getUIContext() } });
  const elapsed = performance.now() - begun;
  console.log(JSON.stringify({ elapsed, tools: session.getActiveToolNames() }));
}

function project(folder, packages, text, skills = []) {
  mkdirSync(join(folder, "agent"), { recursive: true });
  // The newer Pi loads its compiler for the first extension, whichever that is, so every start has an empty one.
  const empty = join(folder, "empty.ts");
  writeFileSync(empty, "export default () => {};");
  writeFileSync(
    join(folder, "agent/settings.json"),
    JSON.stringify({ packages: [empty, ...packages], skills }),
  );
  if (text) writeFileSync(join(folder, "TODO.md"), text);
  const env = { PI_HOST: process.env.PI_HOST, XDG_STATE_HOME: folder, ...offlineEnvironment(folder) };
  return () => {
    const { elapsed, tools } = JSON.parse(
      execFileSync(process.execPath, [import.meta.filename, folder], { env }),
    );
    if (tools.includes("task_add") !== packages.includes(CHECKOUT))
      throw new Error(`Pi started with ${tools}`);
    return elapsed;
  };
}

export default async function piStart({ report }) {
  const root = mkdtempSync(join(tmpdir(), "remark-tasks-bench-"));
  try {
    const starts = [
      project(join(root, "bare"), []),
      project(join(root, "empty"), [CHECKOUT]),
      project(join(root, "tasks"), [CHECKOUT], nestedTasks(100)),
      project(join(root, "skill"), [], undefined, [join(CHECKOUT, "skills")]),
    ];
    // They take turns, so that a busy machine slows all alike. The first round fills Pi's compile cache.
    const rounds = Array.from({ length: RUNS + 1 }, () => starts.map((start) => start())).slice(1);
    const added = (index) => rounds.map((round) => round[index] - round[0]).sort((a, b) => a - b)[RUNS >> 1];
    report("Pi's start-up, added with no task file", added(1), { limit: 30 });
    report("of that, Pi reading the skill", added(3));
    report("Pi's start-up, added with 100 tasks", added(2));
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

if (process.argv[1] === import.meta.filename) await startSession(process.argv[2]);
