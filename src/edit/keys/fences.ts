// Where a page's front matter is, and what is said when it cannot be read.
import { frontMatterText } from "../../markdown/front-matter.ts";
import { TaskError } from "../../text/error.ts";
import { bomLength, lineEnding } from "../../text/lines.ts";
import { printable } from "../../text/plain.ts";
import { offsetPast, startOfLineAt, startOfNextLine } from "./layout.ts";
import { parseTomlKeys } from "./toml.ts";
import { KeySyntaxError, type ParsedKeys } from "./tree.ts";
import { parseYamlKeys } from "./yaml.ts";

const MAX_LENGTH = 100_000;

export interface FencedKeys {
  /** Missing if the page has no front matter. */
  readonly fence?: string;
  /** The lines between the fences. */
  readonly text: string;
  /** Where they start in the page, or where front matter would. */
  readonly start: number;
  readonly ending: string;
}

export function pageLineAt(source: string, offset: number): number {
  return source.slice(0, offset).split(/\r\n?|\n/).length;
}

function broken(source: string, offset: number, problem: string): TaskError {
  const reason = `The front matter cannot be read at line ${pageLineAt(source, offset)}. ${problem}`;
  return new TaskError("broken-front-matter", reason);
}

/** Hugo and Zola allow blank lines before the first fence. `whole` is empty if no front matter starts at `first`. */
function fencedPart(source: string): { first: number; whole: string } {
  const first = offsetPast(/\s*/y, source, 0);
  const isIndented = first > Math.max(bomLength(source), startOfLineAt(source, first));
  return { first, whole: isIndented ? "" : frontMatterText(source.slice(first)) };
}

/** The offset after the closing fence, or 0. */
export function endOfKeys(source: string): number {
  const { first, whole } = fencedPart(source);
  return whole ? first + whole.length : 0;
}

/** Refuses what some tool takes for front matter and this does not, so that no page gets a second one. */
export function findFences(source: string): FencedKeys {
  const { first, whole } = fencedPart(source);
  const fence = source.slice(first, first + 3);
  const head = whole || source.slice(first, first + MAX_LENGTH);

  const dots = /^---[ \t]*$/m.exec(head)?.index === 0 ? head.search(/^\.\.\.[ \t]*$/m) : -1;
  if (dots >= 0) throw broken(source, first + dots, 'It ends with "...". End it with "---".');
  if (whole) {
    const [start, end] = [startOfNextLine(whole, 0), whole.lastIndexOf(fence)];
    return { fence, text: whole.slice(start, end), start: first + start, ending: lineEnding(whole) };
  }
  if (/^(?:\{\s*["}]|;;;|---[a-z]+[ \t]*[\r\n])/.test(head))
    throw broken(source, first, "Only YAML between lines of --- and TOML between lines of +++ can be read.");
  if (/^(?:---|\+\+\+)[ \t]*(?:[#\r\n]|$)/.test(head))
    throw broken(source, first, `It needs a line of only ${fence}, not indented, both above and below it.`);
  return { text: "", start: bomLength(source), ending: lineEnding(source) };
}

export function parseFenced(source: string, { fence, text, start }: FencedKeys): ParsedKeys {
  if (text.length > MAX_LENGTH) {
    const reason = "Front matter may have at most 100,000 characters. Move some of it to a data file.";
    throw new TaskError("too-large", reason);
  }
  try {
    return fence === "+++" ? parseTomlKeys(text) : parseYamlKeys(text);
  } catch (error) {
    if (!(error instanceof KeySyntaxError)) throw error;
    const offset = start + Math.min(error.offset, text.trimEnd().length);
    throw broken(source, offset, `${printable(error.message).replace(/\.$/, "")}. Correct it by hand.`);
  }
}
