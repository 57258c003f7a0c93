// Prints a node that holds text or nothing: a paragraph, heading, code block, link and the like.
import type { Nodes, Parents } from "mdast";
import type { ConstructName } from "mdast-util-to-markdown";
import { type Draft, intact, Level } from "./draft.ts";
import type { Origin } from "./origin.ts";
import { copy, type Page, write } from "./page.ts";
import { patchShell } from "./patch.ts";
import { field } from "./shape.ts";
import { keptWords, type Piece } from "./words.ts";
import { type Setting, verbatim } from "./writer.ts";

export interface Spot extends Setting {
  readonly margin: string;
  /** That of the block this is in. */
  readonly level: number;
  /** What an ancestor found for the texts in here. */
  readonly words?: ReadonlyMap<Draft, readonly Piece[]> | undefined;
}

/** For each parent: the constructs its handler enters, and what stands on either side of its children. */
const INSIDE: Readonly<Record<string, readonly [readonly string[], string, string]>> = {
  paragraph: [["paragraph", "phrasing"], "\n", "\n"],
  heading: [["headingAtx", "phrasing"], "# ", "\n"],
  setext: [["headingSetext", "phrasing"], "\n", "\n"],
  tableCell: [["table", "tableRow", "tableCell", "phrasing"], "|", "|"],
  link: [["link", "label"], "[", "]"],
  linkReference: [["linkReference", "label"], "[", "]"],
  emphasis: [["emphasis"], "*", "*"],
  strong: [["strong"], "*", "*"],
  delete: [["strikethrough"], "~", "~"],
  other: [["phrasing"], "[", "]"],
};

/** Enough of what comes before a text to see that it would open a list or a URL. */
const CONTEXT = 12;

export function printNode(page: Page, draft: Draft, spot: Spot): string {
  const { node, origin } = draft;
  const { margin, level } = spot;
  const hasChildren = draft.children.length > 0;
  const same = intact(draft);
  if (same && (level < Level.shell || !hasChildren)) return copy(page, same, same.margin, margin);
  if (level >= Level.whole) return write(page, node, margin, spot);
  if (showsItsUrl(node)) {
    const bare = level === Level.keep && origin && !/[[<]/.test(page.source.charAt(origin.start));
    return bare ? field(draft.children[0]?.node ?? node, "value") : write(page, node, margin, spot);
  }

  const patchable = origin && (level === Level.keep || (hasChildren && draft.own === origin.own));
  const shell = patchable && !isOwnLabel(page, origin) && patchShell(page, draft, origin, margin);
  if (shell) {
    const setext = node.type === "heading" && !shell.head.startsWith("#");
    return shell.head + printChildren(page, draft, spot, setext ? "setext" : node.type) + shell.tail;
  }
  if (!(hasChildren && (draft.rooted || spot.words))) return write(page, node, margin, spot);
  const children = [verbatim(printChildren(page, draft, { ...spot, margin: "" }))];
  return write(page, { ...node, children } as Nodes, margin, spot);
}

/** A link that can be written as its URL alone. */
function showsItsUrl(node: Nodes): boolean {
  if (node.type !== "link" || node.title || node.children.length !== 1) return false;
  const [text] = node.children;
  return (
    text?.type === "text" && ["", "mailto:", "http://"].some((scheme) => scheme + text.value === node.url)
  );
}

/** In `<url>`, a bare URL and `[label]`, other text would lead somewhere else. */
function isOwnLabel(page: Page, { node, start }: Origin): boolean {
  if (node.type === "linkReference" || node.type === "imageReference") return node.referenceType !== "full";
  return node.type === "link" && page.source[start] !== "[";
}

export function printChildren(
  page: Page,
  parent: Draft,
  spot: Spot,
  kind: string = parent.node.type,
): string {
  const { children } = parent;
  const { margin, level } = spot;
  const [entered = [], opening = "", closing = ""] = INSIDE[kind] ?? INSIDE.other ?? [];
  const stack = [...(spot.stack ?? []), ...(entered as ConstructName[])];
  const inherited = parent.origin ? undefined : spot.words;
  const words = level < Level.shell ? (inherited ?? keptWords(page.source, parent, level)) : undefined;

  // What text must escape depends on how its neighbours are written, so those come first.
  const printed = children.map((child, index) => {
    if (child.node.type === "text") return field(child.node, "value");
    const edge = (sibling: Draft | undefined): string | undefined =>
      sibling && (sibling.node.type === "text" ? sibling.node.value : "`");
    const before = (edge(children[index - 1]) ?? opening).slice(-1);
    const after = (edge(children[index + 1]) ?? closing).charAt(0);
    return printNode(page, child, {
      margin,
      level,
      words,
      stack,
      before,
      after,
      parent: parent.node as Parents,
    });
  });

  return children
    .map((child, index) => {
      const value = printed[index] as string;
      if (child.node.type !== "text") return value;
      const same = words && !words.has(child) && intact(child);
      if (same) return copy(page, same, same.margin, margin);
      const [previous, next] = [children[index - 1]?.node, children[index + 1]?.node];
      const before = previous?.type === "break" ? "\n" : (printed[index - 1]?.slice(-1) ?? opening);
      const after = printed[index + 1]?.charAt(0) ?? closing;
      const pieces = words?.get(child) ?? [{ value }];
      const context = before + value + after;
      let offset = before.length;
      return pieces
        .map((piece, at) => {
          const start = offset;
          offset += piece.value.length;
          if (piece.kept) return copy(page, piece.kept, piece.kept.margin, margin);
          const text = { ...child.node, value: piece.value } as Nodes;
          const siblings = [at === 0 && previous, text, at === pieces.length - 1 && next].filter(Boolean);
          return write(page, text, margin, {
            stack,
            parent: { ...parent.node, children: siblings } as Parents,
            before: context.slice(Math.max(0, start - CONTEXT), start),
            after: context.charAt(offset),
          });
        })
        .join("");
    })
    .join("");
}
