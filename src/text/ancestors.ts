/** A heading, an item or any other node, and those that it lies under, outermost first. */
export function withAncestors<Node extends { readonly parent: Node | undefined }>(node?: Node): Node[] {
  return node ? [...withAncestors(node.parent), node] : [];
}
