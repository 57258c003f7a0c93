// The openers and closers on one line of a page. `containers.ts` pairs them.
import { isLiteral, type Row } from "../markdown/rows.ts";
import { type ContainerTag, isSiteMark, markText, tagsIn } from "../markdown/site-marks.ts";

/** The elements that can hold blocks of markdown: some of HTML's, custom ones, and components. */
const ELEMENT =
  /(?:details|div|section|article|aside|center|table|tr|td|th|blockquote|figure|template|[a-z]+-[\w-]+|[A-Z][\w.]*)(?![\w:-])/
    .source;
const HTML_TAG = new RegExp(`(?<!\\{\\{)<(/?)(${ELEMENT})(?:[^<>]*?(/?)>)?`, "g");
const HAS_TAG = new RegExp(String.raw`<(?:!--|/?${ELEMENT})|\{[{%/]|:::|///|\$\$|%%|\*/\}`);
/** Code spans, HTML comments, and shortcodes that close themselves. */
const NO_TAGS = /`[^`]*`|<!--.*?-->|\{\{[<%][^{}]*\/\s*[>%]\}\}/g;
/** Display math and Obsidian's comments, which end as they begin. */
const TWIN_MARKS = ["$$", "%%"];
const COMMENT_MARKER = /^<!--\s*((?:(?:begin|start|end)\W+)?[^\s(]+?)(?:[\s(].*)?-->$/;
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

/** Tools mark the text that they generate with a pair of comments: `<!-- BEGIN_DOCS -->`, `<!-- START doctoc … -->`, `<!-- tocstop -->`. */
function commentTagIn(text: string): ContainerTag[] {
  const [, marker] = COMMENT_MARKER.exec(text.toLowerCase()) ?? [];
  // This one is about the next block alone, and must not pair with `prettier-ignore-end`.
  if (!marker || marker === "prettier-ignore") return [];
  const closes = /^[#\W]*(?:end|\/)|(?:end|stop)$/.test(marker);
  return [{ name: `comment ${marker.replace(/begin|start|end|stop|[\W_]/g, "")}`, closes }];
}

/** `isOpen` says whether a container of a name is open above the row. */
export function tagsOfRow(row: Row, isOpen: (name: string) => boolean): ContainerTag[] {
  if (row.leaf === "html" && markText(row).startsWith("<!--")) return commentTagIn(markText(row));
  const text = markText(row).replace(NO_TAGS, "");
  // MDX has no indented code, so its components are often indented.
  if (row.leaf === "code") return /^<\/?[A-Z]/.test(text) ? htmlTagsIn(text) : [];
  const tags = [...tagsIn(text), ...htmlTagsIn(text)];
  for (const name of TWIN_MARKS) {
    const isAtEdge = text.startsWith(name) || (isOpen(name) && text.endsWith(name));
    if (isAtEdge && text.split(name).length === 2) tags.push({ name, closes: isOpen(name) });
  }
  const [starts, ends] = [text.startsWith(MDX_COMMENT), text.endsWith("*/}")];
  if (starts ? !ends : ends && isOpen(MDX_COMMENT)) tags.push({ name: MDX_COMMENT, closes: ends });
  return tags;
}
