// Whether `[a]` is a link depends on the definitions in the whole file. So a part of a file is parsed together with
// a stand-in for each definition that it may refer to.
import type { Nodes } from "mdast";
import { lazily } from "../text/memo.ts";

/** Gives the Markdown to put after `text`, so that its references are read as they are in the file. */
export type DefinitionFinder = (text: string) => string;

/** Labels match whatever their case and spacing. Some letters only become equal in both conversions. */
const keyOf = (label: string): string => label.replace(/\s+/g, " ").trim().toLowerCase().toUpperCase();

function addLabels(node: Nodes, labels: Set<string>): Set<string> {
  if (node.type === "definition") labels.add(keyOf(node.identifier || node.label || ""));
  if (node.type === "footnoteDefinition") labels.add(keyOf(`^${node.identifier || node.label}`));
  if ("children" in node && node.type !== "paragraph")
    for (const child of node.children ?? []) addLabels(child, labels);
  return labels;
}

export function createDefinitionFinder(tree: Nodes): DefinitionFinder {
  const defined = lazily(() => addLabels(tree, new Set()));
  return (text) => {
    const used = new Set(
      [...text.matchAll(/\[((?:\\.|[^[\]\\])+)\]/gs)].map(([, label = ""]) => keyOf(label)),
    );
    return [...used].map((label) => (defined().has(label) ? `\n\n[${label}]: a` : "")).join("");
  };
}
