// The manual's examples. A `js` block is a module, and a `console` block is a terminal session; each runs in
// an empty folder. A `text` block directly after a `js` block is what it prints.
import { execFileSync } from "node:child_process";
import {
  chmodSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { structuredPatch } from "diff";
import { expect, test } from "vitest";
import { builtPackage } from "../support/built.js";
import { tempFolder } from "../support/folder.js";
import { CHECKOUT } from "../support/pi-host.js";

const built = builtPackage();
const pages = ["README.md", ...readdirSync(join(CHECKOUT, "docs")).map((name) => `docs/${name}`)].map(
  (name) => ({
    name,
    text: readFileSync(join(CHECKOUT, name), "utf8"),
  }),
);

function examples(language) {
  const block = new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\`\\n(?:\\n\`\`\`text\\n(.*?)^\`\`\`)?`, "gms");
  const found = pages.flatMap(({ name, text }) =>
    [...text.matchAll(block)].map(({ 1: code, 2: output, index }) => ({
      where: `${name}:${text.slice(0, index).split("\n").length}`,
      code,
      output,
    })),
  );
  if (found.length === 0) throw new Error(`The manual has no ${language} example`);
  return found;
}

test.each(examples("js"))("the program at $where", ({ code, output }) => {
  const script = join(mkdtempSync(join(built, "example-")), "main.js");
  writeFileSync(script, code);
  const printed = execFileSync(process.execPath, [script], { cwd: tempFolder(), encoding: "utf8" });
  if (output === undefined) expect(printed).toBe("");
  else expect(printed.trimEnd()).toBe(output.trimEnd());
});

/** New ids and today's dates differ on every run. */
const settled = (text) =>
  text
    .replace(/\d{4}-\d\d-\d\d/g, "DATE")
    .replace(/\b\w{6}\b(?=`\)| ")|(?<=\[.\] |blocked by |⛔ )\w{6}\b/g, "ID")
    .replace(/ +$/gm, "");

/** An empty folder, and an environment with the command on its PATH. */
function terminal() {
  const [cwd, bin] = [tempFolder(), tempFolder()];
  chmodSync(join(built, "dist/cli/main.js"), 0o755);
  symlinkSync(join(built, "dist/cli/main.js"), join(bin, "remark-tasks"));
  const env = { ...process.env, PATH: [bin, dirname(process.execPath), process.env.PATH].join(delimiter) };
  return { cwd, env, encoding: "utf8" };
}

test.each(examples("console"))("the session at $where", ({ code }) => {
  const options = terminal();
  const session = [...code.matchAll(/^\$ (.*)\n/gm)].map(
    ([prompt, command]) => prompt + execFileSync("bash", ["-c", command], options),
  );
  expect(settled(session.join(""))).toBe(settled(code));
});

function runScript({ code }) {
  const options = terminal();
  const GIT_CONFIG_GLOBAL = join(
    tempFolder({ config: "[user]\nname = Test\nemail = test@example.invalid\n" }),
    "config",
  );
  return execFileSync("bash", ["-c", code], { ...options, env: { ...options.env, GIT_CONFIG_GLOBAL } });
}

test("the script of two clones gives each its own task, and shows each the other's", () => {
  const printed = runScript(examples("bash")[1]);
  expect(printed).toMatch(/Took a "Schema"\.\nTook b "Logo"\./);
  expect(printed).toMatch(/Schema +done on .+:main/);
});

test("the script of several agents does each task once", () => {
  const printed = runScript(examples("bash")[0]);
  const done = printed.match(/(?<= does )\w+/g);
  expect([done.length, new Set(done).size]).toEqual([5, 5]);
  expect(printed).toContain("5 tasks: 5 done");
});

test("the README's codemod gives the two diffs that it shows", () => {
  const [, codemod, command, table] =
    /^```js\n(.*?)^```\n\n```sh\nremark (.*?)\n```\n\n```text\n.*?\n(.*?)\n```/ms.exec(pages[0].text);
  const column = (at) => table.split("\n").flatMap((row) => row.split("│ ")[at].trimEnd() || []);
  const source = column(0)
    .flatMap((line) => (line.startsWith("+") ? [] : `${line.slice(1)}\n`))
    .join("");

  const cwd = mkdtempSync(join(built, "example-"));
  const [codemodPath, guide] = [join(cwd, "codemod.mjs"), join(cwd, "guide.md")];
  writeFileSync(codemodPath, codemod);
  const diffOf = (args) => {
    writeFileSync(guide, source);
    const remark = join(CHECKOUT, "node_modules/remark-cli/cli.js");
    execFileSync(process.execPath, [remark, ...args.split(" ")], { cwd, stdio: "pipe" });
    return structuredPatch("", "", source, readFileSync(guide, "utf8")).hunks.flatMap(({ lines }) => lines);
  };
  expect(diffOf(command)).toEqual(column(0));
  expect(diffOf(command.replace(" --use remark-tasks/preserve", ""))).toEqual(column(1));
});

test("npm start shows diffs, and leaves the example as it was", () => {
  const example = () => readFileSync(join(CHECKOUT, "examples/TODO.md"), "utf8");
  const before = example();
  const printed = execFileSync(process.execPath, ["examples/demo.js"], { cwd: CHECKOUT, encoding: "utf8" });
  expect(printed).toContain("-    * [ ] Borrow a drill\n+    * [x] Borrow a drill\n");
  expect(example()).toBe(before);
});

test("every link leads to a file, and to a heading in it", () => {
  const anchor = (title) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  const broken = pages.flatMap(({ name, text }) => {
    const prose = text.replace(/^```.*?^```/gms, "").replace(/(`+).*?\1/g, "");
    return [...prose.matchAll(/\]\((?!http)([^)#]*)(?:#([^)]+))?\)/g)].flatMap(([link, file, hash]) => {
      const path = file ? join(CHECKOUT, dirname(name), file) : join(CHECKOUT, name);
      const hasHeading = () =>
        [...readFileSync(path, "utf8").matchAll(/^#+ (.*)/gm)].some(([, title]) => anchor(title) === hash);
      return existsSync(path) && (!hash || hasHeading()) ? [] : `${name} ${link}`;
    });
  });
  expect(broken).toEqual([]);
});
