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
/** Obsidian's comments and display math end as they begin. */
const TWIN_MARKS = ["%%", "$$"];
const ROLE_WORD = /^(?:start|begin|beginning|end|stop|of|the|\/)$/;
const CLOSING_WORD = /^(?:end|stop|\/)$/;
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

/** `api`, `docs`, `end` for `apiDocsEnd`, and `toc`, `stop` for `tocstop`. */
function wordsOf(text: string): string[] {
  const apart = text.replace(/(?<=[a-z])(?=[A-Z]|stop\b)|(?<=end)(?=region)/g, " ");
  return apart.toLowerCase().match(/^\/|[\p{L}\p{N}]+/gu) ?? [];
}

/**
 * Tools mark the text that they generate with a pair of comments: `BEGIN_DOCS` and `END_DOCS`, `TOC depth:2` and `/TOC`,
 * `toc` and `tocstop`. Any comment may turn out to be an opener. Its first word that tells no role names the pair.
 */
function commentTagIn(comment: string): ContainerTag[] {
  const text = /^<!--(.*)-->$/.exec(comment)?.[1]?.trim() ?? "";
  // This one is about the next block alone, and must not pair with `prettier-ignore-end`.
  if (text === "" || text === "prettier-ignore") return [];
  const words = wordsOf(text);
  // In a sentence, as in "TODO: move this to the end", the last word tells no role.
  const roles = [words[0], wordsOf(text.split(/\s/)[0] ?? "").at(-1), words.length <= 4 ? words.at(-1) : ""];
  const name = words.find((word) => !ROLE_WORD.test(word));
  return [{ name: `comment ${name}`, closes: roles.some((word) => CLOSING_WORD.test(word ?? "")) }];
}

/** `isOpen` says whether a container of a name is open above the row. */
export function tagsOfRow(row: Row, isOpen: (name: string) => boolean): ContainerTag[] {
  if (row.leaf === "html" && markText(row).startsWith("<!--")) return commentTagIn(markText(row));
  const text = markText(row).replace(NO_TAGS, "");
  // MDX has no indented code, so its components are often indented.
  if (row.leaf === "code") return /^<\/?[A-Z]/.test(text) ? htmlTagsIn(text) : [];
  const tags = [...tagsIn(text), ...htmlTagsIn(text)];
  for (const name of row.leaf === "table" ? [] : TWIN_MARKS) {
    // `100%% sure` and a price such as `- $$` open nothing.
    const mayOpen = name === "%%" ? /(?:^|\s)%%/.test(text) : row.text.trimStart().startsWith(name);
    const counts = mayOpen || (isOpen(name) && text.endsWith(name));
    if (counts && text.split(name).length % 2 === 0) tags.push({ name, closes: isOpen(name) });
  }
  const [starts, ends] = [text.startsWith(MDX_COMMENT), text.endsWith("*/}")];
  if (starts ? !ends : ends && isOpen(MDX_COMMENT)) tags.push({ name: MDX_COMMENT, closes: ends });
  return tags;
}
