// The remarkTasks plugin in real pipelines.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { runInNewContext } from "node:vm";
import { build } from "esbuild";
import fc from "fast-check";
import rehypeStringify from "rehype-stringify";
import remarkFrontmatter from "remark-frontmatter";
import remarkGfm from "remark-gfm";
import remarkGithub from "remark-github";
import remarkParse from "remark-parse";
import remarkRehype from "remark-rehype";
import remarkStringify from "remark-stringify";
import { unified } from "unified";
import { VFile } from "vfile";
import { describe, expect, test } from "vitest";
import * as root from "../../src/index.ts";
import remarkTasks, { parse } from "../../src/index.ts";
import remarkPreserve from "../../src/remark/preserve.ts";
import { corpusFiles, describeCorpus } from "../support/corpus.js";
import { runs, tidyText, wildText } from "../support/documents.js";
import { tempFolder } from "../support/folder.js";

const local = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const reading = unified().use(remarkParse).use(remarkGfm).use(remarkTasks, null);
const printing = reading().use(remarkStringify, { bullet: "-" });

function run(processor, input) {
  const file = new VFile(input);
  return { file, tree: processor.runSync(processor.parse(file), file) };
}

/** What remark-stringify has to keep. It may spell a description differently, which changes a handle. */
const essentials = (text) =>
  parse(text).tasks.map(
    ({
      position,
      spans,
      description,
      fullDescription,
      notes,
      section,
      parent,
      children,
      id,
      name,
      ...rest
    }) => ({
      ...rest,
      id: spans.id && text.slice(spans.id.start, spans.id.end),
    }),
  );

const AWKWARD = [
  "- [>] Started ⏫ #tag_one (ID: `Aa_001`)",
  "- [!] Failed ⛔ Aa_001,b-_c 🆔 _b_",
  "- [-] It`s off 📎 [spec](task-a_b.md) (ID: `Bb0002`)",
  "- [X] Upper 📅 2027-03-05  ",
  "  after a break",
  "- [ ]* Optional ^block-1",
  "- [] Empty",
  "- [~]Tight",
  "- [*] A *star*",
  "- [ ]",
  "- [ ] Underlined 🔁 every week",
  "  -",
  "- \\[>] only a note",
  "",
].join("\n");

describe("the overlay", () => {
  test("puts each task on its list item and all of them on the file", () => {
    const { file, tree } = run(reading, "- [>] One 📅 2027-03-05\n  - plain\n    - [ ] Two\n");
    const [one] = tree.children[0].children;
    const [plain] = one.children[1].children;
    expect(file.data.tasks).toEqual([one.data.task, plain.children[1].children[0].data.task]);
    expect(one.data.task).toMatchObject({ description: "One", status: "in-progress", due: "2027-03-05" });
    expect(plain.data).toBeUndefined();
  });

  test("gives the tasks and messages that parse gives", () => {
    const property = fc.property(fc.oneof(tidyText, wildText()), (text) => {
      // Without remark-frontmatter, an unclosed fence in the front matter swallows the file.
      fc.pre(!/^\uFEFF?(---|\+\+\+)/.test(text));
      const [{ file }, doc] = [run(reading, text), parse(text)];
      expect(file.data.tasks).toEqual(doc.tasks);
      expect(file.messages.map(String)).toEqual(doc.messages.map(String));
    });
    fc.assert(property, runs(150));
  });

  test("finds no task in front matter, whether or not the pipeline knows it", () => {
    for (const processor of [reading, reading().use(remarkFrontmatter)]) {
      const { file } = run(processor, "---\nsteps:\n- [ ] a\n---\n\n- [ ] Real\n");
      expect(file.data.tasks.map(({ description }) => description)).toEqual(["Real"]);
    }
  });

  test("reads Kiro's boxes under .kiro", () => {
    const statusAt = (path) => run(reading, { path, value: "- [-] One\n" }).file.data.tasks[0].status;
    expect([statusAt(".kiro/specs/tasks.md"), statusAt("tasks.md")]).toEqual(["in-progress", "cancelled"]);
  });
});

