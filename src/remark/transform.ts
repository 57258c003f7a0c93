// The compiler as plain functions, for use outside a pipeline.
import type { Nodes, Root, RootContent } from "mdast";
import remarkFrontmatter from "remark-frontmatter";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { parseTree } from "../markdown/remark.ts";
import { blocksIn, listItemsOf } from "../preserve/items.ts";
import { isStandardNode } from "../preserve/normalize.ts";
import { verbatimNodes } from "../preserve/verbatim.ts";
import { overlay } from "../tasks/document.ts";
import type { Change, TaskDocument } from "../tasks/types.ts";
import { TaskError } from "../text/error.ts";
import { splicesBetween } from "../text/match.ts";
import type { Splice } from "../text/splice.ts";
import { reprintWithBoxes } from "./checked.ts";
import { type MarkdownProcessor, syntaxOf } from "./pipeline.ts";
import { setParsedTasks } from "./task-data.ts";

const gfm = unified().use(remarkParse).use(remarkGfm);
const withYaml = gfm().use(remarkFrontmatter);
const withYamlAndToml = gfm().use(remarkFrontmatter, ["yaml", "toml"]);

/** Reads a text as `doc.tree` does, and can write all that this gives. */
const likeDocuments: MarkdownProcessor = { parse: parseTree, data: () => withYamlAndToml.freeze().data() };

/**
 * The splices that make `source` mean `tree`: sorted, disjoint, and in UTF-16 offsets that count a byte order mark.
 * `processor` is the one that parsed the tree. The default reads GFM and YAML front matter.
 */
export function preserveSplices(
  source: string,
  tree: Root,
  processor: MarkdownProcessor = withYaml,
): Splice[] {
  const syntax = syntaxOf(processor);
  return splicesBetween(source, reprintWithBoxes({ source, tree: syntax.parse(source) }, tree, syntax));
}

const extensionNodesIn = (node: Nodes): Nodes[] =>
  isStandardNode(node) ? blocksIn(node).flatMap(extensionNodesIn) : [node];

/** Puts the document's tasks on the tree, and those that it cannot see because they are in, say, an MDX element. */
function setAllTasks(tree: Root, document: TaskDocument): void {
  const extensions = { type: "root", children: extensionNodesIn(tree) } as Root;
  if (listItemsOf(extensions).length > 0)
    setParsedTasks(extensions, overlay(tree, document.source, { dialect: document.dialect }));
  setParsedTasks(tree, document);
}

/**
 * Any edit of a document's tree, as a Change. `edit` gets a tree of its own, and changes it or returns another root.
 * `processor` gives the syntax to read and write. The default reads GFM and front matter.
 */
export function transform(
  document: TaskDocument,
  edit: (tree: Root) => unknown,
  processor: MarkdownProcessor = likeDocuments,
): Change<undefined> {
  if (typeof document?.splice !== "function") {
    throw new TaskError("invalid-argument", "transform takes a document. For a text, pass `parse(text)`.");
  }
  const [{ source }, syntax] = [document, syntaxOf(processor)];
  const parsed = { source, tree: syntax.parse(source) };
  const tree = structuredClone(parsed.tree);
  setAllTasks(tree, document);
  const result = edit(tree) as { type?: unknown; then?: unknown } | null | undefined;
  if (typeof result?.then === "function") {
    const reason =
      "The function given to transform returned a promise. Await what it needs first, and then change the tree.";
    throw new TaskError("invalid-argument", reason);
  }
  const output = reprintWithBoxes(parsed, result?.type === "root" ? (result as Root) : tree, syntax);
  return document.splice(splicesBetween(source, output));
}

/**
 * The nodes that `markdown` parses to, marked so that remarkPreserve writes them exactly as given. A single paragraph
 * may also be put among inline nodes. The default `processor` reads GFM and front matter.
 */
export function verbatim(markdown: string, processor: MarkdownProcessor = likeDocuments): RootContent[] {
  if (typeof markdown !== "string")
    throw new TaskError("invalid-argument", "verbatim takes a string of Markdown.");
  return verbatimNodes(markdown, syntaxOf(processor));
}
