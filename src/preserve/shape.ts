// What a tree means as Markdown. Nodes that mean the same get the same number, whatever their positions and data.
import type { Nodes, RootContent } from "mdast";
import type { Writer } from "./writer.ts";

export interface Shape {
  /** The node, with its children tidied as `children` are. */
  readonly node: Nodes;
  /** The type and the fields, apart from children and `spread`. */
  readonly own: string;
  readonly id: number;
  readonly children: readonly Shape[];
}

/** The fields that Markdown can express, for each type that mdast defines. */
const FIELDS: Readonly<Record<string, readonly string[]>> = {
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

const types = (names: string): ReadonlySet<string> => new Set(names.split(" "));
const CONTAINERS = types("root blockquote list listItem footnoteDefinition table");
const BLOCKS = types("paragraph heading list blockquote code table thematicBreak definition");
const INLINES = types(
  "text emphasis strong delete inlineCode break link linkReference image imageReference footnoteReference",
);
const NOTHING_IF_EMPTY = types("paragraph list table emphasis strong delete");

/** Whether mdast defines the type of a node, as opposed to an extension. */
export const isStandard = (node: Nodes): boolean => node.type in FIELDS;

/** Whether the children of a node each take whole lines. An extension's node is judged by what it holds. */
export function holdsBlocks({ node, children }: Shape): boolean {
  if (isStandard(node)) return CONTAINERS.has(node.type);
  return children.some((child) => BLOCKS.has(child.node.type));
}

/** A field as text, in which absent, null and the default are the same, as are all line endings. */
export function field(node: Nodes, name: string): string {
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
  return (FIELDS[after.type] ?? ["value"]).filter((name) => field(before, name) !== field(after, name));
}

/** `spread` as a list or an item has it. Undefined where it is left open or can make no difference. */
export function spreadOf({ node, children }: Shape): boolean | undefined {
  return "spread" in node && children.length > 1 ? (node.spread ?? undefined) : undefined;
}

/** Gives a function that shapes trees. Numbers are comparable among the trees of one such function. */
export function createShaper(writer: Writer): (tree: Nodes) => Shape {
  const ids = new Map<string, number>();

  const make = (given: Nodes, children: readonly Shape[]): Shape => {
    const untidy =
      "children" in given &&
      (given.children.length !== children.length ||
        children.some((child, index) => child.node !== given.children[index]));
    const node = untidy ? ({ ...given, children: children.map((child) => child.node) } as Nodes) : given;
    let own: string = node.type;
    const names = FIELDS[node.type];
    if (names) for (const name of names) own += `\0${field(node, name)}`;
    else own += `\0${describeExtension(node, writer)}`;
    let key = `${own}\0${children.length > 1 && "spread" in node && node.spread ? "loose" : ""}`;
    for (const child of children) key += `,${child.id}`;
    const id = ids.get(key) ?? ids.size;
    ids.set(key, id);
    return { node, own, id, children };
  };

  // Plugins leave trees that no parser would make. Tidy them into the tree that they stand for.
  const shape = (node: Nodes): Shape => {
    if (!("children" in node && node.children)) return make(withLineFeeds(node), []);
    const children: Shape[] = [];
    for (const given of CONTAINERS.has(node.type) ? asBlocks(node.children) : node.children) {
      const child = shape(given);
      const last = children.at(-1)?.node;
      if (given.type === "text" && last?.type === "text") {
        children[children.length - 1] = shape({ type: "text", value: last.value + (given.value ?? "") });
      } else if (
        given.type === "text" ? given.value : child.children[0] || !NOTHING_IF_EMPTY.has(given.type)
      ) {
        children.push(child);
      }
    }
    return make(node, children);
  };
  return shape;
}

/** The handlers would take a CRLF for two line endings. */
function withLineFeeds(node: Nodes): Nodes {
  const hasReturn = "value" in node && typeof node.value === "string" && node.value.includes("\r");
  return hasReturn ? { ...node, value: field(node, "value") } : node;
}

/** Opens nested roots, and puts inline nodes that stand among blocks into paragraphs. */
function asBlocks(children: readonly Nodes[]): Nodes[] {
  const blocks: Nodes[] = [];
  let run: RootContent[] | undefined;
  for (const child of children.flatMap((node) => (node.type === "root" ? asBlocks(node.children) : node))) {
    if (!INLINES.has(child.type)) {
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

/** Only its handler knows which fields of an extension's node count, and some keep them in `data`. */
function describeExtension(node: Nodes, writer: Writer): string {
  const holding = (...children: object[]): Nodes =>
    ("children" in node ? { ...node, children } : node) as Nodes;
  const alone = holding();
  try {
    // A directive's label is a paragraph that `data` marks as one.
    const data = "children" in node ? node.children[0]?.data : undefined;
    const sample = { type: "paragraph", children: [{ type: "text", value: "a" }] };
    const marked = data && writer.write(holding({ ...sample, data })) !== writer.write(holding(sample));
    return writer.write(alone).replace(/\r\n?/g, "\n") + (marked ? "\0marked" : "");
  } catch {
    // A node without a handler can still be kept. If it must be written, the same error surfaces there.
    return JSON.stringify(alone, (key, value) => (key === "position" || key === "data" ? undefined : value));
  }
}
