// The two remark pipelines: the full one, and one that reads only blocks.
import type { Root } from "mdast";
import { gfmFootnoteFromMarkdown } from "mdast-util-gfm-footnote";
import { gfmTableFromMarkdown } from "mdast-util-gfm-table";
import { gfmFootnote } from "micromark-extension-gfm-footnote";
import { gfmTable } from "micromark-extension-gfm-table";
import remarkFrontmatter from "remark-frontmatter";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { frontMatterText } from "./front-matter.ts";

const INLINE_CONSTRUCTS = [
  ...[
    "attention",
    "autolink",
    "characterEscape",
    "characterReference",
    "codeText",
    "hardBreakEscape",
    "htmlText",
  ],
  ...["labelEnd", "labelStartImage", "labelStartLink", "gfmFootnoteCall", "gfmPotentialFootnoteCall"],
];

const gfm = unified().use(remarkParse).use(remarkGfm);
const withFrontMatter = gfm().use(remarkFrontmatter, ["yaml", "toml"]);
// Of GFM, only tables and footnotes are blocks.
const blocksOnly = unified()
  .data("micromarkExtensions", [gfmTable(), gfmFootnote(), { disable: { null: INLINE_CONSTRUCTS } }])
  .data("fromMarkdownExtensions", [gfmTableFromMarkdown(), gfmFootnoteFromMarkdown()])
  .use(remarkParse);

/** remark-frontmatter hides every list after a `---` that nothing closes, so it runs only where one is closed. */
export function parseTree(source: string): Root {
  return (frontMatterText(source) ? withFrontMatter : gfm).parse(source);
}

/** With no inline constructs, no link definition reaches outside the text that is parsed. */
export function parseBlockTree(text: string): Root {
  return blocksOnly.parse(text);
}
