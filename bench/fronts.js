// Every command as a whole process, and every tool in a running MCP server and in Pi, on 1,000 and on 10,000 tasks.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { CHECKOUT, hostFile, offlineEnvironment } from "../test/support/pi-host.js";
import { handwrittenTasks } from "./tasks.js";

const CLI = join(CHECKOUT, "dist/cli/main.js");
const SIZES = [1000, 10_000];
const ROUNDS = 3;

/** `errand1z` and `errand2z` stand for two other tasks in each round. */
const COMMANDS = [
  ...["list", "next", "search parser", "show errand1z", "files", "lint", "graph", "prime", "take", "add New"],
  ...[
    "edit errand1z --due friday",
    "note errand1z Asked",
    "move errand1z --after errand2z",
    "cancel errand1z",
    "rm errand2z",
  ],
  ...["undo", "redo", "log --limit 5", "archive --dry-run"],
];

const TOOLS = [
  ["task_list", {}],
  ["task_get", { task_id: "errand1z" }],
  ["task_add", { description: "New" }],
  ["task_edit", { task_id: "errand1z", status: "cancelled" }],
  ["task_move", { task_id: "errand1z", after_id: "errand2z" }],
  ["task_undo", {}],
  ["task_next", {}],
];

const inRound = (text, round) => text.replace(/errand(\d)z/g, `errand${round + 1}$1z`);

/** The median time of each step, by its name. The steps run in order, since some need those before them. */
async function timeSteps(steps) {
  const times = steps.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [at, [, step]] of steps.entries()) {
      const start = performance.now();
      await step(round);
      times[at].push(performance.now() - start);
    }
  }
  return steps.map(([name], at) => [name, times[at].sort((a, b) => a - b)[ROUNDS >> 1]]);
}

const timeTools = (call) =>
  timeSteps(
    TOOLS.map(([name, args]) => [
      name,
      (round) => call(name, JSON.parse(inRound(JSON.stringify(args), round))),
    ]),
  );

/** In a process of its own, with the environment that keeps Pi offline. */
async function timePiTools(cwd) {
  const sdk = await import(pathToFileURL(hostFile("pi-coding-agent")).href);
  const services = await sdk.createAgentSessionServices({ cwd, agentDir: process.env.PI_CODING_AGENT_DIR });
  const sessionManager = sdk.SessionManager.inMemory(cwd);
  const { session } = await sdk.createAgentSessionFromServices({ services, sessionManager });
  await session.bindExtensions({});
  // The tools are loaded before the first request to the model.
  await session.extensionRunner.emitContext([]);
  const tool = (wanted) => session.agent.state.tools.find(({ name }) => name === wanted);
  console.log(JSON.stringify(await timeTools((name, args) => tool(name).execute(name, args))));
  process.exit();
}

const FRONTS = {
  CLI(cwd, env) {
    const step = (words) => (round) => {
      const { stderr } = spawnSync(process.execPath, [CLI, ...inRound(words, round).split(" ")], {
        cwd,
        env,
        stdio: ["ignore", "ignore", "pipe"],
      });
      if (stderr.includes("remark-tasks:")) throw new Error(String(stderr));
    };
    return timeSteps(COMMANDS.map((words) => [words.split(" ")[0], step(words)]));
  },
  async MCP(cwd, env) {
    const { Client } = await import("@modelcontextprotocol/client");
    const { StdioClientTransport } = await import("@modelcontextprotocol/client/stdio");
    const client = new Client({ name: "bench", version: "1" });
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args: [CLI, "mcp"], cwd, env }),
    );
    return timeTools(async (name, args) => {
      const { isError, content } = await client.callTool({ name, arguments: args });
      if (isError) throw new Error(content[0].text);
    }).finally(() => client.close());
  },
  Pi(cwd, env) {
    mkdirSync(join(env.HOME, "agent"));
    writeFileSync(join(env.HOME, "agent/settings.json"), JSON.stringify({ packages: [CHECKOUT] }));
    const own = { ...env, ...offlineEnvironment(env.HOME) };
    return JSON.parse(execFileSync(process.execPath, [import.meta.filename, cwd], { env: own }));
  },
};

export default async function fronts({ report }) {
  const root = mkdtempSync(join(tmpdir(), "remark-tasks-bench-"));
  try {
    for (const [front, timeAll] of Object.entries(FRONTS)) {
      const results = [];
      for (const size of SIZES) {
        const [cwd, HOME] = ["project-", "home-"].map((name) => mkdtempSync(join(root, name)));
        writeFileSync(join(cwd, "TODO.md"), handwrittenTasks(size));
        results.push(await timeAll(cwd, { HOME, PATH: process.env.PATH }));
      }
      for (const [at, [name, large]] of results[1].entries()) {
        const [, against] = results[0][at];
        report(`${front}: ${name}`, large, {
          against,
          baseline: `a tenth (${against.toFixed(0)} ms)`,
          limit: 15,
        });
      }
    }
  } finally {
    rmSync(root, { recursive: true });
  }
}

if (process.argv[1] === import.meta.filename) await timePiTools(process.argv[2]);
