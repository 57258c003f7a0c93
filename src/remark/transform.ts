// The compiler as plain functions, for use outside a pipeline.
import type { ListItem, Nodes, Root, RootContent } from "mdast";
import remarkFrontmatter from "remark-frontmatter";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { type Processor, unified } from "unified";
import { frontMatterText } from "../markdown/front-matter.ts";
import { givenMarkdown } from "../preserve/given.ts";
import { blocksIn, listItemsOf } from "../preserve/items.ts";
import { isStandardNode } from "../preserve/normalize.ts";
import type { MarkdownSyntax } from "../preserve/reprint.ts";
import { verbatimNodes } from "../preserve/verbatim.ts";
import { overlay } from "../tasks/document.ts";
import { isTask, readLine } from "../tasks/line/line.ts";
import type { Change, TaskDocument } from "../tasks/types.ts";
import { TaskError } from "../text/error.ts";
import { splicesBetween } from "../text/match.ts";
import { onceForEach } from "../text/once.ts";
import type { Splice } from "../text/splice.ts";
import { reprintWithBoxes } from "./checked.ts";
import { type MarkdownProcessor, syntaxOf } from "./pipeline.ts";
import { setParsedTasks } from "./task-data.ts";
import { headOfItem, markTextBox } from "./text-box.ts";

const plain = unified().use(remarkParse);
const withYaml = plain().use(remarkGfm).use(remarkFrontmatter);

/** A plugin of its own, so that it does not replace the options of a processor's remark-frontmatter. */
function bothFrontMatters(this: Processor): void {
  remarkFrontmatter.call(this, ["yaml", "toml"]);
}

const withDocumentSyntax = onceForEach((processor: MarkdownProcessor): MarkdownSyntax => {
  // Once it is frozen, its syntax cannot change.
  const gfm = (processor as unknown as Processor).freeze()().use(remarkGfm);
  const [full, bare] = [syntaxOf(gfm().use(bothFrontMatters)), syntaxOf(gfm)];
  // As in `doc.tree`, a `---` that nothing closes opens no front matter.
  return { ...full, parse: (text) => (frontMatterText(text) ? full : bare).parse(text) };
});

/** The syntax of `processor`, and with it the GFM and the front matter that every document has. */
function documentSyntaxOf(processor: MarkdownProcessor): MarkdownSyntax {
  if (typeof processor !== "function") {
    const reason =
      "transform takes a unified processor, such as `unified().use(remarkParse).use(remarkMdx)`.";
    throw new TaskError("invalid-argument", reason);
  }
  return withDocumentSyntax(processor);
}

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
 * `processor` adds syntax, such as MDX, to GFM and front matter.
 */
export function transform(
  document: TaskDocument,
  edit: (tree: Root) => unknown,
  processor: MarkdownProcessor = plain,
): Change<undefined> {
  if (typeof document?.splice !== "function") {
    throw new TaskError("invalid-argument", "transform takes a document. For a text, pass `parse(text)`.");
  }
  const [{ source }, syntax] = [document, documentSyntaxOf(processor)];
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

/** An item from `verbatim` has no `data.task`, but `checked` should still change the box that it has. */
function markGivenBox(item: ListItem): void {
  const head = typeof item.checked === "boolean" ? undefined : headOfItem(item);
  const line = head && readLine(givenMarkdown(head, undefined)?.split("\n")[0] ?? "");
  if (!line || !isTask(line)) return;
  item.data = { ...item.data, boxIsText: true };
  markTextBox(item, line.symbol);
}

/**
 * The nodes that `markdown` parses to, marked so that remarkPreserve writes them exactly as given. A single paragraph
 * may also be put among inline nodes. The default `processor` reads GFM and front matter. `Node` is the type that
 * the caller needs them to have, and is not checked.
 */
export function verbatim<Node extends RootContent = RootContent>(
  markdown: string,
  processor?: MarkdownProcessor,
): Node[] {
  if (typeof markdown !== "string")
    throw new TaskError("invalid-argument", "verbatim takes a string of Markdown.");
  const children = verbatimNodes(markdown, processor ? syntaxOf(processor) : documentSyntaxOf(plain));
  for (const item of listItemsOf({ type: "root", children })) markGivenBox(item);
  return children as Node[];
}
