// The markdown parsers that times are compared with.
import { GFM, parser } from "@lezer/markdown";
import MarkdownIt from "markdown-it";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import remarkStringify from "remark-stringify";
import { unified } from "unified";

export const remark = unified().use(remarkParse).use(remarkGfm).use(remarkStringify);
export const markdownIt = new MarkdownIt();
export const lezer = parser.configure(GFM);

/** A script that reads every page below its folder with markdown-it. */
export const READ_ALL = `
  import { readdirSync, readFileSync } from "node:fs";
  import MarkdownIt from "${import.meta.resolve("markdown-it")}";
  const parser = new MarkdownIt();
  const names = readdirSync(".", { recursive: true }).filter((name) => name.endsWith(".md"));
  console.log(names.reduce((sum, name) => sum + parser.parse(readFileSync(name, "utf8"), {}).length, 0));`;
