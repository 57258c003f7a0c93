// The source-preserving compiler: print with as much source as possible, parse that, and widen until it is right.
import type { Root } from "mdast";
import { type Options, toMarkdown } from "mdast-util-to-markdown";
import { bomLength, lineEnding } from "../text/lines.ts";
import { printRoot } from "./block.ts";
import { createDraft, type Draft, Level } from "./draft.ts";
import { createExcerpter, treeWithout } from "./excerpt.ts";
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

/** The faults of an output, and those that a plain reprint has too. */
type Verdict = [faults: Fault[], unavoidable: Fault[]];

const NONE: ReadonlySet<Draft> = new Set();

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
  const page = { source, ending, style, writer };
  const draft = createDraft(after, origin);

  const excerptOf = createExcerpter(body, before, draft);

  const faultsIn = (text: string, omitted: ReadonlySet<Draft>): Fault[] => {
    let got: Root;
    try {
      got = parse(bom + text);
    } catch {
      // Some syntaxes, such as MDX, have errors. One in a try is no more than a reason to try again.
      return [{ nodes: draft.children, reading: "a syntax error" }];
    }
    return findFaults(draft, shape(got), { writer, omitted });
  };
  // What remark-stringify would give: the measure of what can be done, and the last resort.
  const plain = (omitted: ReadonlySet<Draft>): string =>
    toMarkdown(treeWithout(draft, omitted), options).replace(/\r\n?|\n/g, ending);
  let unavoidable: Fault[] | undefined;
  const check = (text: string): Verdict => {
    const excerpt = excerptOf(text);
    if (excerpt) {
      const { omitted, atCut } = excerpt;
      const faults = faultsIn(excerpt.text, omitted);
      if (faults.length === 0) return [faults, []];
      if (!faults.some(({ nodes }) => nodes.some(atCut))) return [faults, faultsIn(plain(omitted), omitted)];
    }
    const faults = faultsIn(text, NONE);
    if (faults.length > 0) unavoidable ??= faultsIn(plain(NONE), NONE);
    return [faults, unavoidable ?? []];
  };

  const tried = new Map<string, Verdict>();
  while (draft.level < Level.whole && tried.size < MAX_TRIES) {
    const printed = printRoot(page, draft);
    const text = unended && draft.level === Level.keep ? printed.replace(/\r?\n$|\r$/, "") : printed;
    const verdict = tried.get(text) ?? check(text);
    tried.set(text, verdict);
    if (!widen(...verdict)) return bom + text;
  }
  return bom + plain(NONE);
}
