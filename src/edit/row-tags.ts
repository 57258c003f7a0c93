// The openers and closers on one line of a page. `containers.ts` pairs them.
import { isLiteral, type Row } from "../markdown/rows.ts";
import { type ContainerTag, isSiteMark, markText, tagsIn } from "../markdown/site-marks.ts";

/** The elements that can hold blocks of markdown: some of HTML's, custom ones, and components. */
const ELEMENT =
  /(?:details|div|section|article|aside|center|table|tr|td|th|blockquote|figure|template|[a-z]+-[\w-]+|[A-Z][\w.]*)(?![\w:-])/
    .source;
const HTML_TAG = new RegExp(`(?<!\\{\\{)<(/?)(${ELEMENT})(?:[^<>]*?(/?)>)?`, "g");
const HAS_TAG = new RegExp(String.raw`<(?:!--|/?${ELEMENT})|\{[{%/]|:::|///|%%|\*/\}`);
/** Code spans, HTML comments, and shortcodes that close themselves. */
const NO_TAGS = /`[^`]*`|<!--.*?-->|\{\{[<%][^{}]*\/\s*[>%]\}\}/g;
/** Obsidian's comments end as they begin. */
const OBSIDIAN_COMMENT = "%%";
const [OPENING_WORD, CLOSING_WORD] = [/^(?:start|begin|beginning)$/, /^(?:end|stop|\/)$/];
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

/**
 * Tools mark the text that they generate with a pair of comments: `BEGIN_DOCS` and `END_DOCS`, `TOC start` and `TOC end`,
 * `toc` and `tocstop`. The word that says which of the two it is comes early, and the first other word names the pair.
 */
function commentTagIn(comment: string): ContainerTag[] {
  const text = /^<!--(.*)-->$/.exec(comment)?.[1]?.trim().toLowerCase() ?? "";
  const wordsOf = (part: string): string[] =>
    part
      .replace(/^#region/, "start region")
      .replace(/^#?endregion/, "end region")
      .replace(/^tocstop/, "toc stop")
      .match(/^\/|[\p{L}\p{N}]+/gu) ?? [];
  const [words, early] = [wordsOf(text), wordsOf(text.split(/\s+/, 2).join(" "))];
  const [opens, closes] = [OPENING_WORD, CLOSING_WORD].map((role) => early.some((word) => role.test(word)));
  const name = words.find(
    (word) => !OPENING_WORD.test(word) && !CLOSING_WORD.test(word) && word !== "of" && word !== "the",
  );
  return opens || closes || words.length === 1 ? [{ name: `comment ${name}`, closes: closes === true }] : [];
}

/** `isOpen` says whether a container of a name is open above the row. */
export function tagsOfRow(row: Row, isOpen: (name: string) => boolean): ContainerTag[] {
  if (row.leaf === "html" && markText(row).startsWith("<!--")) return commentTagIn(markText(row));
  const text = markText(row).replace(NO_TAGS, "");
  // MDX has no indented code, so its components are often indented.
  if (row.leaf === "code") return /^<\/?[A-Z]/.test(text) ? htmlTagsIn(text) : [];
  const tags = [...tagsIn(text), ...htmlTagsIn(text)];
  if (text.split(OBSIDIAN_COMMENT).length % 2 === 0)
    tags.push({ name: OBSIDIAN_COMMENT, closes: isOpen(OBSIDIAN_COMMENT) });
  const [starts, ends] = [text.startsWith(MDX_COMMENT), text.endsWith("*/}")];
  if (starts ? !ends : ends && isOpen(MDX_COMMENT)) tags.push({ name: MDX_COMMENT, closes: ends });
  return tags;
}
