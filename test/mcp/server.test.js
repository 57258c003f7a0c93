// The MCP server as a process, with the official clients of both eras.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { openWorkspace } from "../../src/workspace/index.ts";
import { HOUR, machine } from "../claims/support.js";
import { bundledCli } from "../support/built.js";
import { tempFolder } from "../support/folder.js";
import { connect, ERAS, workThrough } from "./client.js";

const TWO = "- [ ] One (ID: `Aa0001`)\n- [ ] Two (ID: `Bb0002`)\n";
const SECRET = "- [ ] Secret (ID: `Ss0001`)\n";
const textOf = (...path) => readFileSync(join(...path), "utf8");

describe.each(ERAS)("a client of the %s era", (era) => {
  test("plans, takes, finishes and undoes", async () => {
    const cwd = tempFolder();
    await workThrough(await connect({ cwd, era }), () => textOf(cwd, "TODO.md"));
  });

  test("is given seven tools and the instructions within 4,000 characters", async () => {
    // Gemini CLI's list is the longest.
    const { client } = await connect({ cwd: tempFolder(), era, name: "gemini-cli-mcp-client" });
    const { tools } = await client.listTools();
    const named = (test) =>
      tools
        .filter(test)
        .map(({ name }) => name.replace("task_", ""))
        .sort();
    expect(named(() => true)).toEqual(["add", "edit", "get", "list", "move", "next", "undo"]);
    expect(named(({ annotations }) => annotations.readOnlyHint)).toEqual(["get", "list"]);
    expect(named(({ annotations }) => annotations.destructiveHint === false)).toEqual(["add", "next"]);
    expect(named(({ outputSchema, inputSchema }) => outputSchema || !inputSchema.properties.file)).toEqual(
      [],
    );
    expect(client.getInstructions()).toContain("task_next");
    expect(JSON.stringify(tools).length + client.getInstructions().length).toBeLessThanOrEqual(4000);
  });
});

test("arguments are forgiven as in Pi, a delete must be asked for, and calls keep their order", async () => {
  const cwd = tempFolder({ "TODO.md": TWO, "docs/plan.md": "- [ ] Elsewhere\n" });
  const { client, ok, fails } = await connect({ cwd });
  expect(await ok("task_edit", { id: "`Aa0001`", status: "completed", due: null, file: "" })).toBe(
    'Completed Aa0001 "One".',
  );
  expect(await fails("task_edit", { task_id: "Aa0001", tags: ["a"] })).toMatch(
    /Unknown parameter "tags".*file/,
  );
  expect(await fails("task_move", { task_id: "Bb0002" })).toContain("give delete: true");
  await ok("task_move", { task_id: "Bb0002", delete: true });
  await ok("task_edit", { task_id: "Elsewhere", status: "x", file: "docs/plan.md" });
  expect(await ok("task_list", {})).toMatch(/^TODO.md: 1 task/);
  await Promise.all([1, 2, 3, 4].map((n) => ok("task_add", { description: `Task ${n}` })));
  expect(
    textOf(cwd, "TODO.md")
      .match(/Task \d/g)
      .join(),
  ).toBe("Task 1,Task 2,Task 3,Task 4");
  expect(textOf(cwd, "docs/plan.md")).toBe("- [x] Elsewhere\n");
  await expect(client.callTool({ name: "task_open" })).rejects.toThrow(/The tools are task_list/);
});

test("undo takes back the last change, also in a file that only `file` reaches", async () => {
  const cwd = tempFolder({ "TODO.md": TWO, "docs/notes.md": "- [ ] Elsewhere\n" });
  const { ok, fails } = await connect({ cwd });
  await ok("task_edit", { task_id: "Aa0001", status: "x" });
  await ok("task_edit", { task_id: "Elsewhere", status: "x", file: "docs/notes.md" });
  await ok("task_add", { description: "New", file: "docs/new.md" });
  await ok("task_edit", { task_id: "Bb0002", status: "x" });
  for (const name of ["TODO.md", "docs/new.md", "docs/notes.md", "TODO.md"])
    expect(await ok("task_undo")).toContain(`Undid the last change to ${name}`);
  expect([textOf(cwd, "TODO.md"), textOf(cwd, "docs/notes.md")]).toEqual([TWO, "- [ ] Elsewhere\n"]);
  expect(await fails("task_undo")).toContain("Nothing to undo");
});

