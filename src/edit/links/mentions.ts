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

/** Any link to a page of this name matches, and little prose does. `name` has no extension. */
export function linkPattern(name: string, needsAnchor: boolean): string {
  const spelled = anySpelling(name);
  const end = needsAnchor ? `(?:${EXTENSION})?(?: *|\\?\\S*)#` : `(?!${WORD})`;
  return `${spelled}${end}(?<=(?:[/<"']|[(:=[][\\s>]*)${spelled}${end})`;
}

/** The name with an extension, at the end of a path, in a link or in a template's tag. Alone, only one such as `set-up`. */
export function namePattern(name: string): string {
  const spelled = anySpelling(name);
  const before = /\w[-_]\w/.test(name) ? `(?<!${WORD})` : `(?<=/|\\]\\(|\\[\\[|\\{[{%][^{}\\n]*["'])`;
  return `${spelled}(?:(?<=(?<!${WORD})${spelled})${EXTENSION}(?!${WORD})|(?<=${before}${spelled})${NAME_END}(?! [^"'(\\n]*\\]\\]))`;
}

export const anchorPattern = (anchor: string): string => `#${anySpelling(anchor)}(?![\\p{L}\\p{N}-])`;
