// The source-preserving compiler: print with as much source as possible, parse that, and widen until it is right.
import type { Root } from "mdast";
import { type Options, toMarkdown } from "mdast-util-to-markdown";
import { bomLength, joinLines, lineEnding, splitLines } from "../../text/lines.ts";
import { type Splice, tighten } from "../../text/splice.ts";
import { hunks } from "./align.ts";
import { printRoot } from "./block.ts";
import { createDraft, Level } from "./draft.ts";
import { type Fault, findFaults, widen } from "./faults.ts";
import { locate } from "./origin.ts";
import { createShaper } from "./shape.ts";
import { inferStyle } from "./style.ts";
import { createWriter } from "./writer.ts";

/** A text, and the tree it parsed to before any plugin saw that. */
export interface Parsed {
  readonly source: string;
  readonly tree: Root;
}

/** How one pipeline reads and writes Markdown. */
export interface Syntax {
  readonly parse: (text: string) => Root;
  readonly options: Options;
}

/** Each try costs a parse. A tree that needs more than this is printed whole. */
const MAX_TRIES = 40;

/** The source, changed as little as it takes to mean `tree`. */
export function reprint(parsed: Parsed, tree: Root, { parse, options }: Syntax): string {
  const shape = createShaper(createWriter(options));
  const [before, after] = [shape(parsed.tree), shape(tree)];
  if (before.id === after.id) return parsed.source;

  const bom = parsed.source.slice(0, bomLength(parsed.source));
  const body = parsed.source.slice(bom.length);
  const ending = lineEnding(body);
  const unended = /[^\r\n]$/.test(body.slice(-1));
  const source = unended ? body + ending : body;
  const origin = locate(source, before);
  const style = inferStyle(source, origin, options);
  const writer = createWriter(style.options);
  const page = { source, ending, nesting: style.nesting, writer };
  const draft = createDraft(after, origin);

  const check = (text: string): Fault[] => findFaults(draft, shape(parse(text)), writer);
  const plain = (): string => toMarkdown(after.node, style.options).replace(/\r\n?|\n/g, ending);
  const tried = new Map<string, Fault[]>();
  let unavoidable: Fault[] | undefined;
  while (draft.level < Level.whole && tried.size < MAX_TRIES) {
    const printed = printRoot(page, draft);
    const text = bom + (unended && draft.level === Level.keep ? printed.replace(/\r?\n$|\r$/, "") : printed);
    const faults = tried.get(text) ?? check(text);
    if (faults.length === 0) return text;
    tried.set(text, faults);
    unavoidable ??= check(plain());
    if (!widen(faults, unavoidable)) return text;
  }
  return bom + plain();
}

/** The splices from one text to the other, each no larger than what changed in its lines. */
export function splicesBetween(before: string, after: string): Splice[] {
  const linesOf = (text: string): string[] => splitLines(text).map((line) => joinLines([line]));
  const [old, now] = [linesOf(before), linesOf(after)];
  const starts = [0];
  for (const [index, line] of old.entries()) starts.push((starts[index] as number) + line.length);
  const splices = hunks(old, now).map(({ from, to, start, end }) => ({
    start: starts[from] as number,
    end: starts[to] as number,
    text: now.slice(start, end).join(""),
  }));
  return tighten(before, splices);
}
