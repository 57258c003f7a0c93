// The layout of the source, as docs/architecture.md gives it: who may import whom, and one meaning for each name.
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";
import { DIALECTS } from "../../src/tasks/dialects/index.ts";
import { PLAN_PLACES } from "../../src/tasks/dialects/places.ts";
import { sourceOfPlace } from "../../src/tasks/dialects/plan.ts";
import { cycles } from "../../src/tasks/ready/graph.ts";
import { groupBy } from "../../src/text/group.ts";

const root = new URL("../../", import.meta.url);
const sources = new Map(
  readdirSync(new URL("src", root), { recursive: true })
    .filter((name) => name.endsWith(".ts"))
    .map((name) => `src/${name.replaceAll("\\", "/")}`)
    .map((path) => [path, readFileSync(new URL(path, root), "utf8")]),
);

const TASKS = ["tasks", "markdown", "text", "grammar"];
const CLAIMS = [...TASKS, "merge", "store", "claims"];
const WORKSPACE = [...CLAIMS, "preserve", "edit", "todotxt", "board", "workspace"];
const COMMANDS = [...WORKSPACE, "setup", "commands"];
const MAY_IMPORT = {
  text: [],
  markdown: ["text", "grammar"],
  preserve: ["markdown", "text"],
  edit: ["markdown", "text"],
  tasks: TASKS,
  merge: TASKS,
  todotxt: TASKS,
  board: TASKS,
  store: ["text"],
  claims: CLAIMS,
  workspace: WORKSPACE,
  setup: WORKSPACE,
  commands: COMMANDS,
  ui: COMMANDS,
  pi: [...COMMANDS, "ui"],
  cli: [...COMMANDS, "ui"],
  mcp: COMMANDS,
  remark: ["tasks", "preserve", "markdown", "text"],
  "index.ts": [...TASKS, "merge", "remark"],
};

/** What else a folder must do without, as a pattern for the names of packages and of Node's modules. */
const WITHOUT = {
  "^node:": [
    "text",
    "markdown",
    "preserve",
    "edit",
    "tasks",
    "merge",
    "todotxt",
    "board",
    "remark",
    "index.ts",
  ],
  "pi-coding-agent": Object.keys(MAY_IMPORT).filter((folder) => folder !== "pi"),
  "pi-tui": Object.keys(MAY_IMPORT).filter((folder) => !["pi", "ui", "cli"].includes(folder)),
  modelcontextprotocol: Object.keys(MAY_IMPORT).filter((folder) => folder !== "mcp"),
  commander: Object.keys(MAY_IMPORT).filter((folder) => folder !== "cli"),
};

const folderOf = (path) => path.replace(/^src\//, "").split("/")[0];
const resolved = (path, name) => (name.startsWith(".") ? posix.join(posix.dirname(path), name) : name);
const namesIn = (path, pattern) =>
  [...sources.get(path).matchAll(pattern)].map(([, name]) => resolved(path, name));
const staticImports = (path) => namesIn(path, /^(?:import|export)\b[^;]*?\bfrom "([^"]+)";/gm);
const allImports = (path) => [
  ...staticImports(path),
  ...namesIn(path, /(?<!`\(\) => )\bimport\("([^"]+)"\)/g),
];

test("each folder imports only what it may", () => {
  expect(new Set([...sources.keys()].map(folderOf))).toEqual(new Set(Object.keys(MAY_IMPORT)));
  const imports = [...sources.keys()].flatMap((path) => allImports(path).map((name) => ({ path, name })));
  expect(imports.length).toBeGreaterThan(sources.size);
  const forbidden = imports.filter(({ path, name }) => {
    // The one program starts either front.
    if (path === "src/cli/main.ts" && name === "src/mcp/server.ts") return false;
    const folder = folderOf(path);
    if (/^(?:src|grammar)\//.test(name)) return ![folder, ...MAY_IMPORT[folder]].includes(folderOf(name));
    return Object.entries(WITHOUT).some(
      ([pattern, folders]) => RegExp(pattern).test(name) && folders.includes(folder),
    );
  });
  expect(forbidden).toEqual([]);
});

test("there is no import circle, of types or through import() either", () => {
  const circles = cycles(sources.keys(), (path) => allImports(path).filter((name) => sources.has(name)));
  expect([...circles]).toEqual([]);
});

test("no type, and nothing that is exported, shares its name with another", () => {
  const declaration =
    /^(?:(?:export )?(?:type|interface|class)|export (?:async )?(?:function\*?|const)) (\w+)/gm;
  const declared = [...sources].flatMap(([path, text]) =>
    [...text.matchAll(declaration)].map(([, name]) => ({ name, path })),
  );
  expect(declared.length).toBeGreaterThan(sources.size);
  const repeated = [...groupBy(declared, ({ name }) => name)].filter(([, places]) => places.length > 1);
  expect(repeated.map(([name, places]) => `${name}: ${places.map(({ path }) => path).join(", ")}`)).toEqual(
    [],
  );
});

const IN_DIALECTS = /^src\/tasks\/dialects\//;
const firstAndLast = (place) => [place.split("/")[0], place.split("/").at(-1)];
/** An agent's folder holds its settings too. */
const placeNames = PLAN_PLACES.flatMap(firstAndLast).filter(
  (name) => !/\*|^(?:docs|\.claude|\.cursor)$/.test(name),
);
/** A string or a pattern that starts with one of those names. Comments and examples of commands may have them. */
const SPELLED_PLACE = RegExp(
  `^(?! *[/*]).*(?:"|\\\\/)\\\\?(?:${placeNames.map(sourceOfPlace).join("|")})["/\\\\]`,
  "m",
);

test.each([
  ["a dialect's name is compared", RegExp(`[=!]== "(?:${Object.keys(DIALECTS).join("|")})"`), IN_DIALECTS],
  ["a planning tool's folder or file is spelled", SPELLED_PLACE, IN_DIALECTS],
  [
    "the process's folder or environment is read",
    /\bprocess\.(?:cwd|env)\b/,
    /^src\/(?:cli\/(?:launch|main)|pi\/session|store\/keeper|workspace\/(?:index|workspace))\.ts/,
  ],
  ["a command uses the process or the console", /\b(?:process|console)\.\w/, /^(?!src\/(?:commands|ui)\/)/],
])("nowhere else %s", (_what, pattern, allowed) => {
  const places = [...sources].filter(([path, text]) => pattern.test(text) && !allowed.test(path));
  expect(places.map(([path]) => path)).toEqual([]);
});
