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
