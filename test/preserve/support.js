// Pipelines for the tests of remarkPreserve, and a judge of meaning that shares no code with it.
import remarkDirective from "remark-directive";
import remarkFrontmatter from "remark-frontmatter";
import remarkGfm from "remark-gfm";
import remarkMath from "remark-math";
import remarkMdx from "remark-mdx";
import remarkParse from "remark-parse";
import remarkStringify from "remark-stringify";
import { unified } from "unified";
import remarkPreserve from "../../src/remark/preserve.ts";

export const reader = unified().use(remarkParse).use(remarkGfm).use(remarkFrontmatter).freeze();
export const preserving = reader().use(remarkPreserve).freeze();
export const reprinting = reader().use(remarkStringify).freeze();

/** The same with the syntax of documentation sites. */
export const mdxReader = reader().use(remarkMdx).use(remarkDirective).use(remarkMath).freeze();
export const mdxPreserving = mdxReader().use(remarkPreserve).freeze();
export const mdxReprinting = mdxReader().use(remarkStringify).freeze();

/** The output for `source` after `change`, a transformer. */
export function run(source, change, base = preserving) {
  const processor = base().use(() => (tree, file) => {
    const result = change(tree, file);
    return result?.type === "root" ? result : undefined;
  });
  return String(processor.processSync(source));
}

/** Every node below `tree` with its parent, in the order of the source. */
export function nodesOf(tree) {
  return (tree.children ?? []).flatMap((node) => [{ node, parent: tree }, ...nodesOf(node)]);
}

export const all = (tree, type) => nodesOf(tree).flatMap(({ node }) => (node.type === type ? node : []));
export const first = (tree, type) => all(tree, type)[0];

export const text = (value) => ({ type: "text", value });
export const paragraph = (value) => ({ type: "paragraph", children: [text(value)] });
export const item = (value, checked = null) => ({
  type: "listItem",
  checked,
  spread: false,
  children: [paragraph(value)],
});
export const list = (...children) => ({ type: "list", ordered: false, spread: false, children });

export const attribute = (name, value = null) => ({ type: "mdxJsxAttribute", name, value });
export const element = (name, attributes, ...children) => ({
  type: "mdxJsxFlowElement",
  name,
  attributes,
  children,
});
export const directive = (name, ...children) => ({
  type: "containerDirective",
  name,
  attributes: {},
  children,
});

export const withoutPositions = (tree) =>
  JSON.parse(JSON.stringify(tree, (key, value) => (key === "position" ? undefined : value)));

/** A tree without what Markdown cannot say: positions, split text, the kind of line ending, a lone child's spread. */
function meaning({ position, data, children, spread, ...fields }) {
  const result = {};
  for (const [name, value] of Object.entries(fields).sort()) {
    if (value === null || value === undefined) continue;
    result[name] = fieldMeaning(value);
  }
  if (data?.directiveLabel) result.isLabel = true;
  if (!children) return result;
  result.children = [];
  for (const child of children.map(meaning)) {
    const last = result.children.at(-1);
    if (child.type === "text" && last?.type === "text") last.value += child.value;
    else if (child.type !== "text" || child.value) result.children.push(child);
  }
  if (spread && children.length > 1) result.spread = true;
  return result;
}

function fieldMeaning(value) {
  if (typeof value === "string") return value.replace(/\r\n?/g, "\n");
  if (Array.isArray(value)) return value.map(fieldMeaning);
  return value && typeof value === "object" ? meaning(value) : value;
}

export function means(markdown, tree, processor = reader) {
  let parsed;
  try {
    parsed = processor.parse(markdown);
  } catch {
    // MDX has syntax errors.
    return false;
  }
  return JSON.stringify(meaning(parsed)) === JSON.stringify(meaning(tree));
}
