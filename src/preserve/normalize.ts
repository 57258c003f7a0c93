// Reduces a tree to what it means as Markdown. Nodes that mean the same get the same number, whatever their
// positions and data, so that whole subtrees can be compared at once.
import type { Nodes, Parents, RootContent } from "mdast";
import { givenMarkdown } from "./given.ts";
import { BLOCK_HOLDERS, BLOCK_TYPES, INLINE_HOLDERS, INLINE_TYPES, NOTHING_IF_EMPTY } from "./kinds.ts";
import { literalNode, type NodeWriter, realNode } from "./writer.ts";

export interface NormalNode {
  /** The mdast node. If its children needed tidying, this is a copy that has the tidied ones. */
  readonly node: Nodes;
  /** The type and the fields as one string, leaving out the children and `spread`. */
  readonly ownMeaning: string;
  /** Equal for two nodes exactly when they, and all that they hold, mean the same. */
  readonly meaning: number;
  readonly children: readonly NormalNode[];
}

/** The fields that Markdown can express, for each type that mdast defines. */
const MEANINGFUL_FIELDS: Readonly<Record<string, readonly string[]>> = {
  blockquote: [],
  break: [],
  code: ["lang", "meta", "value"],
  definition: ["label", "url", "title"],
  delete: [],
  emphasis: [],
  footnoteDefinition: ["label"],
  footnoteReference: ["label"],
  heading: ["depth"],
  html: ["value"],
  image: ["alt", "url", "title"],
  imageReference: ["alt", "label", "referenceType"],
  inlineCode: ["value"],
  link: ["url", "title"],
  linkReference: ["label", "referenceType"],
  list: ["ordered", "start"],
  listItem: ["checked"],
  paragraph: [],
  root: [],
  strong: [],
  table: ["align"],
  tableCell: [],
  tableRow: [],
  text: ["value"],
  thematicBreak: [],
  yaml: ["value"],
};

/** Whether mdast defines the type of a node, as opposed to an extension. */
export const isStandardNode = (node: Nodes): boolean => node.type in MEANINGFUL_FIELDS;

/** Whether the children of a node are blocks. The node of an unknown extension is judged by what it holds. */
export function holdsBlocks({ node, children }: NormalNode): boolean {
  if (BLOCK_HOLDERS.has(node.type)) return true;
  if (isStandardNode(node) || INLINE_HOLDERS.has(node.type)) return false;
  return children.some((child) => BLOCK_TYPES.has(realNode(child.node).type) || holdsBlocks(child));
}

