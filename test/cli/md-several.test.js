// `md set`, `add` and `rm` on several pages.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { withProgress } from "../../src/cli/progress.ts";
import { machine } from "../claims/support.js";

const SITE = {
  "docs/a.md": "---\ndraft: true\n---\n\n## Old\n\nText.\n",
  "docs/b.mdx": "---\ndraft:   true # x\r\n---\r\n",
  "docs/deep/c d.md": "---\ndraft: false\n---\n",
  "docs/deep/e.md": "## Old\n",
  ".hidden/f.md": "---\ndraft: true\n---\n",
  "node_modules/g.md": "---\ndraft: true\n---\n",
};

function site(files = SITE) {
  const here = machine().folder(files);
  const changed = () => Object.keys(files).filter((name) => here.read(name) !== files[name]);
  return { ...here, changed };
}

test("a pattern is one change, with one line in the log, one undo and one redo", async () => {
  const { ok, read, changed } = site();
  expect(await ok("md set **/*.{md,mdx} --key draft --value false")).toMatch(
    /\nSet the key "draft" in 3 files\. Already that way: 1 file\.\n$/,
  );
  expect(changed()).toEqual(["docs/a.md", "docs/b.mdx", "docs/deep/e.md"]);
  expect(read("docs/b.mdx")).toBe("---\ndraft:   false # x\r\n---\r\n");
  expect(await ok("log")).toMatch(/^.* set the key "draft" in 3 files\n$/);
  expect(await ok("undo")).toMatch(/Took back: set the key "draft" in 3 files \(/);
  expect(changed()).toEqual([]);
  await ok("redo");
  expect(changed()).toHaveLength(3);
});

test("files that lack the place are counted, and it is refused if all do", async () => {
  const { cwd, ok, json, refused, changed } = site();
  expect(await refused("md rm docs/**/*.md --section New")).toMatch(
    /No file has that place\. In docs\/a\.md:/,
  );
  expect(await json("md rm docs/**/*.md --section Old --dry-run")).toMatchObject({
    files: [`${cwd}/docs/a.md`, `${cwd}/docs/deep/e.md`],
    lacking: [`${cwd}/docs/deep/c d.md`],
    dryRun: true,
  });
  expect(changed()).toEqual([]);
  expect(await ok("md add docs/**/*.md --section Old --value More.")).toMatch(
    /in 2 files\. Without that place: 1 file \(docs\/deep\/c d\.md\)\./,
  );
});

test.each([
  ["has broken front matter", "---\ndraft: [\n---\n", "--key draft", /No file was changed\. In z\.md: /],
  ["has the place twice", "## Old\n\n## Old\n", "--section Old", /No file was changed\. In z\.md: /],
  ["is no UTF-8", Buffer.from([0xff, 0xfe, 0x41, 0]), "--key draft", /z\.md/],
])("if the last file %s, none is written", async (_, text, place, message) => {
  const { refused, read } = site({ ...SITE, "z.md": text });
  expect(await refused(`md set docs/a.md z.md ${place} --value x`)).toMatch(message);
  expect(read("docs/a.md")).toBe(SITE["docs/a.md"]);
});

test("a page that is named twice changes once, and a missing one stops all", async () => {
  const { ok, refused, read } = site();
  expect(await refused("md add docs/a.md gone.md --section Old --value More.")).toMatch(
    /gone\.md does not exist/,
  );
  await ok("md add docs/a.md docs/*.md --section Old --value More.");
  expect(read("docs/a.md")).toBe(`${SITE["docs/a.md"]}\nMore.\n`);
});

test("undo and redo claim nothing that was reversed by hand", async () => {
  const { ok, refused, write, changed } = site();
  const restore = (...names) => names.map((name) => write(SITE[name], name));
  await ok("md set docs/a.md docs/b.mdx docs/deep/e.md --key k --value 1");
  restore("docs/b.mdx");
  expect(await ok("undo")).toMatch(/in 3 files, but for 1 file already reversed by hand/);
  await ok("redo");
  expect(changed()).toEqual(["docs/a.md", "docs/deep/e.md"]);
  restore(...changed());
  expect(await ok("undo")).toMatch(/Took back: a change that was already reversed by hand/);
  expect(await refused("redo")).toMatch(/Nothing to redo/);
});

test("the log of any one file names them all", async () => {
  const { ok, json } = site();
  await ok("md set docs/a.md docs/b.mdx docs/deep/e.md --key k --value 1");
  expect(await ok("log --file docs/deep/e.md")).toMatch(/docs\/a\.md and 2 more/);
  expect((await json("log --file docs/deep/e.md")).changes[0].files).toHaveLength(3);
});

test("one diff has one base folder, and names a file by itself and not by a link", async () => {
  const computer = machine();
  const { cwd } = computer.folder({ ".git/HEAD": "", "a.md": "A\n", "sub/a.md": "B\n" });
  symlinkSync("a.md", join(cwd, "z.md"));
  const diff = await computer.folderAt(join(cwd, "sub")).ok("md set ../*.md a.md --key k --value 1 -n");
  expect(diff.match(/^\+\+\+ .*/gm)).toEqual(["+++ b/a.md", "+++ b/sub/a.md"]);
});

test("progress is shown only on a terminal and after a second, and is then wiped", async () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  async function printed(showsProgress) {
    const texts = [];
    await withProgress({ showsProgress, err: (text) => texts.push(text) }, {}, async ({ progress }) => {
      for (const done of [1, 2, 3]) {
        progress?.("Writing", done, 3);
        vi.advanceTimersByTime(600);
      }
    });
    return texts;
  }
  expect([await printed(true), await printed(false)]).toEqual([
    ["\r\x1b[KWriting 3 of 3 files", "\r\x1b[K"],
    [],
  ]);
  vi.useRealTimers();
});
