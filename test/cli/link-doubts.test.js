// A link that worked is rewritten if that is sure. If not, it is listed with its file and line, or the change is refused.
import { relative } from "node:path";
import { expect, test } from "vitest";
import { machine } from "../claims/support.js";

const VAULT = { ".obsidian/app.json": "{}" };

/** `listed` has such as `a.md:3: text`. */
async function run(files, words) {
  const { cwd, json, read } = machine().folder(files);
  const { mentions } = await json(words);
  const name = (file) => relative(cwd, file).replaceAll("\\", "/");
  return { read, listed: mentions.map(({ file, line, text }) => `${name(file)}:${line}: ${text}`) };
}

const BESIDE = { "x.png": "", "my x.png": "", "_p.mdx": "", "s.js": "", "b.md": "" };

test.each([
  'import P from "./_p.mdx";',
  'import Chart from "./Chart";',
  '<img srcset="x.png 1x, x.png 2x">',
  '<img src={require("./my x.png").default} />',
  '<Link to="b">B</Link>',
  '[b]({{< relref "b.md#top" >}})',
  "<<< ./s.js{1,2}",
  "<!--@include:./b.md-->",
  "image: x.png",
  "<Tabs>\n[b](b.md)",
  "Term\n\n    [b](b)",
])("a path in moved text is listed: %s", async (text) => {
  const { read, listed } = await run({ ...BESIDE, "a.md": `${text}\n` }, "md mv a.md sub/");
  const lines = text.split("\n");
  expect(listed).toEqual([`sub/a.md:${lines.length}: ${lines.at(-1).trim()}`]);
  expect(read("sub/a.md")).toBe(`${text}\n`);
});

test("labels, URLs, fences and paths that still fit are not listed", async () => {
  const text = "[b.md](b.md) and/or https://h/x.png ../top.png\n\n```\ncat b.md\n```\n";
  expect((await run({ "d/a.md": text, "d/b.md": "", "top.png": "" }, "md mv d/a.md e/")).listed).toEqual([]);
});

test("a copied import and an embed by a relative path are listed", async () => {
  const page = { ...BESIDE, "a.mdx": 'import P from "./_p.mdx";\n\n## S\n\n<P />\n' };
  expect((await run(page, "md move a.mdx --section S --to sub/b.mdx")).listed).toEqual([
    'sub/b.mdx:5: import P from "./_p.mdx";',
  ]);
  const notes = { ...VAULT, "A/img/p.png": "", "B/img/p.png": "", "A/n.md": "![[img/p.png]]\n" };
  expect((await run(notes, "md mv A/n.md B/")).listed).toEqual(["B/n.md:1: ![[img/p.png]]"]);
});

test("images follow in a figure, a srcset and a poster, but not in code", async () => {
  const code = "<div markdown>\n<pre>![x](x.png)</pre>\n</div>\n";
  const page = (path) =>
    `<figure markdown="span">\n  ![x](${path})\n</figure>\n\n<source srcset="${path}"><video poster="${path}">\n\n${code}`;
  const { read } = await run({ ...BESIDE, "a.md": page("x.png") }, "md mv a.md sub/");
  expect(read("sub/a.md")).toBe(page("../x.png"));
});

test.each([
  [".vitepress/config.js", "Node.js", ["b.md:1: [s](a.md#nodejs)"]],
  ["mkdocs.yml", "Café", ["b.md:1: [s](a.md#café)"]],
  ["mkdocs.yml", "Use", ["b.md:1: [s](a.md#use-1)"]],
  ["mkdocs.yml", "Install", []],
  ["other.yml", "Node.js", []],
  ["other.yml", "Html", ["b.md:1: [s](a.md#html)", "b.md:2: [h](a.md#html)"]],
])("beside %s, the new title %s lists %j", async (sign, title, listed) => {
  const pages = {
    "a.md": "## Use\n\n## Setup\n\n<h2>Html</h2>\n",
    "b.md": "[s](a.md#setup)\n[h](a.md#html)\n",
  };
  const made = await run({ ...pages, [sign]: "" }, `md set a.md --section Setup --title ${title}`);
  expect(made.listed).toEqual(listed);
});

