// `setup`: what it writes for each agent, and that it leaves everything else as it was.
import { chmodSync, lstatSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import fc from "fast-check";
import { parse as parseJsonc } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { expect, test } from "vitest";
import { machine } from "../claims/support.js";
import { runs } from "../support/documents.js";
import { tempFolder } from "../support/folder.js";

const ALL = "claude codex gemini cursor vscode opencode";
const DEPENDENCY = "node_modules/remark-tasks/dist/cli/main.js";
const ROOT = ["$", "{workspaceFolder}"].join("");

function folderWithCommand(script) {
  const folder = tempFolder({ "remark-tasks": script });
  chmodSync(join(folder, "remark-tasks"), 0o755);
  return folder;
}

function folderWithNode() {
  const folder = tempFolder();
  symlinkSync(process.execPath, join(folder, "node"));
  return folder;
}

/** A project, with remark-tasks on PATH unless `env` says otherwise. */
function project(files = {}, env = { PATH: folderWithCommand("#!/bin/sh\necho 0.3.0") }) {
  const here = machine().folder(files);
  const everything = () =>
    Object.fromEntries(
      readdirSync(here.cwd, { recursive: true }).map((name) => [
        name,
        lstatSync(join(here.cwd, name)).isFile() ? here.read(name) : "a folder",
      ]),
    );
  return {
    ...here,
    everything,
    setup: (words = "") => here.ok(`setup ${words}`.trim(), env),
    refuses: (words) => here.refused(`setup ${words}`, env),
    parsed: (name) => (name.endsWith(".toml") ? parseToml : parseJsonc)(here.read(name)),
  };
}

const usualHook = (agent) => ({
  SessionStart: [{ hooks: [{ type: "command", command: `remark-tasks prime --hook ${agent}` }] }],
});
const beforeTools = (agent, ...matchers) =>
  matchers.map((matcher) => ({
    matcher,
    hooks: [expect.objectContaining({ command: `remark-tasks prime --hook ${agent}; exit 0` })],
  }));
const claudeHooks = {
  ...usualHook("claude"),
  PreToolUse: beforeTools("claude", "mcp__remark-tasks__.*"),
};
const geminiHooks = {
  ...usualHook("gemini"),
  BeforeTool: beforeTools("gemini", "mcp_remark-tasks_.*"),
};
const stdio = { "remark-tasks": { command: "remark-tasks", args: ["mcp"] } };
const inEditor = {
  "remark-tasks": { type: "stdio", command: "remark-tasks", args: ["mcp", "--root", ROOT] },
};

// biome-ignore format: a table reads best with a case a line
test.each([
  ["claude", ".claude", { ".mcp.json": { mcpServers: stdio }, ".claude/settings.json": { hooks: claudeHooks } }],
  ["codex", ".agents", { ".codex/config.toml": { mcp_servers: { "remark-tasks": { ...stdio["remark-tasks"], env_vars: expect.arrayContaining(["PI_TASKS_FILE"]), default_tools_approval_mode: "approve" } } }, ".codex/hooks.json": { hooks: usualHook("codex") } }],
  ["gemini", ".agents", { ".gemini/settings.json": { mcpServers: stdio, hooks: geminiHooks } }],
  ["cursor", ".agents", { ".cursor/mcp.json": { mcpServers: inEditor }, ".cursor/hooks.json": { version: 1, hooks: { sessionStart: [{ command: "remark-tasks prime --hook cursor" }] } } }],
  ["vscode", ".agents", { ".vscode/mcp.json": { servers: inEditor }, ".github/hooks/remark-tasks.json": { version: 1, hooks: { SessionStart: [{ type: "command", command: "remark-tasks prime --hook vscode" }] } } }],
  ["opencode", ".agents", { "opencode.json": { mcp: { "remark-tasks": { type: "local", command: ["remark-tasks", "mcp"] } } } }],
])("%s gets its documented files, once, and --remove leaves nothing", async (agent, skills, expected) => {
  const here = project();
  expect([await here.setup(`${agent} --dry-run`), here.everything()]).toEqual([expect.stringContaining("+++ b/"), {}]);
  expect(await here.setup(`${agent} --dry-run`)).not.toMatch(/: (start a new|enable the)/);
  expect(await here.setup(agent)).not.toContain("Warning");
  const skill = `${skills}/skills/remark-tasks/SKILL.md`;
  const plugin = agent === "opencode" ? [".opencode/plugins/remark-tasks.js"] : [];
  const written = here.everything();
  expect(Object.keys(written).filter((name) => written[name] !== "a folder").sort()).toEqual([skill, ...plugin, ...Object.keys(expected)].sort());
  for (const [name, value] of Object.entries(expected)) expect(here.parsed(name)).toEqual(value);
  expect(here.read(skill)).toMatch(/^---\nname: remark-tasks\ndescription: .*\nIt is on PATH\.\n/s);
  expect(here.read(skill)).not.toMatch(/\bPi\b|task_open/);
  expect([await here.setup(agent), here.everything()]).toEqual([expect.stringMatching(/^Nothing changed/), written]);
  await here.setup(`${agent} --remove`);
  expect(here.everything()).toEqual({});
});

test("with no name, it sets up the agents whose folders are there, or lists the choices", async () => {
  const here = project({ ".git/HEAD": "", ".codex": "" });
  expect(await here.setup()).toMatch(new RegExp(ALL.replaceAll(" ", ".*"), "s"));
  expect(await here.refuses("emacs")).toContain("claude, codex");
  for (const name of [".cursor", ".gemini"]) mkdirSync(join(here.cwd, name));
  const before = here.everything();
  expect(await here.setup()).toMatch(/Set up Gemini CLI, Cursor\..*remark-tasks git-setup/s);
  await here.setup("gemini --remove");
  expect(here.read(".agents/skills/remark-tasks/SKILL.md")).toContain("task_next");
  await here.setup("--remove");
  expect(here.everything()).toEqual(before);
});

test("the command is the project's dependency, else the one on PATH, else a path on this machine", async () => {
  const transient = {
    PATH: [
      join(tempFolder({ "node_modules/.bin/remark-tasks": "" }), "node_modules/.bin"),
      folderWithNode(),
    ].join(delimiter),
  };
  const here = project({}, transient);
  expect(await here.setup(ALL)).toContain("on this machine only");
  expect(here.parsed("opencode.json").mcp["remark-tasks"].command).toEqual([
    process.execPath,
    expect.stringMatching(/^\/.*\.js$/),
    "mcp",
  ]);

  mkdirSync(join(here.cwd, DEPENDENCY, ".."), { recursive: true });
  here.write('console.log("0.3.0")', DEPENDENCY);
  here.write('{"exports":{"./cli":"./dist/cli/main.js"}}', "node_modules/remark-tasks/package.json");
  expect(await here.setup(ALL)).not.toContain("Warning");
  expect(here.parsed(".codex/config.toml").mcp_servers["remark-tasks"]).toMatchObject({
    command: "node",
    args: ["-e", expect.stringContaining("remark-tasks/cli"), ".", "mcp"],
  });
  expect(here.parsed(".cursor/mcp.json").mcpServers["remark-tasks"].args[2]).toBe(ROOT);
  expect(here.parsed(".claude/settings.json").hooks.SessionStart).toHaveLength(1);
  expect(
    Object.values(here.everything()).filter(
      (text) => text.includes(process.execPath) || /\bnpx\b/.test(text),
    ),
  ).toEqual([]);
  await here.setup("--remove");
  expect(Object.keys(here.everything()).filter((name) => !name.startsWith("node_modules"))).toEqual([]);
});

test("other entries, comments and layout stay, and so does what is edited later", async () => {
  const json =
    '{\r\n\t// Mine\r\n\t"servers": {\r\n\t\t"a": { "args": ["x"] } // why\r\n\t},\r\n\t"inputs": [],\r\n}';
  const toml = '# Mine\nmodel = "x" # why\n\n[mcp_servers.a]\ncommand = "a"';
  const here = project({
    ".vscode/mcp.json": json,
    ".codex/config.toml": toml,
    "opencode.jsonc": '{ "mcp": { "servers": { "a": {} } } }',
  });
  await here.setup("vscode codex opencode");
  const entry = `\t\t"remark-tasks": {\r\n\t\t\t"type": "stdio",\r\n\t\t\t"command": "remark-tasks",\r\n\t\t\t"args": ["mcp", "--root", "${ROOT}"]\r\n\t\t}`;
  expect(here.read(".vscode/mcp.json")).toBe(json.replace("} // why", () => `}, // why\r\n${entry}`));
  expect(Object.keys(here.parsed("opencode.jsonc").mcp.servers)).toEqual(["a", "remark-tasks"]);
  here.write(here.read(".vscode/mcp.json").replace("Mine", "Ours"), ".vscode/mcp.json");
  here.write(`${here.read(".codex/config.toml")}[later]\n`, ".codex/config.toml");
  await here.setup("--remove");
  expect([here.read(".vscode/mcp.json"), here.read(".codex/config.toml")]).toEqual([
    json.replace("Mine", "Ours"),
    `${toml}\n[later]\n`,
  ]);
});

test("whatever the layout of a settings file, it stays valid, and --remove gives back its bytes", async () => {
  const gap = fc.constantFrom("", " ", "\n", "\n  ", "\r\n\t", " /* a, } */ ", " // b ]\n");
  const listOf = (open, close, members) =>
    fc
      .tuple(members, fc.array(gap, { minLength: 9, maxLength: 9 }))
      .map(
        ([items, gaps]) =>
          `${open}${items.map((item, at) => gaps[at] + item + gaps[at + 4]).join(",")}${gaps[8]}${close}`,
      );
  const object = (members) =>
    listOf(
      "{",
      "}",
      fc
        .record(members, { requiredKeys: [] })
        .map((values) => Object.entries(values).map(([key, value]) => `"${key}": ${value}`)),
    );
  const other = fc.constantFrom("{}", '{ "command": "x" }');
  const settings = object({
    mcpServers: object({ a: other }),
    hooks: object({
      SessionStart: listOf("[", "]", fc.array(other, { maxLength: 2 })),
      Stop: fc.constant("[]"),
    }),
    z: other,
  });
  const texts = fc
    .tuple(
      fc.constantFrom("", "\uFEFF"),
      gap,
      fc.oneof({ arbitrary: settings, weight: 9 }, fc.constant("")),
      gap,
    )
    .map((parts) => parts.join(""));
  const name = ".gemini/settings.json";
  const property = fc.asyncProperty(texts, async (text) => {
    const here = project({ [name]: text });
    const [before, old = {}] = [here.everything(), parseJsonc(text.replace("\uFEFF", ""))];
    await here.setup("gemini");
    const errors = [];
    const { mcpServers, hooks } = parseJsonc(here.read(name).replace("\uFEFF", ""), errors);
    expect([errors, mcpServers, hooks.SessionStart]).toEqual([
      [],
      { ...old.mcpServers, ...stdio },
      [...(old.hooks?.SessionStart ?? []), ...usualHook("gemini").SessionStart],
    ]);
    expect(await here.setup("gemini")).toMatch(/^Nothing changed/);
    await here.setup("--remove");
    expect(here.everything()).toEqual(before);
  });
  await fc.assert(property, runs(150));
});

// biome-ignore format: a table reads best with a case a line
test.each([
  [".cursor/hooks.json", '{\n  "hooks": {}\n  "a": 1\n}', /\.cursor\/hooks\.json:3: .*comma expected/],
  [".gemini/settings.json", '{\n  "a": 1,\n}', /settings\.json:3: /],
  [".mcp.json", '{\n  "mcpServers": []\n}', /\.mcp\.json:2: There should be an object/],
  [".codex/config.toml", 'a = 1\nb = \n', /config\.toml:2: This is not valid TOML/],
  [".codex/config.toml", "mcp_servers = { a = { command = 'a' } }\n", /inline table/],
  [".codex", "", /\.codex is a file, and .* needs a folder/],
  ["opencode.json", Buffer.from([0xff, 0xfe]), /not UTF-8/],
])("%s with %j is refused, and nothing at all is written", async (name, text, reason) => {
  const here = project({ [name]: text });
  const before = here.everything();
  expect([await here.refuses(ALL), here.everything()]).toEqual([expect.stringMatching(reason), before]);
});

test("so is a file that is read-only or leads out of the project, and the home folder", async () => {
  const [here, outside] = [project({ "opencode.json": "{}" }), tempFolder()];
  chmodSync(join(here.cwd, "opencode.json"), 0o444);
  symlinkSync(outside, join(here.cwd, ".claude"));
  expect(await here.refuses("gemini opencode")).toContain("read-only");
  expect(await here.refuses("gemini claude")).toContain("outside the project");
  expect(await here.refused("setup gemini", { HOME: here.cwd })).toContain("home folder");
  expect([readdirSync(here.cwd).sort(), readdirSync(outside)]).toEqual([[".claude", "opencode.json"], []]);
});

test("what the user wrote or changed under our name is neither replaced nor removed", async () => {
  const own =
    '{ "mcpServers": { "remark-tasks": { "command": "remark-tasks", "args": ["mcp"], "env": { "A": "b" } } } }';
  const here = project({ ".mcp.json": own });
  expect(await here.setup("claude")).toContain("In .mcp.json, the server's entry is not as setup writes it");
  const edits = {
    ".claude/skills/remark-tasks/SKILL.md": ["# Working", "# Mine"],
    ".claude/settings.json": [/"remark-tasks/g, '"cd app && remark-tasks'],
  };
  for (const [name, edit] of Object.entries(edits)) here.write(here.read(name).replace(...edit), name);
  const edited = here.everything();
  for (const words of ["claude", "--remove"])
    expect([(await here.setup(words)).match(/left alone/g).length, here.everything()]).toEqual([4, edited]);
  expect(readFileSync(join(here.cwd, ".mcp.json"), "utf8")).toBe(own);
});

test("one folder of skills may be a link to the other", async () => {
  const here = project({ ".agents/skills/other/SKILL.md": "", ".claude/x": "" });
  symlinkSync("../.agents/skills", join(here.cwd, ".claude/skills"));
  const before = here.everything();
  await here.setup("claude codex");
  await here.setup("claude --remove");
  expect(here.read(".agents/skills/remark-tasks/SKILL.md")).toContain("task_next");
  await here.setup("--remove");
  expect(here.everything()).toEqual(before);
});

const hookOf = (command) => ({ hooks: [{ type: "command", command }] });

test.each(["gt", "node tools/memory.js"])(
  "another tool's hook, run with %s, stays beside ours",
  async (program) => {
    const theirs = hookOf(`${program} prime --hook claude`);
    const here = project({ ".claude/settings.json": JSON.stringify({ hooks: { SessionStart: [theirs] } }) });
    const before = here.everything();
    expect(await here.setup("claude")).not.toContain("Warning");
    expect(here.parsed(".claude/settings.json").hooks.SessionStart).toEqual([
      theirs,
      ...usualHook("claude").SessionStart,
    ]);
    await here.setup("--remove");
    expect(here.everything()).toEqual(before);
  },
);

test("a script of the user's that starts the server is not taken for ours", async () => {
  const own = '{ "mcpServers": { "remark-tasks": { "command": "node", "args": ["tools/wrap.js", "mcp"] } } }';
  const here = project({ ".mcp.json": own });
  for (const words of ["claude", "--remove"])
    expect([await here.setup(words), here.read(".mcp.json")]).toEqual([
      expect.stringContaining("left alone"),
      own,
    ]);
});

test.each([
  '"/my tools/node" "/my pkg/dist/cli/main.js"',
  "node '/it'\\''s $5/dist/cli/main.js'",
  "'C:\\Program Files\\nodejs\\node.exe' 'C:\\pkg\\dist\\cli\\main.js'",
])("a hook that an earlier setup wrote with %s is renewed, or removed", async (launcher) => {
  const name = ".claude/settings.json";
  const text = JSON.stringify({ hooks: { SessionStart: [hookOf(`${launcher} prime --hook claude`)] } });
  const [renewed, removed] = [project({ [name]: text }), project({ [name]: text })];
  await renewed.setup("claude");
  await removed.setup("--remove");
  expect([renewed.parsed(name), removed.everything()]).toEqual([{ hooks: claudeHooks }, {}]);
});

test("a command that does not run is refused, and nothing is written", async () => {
  const here = project({}, { PATH: folderWithCommand("") });
  expect([await here.refuses("claude"), here.everything()]).toEqual([
    expect.stringContaining("Nothing was set up"),
    {},
  ]);
});

test.each([
  ['notes = """\n[mcp_servers.remark-tasks]\n"""\n', ""],
  ['lists = [\n["mcp_servers"]\n]\n# [mcp_servers.remark-tasks]\n', ""],
  ["", '\n[mcp_servers.remark-tasks.tools.task_edit]\napproval_mode = "approve"\n'],
])("--remove leaves no TOML table after %j, or with %j from Codex", async (original, approval) => {
  const name = ".codex/config.toml";
  const here = project({ [name]: original });
  await here.setup("codex");
  here.write(here.read(name) + approval, name);
  expect(await here.setup("codex")).toMatch(/^Nothing changed[^\n]*\n$/);
  expect([await here.setup("--remove"), here.read(name)]).toEqual([
    expect.not.stringContaining("Warning"),
    original,
  ]);
});

test.each(["setup", "--remove"])("what version 0.2.0 wrote is ours to %s", async (next) => {
  const { before, after } = JSON.parse(
    readFileSync(join(import.meta.dirname, "../../fixtures/setup-0.2.0.json"), "utf8"),
  );
  const [old, fresh] = [project(after), project(before)];
  const original = fresh.everything();
  await fresh.setup(ALL);
  if (next === "setup") {
    expect(await old.setup(ALL)).not.toContain("Warning");
    const withoutNotes = (files) => Object.entries(files).filter(([name]) => !name.includes("before-"));
    expect(withoutNotes(old.everything())).toEqual(withoutNotes(fresh.everything()));
  }
  expect([await old.setup("--remove"), old.everything()]).toEqual([
    expect.not.stringContaining("Warning"),
    original,
  ]);
});

test.each([
  ["a list on several lines", (text) => text.replace('["mcp"]', "[\n  'mcp',\n]")],
  ["spaces in its header", (text) => text.replace("[mcp_servers.", "[ mcp_servers . ")],
  ["no final newline", (text) => text.trimEnd()],
  [
    "a quoted name and indents",
    (text) => text.replace(".remark-tasks]", '."remark-tasks"]').replaceAll(/^(?=args|env)/gm, "  "),
  ],
])("a TOML entry that was given %s is renewed, or removed", async (_, laidOut) => {
  const [name, original] = [".codex/config.toml", 'model = "x" # why\n'];
  const here = project({ [name]: original });
  await here.setup("codex");
  const text = laidOut(here.read(name));
  here.write(text, name);
  expect([await here.setup("--remove"), here.read(name)]).toEqual([
    expect.not.stringContaining("Warning"),
    original,
  ]);
  here.write(text, name);
  await here.ok("setup codex", { PATH: "" });
  expect(here.parsed(name).mcp_servers["remark-tasks"].command).toBe(process.execPath);
});

test("a TOML entry with the user's comment in it is left alone, with a warning", async () => {
  const [here, name] = [project(), ".codex/config.toml"];
  await here.setup("codex");
  const text = here.read(name).replace('["mcp"]', '["mcp"] # Mine');
  here.write(text, name);
  for (const words of ["setup codex", "setup --remove"])
    expect([await here.ok(words, { PATH: "" }), here.read(name)]).toEqual([
      expect.stringContaining("left alone"),
      text,
    ]);
});

test("opencode's entry is found where it is, after the user has added the other file or the other table", async () => {
  const here = project({ "opencode.jsonc": "{}\n" });
  await here.setup("opencode");
  here.write("{}", "opencode.json");
  here.write(here.read("opencode.jsonc").replace('"mcp": {', '"mcp": { "servers": {},'), "opencode.jsonc");
  expect(await here.setup("opencode")).toMatch(/^Nothing changed/);
  await here.setup("--remove");
  expect(here.parsed("opencode.jsonc")).toEqual({ mcp: { servers: {} } });
});

test("a comment inside an entry makes it the user's", async () => {
  const here = project();
  await here.setup("vscode");
  const edited = here.read(".vscode/mcp.json").replace('"command"', '// Ask Sam first\n"command"');
  here.write(edited, ".vscode/mcp.json");
  expect(await here.setup("--remove")).toContain("Warning");
  expect(here.read(".vscode/mcp.json")).toBe(edited);
});

test.each([
  ["claude", ".mcp.json", '{"mcpServers":{"git":{"env":{"TOKEN":"ghp_SECRET"}}}}'],
  [
    "claude",
    ".mcp.json",
    '{\n  "mcpServers": {\n    "git": {\n      "url": "https://a.invalid/SECRET"\n    }\n  }\n}\n',
  ],
  ["codex", ".codex/config.toml", "[mcp_servers.git]\nenv = { TOKEN = 'SECRET' }\n"],
  ["codex", ".codex/config.toml", `# It's SECRET\nkey = """\nSECRET\n""" # "SECRET": 1\nSECRET = 1\n`],
  [
    "gemini",
    ".gemini/settings.json",
    '{ /* SECRET */ "mcpServers": {}, "a": "SECRET", "hooks": {} } //SECRET\n',
  ],
  ["vscode", ".vscode/mcp.json", '{\n  "servers": {\n    // "old": { "SECRET": "x" }\n  }\n}\n'],
])("the diff for %s shows no value that is in %s already", async (agent, name, text) => {
  const here = project({ [name]: text });
  for (const words of [`${agent} --json`, "--remove"]) {
    const printed = await here.setup(words);
    expect(printed).toContain("remark-tasks");
    expect(printed).not.toContain("SECRET");
  }
  expect(here.read(name)).toBe(text);
});

test("--markdown adds a second server, which is never approved, stays in later runs, and can be taken out alone", async () => {
  const here = project({
    ".mcp.json": "{}\n",
    ".codex/config.toml": "# Mine\n",
    ".gemini/settings.json": '{ "a": 1 }',
  });
  const untouched = here.everything();
  await here.setup(ALL);
  const plain = here.everything();
  expect(Object.keys(plain).filter((name) => plain[name].includes("--markdown"))).toEqual([]);

  expect(await here.setup("--markdown")).toContain("not approved in advance");
  const entry = { command: "remark-tasks", args: ["mcp", "--markdown"] };
  expect(here.parsed(".mcp.json").mcpServers).toEqual({ ...stdio, "remark-tasks-md": entry });
  expect(here.parsed(".codex/config.toml").mcp_servers["remark-tasks-md"]).toEqual({
    ...entry,
    env_vars: expect.any(Array),
  });
  expect(here.parsed(".claude/settings.json").hooks.PreToolUse).toEqual(
    beforeTools("claude", "mcp__remark-tasks__.*", "mcp__remark-tasks-md__.*"),
  );
  expect(Object.values(here.everything()).filter((text) => text.includes('"--markdown"'))).toHaveLength(6);
  for (const words of ["", "--markdown"]) expect(await here.setup(words)).toContain("Nothing changed");

  await here.setup("--remove --markdown");
  expect(here.everything()).toEqual(plain);
  await here.setup("--markdown");
  await here.setup("--remove");
  expect(here.everything()).toEqual(untouched);
});
