// remarkPreserve: a compiler to use in place of remark-stringify, which keeps the source of all that did not change.
import type { Root } from "mdast";
import { toMarkdown } from "mdast-util-to-markdown";
import type { Plugin, Processor } from "unified";
import { VFile } from "vfile";
import type { ParsedSource } from "../preserve/reprint.ts";
import { decode } from "../text/decode.ts";
import { BOM } from "../text/lines.ts";
import { reprintWithBoxes } from "./checked.ts";
import { type PreserveOptions, parsedSources, preserveSetups, syntaxOf } from "./pipeline.ts";

export { applySplices, type Splice } from "../text/splice.ts";
export type { MarkdownProcessor, PreserveOptions } from "./pipeline.ts";
export { preserveSplices, transform, verbatim } from "./transform.ts";

/** The text of a file. A VFile's own decoding drops a byte order mark and hides bytes that are not UTF-8. */
function textOf(file: VFile): string {
  return decode(file.value ?? "", file.path ?? "The file");
}

/** Tells remark-stringify, which has no mark of its own, from a compiler to HTML or another format. */
function writesMarkdown(compiler: ((tree: Root, file: VFile) => unknown) | undefined): boolean {
  const code = { type: "inlineCode", value: "a" } as const;
  try {
    return (
      compiler?.({ type: "root", children: [{ type: "paragraph", children: [code] }] }, new VFile()) ===
      "`a`\n"
    );
  } catch {
    // It takes another kind of tree.
    return false;
  }
}

/** Compiles a tree to the text it was parsed from, with only the changed nodes written anew. */
const remarkPreserve: Plugin<[(Readonly<PreserveOptions> | null | undefined)?], Root, string> = function (
  options,
) {
  const self = this as unknown as Processor<Root, undefined, undefined, Root, string>;
  let latest: ParsedSource | undefined;

  // The parser is wrapped, to keep a copy of each tree before plugins change it. A plugin that is added while the
  // processor freezes runs last, so remark-parse and remark-stringify have run by then, whatever the order of the calls.
  self.use(function rememberSource(this: Processor) {
    if (this !== (self as unknown)) return;
    if (self.compiler !== compile && writesMarkdown(self.compiler)) self.compiler = compile;
    if (!self.parser) return;
    const { parser } = self;
    preserveSetups.set(self, { options, parser });
    self.parser = (text, file) => {
      const source = textOf(file) === BOM + text ? BOM + text : text;
      const tree = parser(text, file);
      latest = { source, tree: structuredClone(tree) };
      parsedSources.set(tree, latest).set(file, latest);
      return tree;
    };
  });

  function compile(tree: Root, file: VFile): string {
    const syntax = syntaxOf(self, file);
    const printPlainly = (): string => toMarkdown(tree, { ...syntax.options, ...options });
    if (!preserveSetups.has(self) || tree.type !== "root") return printPlainly();
    let parsed = parsedSources.get(tree) ?? parsedSources.get(file);
    if (!parsed && file.value) parsed = { source: textOf(file), tree: syntax.parse(textOf(file)) };
    // A copy of the tree may come without its file. It is taken for the latest parse if both end at the same place.
    const end = ({ position }: Root): string | undefined => JSON.stringify(position?.end);
    if (!parsed && latest && end(tree) === end(latest.tree)) parsed = latest;
    return parsed ? reprintWithBoxes(parsed, tree, syntax) : printPlainly();
  }
  self.compiler = compile;
};

export default remarkPreserve;