test.each([
  "export const s = `\n# Hi\n\n[x](a.md)\n`;",
  'export function A() {\n  const b = 1;\n\n  return <a href="a.md">It\'s</a>;\n}',
  "<Code>{`\none\n\n[x](a.md)\n`}</Code>",
  "<Code text={dedent`\n\n[x](a.md)\n\n`} />",
])("JavaScript in MDX stays: %s", async (script) => {
  const page = (path) => `\`{\` [1](${path})\n\n${script}\n\n[2](${path})\n`;
  const { read } = await run({ "a.md": "", "c.mdx": page("a.md") }, "md mv a.md n.md");
  expect(read("c.mdx")).toBe(page("n.md"));
});

test.each([
  ["g/index.md", "g/intro.md"],
  ["g/intro.md", "g/README.md"],
])("links to the folder are listed when %s becomes %s", async (from, to) => {
  const pages = { [from]: "", "b.md": "[g]: g/\n", "g/a.md": "[1](.)\n[2](../)\n", "g/h/c.md": "[3](../)\n" };
  expect((await run(pages, `md mv ${from} ${to}`)).listed).toEqual([
    "b.md:1: [g]: g/",
    "g/a.md:1: [1](.)",
    "g/a.md:2: [2](../)",
    "g/h/c.md:1: [3](../)",
  ]);
});

test("in a page that becomes an index, only a link with an extension is sure", async () => {
  const pages = { "a/q.md": "", "a/p.md": "[1](../)\n[2](q)\n[3](q.md)\n" };
  const { read, listed } = await run(pages, "md mv a/p.md a/p/index.md");
  expect(read("a/p/index.md")).toBe("[1](../)\n[2](q)\n[3](../q.md)\n");
  expect(listed).toEqual(["a/p/index.md:1: [1](../)", "a/p/index.md:2: [2](q)"]);
});

test.each([
  ["d/a.md", "d/index.md", "[b](../b/)"],
  ["d/_index.md", "d/a.md", "[b](b/)"],
  ["d/a.md", "d/README.md", '<img src="../x.png">'],
])("a URL is listed when its page %s becomes %s: %s", async (from, to, link) => {
  const { read, listed } = await run({ [from]: link, "d/b.md": "", "d/x.png": "" }, `md mv ${from} ${to}`);
  expect([read(to), listed]).toEqual([link, [`${to}:1: ${link}`]]);
});

test("a link without an extension does not come to name an index", async () => {
  const { read, listed } = await run({ "a.md": "", "b.md": "[1](a)\n[2](a.md)\n" }, "md mv a.md a/index.md");
  expect([read("b.md"), listed]).toEqual(["[1](a)\n[2](a/index.md)\n", ["b.md:1: [1](a)"]]);
});

test("links to a heading that holds a rewritten wikilink are listed", async () => {
  const notes = {
    "Old.md": "",
    "Log.md": "## Call with [[Old]]\n",
    "c.md": "[[Log#Call with Old]]\n[[Log#Call]]\n",
  };
  expect((await run({ ...VAULT, ...notes }, "md mv Old.md New.md")).listed).toEqual([
    "c.md:1: [[Log#Call with Old]]",
  ]);
});

test("links to moved headings that markdown does not see are listed", async () => {
  const pages = {
    "a.md": "## S\n\n<h3>Html</h3>\n\n!!! note\n\n    ### Inner\n\n## T\n",
    "c.md": "[h](a.md#html)\n[i](a.md#inner_1)\n[t](a.md#t)\n",
  };
  expect((await run(pages, "md move a.md --section S --to b.md")).listed).toEqual([
    "c.md:1: [h](a.md#html)",
    "c.md:2: [i](a.md#inner_1)",
  ]);
});