describe("with remark-stringify", () => {
  test.each([
    ["after remark-gfm", printing],
    ["before remark-gfm", unified().use(remarkParse).use(remarkTasks).use(remarkGfm).use(remarkStringify)],
    ["without remark-gfm", unified().use(remarkParse).use(remarkTasks).use(remarkStringify)],
  ])("every box and annotation survives, %s", (_, processor) => {
    expect(essentials(AWKWARD)).toHaveLength(10);
    expect(essentials(String(processor.processSync(AWKWARD)))).toEqual(essentials(AWKWARD));
  });

  test.each([
    "- [~] takes 3~5 days\n",
    "- [_] rename foo_\n",
    "- [*] a* 📅 2027-03-05\n",
    "- [_] **a** b_ c\n",
  ])("a box that opens emphasis or strikethrough survives: %j", (source) => {
    for (const emphasis of ["*", "_"])
      expect(String(printing().use(remarkStringify, { emphasis }).processSync(source))).toBe(source);
  });

  test("what other plugins change is printed", () => {
    const tick = () => (tree) => {
      tree.children[0].children[1].checked = true;
    };
    const processor = printing().use(remarkGithub, { repository: "a/b" }).use(tick);
    expect(String(processor.processSync("- [>] See #12 🆔 a_b\n- [ ] Two\n"))).toBe(
      "- [>] See [#12](https://github.com/a/b/issues/12) 🆔 a_b\n- [x] Two\n",
    );
  });
});

test("with remarkPreserve, the plugin changes no byte", () => {
  expect(String(reading().use(remarkPreserve).processSync(AWKWARD))).toBe(AWKWARD);
});

test("with remark-rehype, every status is a checkbox", () => {
  const text = "- [ ] a\n- [x] b\n- [>] c\n- [!] d\n- [-] e\n- [✓] f\n- plain\n\n[!]: /url\n";
  const item = (status, checked, words) =>
    `<li class="task-list-item" data-status="${status}"><input type="checkbox"${checked ? " checked" : ""} disabled> ${words}</li>`;
  expect(String(reading().use(remarkRehype).use(rehypeStringify).processSync(text)).split("\n")).toEqual([
    '<ul class="contains-task-list">',
    item("open", false, "a"),
    item("done", true, "b"),
    item("in-progress", false, "c"),
    item("failed", false, "d"),
    item("cancelled", false, "e"),
    item("done", true, "f"),
    "<li>plain</li>",
    "</ul>",
  ]);
});

describe("the package root", () => {
  test("exports what it documents", () => {
    expect(Object.keys(root).sort()).toEqual([
      "TaskError",
      "applySplices",
      "chain",
      "default",
      "editTask",
      "merge",
      "parse",
      "selectTasks",
      "whyBlocked",
    ]);
  });

  test("is a linter under remark-cli", async () => {
    const folder = tempFolder({ "good.md": "- [>] One\n", "bad.md": "- [ ] One 📅 2027-02-30\n" });
    await build({
      entryPoints: [local("src/index.ts")],
      bundle: true,
      format: "esm",
      platform: "node",
      outfile: join(folder, "plugin.mjs"),
    });
    const lint = (name) =>
      spawnSync(
        process.execPath,
        [local("node_modules/remark-cli/cli.js"), name, "--use", "./plugin.mjs", "--frail", "--no-color"],
        { cwd: folder, encoding: "utf8" },
      );
    expect(lint("good.md")).toMatchObject({ status: 0, stdout: "* [>] One\n" });
    expect(lint("bad.md")).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(
        /1:11-1:24 +warning +2027-02-30 is not a real date.* invalid-date remark-tasks/,
      ),
    });
  });

  test("bundles for a browser, and runs with nothing of Node", async () => {
    const { outputFiles } = await build({
      entryPoints: [local("src/index.ts")],
      bundle: true,
      write: false,
      platform: "browser",
      conditions: ["worker"],
      globalName: "tasks",
    });
    const script = `${outputFiles[0].text}; tasks.parse("- [ ] One\\n").add({ description: "Two" }).document.tasks.length`;
    expect(runInNewContext(script, { crypto, structuredClone, TextDecoder, TextEncoder })).toBe(2);
  });
});

describeCorpus("on the corpus", () => {
  test("every box and annotation survives remark-stringify", () => {
    const processor = printing().use(remarkFrontmatter);
    for (const { name, text } of corpusFiles("markdown")) {
      expect(essentials(String(processor.processSync(text))), name).toEqual(essentials(text));
    }
  });
});
