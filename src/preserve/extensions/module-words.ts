// MDX takes a block that starts with `import ` or `export ` for code, and its handlers do not escape those words.
import type { Root } from "mdast";
import type { Options } from "mdast-util-to-markdown";
import { isModuleCode } from "../kinds.ts";

type TextParser = (text: string) => Root;

const readsModuleCode = (parse: TextParser): boolean => parse("export {}").children.some(isModuleCode);

/** The text of a block that will start at the very start of a line, written so that it stays text. */
export function withoutModuleWord(text: string, parse: TextParser): string {
  if (!/^(?:im|ex)port /.test(text) || !readsModuleCode(parse)) return text;
  return `&#x${text.charCodeAt(0).toString(16)};${text.slice(1)}`;
}

/** The same for a whole tree that the handlers write. They cannot tell which lines will be indented. */
export function withModuleWordsUnsafe(options: Options, parse: TextParser): Options {
  if (!readsModuleCode(parse)) return options;
  const unsafe = [
    { atBreak: true, character: "i", after: "mport " },
    { atBreak: true, character: "e", after: "xport " },
  ];
  return { ...options, unsafe: [...(options.unsafe ?? []), ...unsafe] };
}