test("a mistyped file is refused, and is no finished list", async () => {
  const { ok, fails } = await connect({ cwd: tempFolder({ "v1..v2/plan.md": TWO }) });
  for (const tool of ["task_next", "task_list"])
    for (const file of ["plan.md", "v1..v2/plan"])
      expect(await fails(tool, { file })).toMatch(/does not exist.*leave file out/);
  expect(await ok("task_list", { file: "TODO.md" })).toContain("not created yet");
  for (const file of [" v1..v2/plan.md ", "v1..v2/*.md"])
    expect(await ok("task_list", { file })).toContain("Aa0001 One");
});

test("task_next and task_list take a tag and a section, and statuses are words or symbols", async () => {
  const cwd = tempFolder({ "TODO.md": "# A\n\n- [ ] One\n- [ ] Two #ui\n\n# B\n\n- [ ] Three\n" });
  const { client, ok } = await connect({ cwd });
  const { tools } = await client.listTools();
  const statuses = tools.flatMap(({ inputSchema }) => inputSchema.properties.status ?? []);
  expect(statuses.map((status) => status.enum.join())).toEqual(
    Array(2).fill("open,in-progress,done,failed,cancelled"),
  );
  expect(await ok("task_list", { tag: "ui" })).toMatch(/^(?!.*One).*Two/s);
  expect(await ok("task_next", { tag: "#ui" })).toContain('"Two #ui"');
  expect(await ok("task_next", { section: "B" })).toContain('"Three"');
  await ok("task_edit", { task_id: "Three", status: " " });
  await ok("task_edit", { task_id: "One", status: "failed" });
  expect(textOf(cwd, "TODO.md").match(/\[.\]/g).join("")).toBe("[!][>][ ]");
});

test("file takes the prefix that a reply has taught, and no near miss of it", async () => {
  const cwd = tempFolder({
    "specs/001-login/tasks.md": "- [ ] T001 Form\n",
    "specs/002-pay/tasks.md": "- [ ] T001 Card\n- [ ] T002 [P] Tax\n",
  });
  const { ok, fails } = await connect({ cwd });
  expect(await ok("task_list")).toContain("002-pay:T001");
  expect(await ok("task_next", { file: "002-pay" })).toContain('"Card"');
  await ok("task_add", { file: "002-pay:", description: "Refund" });
  expect(textOf(cwd, "specs/002-pay/tasks.md")).toContain("T003 Refund");
  expect(await fails("task_next", { file: "002" })).toContain("does not exist");
});

