// The openers and closers on one line of a page. `containers.ts` pairs them.
import { isLiteral, type Row } from "../markdown/rows.ts";
import { type ContainerTag, isSiteMark, markText, tagsIn } from "../markdown/site-marks.ts";

/** The elements that can hold blocks of markdown: some of HTML's, custom ones, and components. */
const ELEMENT =
  /(?:details|div|section|article|aside|center|table|tr|td|th|blockquote|figure|template|[a-z]+-[\w-]+|[A-Z][\w.]*)(?![\w:-])/
    .source;
const HTML_TAG = new RegExp(`(?<!\\{\\{)<(/?)(${ELEMENT})(?:[^<>]*?(/?)>)?`, "g");
const HAS_TAG = new RegExp(String.raw`</?${ELEMENT}|\{[{%/]|:::|///|%%|\*/\}`);
/** Code spans, HTML comments, and shortcodes that close themselves. */
const NO_TAGS = /`[^`]*`|<!--.*?(?:-->|$)|\{\{[<%][^{}]*\/\s*[>%]\}\}/g;
/** Obsidian's comments end as they begin. In `100%% sure`, none begins. */
const OPENS_OBSIDIAN_COMMENT = /(?<!\d)%%/;
const MDX_COMMENT = "{/*";

/** Whether a row is a site generator's mark, and not code that shows one. */
export function isMarkRow(row: Row): boolean {
  return !isLiteral(row) && isSiteMark(markText(row));
}

/** False for most rows, and much quicker than `tagsOfRow`. */
export function mayHaveTag({ leaf, text }: Row): boolean {
  return leaf !== undefined && leaf !== "fence" && leaf !== "front-matter" && HAS_TAG.test(text);
}

function htmlTagsIn(text: string): ContainerTag[] {
  return [...text.matchAll(HTML_TAG)].flatMap(([, end, name, selfClosing]) =>
    name && !selfClosing ? { name, closes: end === "/" } : [],
  );
}

/** `isOpen` says whether a container of a name is open above the row. */
export function tagsOfRow(row: Row, isOpen: (name: string) => boolean): ContainerTag[] {
  const text = markText(row).replace(NO_TAGS, "");
  // MDX has no indented code, so its components are often indented.
  if (row.leaf === "code") return /^<\/?[A-Z]/.test(text) ? htmlTagsIn(text) : [];
  const tags = [...tagsIn(text), ...htmlTagsIn(text)];
  const hasOddMark = row.leaf !== "table" && text.split("%%").length % 2 === 0;
  if (hasOddMark && (isOpen("%%") || OPENS_OBSIDIAN_COMMENT.test(text)))
    tags.push({ name: "%%", closes: isOpen("%%") });
  const [starts, ends] = [text.startsWith(MDX_COMMENT), text.endsWith("*/}")];
  if (starts ? !ends : ends && isOpen(MDX_COMMENT)) tags.push({ name: MDX_COMMENT, closes: ends });
  return tags;
}
