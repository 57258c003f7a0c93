// remarkPreserve: a compiler to use in place of remark-stringify, which keeps the source of all that did not change.
import type { Root } from "mdast";
import { type Options, toMarkdown } from "mdast-util-to-markdown";
import remarkFrontmatter from "remark-frontmatter";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { type Plugin, type Processor, unified } from "unified";
import { VFile } from "vfile";
import { type MarkdownSyntax, type ParsedSource, reprint } from "../preserve/reprint.ts";
import { decode } from "../text/decode.ts";
import { BOM } from "../text/lines.ts";
import { splicesBetween } from "../text/match.ts";
import type { Splice } from "../text/splice.ts";

export { applySplices, type Splice } from "../text/splice.ts";

/** remark-stringify's options. They shape new nodes only, and win over the file's own style. */
export type PreserveOptions = Omit<Options, "extensions">;

/** The part of a unified processor that is needed here. */
export interface MarkdownProcessor {
  parse(text: string): unknown;
  data(): object;
}

/**
 * What was parsed, to be looked up by the tree or by the file. Both are needed, because a plugin may return another
 * tree, and `stringify` may be called without the file. The keys are weak, so nothing outlives its pipeline.
 */
const parses = new WeakMap<Root | VFile, ParsedSource>();

function syntaxOf(
  processor: MarkdownProcessor,
  parse: MarkdownSyntax["parse"],
  options?: PreserveOptions | null,
): MarkdownSyntax {
  const data: { settings?: Options; toMarkdownExtensions?: Options[] } = processor.data();
  return { parse, options: { ...data.settings, ...options, extensions: data.toMarkdownExtensions ?? [] } };
}

/** The text of a file. A VFile's own decoding drops a byte order mark and hides bytes that are not UTF-8. */
function textOf(file: VFile): string {
  return decode(file.value ?? "", file.path ?? "The file");
}

/** Compiles a tree to the text it was parsed from, with only the changed nodes written anew. */
const remarkPreserve: Plugin<[(Readonly<PreserveOptions> | null | undefined)?], Root, string> = function (
  options,
) {
  const self = this as unknown as Processor<Root, undefined, undefined, Root, string>;
  let parser: typeof self.parser;
  let latest: ParsedSource | undefined;

  // The parser is wrapped, to keep a copy of each tree before plugins change it. A plugin that is added while the
  // processor freezes runs last, so remark-parse has set the parser by then, whatever the order of the `use` calls.
  self.use(function rememberSource(this: Processor) {
    if (this !== (self as unknown) || !self.parser) return;
    const inner = self.parser;
    parser = inner;
    self.parser = (text, file) => {
      const source = textOf(file) === BOM + text ? BOM + text : text;
      const tree = inner(text, file);
      latest = { source, tree: structuredClone(tree) };
      parses.set(tree, latest).set(file, latest);
      return tree;
    };
  });

  self.compiler = (tree, file) => {
    // Trial parses get a file of their own, so that their messages and data stay off the real one.
    const parse = (value: string): Root =>
      parser ? parser(value, new VFile({ cwd: file.cwd, history: file.history, value })) : self.parse(value);
    const syntax = syntaxOf(self, parse, options);
    let parsed = parses.get(tree) ?? parses.get(file);
    if (!parsed && parser && file.value) parsed = { source: textOf(file), tree: parse(textOf(file)) };
    // A copy of the tree may come without its file. It is taken for the latest parse if both end at the same place.
    const end = ({ position }: Root): string | undefined => JSON.stringify(position?.end);
    if (!parsed && latest && end(tree) === end(latest.tree)) parsed = latest;
    return parsed && parser && tree.type === "root"
      ? reprint(parsed, tree, syntax)
      : toMarkdown(tree, syntax.options);
  };
};

export default remarkPreserve;

/**
 * The splices that make `source` mean `tree`: sorted, disjoint, and in UTF-16 offsets that count a byte order mark.
 * `processor` is the one that parsed the tree. The default reads GFM and YAML front matter.
 */
export function preserveSplices(
  source: string,
  tree: Root,
  processor: MarkdownProcessor = unified().use(remarkParse).use(remarkGfm).use(remarkFrontmatter),
): Splice[] {
  const parse = (text: string): Root => processor.parse(text) as Root;
  const parsed = { source, tree: parse(source) };
  return splicesBetween(source, reprint(parsed, tree, syntaxOf(processor, parse)));
}