test.each([
  ['Write `<div id="app">`.', "#app"],
  ['<input name="app">', "#app"],
  ['Text <a name="app"></a>', "b.md#app"],
])("after %s moves, a link has %s", async (text, link) => {
  const page = `## S\n\n${text}\n\n## T\n\n<a id="app"></a>\n\n[x](#app)\n`;
  const { read } = await run({ "a.md": page }, "md move a.md --section S --to b.md");
  expect(read("a.md")).toContain(`[x](${link})`);
});

test("a mention has the line and the text that the change leaves", async () => {
  const pages = {
    "a.md": "## S\n\n[x]\n\n[x]: http://x\n\n## T\n",
    "b.md": "## B\n\n[x] https://site/a/#s [s](a.md#s)\n\n[x]: http://x\n",
  };
  const { read, listed } = await run(pages, "md move a.md --section S --to b.md --before B");
  expect(listed).toEqual([`b.md:7: ${read("b.md").split("\n")[6]}`]);
  expect(listed[0]).toContain("[s](b.md#s)");
});

test.each(["01-intro.md", "2020-01-02-intro.md"])("%s also goes by intro", async (name) => {
  const { listed } = await run({ [name]: "", "b.md": "[i](./intro)\nAn intro.\n" }, `md mv ${name} start.md`);
  expect(listed).toEqual(["b.md:1: [i](./intro)"]);
});

test("plain brackets do not become a link", async () => {
  const words = "md move a.md --section S --to b.md";
  const section = "## S\n\nSee [1] and [foo].\n\n[1]: http://a\n";
  const beside = (text) => machine().folder({ "a.md": section, "b.md": text });
  expect(await beside("Use argv[1].\n").refused(words)).toContain("[1] is plain text");
  expect(await beside("[foo]: http://b\n").refused(words)).toContain("[foo] is plain text");
  await beside("Use `argv[1]`, \\[1] or [1](http://c).\n").ok(words);
});

test("a new path that cannot be one is explained", async () => {
  const { refused } = machine().folder({ "a.md": "", "b.md": "" });
  expect(await refused("md mv a.md b.md/x.md")).toContain("b.md is a file, not a folder");
  expect(await refused("md mv a.md docs")).toContain('Give "docs/"');
});

test.each(["move One --file a.md --to b.md", "md move a.md --section S --to b.md"])(
  "a block id has no letter case: %s",
  async (words) => {
    const notes = { ...VAULT, "a.md": "## S\n\n- [ ] One ^aBc\n", "c.md": "[[a#^ABC]] [[a#^abc]]\n" };
    const { ok, read } = machine().folder(notes);
    await ok(words);
    expect(read("c.md")).toBe("[[b#^ABC]] [[b#^abc]]\n");
    expect(
      await machine()
        .folder({ ...notes, "b.md": "Text ^ABC\n" })
        .refused(words),
    ).toContain("^abc");
  },
);

test.each([
  ["```\n  code ^x\n  ```\n- [ ] Two ^x", "[[a#^x]]", "[[a#^x]]", false],
  ['<a id="x"></a>', "[x](a.md#x) [X](a.md#X) [[a#x]]", "[x](b.md#x) [X](a.md#X) [[a#x]]", false],
  ["Note ^x\n- [ ] Two ^x", "[[a#^x]]", "[[a#^x]]", true],
  ['<a id="x"></a>\n\n## X', "[x](a.md#x)", "[x](a.md#x)", true],
])("only an id that leaves with a task is followed: %j", async (rest, link, after, isListed) => {
  const notes = { "a.md": `- [ ] One\n  ${rest}\n`, "b.md": "```\ncode ^x\n```\n", "c.md": link };
  const { ok, read } = machine().folder({ ...VAULT, ...notes });
  expect((await ok("move One --file a.md --to b.md")).includes("Check c.md:1")).toBe(isListed);
  expect(read("c.md")).toBe(after);
});