describe("the caller that a hook names", () => {
  const at = (cwd, session = "claude:one") => ({ _caller: { session, cwd } });

  test("works in the same folder of its worktree, and stays there when it leaves every worktree", async () => {
    const main = machine().repository(TWO);
    mkdirSync(join(main.cwd, "app/deep"), { recursive: true });
    for (const name of ["app/TODO.md", "app/deep/TODO.md"]) main.write(TWO, name);
    main.commit();
    const tree = main.worktree("feature");
    const stranger = machine().repository(SECRET);
    const { ok, fails } = await connect({ cwd: join(main.cwd, "app"), name: "claude-code" });
    await ok("task_next", at(join(tree.cwd, "app/deep")));
    await ok("task_edit", { task_id: "Aa0001", status: "done", ...at(stranger.cwd) });
    expect([tree.git("status", "--short"), main.git("status", "--short")].map((text) => text.trim())).toEqual(
      ["M app/TODO.md", ""],
    );
    expect(tree.read("app/TODO.md")).toContain("[x] One");

    expect(await ok("task_list", { file: join(main.cwd, "app/TODO.md"), ...at(tree.cwd) })).toContain("Two");
    for (const { cwd } of [stranger, tree, main])
      expect(await fails("task_list", { file: join(cwd, "TODO.md"), ...at(cwd) })).toContain(
        "outside the project",
      );
    expect(await fails("task_list", { file: join(tree.cwd, "app/TODO.md"), ...at(main.cwd) })).toContain(
      "outside the project",
    );
  });

  test("is refused in a worktree where the project's folder is a link out of it", async () => {
    const main = machine().repository(TWO);
    const tree = main.worktree("feature");
    mkdirSync(join(main.cwd, "app"));
    symlinkSync(tempFolder({ "TODO.md": SECRET }), join(tree.cwd, "app"));
    const { fails } = await connect({ cwd: join(main.cwd, "app") });
    expect(await fails("task_list", at(tree.cwd))).toContain("has no folder app");
  });

  test("ends Claude Code's last session, as after /clear", async () => {
    const cwd = tempFolder({ "TODO.md": "- [ ] One\n" });
    const { ok } = await connect({ cwd, name: "claude-code" });
    await ok("task_next", at(cwd));
    expect(await ok("task_next", at(cwd, "claude:helper:one"))).toContain("(waiting)");
    expect(await ok("task_next", at(cwd, "claude:two"))).toContain("taken over");
  });

  test("keeps its claims from its start until a server that was not told of it learns who it is", async () => {
    const here = machine();
    const [project, env] = [here.folder("- [ ] One\n"), { ...here.env, XDG_STATE_HOME: "" }];
    const how = { cwd: project.cwd, env, name: "codex-mcp-client" };
    const first = await connect(how);
    await first.ok("task_next", {}, { threadId: "one" });
    await first.client.close();
    const input = JSON.stringify({ session_id: "one" });
    // With a shell in between, as on Windows, the hook does not know the agent's process.
    spawnSync("sh", ["-c", '"$@"; true', "sh", process.execPath, bundledCli(), "prime", "--hook", "codex"], {
      cwd: project.cwd,
      env,
      input,
    });
    const second = await connect(how);
    here.clock.ahead = HOUR;
    expect(await project.take("--as other")).toBe("waiting");
    await second.ok("task_list", {}, { threadId: "one" });
    expect(await project.take("--as other")).toBe("One");
  });
});

