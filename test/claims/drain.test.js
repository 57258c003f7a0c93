// Real processes work through one plan together. Each task is done once, and none before what it waits for.
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { parse, selectTasks } from "../../src/index.ts";
import { repository } from "../merge/repository.js";
import { bundle } from "../store/bundle.js";
import { bundledCli } from "../support/built.js";
import { corpusFiles, describeCorpus } from "../support/corpus.js";
import { tempFolder } from "../support/folder.js";
import { filledOnce } from "../support/once.js";

const AGENT = join(
  filledOnce("agent", (folder) => bundle("test/claims/agent.js", join(folder, "agent.mjs"))),
  "agent.mjs",
);
const NAMES = [..."abcdefgh"];
const IDENTITY = { "user.name": "Test", "user.email": "test@example.invalid" };

/** Tasks in which each but the first twelve waits for one or two earlier ones. */
function plan(size) {
  const needs = (n) => (n < 12 ? "" : ` ⛔ t${n - 12}${n % 3 === 0 ? `,t${n - 7}` : ""}`);
  return Array.from({ length: size }, (_, n) => `- [ ] Job ${n} 🆔 t${n}${needs(n)}\n`).join("");
}

/** Gives each agent's folder, and a function that reads the plan as they left it. */
function project(name, text, merges, names = NAMES) {
  if (!merges) {
    const cwd = tempFolder({ [name]: text });
    return { folders: names.map(() => cwd), result: () => readFileSync(join(cwd, name), "utf8") };
  }
  const repo = repository();
  repo.commit(text, name);
  const driver = `"${process.execPath}" "${bundledCli()}" merge %O %A %B --path %P --verdict`;
  for (const setting of Object.entries({ ...IDENTITY, "merge.tasks.driver": driver }))
    repo.must("config", ...setting);
  repo.write(".git/info/attributes", "*.md merge=tasks\n");
  repo.must("switch", "--detach");
  const folders = names.map((branch) => join(tempFolder(), branch));
  for (const folder of folders) repo.must("worktree", "add", folder);
  return { repo, folders, result: () => repo.must("show", `main:${name}`) };
}

function launch(cwd, session, log, options) {
  const child = spawn(process.execPath, [AGENT, session, log, JSON.stringify(options)], {
    cwd,
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => child.kill("SIGKILL"));
  return child;
}

async function drain(folders, log, options) {
  const codes = await Promise.all(
    folders.map((cwd, at) => once(launch(cwd, NAMES[at], log, options), "close")),
  );
  expect(codes.map(([code]) => code)).toEqual(folders.map(() => 0));
  return readFileSync(log, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** Replays the log on the plan: a task may be taken only if it is ready by then. */
async function expectEachOnce(name, text, merges, dialect) {
  const { folders, result } = project(name, text, merges);
  const events = await drain(folders, join(tempFolder(), "log"), { merges });
  let doc = parse(text, { dialect });
  for (const { took, finished } of events) {
    if (took) expect(selectTasks(doc, { ready: true }).map((task) => task.name)).toContain(took);
    doc = doc.edit(took ?? finished, { status: took ? "in-progress" : "done" }).document;
  }
  expect(events).toHaveLength(2 * doc.tasks.length);
  expect(new Set(events.map(({ session }) => session)).size).toBeGreaterThan(1);
  expect(parse(result(), { dialect }).tasks.map(({ status }) => status)).toEqual(doc.tasks.map(() => "done"));
}

const PLACES = [
  ["on one shared file", false],
  ["in worktrees that commit and merge", true],
];

test.each(PLACES)(
  "8 agents drain 100 tasks %s",
  (_, merges) => expectEachOnce("TODO.md", plan(100), merges),
  600_000,
);

describeCorpus("a real spec-kit plan", () => {
  test.each(PLACES)(
    "is drained by 8 agents %s",
    (_, merges) => {
      const { text } = corpusFiles("markdown").find(({ name }) => name.endsWith("001-todo-app-tasks.md"));
      return expectEachOnce(
        "specs/001-app/tasks.md",
        text.replace(/^- \[x\]/gim, "- [ ]"),
        merges,
        "spec-kit",
      );
    },
    600_000,
  );
});

test.each(PLACES)("when an agent is killed %s, the rest finish after its lease", async (_, merges) => {
  const { folders, result } = project("TODO.md", plan(14), merges, NAMES.slice(0, 4));
  const log = join(tempFolder(), "log");
  const victim = launch(folders.pop(), "victim", log, { merges, hangs: true, lease: "2s" });
  await once(victim.stdout, "data");
  victim.kill("SIGKILL");
  const events = await drain(folders, log, { merges });
  expect(events.filter(({ from }) => from)).toMatchObject([{ took: "t0", from: "victim" }]);
  expect(events.filter(({ finished }) => finished)).toHaveLength(14);
  expect(result().match(/\[x\]/g)).toHaveLength(14);
});

test("with a read-only home and .git, and no temporary folder in common, no task is given twice", async () => {
  const { repo, folders } = project("TODO.md", plan(12), true);
  const [home, program] = [tempFolder(), tempFolder({ "package.json": '{"type":"module","version":"0"}' })];
  const cli = join(program, "dist/cli/main.js");
  cpSync(dirname(bundledCli()), dirname(cli), { recursive: true });
  const temporary = folders.map(() => tempFolder());
  // Nothing is read-only to root.
  const user = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
  if (user.uid)
    execFileSync("chown", [
      "-R",
      "65534:65534",
      repo.cwd,
      home,
      program,
      ...folders.map(dirname),
      ...temporary,
    ]);
  execFileSync("chmod", ["-R", "a-w", home, join(repo.cwd, ".git")]);
  onTestFinished(() => execFileSync("chmod", ["-R", "u+w", home, join(repo.cwd, ".git")]));

  const take = async (cwd, at) => {
    const env = { PATH: process.env.PATH, HOME: home, TMPDIR: temporary[at] };
    const { stdout } = await promisify(execFile)(
      process.execPath,
      [cli, "take", "--json", "--as", NAMES[at]],
      { cwd, env, ...user },
    );
    return JSON.parse(stdout);
  };
  const taken = await Promise.all(folders.map(take));
  expect(new Set(taken.map(({ task }) => task.id)).size).toBe(8);
  expect(taken.flatMap(({ warnings }) => warnings)).toEqual([]);
  const boxes = folders.map(
    (folder) => readFileSync(join(folder, "TODO.md"), "utf8").match(/\[\/\]/g).length,
  );
  expect(boxes).toEqual(folders.map(() => 1));
});
