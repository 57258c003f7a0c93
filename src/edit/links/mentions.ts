// Patterns for the name of a page or an anchor in raw text. They spare most pages a parse, and find what is no sure link.
import { matchAt } from "../../text/search.ts";

const WORD = "[\\p{L}\\p{N}_-]";
const EXTENSION = "\\.(?:mdx?|markdown|html)";
const NAME_END = `(?!${WORD}|[./]${WORD})`;

/** Matches `text` however its signs are escaped, as in `my%20page` or `my\_page`. */
function anySpelling(text: string): string {
  return text.replace(/[^a-z\d]/giu, (sign) => {
    const itself = `\\u{${sign.codePointAt(0)?.toString(16)}}`;
    return `(?:[\\\\']?${itself}|(?:%[\\da-f]{2}){1,4}|&#?\\w+;)`;
  });
}

/** A folder, or the start of a destination, a wikilink, an attribute's value or a quoted name. */
const BEFORE_LINKED_NAME = /\/|\][(:][\s>]*<?|\[\[ *|=\s*\{?|["']/.source;
const AFTER_LINKED_NAME = /[\s)>"'#?|\]\\]|$/.source;
const BEFORE_ANCHOR = /(?: *|\?\S*)#/.source;

/** Any link to a page of this name matches, and little prose does. `name` has no extension. */
export function linkPattern(name: string, needsAnchor: boolean): string {
  const spelled = anySpelling(name);
  const end = `(?:${EXTENSION}|/)?(?=${needsAnchor ? BEFORE_ANCHOR : AFTER_LINKED_NAME})`;
  return `${spelled}(?<=(?:${BEFORE_LINKED_NAME})${spelled})${end}`;
}

/** A link such as `./`, `..` or `/`, which has no name to look for. */
export const NAMELESS_LINK = `(?:\\][(:]\\s*<?|=\\{?["'])[./]+(?=${AFTER_LINKED_NAME})`;

/** What comes before a name in a path, a link, a wikilink, or a template's tag such as `{{< ref "a" >}}`. */
const BEFORE_NAME = /\/|\]\(|\[\[|\{[{%][^{}\n]{0,80}["']/.source;
/** In `[[Old news]]`, the name is not `Old`. */
const NOT_IN_LONGER_NAME = /(?! [^"'(\n]{0,200}\]\])/.source;

/** The name with an extension, or after `BEFORE_NAME`. Alone it is a mere word, unless it is one such as `set-up`. */
export function namePattern(name: string): string {
  const spelled = anySpelling(name);
  const asWord = `(?<=(?<!${WORD})${spelled})`;
  const asName = /\w[-_]\w/.test(name) ? asWord : `(?<=(?:${BEFORE_NAME})${spelled})`;
  return `${spelled}(?:${asWord}${EXTENSION}(?!${WORD})|${asName}${NAME_END}${NOT_IN_LONGER_NAME})`;
}

/** An anchor with the words of a title, whatever stands between them. */
export const titlePattern = (title: string): string =>
  `(?<!#)#(?! )\\W*${title.match(/[\p{L}\p{N}]+/gu)?.join("(?:%20|[^\\p{L}\\p{N}])*")}(?!${WORD})`;

/** Within quotes or a link's brackets, where a path may have spaces or be one word. */
const ENCLOSED = /(?<=["']|\]\(<?|\[\[)[^\s"'<>()[\]|#?][^"'<>()[\]|#?\n]{0,200}(?=["'>)\]|#?])/g;
const IN_PATH = /[^\s"'`<>()[\]{}|,=:*#?]/.source;
/** A word with a dot or a slash, without the signs after it. */
const LOOSE = new RegExp(`(?<!${IN_PATH})(?=${IN_PATH}{0,200}[./])${IN_PATH}{0,200}[\\p{L}\\p{N}/]`, "gu");
const REST_OF_LABEL = /[^[\]]{0,200}\][([]/y;

/** All in a line that could be a relative path, whatever the syntax round it. A link's label is none. */
export function pathsIn(text: string): RegExpExecArray[] {
  return [...text.matchAll(ENCLOSED), ...text.matchAll(LOOSE)].filter(
    ({ 0: path, index }) => !path.startsWith("/") && !matchAt(REST_OF_LABEL, text, index),
  );
}

/** What could be a link within its page, whatever the syntax round it: the `#a` of `to="#a"`, `](#a)` or `]: #a`. */
export const OWN_ANCHOR = /#(?<=(?:["']|\][(:] *<?|\[\[)#)[^\s"'<>()[\]|]+/g;

/** GitHub also takes an anchor with `user-content-` before it. */
export const anchorPattern = (anchor: string): string =>
  `#(?:user-content-)?${anySpelling(anchor)}(?![\\p{L}\\p{N}-])`;