describe("the project", () => {
  test("is --root, else the host's variable, else the working folder", async () => {
    const [cwd, variable, root] = ["cwd", "variable", "root"].map((name) =>
      tempFolder({ "TODO.md": `- [ ] In ${name}\n` }),
    );
    const env = { CLAUDE_PROJECT_DIR: variable };
    const listed = async (options) => (await connect({ cwd, ...options })).ok("task_list");
    expect(await listed({ env, args: ["--root", root] })).toContain("In root");
    expect(await listed({ env })).toContain("In variable");
    expect(await listed()).toContain("In cwd");
    const missing = spawnSync(process.execPath, [bundledCli(), "mcp", "--root", "nowhere"], {
      cwd,
      encoding: "utf8",
    });
    expect(missing).toMatchObject({
      status: 1,
      stdout: "",
      stderr: expect.stringContaining("is not a folder"),
    });
  });

  test("is all that any argument reaches", async () => {
    const files = {
      ".git/HEAD": "",
      "TODO.md": SECRET,
      "specs/001-out/tasks.md": "- [ ] T001 Secret\n",
      "app-2/TODO.md": SECRET,
      "app/TODO.md": "- [ ] Leak 📎 [spec](task-Ll0001.md) (ID: `Ll0001`)\n",
      "app/.env": SECRET,
      "app/requirements.txt": SECRET,
      "app/sub/.git/notes.md": SECRET,
      "app/specs/002-link/spec.md": "",
    };
    const top = tempFolder(files);
    const root = join(top, "app");
    const links = {
      "out.md": "../TODO.md",
      "task-Ll0001.md": "../TODO.md",
      "env.md": ".env",
      up: "..",
      "new.md": "../new.md",
      "specs/002-link/tasks.md": "../../../TODO.md",
    };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(root, name));
    const { call, fails } = await connect({ cwd: top, args: ["--root", root], env: { HOME: top } });

    const outside = [
      "..",
      "../TODO.md",
      "../app-2",
      "../new.md",
      join(top, "TODO.md"),
      "~/TODO.md",
      "../*.md",
      "{..,x}/TODO.md",
    ];
    for (const file of [
      ...outside,
      "out.md",
      "new.md",
      "up",
      "up/TODO.md",
      "env.md",
      ".env",
      "requirements.txt",
      ".pi/todos",
      "sub/.git/notes.md",
    ]) {
      expect(await fails("task_list", { file }), file).not.toContain("Secret");
      await fails("task_add", { description: "Planted", file });
      await fails("task_undo", { file });
      expect(await fails("task_move", { task_id: "Ll0001", to: file }), file).toMatch(
        /Only \.md files|not a markdown/,
      );
    }
    const indirect = [
      ["task_list", { all: true }],
      ["task_list", { file: "**/*.md" }],
      ["task_list", { file: "*/TODO.md" }],
      ["task_next", {}],
      ...["Ss0001", "T001", "001-out:T001", "../TODO.md:Ss0001", "002-link:Ss0001"].map((task_id) => [
        "task_edit",
        { task_id, status: "x" },
      ]),
    ];
    for (const request of indirect)
      expect((await call(...request)).text, JSON.stringify(request)).not.toContain("Secret");
    for (const [name, text] of Object.entries(files))
      if (name !== "app/TODO.md") expect(textOf(top, name)).toBe(text);
    expect(readdirSync(top).sort()).toEqual([".git", "TODO.md", "app", "app-2", "specs"]);
  });

  test("has the TODO.md above a working folder, but not above --root, nor one that is a link out of it", async () => {
    const top = tempFolder({ ".git/HEAD": "", "TODO.md": TWO, "app/x": "" });
    const cwd = join(top, "app");
    const deep = await connect({ cwd });
    expect(await deep.ok("task_next")).toContain('"One"');
    await deep.fails("task_list", { file: "../TODO.md" });
    await (await connect({ cwd, args: ["--root", "."] })).ok("task_add", { description: "Own" });
    expect(textOf(cwd, "TODO.md")).toContain("Own");

    const linked = tempFolder();
    symlinkSync(join(top, "TODO.md"), join(linked, "TODO.md"));
    expect(await (await connect({ cwd: linked })).fails("task_list")).toContain("leads out of it");
  });

  test("is not left by an undo, through a TODO.md that is a link out of it", async () => {
    const [cwd, outside] = [tempFolder({ "notes.md": TWO }), tempFolder({ "TODO.md": SECRET })];
    symlinkSync(join(outside, "TODO.md"), join(cwd, "TODO.md"));
    const args = ["--as", "ann"];
    await (await connect({ cwd: outside, args })).ok("task_edit", { task_id: "Ss0001", status: "x" });
    const { fails } = await connect({ cwd, args });
    expect(await fails("task_undo", { file: "notes.md" })).toContain("leads out of it");
    expect(textOf(outside, "TODO.md")).toContain("[x] Secret");
  });

  test("has PI_TASKS_FILE wherever that is, with its spec files", async () => {
    const [cwd, shared] = [tempFolder(), tempFolder({ "list.md": TWO, "other.md": SECRET })];
    const { ok, fails } = await connect({ cwd, env: { PI_TASKS_FILE: join(shared, "list.md") } });
    await ok("task_edit", { task_id: "Aa0001", spec: true, file: join(shared, "list.md") });
    expect([await ok("task_next"), existsSync(join(cwd, "TODO.md"))]).toEqual([
      expect.stringContaining("> # One"),
      false,
    ]);
    await fails("task_list", { file: join(shared, "other.md") });
  });
});