test.each(["out/a.md", "v/.hidden/a.md"])("wikilinks cannot follow to %s, and are listed", async (to) => {
  const notes = {
    "v/.obsidian/app.json": "{}",
    "v/a.md": "## S\n\n- [ ] One [[c]] ^x\n  ![[p.png]]\n",
    "v/c.md": "[[a#^x]]\n[a](a.md#^x)\n",
  };
  for (const words of ["md mv v/a.md", "md move v/a.md --section S --to", "move One --file v/a.md --to"]) {
    const { ok, read } = machine().folder(notes);
    const reply = await ok(`${words} ${to}`);
    expect(read(to)).toContain("- [ ] One [[c]] ^x\n  ![[p.png]]\n");
    expect(read("v/c.md")).toBe(`[[a#^x]]\n[a](${relative("v", to).replaceAll("\\", "/")}#^x)\n`);
    for (const text of ["[[a#^x]]", "- [ ] One [[c]] ^x", "![[p.png]]"]) expect(reply).toContain(`: ${text}`);
  }
});

test.each([
  ['import P from "x";', 'import P from "y";', false],
  ['import P from "./p";', 'import P from "./p";', false],
  ['import P from "x";', "export const P = 1;", false],
  ["*[P]: Page", "*[P]: Part", false],
  ['import P from "x";', "import P from 'x'", true],
  ['import P from "./p";', 'import P from "../p";', true],
  ['import Q from "x";', 'import Q from "y";', true],
])("a section that has P goes from %s to %s: %s", async (own, other, moves) => {
  const pages = { "a.mdx": `${own}\n\n## S\n\n<P />\n`, "sub/b.mdx": `${other}\n` };
  const { ok, refused, read } = machine().folder(pages);
  const words = "md move a.mdx --section S --to sub/b.mdx";
  if (moves) await ok(words);
  else expect(await refused(words)).toContain('Both pages declare "P"');
  expect(read("sub/b.mdx")).toBe(`${other}\n${moves ? "\n## S\n\n<P />\n" : ""}`);
});

test.each(['<Link to="#t">T</Link>', "Term\n\n    [t](#t)"])(
  "an anchor that is no sure link is listed once it is parted from its heading: %j",
  async (text) => {
    const page = `## S\n\n${text}\n\n~~~\n[t](#t)\n~~~\n\n## T\n\n${text}\n`;
    const lines = text.split("\n");
    const { listed } = await run({ "a.md": page }, "md move a.md --section S --to b.md");
    expect(listed).toEqual([`b.md:${lines.length + 2}: ${lines.at(-1).trim()}`]);
    expect((await run({ "a.md": page }, "md mv a.md b.md")).listed).toEqual([]);
  },
);

test("such an anchor is listed in a task too", async () => {
  const { ok } = machine().folder({
    "TODO.md": '## T\n\n- [ ] One <Link to="#t" />\n',
    "b.md": "- [ ] Two\n",
  });
  expect(await ok("move One --to b.md")).toContain("Check b.md:2");
});

test.each([
  "md set a.md --section S --title New",
  "md move a.md --section S --to b.md",
  "move One --file a.md --to b.md",
])("GitHub's long form of an anchor is listed: %s", async (words) => {
  const link = `[x](a.md#user-content-${words.startsWith("md") ? "s" : "x"})`;
  const { ok } = machine().folder({ "a.md": '## S\n\n- [ ] One <a id="x"></a>\n', "c.md": link });
  expect(await ok(words)).toContain(`: ${link}`);
});

test.each([
  ['!!! note\n\n    <a id="my-id"></a>', "[x](a.md#my-id)"],
  ['<details\n  id="my-id">\n</details>', "[x](a.md#my-id)"],
  ["::: pkg.Class\n:::", "[x](a.md#pkg.Class.method)"],
  ["Text[^1]\n\n[^1]: Note", "[x](a.md#fn:1)"],
  ["![[p.png]]^my-id", "[[a#^my-id]]"],
])("a link to an id in unknown syntax is listed when its section moves: %j", async (text, link) => {
  const notes = { ...VAULT, "a.md": `## Other\n\n## S\n\n${text}\n`, "c.md": `${link}\n\n[y](a.md#other)\n` };
  const { listed } = await run(notes, "md move a.md --section S --to b.md");
  expect(listed).toEqual([`c.md:1: ${link}`]);
});

