// Links that follow a move, beyond what fixtures/commands/links.json can say: history, claims, and pages that are not plain files.
import { chmodSync, existsSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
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

test("links to a block follow a task that moves between notes", async () => {
  const links = (note) => `[[${note}#^a]] ![[${note}#^a|x]] [y](${note}.md#^a) [[From#^b]] [[From]]\n`;
  const from = "- [ ] Call ^a\n- [ ] Sweep ^b\n\n[[#^a]]\n";
  const { ok, read } = project({ ".obsidian/app.json": "{}", "From.md": from, "C.md": links("From") });
  await ok("move Call --to To.md");
  expect([read("From.md"), read("C.md")]).toEqual(["- [ ] Sweep ^b\n\n[[To#^a]]\n", links("To")]);
});

test.each([
  ["build/out.html", "d/LATER.md"],
  ["old", "d/index.md"],
])("the link %s in a task that moves to %s is listed", async (link, to) => {
  const { ok } = project({ "TODO.md": `- [ ] Read [it](${link})\n` });
  expect(await ok(`move Read --to ${to}`)).toContain(`Warning: Check ${to}:3, which may still mean the old`);
});

test("a held task whose only words are a link keeps its holder when the page moves", async () => {
  const { ok, json } = project({ ".obsidian/app.json": "{}", "Today.md": "- [ ] [[old]]\n" });
  await ok("take --as bob --file Today.md");
  expect(await ok(["md", "mv", "old.md", "House move 2027.md", "--as", "ann"])).not.toMatch(/Warning/);
  expect((await json("list --mine --as bob")).tasks).toMatchObject([{ description: "[[House move 2027]]" }]);
});

test("a held task is not moved from beside a held twin in a numbered list", async () => {
  const { ok, json, refused } = project({ "TODO.md": "1. [ ] Test\n2. [ ] Test\n" });
  await ok("take --as ann");
  await ok("take --as bob");
  const [{ name }] = (await json("list --mine --as ann")).tasks;
  expect(await refused(`move ${name} --to LATER.md`)).toMatch(/both in progress/);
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
