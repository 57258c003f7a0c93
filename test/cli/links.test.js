// Links that follow a move, beyond what fixtures/commands/links.json can say: history, claims, and pages that are not plain files.
import { chmodSync, existsSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { linksFollowingText } from "../../src/commands/md/relink.ts";
import { applySplices } from "../../src/text/splice.ts";
import { updateTogether } from "../../src/workspace/together.ts";
import { createWorkspace } from "../../src/workspace/workspace.ts";
import { machine } from "../claims/support.js";

const SITE = { "old.md": "## Use\n\nText\n", "b.md": "[x](old.md#use)\n" };
const project = (files) => machine().folder({ ...SITE, ...files });

test.each([
  ["md mv old.md d/new.md", "moved old.md to d/new.md, with 1 link in 1 file"],
  ["md move old.md --section Use --to d/new.md", 'moved the section "Use" from old.md to d/new.md'],
  ["md set old.md --section Use --title Run", 'renamed the section "Use" in old.md, with 1 link'],
])("%s has one dry run, one line in the log and one undo", async (words, summary) => {
  const { cwd, ok, json, read } = project();
  const texts = () => ({ "old.md": read("old.md"), "b.md": read("b.md") });
  expect(await ok(`${words} --dry-run`)).toContain("-[x](old.md#use)");
  expect(texts()).toEqual(SITE);
  await ok(words);
  expect((await json("log")).changes).toEqual([
    expect.objectContaining({ summary: expect.stringContaining(summary) }),
  ]);
  await ok("undo");
  expect([texts(), existsSync(join(cwd, "d/new.md"))]).toEqual([SITE, false]);
});

test("a title in several files makes links to each of them follow", async () => {
  const { ok, read } = project({ "c.md": "## Use\n\n[1](old.md#use) [2](#use)\n" });
  expect(await ok("md set *.md --section Use --title Run")).toMatch(
    /in 2 files.*Updated 3 links in 2 files/s,
  );
  expect([read("b.md"), read("c.md")]).toEqual([
    "[x](old.md#run)\n",
    "## Run\n\n[1](old.md#run) [2](#run)\n",
  ]);
});

test("a reader gets the first mentions, and --json all", async () => {
  const { run, json } = project({ "c.md": "https://example.com/old/\n".repeat(30) });
  expect((await run("md mv old.md new.md -n")).err).toMatch(/c\.md:20: .*\n {2}And 10 more/);
  expect((await json("md mv old.md new.md")).mentions.map(({ line }) => line)).toHaveLength(30);
});

test("a page that cannot be read is named, and the others follow", async () => {
  const { cwd, json, read } = project();
  writeFileSync(join(cwd, "bad.md"), Buffer.from([0x5b, 0xff, 0xfe, 0x5d]));
  expect((await json("md mv old.md new.md")).warnings).toEqual([expect.stringContaining("bad.md")]);
  expect(read("b.md")).toBe("[x](new.md#use)\n");
});

test("a private page stays private", async () => {
  const { cwd, ok } = project();
  chmodSync(join(cwd, "old.md"), 0o600);
  await ok("md mv old.md new.md");
  expect(statSync(join(cwd, "new.md")).mode & 0o777).toBe(0o600);
});

test("a symbolic link is not moved or overwritten, and its page changes once", async () => {
  const { cwd, ok, refused, read } = project();
  symlinkSync("b.md", join(cwd, "alias.md"));
  symlinkSync("nothing.md", join(cwd, "dead.md"));
  expect(await refused("md mv alias.md c.md")).toContain("symbolic link");
  expect(await refused("md mv old.md dead.md")).toContain("exists");
  expect(await refused("md mv old.md .pi/todos/0123abcd.md")).toContain("board");
  await ok("md mv old.md new.md");
  expect(read("alias.md")).toBe("[x](new.md#use)\n");
});

test("a claimed task stays in its file, and a box that nobody holds is no start", async () => {
  const { ok, refused, take, json } = machine().repository(
    "## Now\n\n- [ ] Dig\n\n## Later\n\n- [>] Plant\n",
  );
  expect(await take("--as ann")).toBe("Dig");
  expect(await refused("md mv TODO.md old.md")).toMatch(/"Dig" is claimed.*ann/);
  expect(await refused("md move TODO.md --section Now --to old.md")).toMatch(/"Dig" is claimed.*ann/);
  await ok("md move TODO.md --section Later --to later.md --as bob");
  const [task] = (await json("list --file later.md")).tasks;
  expect([task.description, task.claim?.holder]).toEqual(["Plant", undefined]);
});

test("a claim stays on a task whose link is rewritten", async () => {
  const { ok, write, json } = machine().repository("- [ ] Read [it](old.md)\n");
  write("", "old.md");
  await ok("take --as ann");
  await ok("md mv old.md new.md");
  const [task] = (await json("list --as pat")).tasks;
  expect([task.description, task.claim?.holder]).toEqual(["Read [it](new.md)", "ann"]);
});

test("links to a block follow text that moves between notes", async () => {
  const links = (name) => `[[${name}#^a]] ![[${name}#^a|x]] [y](${name}.md#^a) [[From#^b]] [[From]]\n`;
  const { cwd, read } = project({
    ".obsidian/app.json": "{}",
    "From.md": "[[#^a]]\n",
    "C.md": links("From"),
  });
  const workspace = createWorkspace({ cwd });
  const texts = {};
  const plan = (open) => {
    const moved = { from: join(cwd, "From.md"), to: join(cwd, "To.md"), blockIds: ["a"] };
    for (const [path, splices] of linksFollowingText(workspace, open, moved))
      texts[path.slice(cwd.length + 1)] = applySplices(read(path.slice(cwd.length)), splices);
    return { changes: [], summary: "" };
  };
  await updateTogether(workspace, plan, { dryRun: true });
  expect(texts).toEqual({ "From.md": "[[To#^a]]\n", "C.md": links("To") });
});

test("a link without .md follows a task into an index page", async () => {
  const { cwd } = project();
  const workspace = createWorkspace({ cwd });
  const [from, to, text] = [join(cwd, "b.md"), join(cwd, "d/index.md"), "- [ ] Read [it](old)\n"];
  const after = { from: "", to: text, span: { start: 0, end: text.length } };
  const plan = (open) => {
    const splices = linksFollowingText(workspace, open, { from, to, blockIds: [], after });
    return { changes: [], summary: applySplices(text, splices.get(to)) };
  };
  expect((await updateTogether(workspace, plan, { dryRun: true })).summary).toBe("- [ ] Read [it](../old)\n");
});

test("an anchor that a site spells in its own way is listed", async () => {
  const here = project({ "a.md": "## 1. Café\n", "c.md": "[x](a.md#_1-cafe)\n[y](a.md#other)\n" });
  const { mentions } = await here.json("md set a.md --section #1-café --title Bar");
  expect(mentions.map(({ text }) => text)).toEqual(["[x](a.md#_1-cafe)"]);
});

test("a symbolic link to a page that moves is named", async () => {
  const here = project();
  symlinkSync("old.md", join(here.cwd, "alias.md"));
  expect(await here.ok("md mv old.md new.md")).toMatch(/The symbolic link alias\.md now leads nowhere/);
});
