// Makes the nodes of a pipeline's tree mean what some freshly parsed nodes do. It changes them in place and keeps
// every node that it can, because plugins hold on to nodes and keep their own data on them.
import type { ListItem, Nodes, Parents } from "mdast";
import { changedRanges } from "../../text/match.ts";
import type { NormalNode } from "../normalize.ts";

export interface GraftRules {
  readonly normalize: (node: Nodes) => NormalNode;
  /** The item that an edit was made to. It may look like its neighbours, so it is paired by being named. */
  readonly subject?: ListItem;
  /** Whether a parsed node is what became of `subject`. */
  isSubject(parsed: Nodes): boolean;
}

const SUBJECT = -1;

/** `own` changed to mean `parsed`, which has the same type. */
function graftNode(own: Parents, parsed: Parents, rules: GraftRules): Nodes {
  const { position: _position, data: _data, children, ...fields } = parsed;
  return Object.assign(own, fields, { children: graftChildren(own.children, children, rules) });
}

/** A parsed node for the pipeline's tree. Its position would point into another text than the file's. */
function adopt(parsed: Nodes, rules: GraftRules): Nodes {
  if (rules.subject && rules.isSubject(parsed)) return graftNode(rules.subject, parsed as ListItem, rules);
  const { position: _position, ...node } = parsed;
  return (
    "children" in node ? { ...node, children: node.children.map((child) => adopt(child, rules)) } : node
  ) as Nodes;
}

/** What should take the place of `own`, to mean `parsed`. It is a new array, so a loop over `own` is not disturbed. */
export function graftChildren(own: readonly Nodes[], parsed: readonly Nodes[], rules: GraftRules): Nodes[] {
  const { normalize, subject, isSubject } = rules;
  const before = own.map((node) => (node === subject ? SUBJECT : normalize(node).meaning));
  const after = parsed.map((node) => (isSubject(node) ? SUBJECT : normalize(node).meaning));
  // If no node came or went, each stays itself, even where it now equals its neighbour.
  const isOneForOne =
    own.length === parsed.length &&
    own.every(({ type }, at) => type === parsed[at]?.type) &&
    before.indexOf(SUBJECT) === after.indexOf(SUBJECT);
  const ranges = isOneForOne
    ? before.flatMap((meaning, at) =>
        meaning === after[at] ? [] : { oldStart: at, oldEnd: at + 1, newStart: at, newEnd: at + 1 },
      )
    : changedRanges(before, after);
  const result: Nodes[] = [];
  let next = 0;
  const keepUpTo = (end: number): void => {
    for (; next < end; next++) {
      const node = own[next] as Nodes;
      result.push(node === subject ? adopt(parsed[result.length] as Nodes, rules) : node);
    }
  };
  for (const { oldStart, oldEnd, newStart, newEnd } of ranges) {
    keepUpTo(oldStart);
    const free = own.slice(oldStart, oldEnd).filter((node) => node !== subject && "children" in node);
    for (const node of parsed.slice(newStart, newEnd)) {
      const at = isSubject(node) ? -1 : free.findIndex(({ type }) => type === node.type);
      const [old] = at < 0 ? [] : free.splice(0, at + 1).slice(-1);
      result.push(old ? graftNode(old as Parents, node as Parents, rules) : adopt(node, rules));
    }
    next = oldEnd;
  }
  keepUpTo(own.length);
  return result;
}
