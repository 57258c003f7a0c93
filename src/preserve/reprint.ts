// The source-keeping compiler, and the place to start reading this folder. It prints the changed tree with as much
// of the source as it can, parses that output, and writes more anew wherever the result differs from the tree.
//
// The nodes pass through three forms: normalize.ts reduces both trees to what they mean, source-tree.ts places the
// parsed one in the source, and edited-tree.ts links the changed one to that. extensions/ prints MDX, directives
// and math. mirror/ goes the other way too, and makes a tree follow an edit of its text.
import type { Root } from "mdast";
import { bomLength, lineEnding } from "../text/lines.ts";
import { printRoot } from "./block.ts";
import { buildEditedTree, type EditedNode, Rewrite } from "./edited-tree.ts";
import { createExcerpter, treeWithout } from "./excerpt.ts";
import { withModuleWordsUnsafe } from "./extensions/module-words.ts";
import { createDefinitionFinder } from "./labels.ts";
import { withoutLastEnding } from "./margin.ts";
import { findMismatches, type Mismatch, rewriteMore, syntaxErrorIn } from "./mismatches.ts";
import { createNormalizer } from "./normalize.ts";
import { createOriginFinder } from "./pairing.ts";
import { buildSourceTree } from "./source-tree.ts";
import { type CompilerOptions, inferPrintStyle } from "./style.ts";
import { createNodeWriter } from "./writer.ts";

/** A text, and the tree it parsed to before any plugin saw that. */
export interface ParsedSource {
  readonly source: string;
  readonly tree: Root;
  /** Set if `source` is a later text than the one that the positions of the changed tree refer to. */
  readonly isEdited?: boolean;
}

/** How one pipeline reads and writes Markdown. */
export interface MarkdownSyntax {
  readonly parse: (text: string) => Root;
  readonly options: CompilerOptions;
}

/** The mismatches of an output, and those that remark-stringify's output has too. */
type CheckResult = [mismatches: Mismatch[], unavoidable: Mismatch[]];

const NOTHING_OMITTED: ReadonlySet<EditedNode> = new Set();

/** Each try costs a parse. A tree that needs more than this is printed whole. */
const MAX_TRIES = 40;

/** The source, changed as little as it takes to mean `tree`. */
export function reprint(parsed: ParsedSource, tree: Root, { parse, options }: MarkdownSyntax): string {
  const normalize = createNormalizer(createNodeWriter(options));
  const [before, after] = [normalize(parsed.tree), normalize(tree)];
  if (before.meaning === after.meaning) return parsed.source;

  const bom = parsed.source.slice(0, bomLength(parsed.source));
  const body = parsed.source.slice(bom.length);
  const ending = lineEnding(body);
  // The printer relies on every line having an ending. One that is added here is taken off the output again.
  const unended = /[^\r\n]$/.test(body.slice(-1));
  const source = unended ? body + ending : body;
  const origin = buildSourceTree(source, before);
  const style = inferPrintStyle(source, origin, options);
  const writer = createNodeWriter(style.options);
  const context = { source, ending, style, writer, parse, definitionsFor: createDefinitionFinder(tree) };
  const edited = buildEditedTree(after, origin, createOriginFinder(origin, !parsed.isEdited));

  const excerptOf = createExcerpter(body, before, edited);

  const mismatchesIn = (text: string, omitted: ReadonlySet<EditedNode>): Mismatch[] => {
    let got: Root;
    try {
      got = parse(bom + text);
    } catch {
      // Some syntaxes, such as MDX, have errors. An output with one is only a reason to try again.
      return syntaxErrorIn(edited);
    }
    return findMismatches(edited, normalize(got), writer, omitted);
  };
  // What remark-stringify would give. It shows which mismatches cannot be avoided, and it is the last resort.
  const plain = (omitted: ReadonlySet<EditedNode>): string => {
    const text = createNodeWriter(withModuleWordsUnsafe(options, parse)).write(treeWithout(edited, omitted));
    return (/[^\r\n]/.test(text.slice(-1)) ? `${text}\n` : text).replace(/\r\n?|\n/g, ending);
  };
  let unavoidable: Mismatch[] | undefined;
  // An excerpt is tried first. The whole output is parsed only if there is none, or if the cuts may be to blame.
  const check = (text: string): CheckResult => {
    const excerpt = excerptOf(text);
    if (excerpt) {
      const { omitted, atCut } = excerpt;
      const mismatches = mismatchesIn(excerpt.text, omitted);
      if (mismatches.length === 0) return [mismatches, []];
      if (!mismatches.some(({ nodes }) => nodes.some(atCut)))
        return [mismatches, mismatchesIn(plain(omitted), omitted)];
    }
    const mismatches = mismatchesIn(text, NOTHING_OMITTED);
    if (mismatches.length > 0) unavoidable ??= mismatchesIn(plain(NOTHING_OMITTED), NOTHING_OMITTED);
    return [mismatches, unavoidable ?? []];
  };

  // Rewriting more of a node does not always change the output, and the same output need not be parsed twice.
  const tried = new Map<string, CheckResult>();
  while (edited.rewrite < Rewrite.everything && tried.size < MAX_TRIES) {
    const printed = printRoot(context, edited);
    const text = unended && edited.rewrite === Rewrite.nothing ? withoutLastEnding(printed) : printed;
    const result = tried.get(text) ?? check(text);
    tried.set(text, result);
    if (!rewriteMore(...result)) return bom + text;
  }
  return bom + plain(NOTHING_OMITTED);
}
