// For tables of cases that each read as a name, the text before, a change, and the exact text after.
import { describe, expect, test } from "vitest";
import { all, first, reader, run, text, withoutPositions } from "./support.js";

export const replace = (from, to) => (tree) => {
  for (const node of all(tree, "text")) node.value = node.value.replace(from, to);
};
export const set =
  (type, fields, index = 0) =>
  (tree) =>
    void Object.assign(all(tree, type)[index], fields);
export const childrenOf = (tree, type) => (type === "root" ? tree : first(tree, type)).children;
export const insert =
  (type, index, ...nodes) =>
  (tree) =>
    childrenOf(tree, type).splice(index, 0, ...structuredClone(nodes));
export const remove = (type, index) => (tree) => childrenOf(tree, type).splice(index, 1);
export const move = (type, from, to) => (tree) => {
  const children = childrenOf(tree, type);
  children.splice(to, 0, ...children.splice(from, 1));
};
export const append = (markdown) => (tree) =>
  tree.children.push(...withoutPositions(reader.parse(markdown)).children);
export const cell = (value) => ({ type: "tableCell", children: [text(value)] });
export const row = (...values) => ({ type: "tableRow", children: values.map(cell) });

export const edit = (type, name, from, to) => (tree) => {
  const node = first(tree, type);
  node[name] = node[name].replace(from, to);
};

/** Runs each case on the parsed tree, and on a copy of it without positions. */
export function testCases(groups, processor) {
  describe.each(Object.entries(groups))("%s", (_, cases) => {
    test.each(cases)("%s", (_name, source, change, expected) => {
      expect(run(source, change, processor)).toBe(expected);
      const onCopy = (tree) => {
        const copy = withoutPositions(tree);
        change(copy);
        return copy;
      };
      expect(run(source, onCopy, processor), "on a copy without positions").toBe(expected);
    });
  });
}
