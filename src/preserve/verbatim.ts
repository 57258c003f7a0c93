// Makes nodes that the compiler writes exactly as they were given, for syntax that remark does not know.
import type { Nodes, RootContent, Text } from "mdast";
import { bomLength } from "../text/lines.ts";
import { shapeOf, type VerbatimMark } from "./given.ts";
import { shiftMargin } from "./margin.ts";
import { createNormalizer, holdsBlocks } from "./normalize.ts";
import type { MarkdownSyntax } from "./reprint.ts";
import { allSourceNodes, buildSourceTree, type SourceNode } from "./source-tree.ts";
import { createNodeWriter } from "./writer.ts";

function mark<Node extends Nodes>(node: Node, markdown: string, above?: VerbatimMark["above"]): Node {
  const verbatim: VerbatimMark = { markdown, shape: shapeOf(node), above };
  // A position would point into the file that the node is put in.
  delete node.position;
  return Object.assign(node, { data: { ...node.data, verbatim } });
}

export function verbatimNodes(markdown: string, { parse, options }: MarkdownSyntax): RootContent[] {
  // The line endings will be those of the file.
  const text = markdown.slice(bomLength(markdown)).replace(/\r\n?/g, "\n");
  const source = text.endsWith("\n") ? text : `${text}\n`;
  const root = buildSourceTree(source, createNormalizer(createNodeWriter(options))(parse(text)));
  const blocks = root.children.map(({ node }) => node as RootContent);

  // Parsing drops the spaces around a paragraph, but they count if it is put among other inline nodes.
  const [only] = blocks;
  if (blocks.length === 1 && only?.type === "paragraph") {
    const spaces = (pattern: RegExp): Text[] =>
      [...(pattern.exec(text) ?? [])].map((value) => mark({ type: "text", value }, value));
    only.children = [...spaces(/^[ \t]+/), ...only.children, ...spaces(/(?<![ \t])[ \t]+$/)];
  }

  // A block at the top keeps its indentation. One further in has the margin of its parent taken off.
  const sourceOf = ({ parent, startsLine, lineStart, start, end, margin }: SourceNode): string =>
    parent === root && startsLine
      ? source.slice(lineStart, end)
      : shiftMargin(source.slice(start, end), margin, "");
  for (const origin of allSourceNodes(root).slice(1)) {
    const { parent, index, lineStart } = origin;
    const previous =
      parent && holdsBlocks(parent) && origin.startsLine ? parent.children[index - 1] : undefined;
    const above = previous?.endsLine
      ? {
          markdown: sourceOf(previous),
          blankLines: source.slice(previous.nextLineStart, lineStart).split("\n").length - 1,
        }
      : undefined;
    mark(origin.node, sourceOf(origin), above);
  }
  return blocks;
}