test("a section does not bring an import that its new page has", async () => {
  const line = 'import P from "x";\n';
  const { refused } = machine().folder({ "a.mdx": `## S\n\n${line}\n<P />\n`, "b.mdx": line });
  expect(await refused("md move a.mdx --section S --to b.mdx")).toContain('The section imports "P"');
});

test("links follow a numbered anchor that an archive's new heading shifts", async () => {
  const { ok, read } = machine().folder({
    "TODO.md": "## A\n\n### Bugs\n\n- [x] One\n",
    "done.md": "[b](#bugs)\n\n## A\n\n- [x] Two\n\n## B\n\n### Bugs\n",
    "c.md": "[b](done.md#bugs) [b](done.md#b)\n",
  });
  await ok("archive --to done.md");
  expect(read("c.md")).toBe("[b](done.md#bugs-1) [b](done.md#b)\n");
  expect(read("done.md")).toContain("[b](#bugs-1)");
});

test("a link without an extension is listed if its section goes into an index page", async () => {
  const pages = { "a.md": "## S\n\n## T\n\n[s](#s)\n", "c.md": "[s](/a#s)\n[s](a.md#s)\n" };
  const { read, listed } = await run(pages, "md move a.md --section S --to g/index.md");
  expect(listed).toEqual(["c.md:1: [s](/a#s)"]);
  expect(read("c.md")).toBe("[s](/a#s)\n[s](g/index.md#s)\n");
  expect(read("a.md")).toContain("[s](g/index.md#s)");
});

const ARCHIVE = { "TODO.md": "## A\n\n### Bugs\n\n- [x] One\n", "c.md": "[b](done.md#bugs)\n" };

test.each(["### [Bugs](https://x.example)", "### Bugs <!-- omit in toc -->"])(
  "links follow a heading with markup that an archive shifts: %s",
  async (heading) => {
    const { ok, read } = machine().folder({ ...ARCHIVE, "done.md": `## A\n\n## B\n\n${heading}\n` });
    await ok("archive --to done.md");
    expect(read("c.md")).toBe("[b](done.md#bugs-1)\n");
  },
);

test("a link to a heading in HTML is listed if an archive's heading takes its anchor", async () => {
  const { ok } = machine().folder({ ...ARCHIVE, "done.md": "## A\n\n## B\n\n<h3>Bugs</h3>\n" });
  expect(await ok("archive --to done.md")).toContain("Check c.md:1");
});

test("links follow a heading that one in a moved task's notes shifts", async () => {
  const { ok, read } = machine().folder({
    ...ARCHIVE,
    "TODO.md": "- [ ] One\n\n  #### Bugs\n",
    "done.md": "## A\n\n- [ ] Two\n\n## Bugs\n",
  });
  await ok("move One --to done.md --section A");
  expect(read("c.md")).toBe("[b](done.md#bugs-1)\n");
});

test.each([
  ["md move a.md --section S --to b.md", "[x](a.md#bugs)"],
  ["move One --file a.md --to b.md", "[x](a.md#bugs)"],
  ["md move b.md --section Bugs --to a.md --before S", "[x](a.md#bugs)"],
])("a link to an id is listed if a heading may take it: %s", async (words, link) => {
  const pages = { "a.md": '## S\n\n- [ ] One <a id="bugs"></a>\n', "b.md": "## Bugs\n", "c.md": link };
  const { ok, read } = machine().folder(pages);
  expect(await ok(words)).toContain(`: ${link}`);
  expect(read("c.md")).toBe(link);
});