/** A field as text to compare. A missing value, null and the default give the same text, and so do all line endings. */
export function fieldText(node: Nodes, name: string): string {
  if (node.type === "list") {
    return !node.ordered ? "" : String(name === "start" ? (node.start ?? 1) : true);
  }
  if (node.type === "table") return (node.align ?? []).join().replace(/,+$/, "");
  const fields = node as unknown as Record<string, unknown>;
  const text = String((name === "label" ? fields.label || fields.identifier : fields[name]) ?? "");
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

/** The fields in which two nodes of one type differ. */
export function changedFields(before: Nodes, after: Nodes): string[] {
  return (MEANINGFUL_FIELDS[after.type] ?? ["value"]).filter(
    (name) => fieldText(before, name) !== fieldText(after, name),
  );
}

/** Whether a list or an item has blank lines between its children. Undefined if it does not say, or has only one. */
export function spreadOf({ node, children }: NormalNode): boolean | undefined {
  return "spread" in node && children.length > 1 ? (node.spread ?? undefined) : undefined;
}

/** Gives a function that normalizes trees. Only the `meaning` numbers from one such function can be compared. */
export function createNormalizer(writer: NodeWriter): (tree: Nodes) => NormalNode {
  const meanings = new Map<string, number>();

  const make = (given: Nodes, children: readonly NormalNode[]): NormalNode => {
    const untidy =
      "children" in given &&
      (given.children.length !== children.length ||
        children.some((child, index) => child.node !== given.children[index]));
    const node = untidy ? ({ ...given, children: children.map((child) => child.node) } as Nodes) : given;
    let ownMeaning: string = node.type;
    const names = MEANINGFUL_FIELDS[node.type];
    if (names) for (const name of names) ownMeaning += `\0${fieldText(node, name)}`;
    else ownMeaning += `\0${describeExtension(node, writer)}`;
    let key = `${ownMeaning}\0${children.length > 1 && "spread" in node && node.spread ? "loose" : ""}`;
    for (const child of children) key += `,${child.meaning}`;
    const meaning = meanings.get(key) ?? meanings.size;
    meanings.set(key, meaning);
    return { node, ownMeaning, meaning, children };
  };

  // Plugins leave trees that no parser would make, with text nodes side by side or empty paragraphs. These are
  // tidied into the tree that their Markdown would parse to.
  const normalize = (node: Nodes, parent?: Nodes): NormalNode => {
    const markdown = givenMarkdown(node, parent);
    if (markdown !== undefined) return make(literalNode(markdown, node), []);
    if (!("children" in node && node.children)) return make(withLineFeeds(node), []);
    const children: NormalNode[] = [];
    for (const given of fittingChildren(node)) {
      const child = normalize(given, node);
      const [last, next] = [children.at(-1)?.node, child.node];
      if (next.type === "text" && last?.type === "text") {
        children[children.length - 1] = normalize({ type: "text", value: last.value + (next.value ?? "") });
      } else if (next.type === "text" ? next.value : child.children[0] || !NOTHING_IF_EMPTY.has(next.type)) {
        children.push(child);
      }
    }
    return make(node, children);
  };
  return (tree) => normalize(tree);
}

/** Turns the line endings in a value into LF, because mdast-util-to-markdown would take a CRLF for two. */
function withLineFeeds(node: Nodes): Nodes {
  const hasReturn = "value" in node && typeof node.value === "string" && node.value.includes("\r");
  return hasReturn ? { ...node, value: fieldText(node, "value") } : node;
}

/** The children of a node, as blocks if it holds blocks, and as inline nodes if it holds those. */
function fittingChildren({ type, children }: Parents): readonly Nodes[] {
  if (BLOCK_HOLDERS.has(type)) return asBlocks(children);
  const holdsParagraph = INLINE_HOLDERS.has(type) && children.some((child) => child.type === "paragraph");
  return holdsParagraph
    ? children.flatMap((child): Nodes[] => (child.type === "paragraph" ? child.children : [child]))
    : children;
}

/** Replaces a nested root with its children, and puts inline nodes that stand among blocks into paragraphs. */
function asBlocks(children: readonly Nodes[]): Nodes[] {
  const blocks: Nodes[] = [];
  let run: RootContent[] | undefined;
  for (const child of children.flatMap((node) => (node.type === "root" ? asBlocks(node.children) : node))) {
    if (!INLINE_TYPES.has(child.type)) {
      blocks.push(child);
      run = undefined;
    } else if (run) run.push(child as RootContent);
    else {
      run = [child as RootContent];
      blocks.push({ type: "paragraph", children: run } as Nodes);
    }
  }
  return blocks;
}

/** Attributes that are kept by name, as a directive's are, mean the same in any order. */
function attributesInOrder(node: Nodes): { attributes?: object } {
  const attributes = "attributes" in node ? node.attributes : undefined;
  if (!attributes || typeof attributes !== "object" || Array.isArray(attributes)) return {};
  return { attributes: Object.fromEntries(Object.entries(attributes).sort(([a], [b]) => (a < b ? -1 : 1))) };
}

/**
 * The own meaning of a node that an extension defines. Only its handler knows which fields count, and some are kept
 * in `data`, so the node is described by the Markdown that the handler writes for it.
 */
function describeExtension(node: Nodes, writer: NodeWriter): string {
  const holding = (...children: object[]): Nodes =>
    ({ ...node, ...attributesInOrder(node), ...("children" in node && { children }) }) as Nodes;
  const alone = holding();
  try {
    // The `data` of the first child can count too: it is what makes a paragraph the label of a directive.
    const data = "children" in node ? node.children[0]?.data : undefined;
    const sample = { type: "paragraph", children: [{ type: "text", value: "a" }] };
    const marked = data && writer.write(holding({ ...sample, data })) !== writer.write(holding(sample));
    return writer.write(alone).replace(/\r\n?/g, "\n") + (marked ? "\0marked" : "");
  } catch {
    // A node without a handler can still keep its source. If it has to be written, the error is thrown again there.
    return JSON.stringify(alone, (key, value) => (key === "position" || key === "data" ? undefined : value));
  }
}
