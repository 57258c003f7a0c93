// Finds a page's links, each as the span of its destination. remark's inline parser is too slow for a whole site,
// gives no such span, and knows neither wikilinks nor attributes.
import type { Blocks } from "../../markdown/blocks.ts";
import { matchAt } from "../../text/search.ts";
import type { Span } from "../../text/splice.ts";
import { type Passage, passagesIn } from "./prose.ts";
import { scriptsIn } from "./scripts.ts";

/** The span is that of `a.md#top` in `[A](a.md#top "title")`, or of `Note#Heading` in `[[Note#Heading|alias]]`. */
export interface PageLink extends Span {
  /** `angled` is `<a b.md>`, and `attribute` the value of one such as `href`. */
  readonly form: "bare" | "angled" | "attribute" | "wiki";
  /** For a wikilink in front matter, the quotation mark round it. */
  readonly quote?: string | undefined;
}

export interface PageSyntax {
  readonly isMdx: boolean;
  /** Only in a vault is `[[Note]]` a link. */
  readonly isInVault: boolean;
}

const anyOf = (flags: string, ...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join("|"), flags);

const TAG = /(?<tag><[a-z][\w.:-]*\s(?:[^<>"'{]|"[^"]*"|'[^']*'|\{(?:[^{}]|\{[^{}]*\})*\})*>)/;
const IN_HTML = anyOf(
  "gis",
  /<!--.*?(?:-->|$)|<(?<raw>script|style|textarea)\b[^>]*>(?!<).*?<\/\k<raw>>/,
  TAG,
);
const IN_TEXT = anyOf(
  "gis",
  /\\.|(?<ticks>`+)(?!`)(?:.*?(?<!`)\k<ticks>(?!`))?/,
  /<!--.*?-->|\{\/\*.*?\*\/\}|<[a-z][\w+.-]+:[^\s<>]*>/,
  TAG,
  /%%|!?\[|\]/,
);
/** As in `<figure markdown>`. If it may hold code, it is left as HTML. */
const HTML_WITH_MARKDOWN =
  /^<[^<>]*\smarkdown(?!=["']?0)[\s=>](?!.*(?:<(?:pre|code|script|style|textarea)\b|~~~|\n {4}|\n\t))/is;
/** A `srcset` counts only with one plain path. */
const LINKING_ATTRIBUTE = /^(?:(?:href|src|poster)\s*=|srcset=[^\s,]*$)/i;
const ATTRIBUTE = /(?<![\w:@.-])([\w:@.-]+)\s*=\s*(?:\{?"([^"]*)"|\{?'([^']*)'|([^\s"'<>{]+))/dg;
const WIKILINK = /\[\[ *((?! )[^[\]|\n]*[^[\]|\n \\]) *(?:\\?\|.{0,999}?)?\]\]/dy;

const ANGLED = /<((?:[^<>\n\\]|\\.)*)>/.source;
const BARE = /(?!<)((?:[^\s()\\]|\\.|\((?:[^\s()\\]|\\.|\([^\s()]*\))*\))+)/.source;
const TITLE = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\((?:[^()\\]|\\.)*\)/.source;
const AFTER_LABEL = new RegExp(`\\(\\s*(?:${ANGLED}|${BARE})(?:\\s+(?:${TITLE}))?\\s*\\)`, "dys");
const DEFINITION = new RegExp(`\\[(?:[^\\]\\\\]|\\\\.)+\\]:\\s*(?:${ANGLED}|(\\S+))`, "dys");

/** The span of the first group from `group` on that has matched. */
function groupSpan(match: RegExpMatchArray, offset: number, group = 1): Span {
  const [start, end] = match.indices?.slice(group).find(Boolean) ?? [0, 0];
  return { start: offset + start, end: offset + end };
}

const destinationIn = (match: RegExpExecArray, offset: number): PageLink => ({
  ...groupSpan(match, offset),
  form: match[1] === undefined ? "bare" : "angled",
});

function linksInTag(tag: string | undefined, offset: number): PageLink[] {
  return [...(tag ?? "").matchAll(ATTRIBUTE)]
    .filter(([attribute]) => LINKING_ATTRIBUTE.test(attribute))
    .map((match) => ({ ...groupSpan(match, offset, 2), form: "attribute" }));
}

function linksInText({ text, start }: Passage, isInVault: boolean): PageLink[] {
  const links: PageLink[] = [];
  let openers: string[] = [];
  for (let token = matchAt(IN_TEXT, text, 0), next = 0; token; token = matchAt(IN_TEXT, text, next)) {
    const [mark] = token;
    next = token.index + mark.length;
    if (token.groups?.tag) links.push(...linksInTag(mark, start + token.index));
    else if (mark === "%%" && isInVault) next = Math.max(next, text.indexOf("%%", next) + 2);
    else if (mark === "[" || mark === "![") {
      const wikilink = isInVault && matchAt(WIKILINK, text, next - 1);
      if (wikilink) {
        links.push({ ...groupSpan(wikilink, start), form: "wiki" });
        next += wikilink[0].length - 1;
      } else openers.push(mark);
    } else if (mark === "]") {
      const opener = openers.pop();
      const rest = opener && matchAt(AFTER_LABEL, text, next);
      if (!rest) continue;
      links.push(destinationIn(rest, start));
      next += rest[0].length;
      // A link can hold an image, but no other link.
      if (opener === "[") openers = openers.map((each) => (each === "[" ? "" : each));
    }
  }
  return links;
}

function linksInProperty({ text, start }: Passage): PageLink[] {
  const links: PageLink[] = [];
  const marks = /(?<![^\s[,])(["'])(?=!?\[\[)|(?<!\S)#|\[(?=\[)/g;
  let quote: string | undefined;
  for (let mark = marks.exec(text); mark && mark[0] !== "#"; mark = marks.exec(text)) {
    const wikilink = matchAt(WIKILINK, text, mark.index);
    if (wikilink) {
      links.push({ ...groupSpan(wikilink, start), form: "wiki", quote });
      marks.lastIndex = mark.index + wikilink[0].length;
    }
    quote = mark[1];
  }
  return links;
}

/** In page order. Nothing in code or in a comment is a link. With `signs`, only blocks that match it are searched. */
export function scanLinks(blocks: Blocks, { isMdx, isInVault }: PageSyntax, signs?: RegExp): PageLink[] {
  const links = passagesIn(blocks, isMdx).flatMap((passage) => {
    const { leaf, text, start } = passage;
    if (signs?.test(text) === false) return [];
    if (leaf === "front-matter") return isInVault ? linksInProperty(passage) : [];
    if (leaf === "html" && !HTML_WITH_MARKDOWN.test(text))
      return [...text.matchAll(IN_HTML)].flatMap(({ groups, index }) =>
        linksInTag(groups?.tag, start + index),
      );
    if (leaf !== "definition") return linksInText(passage, isInVault);
    const definition = matchAt(DEFINITION, text, 0);
    return definition ? destinationIn(definition, start) : [];
  });
  const scripts = isMdx && links.length > 0 ? scriptsIn(blocks) : [];
  return links.filter((link) => !scripts.some(({ start, end }) => start <= link.start && link.start < end));
}
