// The source-keeping compiler, and the place to start reading this folder. It prints the changed tree with as much
// of the source as it can, parses that output, and writes more anew wherever the result differs from the tree.
//
// The nodes pass through three forms: normalize.ts reduces both trees to what they mean, source-tree.ts places the
// parsed one in the source, and edited-tree.ts links the changed one to that. extensions/ prints MDX, directives
// and math. fitting.ts and closers.ts depart from the tree where it would damage a site's page. mirror/ goes the other way too, and makes a tree follow an edit of its text.
import type { Root } from "mdast";
import { frontMatterText } from "../markdown/front-matter.ts";
import { TaskError } from "../text/error.ts";
import { bomLength, lineEnding } from "../text/lines.ts";
import { printRoot } from "./block.ts";
import { type PlacedTree, withClosersInPlace } from "./closers.ts";
import { buildEditedTree, type EditedNode, Rewrite } from "./edited-tree.ts";
import { createExcerpter, treeWithout } from "./excerpt.ts";
import { withModuleWordsUnsafe } from "./extensions/module-words.ts";
import { fittedTree } from "./fitting.ts";
import { createDefinitionFinder } from "./labels.ts";
import { withoutLastEnding } from "./margin.ts";
import { findMismatches, type Mismatch, rewriteMore, syntaxErrorIn } from "./mismatches.ts";
import { createNormalizer, type NormalNode } from "./normalize.ts";
import { createOriginFinder } from "./pairing.ts";
import { buildSourceTree, type SourceNode } from "./source-tree.ts";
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

export interface Reprinted {
  readonly text: string;
  /** Whether the text departs from the tree on purpose, as it does to keep a closer last. */
  readonly isFitted: boolean;
}

const isUnended = (text: string): boolean => /[^\r\n]/.test(text.slice(-1));

/** The printer relies on every line having an ending. One that is added here is taken off the output again. */
const ended = (text: string, ending: string): string => (isUnended(text) ? text + ending : text);

/** A parser that knows no front matter takes it for a rule and a heading, which a plugin then changes like any other. */
function refuseChangedFrontMatter({ source, tree }: ParsedSource, output: string): void {
  const old = frontMatterText(source).trimEnd();
  const [first] = tree.children;
  if (!old || !first || !["thematicBreak", "paragraph", "heading"].includes(first.type)) return;
  if (frontMatterText(output).trimEnd() === old) return;
  const use = old.startsWith("+") ? '.use(remarkFrontmatter, ["yaml", "toml"])' : ".use(remarkFrontmatter)";
  const reason = `A change reaches into the front matter, which this pipeline reads as ordinary markdown. Add remark-frontmatter to it: ${use}.`;
  throw new TaskError("unsafe-edit", reason);
}

/** The source, changed as little as it takes to mean `tree`. */
export function reprint(parsed: ParsedSource, tree: Root, syntax: MarkdownSyntax): Reprinted {
  const normalize = createNormalizer(createNodeWriter(syntax.options));
  const [before, asked] = [normalize(parsed.tree), normalize(tree)];
  if (before.meaning === asked.meaning) return { text: parsed.source, isFitted: false };

  const bom = parsed.source.slice(0, bomLength(parsed.source));
  const body = parsed.source.slice(bom.length);
  const ending = lineEnding(body);
  const source = ended(body, ending);
  const origin = buildSourceTree(source, before);
  const findOrigins = createOriginFinder(origin, !parsed.isEdited);
  const linked = buildEditedTree(asked, origin, findOrigins);
  const fitted = fittedTree(linked, source);
  const after = fitted === asked.node ? asked : normalize(fitted);
  const edited = after === asked ? linked : buildEditedTree(after, origin, findOrigins);

  const printed = printChecked({ bom, body, before, edited, normalize }, syntax);
  const whole = ended(printed, ending);
  const place = (): PlacedTree => {
    const root = buildSourceTree(whole, normalize(syntax.parse(whole)));
    return { source: whole, edited: buildEditedTree(after, root, createOriginFinder(root, false)) };
  };
  const placed = withClosersInPlace({ source, edited }, whole, place, syntax.parse);
  const text = bom + (isUnended(printed || body) ? withoutLastEnding(placed) : placed);
  refuseChangedFrontMatter(parsed, text);
  return { text, isFitted: after !== asked || placed !== whole };
}

interface PrintJob {
  readonly bom: string;
  /** The source without `bom`, and the tree that it parsed to. */
  readonly body: string;
  readonly before: NormalNode;
  readonly edited: EditedNode;
  readonly normalize: (tree: Root) => NormalNode;
}

/** Prints until the output, which has no byte order mark, parses to the changed tree. */
function printChecked(
  { bom, body, before, edited, normalize }: PrintJob,
  { parse, options }: MarkdownSyntax,
): string {
  const ending = lineEnding(body);
  const [source, unended] = [ended(body, ending), isUnended(body)];
  const origin = edited.origin as SourceNode;
  const style = inferPrintStyle(source, origin, options);
  const writer = createNodeWriter(style.options);
  const context = {
    source,
    ending,
    style,
    writer,
    parse,
    definitionsFor: createDefinitionFinder(edited.node),
  };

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
    return ended(text, "\n").replace(/\r\n?|\n/g, ending);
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
    if (!rewriteMore(...result)) return text;
  }
  return plain(NOTHING_OMITTED);
}