describe("claims", () => {
  const claimsIn = async (cwd) =>
    (await openWorkspace(cwd, { session: "other" }).claims()).map(({ claim }) => claim);

  test("two servers on one file never take the same task", async () => {
    const cwd = tempFolder({ "TODO.md": Array.from({ length: 40 }, (_, n) => `- [ ] Job ${n}\n`).join("") });
    const servers = await Promise.all(ERAS.map((era) => connect({ cwd, era })));
    const drain = async ({ ok }, done) => {
      const [, next] = /^Took (\w+)/m.exec(await ok("task_next", { done })) ?? [];
      return next ? [next, ...(await drain({ ok }, next))] : [];
    };
    const taken = await Promise.all(servers.map((server) => drain(server)));
    expect([
      taken.flat().length,
      new Set(taken.flat()).size,
      taken.every(({ length }) => length > 0),
    ]).toEqual([40, 40, true]);
  });

  test("each client is its own holder, and each Codex thread, also under an inherited session variable", async () => {
    const cwd = tempFolder({ "TODO.md": `${TWO}- [ ] Three\n- [ ] Four\n` });
    const env = { CLAUDE_CODE_SESSION_ID: "outer" };
    const [claude, codex, gemini] = await Promise.all([
      connect({ cwd, env, name: "claude-code" }),
      connect({ cwd, env, name: "codex-mcp-client" }),
      connect({ cwd, env, name: "gemini-cli-mcp-client", era: "new" }),
    ]);
    await claude.ok("task_next");
    for (const threadId of ["one", "two"]) await codex.ok("task_next", {}, { threadId });
    await gemini.ok("task_next");
    expect((await claimsIn(cwd)).map(({ holder }) => holder)).toEqual([
      "Claude Code session outer",
      "Codex session one",
      "Codex session two",
      expect.stringMatching(/^Gemini session \w{8}$/),
    ]);
    expect(await gemini.fails("task_edit", { task_id: "Aa0001", status: ">" })).toContain(
      "Take another task",
    );
    await gemini.ok("task_undo");
    await gemini.fails("task_undo");
  });

  test("a client of no known agent does not take on an inherited session", async () => {
    const cwd = tempFolder({ "TODO.md": TWO });
    const { ok } = await connect({ cwd, env: { CLAUDE_CODE_SESSION_ID: "outer" }, name: "worker" });
    await ok("task_next");
    expect(await claimsIn(cwd)).toMatchObject([{ holder: expect.stringMatching(/^worker session/) }]);
  });

  test.each(ERAS)(
    "a resumed session has its task again before its first call, in the %s era",
    async (era) => {
      const how = {
        cwd: tempFolder({ "TODO.md": TWO }),
        era,
        env: { CLAUDE_CODE_SESSION_ID: era },
        name: "claude-code",
      };
      const first = await connect(how);
      await first.ok("task_next");
      await first.client.close();
      await vi.waitFor(
        async () => expect(await claimsIn(how.cwd)).toMatchObject([{ isExpired: true }]),
        10_000,
      );
      await (await connect(how)).client.listTools();
      expect(await claimsIn(how.cwd)).toMatchObject([{ isExpired: false }]);
    },
  );

  test.each(["its input closes", "SIGTERM"])("expire when %s", async (how) => {
    const cwd = tempFolder({ "TODO.md": TWO });
    const { client, transport, ok } = await connect({ cwd });
    await ok("task_next");
    expect(await claimsIn(cwd)).toMatchObject([{ isExpired: false }]);
    if (how === "SIGTERM") process.kill(transport.pid, how);
    else await client.close();
    // Had the server not said that it left, its claim would last three times this long.
    await vi.waitFor(async () => expect(await claimsIn(cwd)).toMatchObject([{ isExpired: true }]), 10_000);
  });
});

test("it prints only the protocol, and exits by itself when its input closes", async () => {
  const child = spawn(process.execPath, [bundledCli(), "mcp"], { cwd: tempFolder({ "TODO.md": TWO }) });
  const send = (id, method, params) =>
    child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
  let printed = "";
  child.stdout.on("data", (chunk) => {
    printed += chunk;
    if (printed.includes("Took")) child.stdin.end();
  });
  send(1, "initialize", {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "raw", version: "1" },
  });
  child.stdin.write("not JSON\n");
  send(2, "tools/call", { name: "task_next" });
  expect(await once(child, "close")).toEqual([0, null]);
  expect(
    printed
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).id),
  ).toEqual([1, 2]);
});
