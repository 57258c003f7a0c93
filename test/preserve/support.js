// Pipelines for the tests of remarkPreserve, and a judge of meaning that shares no code with it.
import remarkFrontmatter from "remark-frontmatter";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import remarkStringify from "remark-stringify";
import { unified } from "unified";
import remarkPreserve from "../../src/remark/preserve.ts";

export const reader = unified().use(remarkParse).use(remarkGfm).use(remarkFrontmatter).freeze();
export const preserving = reader().use(remarkPreserve).freeze();
export const reprinting = reader().use(remarkStringify).freeze();

/** The output for `source` after `change`, a transformer. */
export function run(source, change) {
  const processor = preserving().use(() => (tree, file) => {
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

export const withoutPositions = (tree) =>
  JSON.parse(JSON.stringify(tree, (key, value) => (key === "position" ? undefined : value)));

/** A tree without what Markdown cannot say: positions, split text, the kind of line ending, a lone child's spread. */
function meaning({ position, data, children, spread, ...fields }) {
  const result = {};
  for (const [name, value] of Object.entries(fields).sort()) {
    if (value === null || value === undefined) continue;
    result[name] = typeof value === "string" ? value.replace(/\r\n?/g, "\n") : value;
  }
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

export const means = (markdown, tree) =>
  JSON.stringify(meaning(reader.parse(markdown))) === JSON.stringify(meaning(tree));