test.each([
  ["\n  #### Notes", "[x](a.md#notes)"],
  ["\n  #### Notes", "[x](a.md#notes-1)"],
  ["\n  #### Notes", "[[a#Notes]]"],
  ["  ![[p.png]]^my-id", "[[a#^my-id]]"],
  ['  <img alt="x"\n    id="my-id">', "[x](a.md#my-id)"],
])("a link into a moved task's notes is listed if it cannot follow: %j %s", async (notes, link) => {
  const text = `## S\n\n- [ ] One\n${notes}\n\n## Notes\n`;
  const { ok } = machine().folder({ ...VAULT, "a.md": text, "c.md": `${link}\n\n[s](a.md#s)\n` });
  const reply = await ok("move One --file a.md --to b.md");
  expect(reply).toContain("Check c.md:1");
  expect(reply).not.toContain("c.md:3");
});

test.each([
  ["a.md", "[x](/guide/a/#my-id)"],
  ["a.md", '[x]({{< relref "a.md#my-id" >}})'],
  ["g/index.md", "[x](g/#my-id)"],
])("a site's URL of an id in unknown syntax is listed when its section moves: %s %s", async (page, link) => {
  const text = '## S\n\n!!! note\n\n    <a id="my-id"></a>\n\n## T\n';
  const pages = { [page]: text, "c.md": `${link}\n\n${link.replace("my-id", "t")}\n` };
  const { listed } = await run(pages, `md move ${page} --section S --to b.md`);
  expect(listed).toEqual([`c.md:1: ${link}`]);
});

test.each(['import O from "o"; import P from "x";\n', '```mdx-code-block\nimport P from "x";\n```\n'])(
  "nor one in %j",
  async (lines) => {
    const pages = { "a.mdx": `## S\n\n${lines}\n<P />\n`, "b.mdx": 'import P from "x";\n' };
    const { refused } = machine().folder(pages);
    expect(await refused("md move a.mdx --section S --to b.mdx")).toMatch(/(?:imports|declare) "P"/);
  },
);

test("a section leaves an import in Docusaurus's fence only for a page that has it too", async () => {
  const fence = '```mdx-code-block\nimport P from "x";\n```\n';
  const pages = { "a.mdx": `${fence}\n## S\n\n<P />\n`, "b.mdx": "# B\n", "c.mdx": fence };
  const { refused, ok, read } = machine().folder(pages);
  expect(await refused("md move a.mdx --section S --to b.mdx")).toContain("parted from its declaration");
  await ok("md move a.mdx --section S --to c.mdx");
  expect(read("c.mdx")).toBe(`${fence}\n## S\n\n<P />\n`);
});

test.each([
  ["md move a.md --section Usage --to b.md", "a.md#usage"],
  ["md set b.md --section Other --title Usage", "b.md#other"],
])("a link to a heading is listed if an id of other text may take it: %s", async (words, link) => {
  const pages = {
    "a.md": "## Usage\n",
    "b.md": '<a name="usage"></a>\n\n## How to use\n\n## Other\n',
    "c.md": `[x](${link})\n`,
  };
  expect((await run(pages, words)).listed).toEqual(["c.md:1: [x](b.md#usage)"]);
});

test("a link to a heading is sure if the id of that name is its own", async () => {
  const pages = { "a.md": '# A\n\n<a name="usage"></a>\n\n## Usage\n', "c.md": "[x](a.md#usage)\n" };
  const { read, listed } = await run(pages, "md move a.md --section Usage --to b.md");
  expect([read("c.md"), listed]).toEqual(["[x](b.md#usage)\n", []]);
});

test.each(['- [ ] One `<div id="notes">`\n', "- [ ] One\n\n  #### Notes\n"])(
  "a task without an id doubles none: %j",
  async (task) => {
    const { ok, read } = machine().folder({ "a.md": task, "b.md": '## Notes <a id="notes"></a>\n' });
    await ok("move One --file a.md --to b.md");
    expect(read("b.md")).toContain(task);
  },
);
