// Patterns for the name of a page or an anchor in raw text. They spare most pages a parse, and find what is no sure link.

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

/** A folder, or the start of a destination, a wikilink or an attribute's value. */
const BEFORE_LINKED_NAME = /\/|\][(:][\s>]*<?|\[\[ *|=\s*\{?["']?/.source;
const AFTER_LINKED_NAME = /[\s)>"'#?|\]\\]|$/.source;
const BEFORE_ANCHOR = /(?: *|\?\S*)#/.source;

/** Any link to a page of this name matches, and little prose does. `name` has no extension. */
export function linkPattern(name: string, needsAnchor: boolean): string {
  const spelled = anySpelling(name);
  const end = `(?:${EXTENSION})?(?=${needsAnchor ? BEFORE_ANCHOR : AFTER_LINKED_NAME})`;
  return `${spelled}(?<=(?:${BEFORE_LINKED_NAME})${spelled})${end}`;
}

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

export const anchorPattern = (anchor: string): string => `#${anySpelling(anchor)}(?![\\p{L}\\p{N}-])`;
