// Real plugins from npm, which know nothing of remarkPreserve, in a pipeline and through the real remark-cli.
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { promisify } from "node:util";
import { build } from "esbuild";
import remarkFrontmatter from "remark-frontmatter";
import remarkGfm from "remark-gfm";
import remarkGithub from "remark-github";
import remarkParse from "remark-parse";
import remarkToc from "remark-toc";
import { unified } from "unified";
import { expect, test } from "vitest";
import remarkPreserve from "../../src/remark/preserve.ts";
import { tempFolder } from "../support/folder.js";
import { first } from "./support.js";

const { resolve } = createRequire(import.meta.url);
const fixture = (name, file) =>
  readFileSync(new URL(`../../fixtures/preserve/${name}/${file}`, import.meta.url), "utf8");

const bumpVersion = () => (tree) => {
  const matter = first(tree, "toml");
  matter.value = matter.value.replace("version = 1", "version = 2");
};

const PLUGINS = {
  toc: [remarkToc],
  "toc-again": [remarkToc],
  github: [[remarkGithub, { repository: "example/widget" }]],
  frontmatter: [[remarkFrontmatter, ["yaml", "toml"]], bumpVersion],
};

test.each(Object.entries(PLUGINS))("%s", (name, plugins) => {
  const processor = unified().use(remarkParse).use(remarkGfm).use(plugins).use(remarkPreserve);
  const compile = (text) => String(processor.processSync(text));
  const [input, output] = [fixture(name, "input.md"), fixture(name, "output.md")];
  expect(compile(input)).toBe(output);
  expect(compile(output), "a second run").toBe(output);
  expect(compile(input.replaceAll("\n", "\r\n")), "with CRLF").toBe(output.replaceAll("\n", "\r\n"));
});

test("remark-cli writes only what its plugins changed", async () => {
  const untouched = "\uFEFF---\r\na:   1\r\n---\r\n+ [>] _a_ [[b]]\r\n\r\n\r\nend";
  const folder = tempFolder({ "guide.md": fixture("toc", "input.md"), "other.md": untouched });
  await build({
    entryPoints: ["src/remark/preserve.ts"],
    bundle: true,
    platform: "node",
    format: "esm",
    outfile: join(folder, "preserve.mjs"),
  });
  const plugins = [
    "./preserve.mjs",
    ...["remark-gfm", "remark-frontmatter", "remark-toc"].map((name) => resolve(name)),
  ];
  const cli = join(import.meta.dirname, "../../node_modules/remark-cli/cli.js");
  const options = [
    ".",
    "--output",
    "--frail",
    "--no-config",
    ...plugins.flatMap((plugin) => ["--use", plugin]),
  ];
  await promisify(execFile)(process.execPath, [cli, ...options], { cwd: folder });
  expect(readFileSync(join(folder, "guide.md"), "utf8")).toBe(fixture("toc", "output.md"));
  expect(readFileSync(join(folder, "other.md"), "utf8")).toBe(untouched);
});
