// Joins the parts of the three versions into nodes: one for each thing, however many versions have it.

import type { DialectRules } from "../tasks/dialects/rules.ts";
import type { TaskLine } from "../tasks/line.ts";
import { rewrite } from "../tasks/rewrite.ts";
import { groupBy } from "../text/group.ts";
import { quote } from "../text/plain.ts";
import { type Instance, instanceBase, nextInstances } from "./instances.ts";
import { match } from "./match.ts";
import type { Part } from "./parts.ts";
import { SIDES, type Side, type Versions } from "./sides.ts";

export interface Node extends Partial<Versions<Part>> {
  /** The sides that may have put another task in this one's place, rather than reworded it. */
  doubted?: Side[];
  /** For a next instance that both sides made: the line that each would have had before editing it. */
  template?: TaskLine;
}

export interface Nodes {
  readonly root: Node;
  readonly all: readonly Node[];
  readonly dialect: DialectRules;
  /** By the id that each has in the base. */
  readonly named: ReadonlyMap<string | undefined, Node>;
  of(part: Part | undefined): Node | undefined;
}

export function anyPart(node: Node): Part {
  return (node.ours ?? node.theirs ?? node.base) as Part;
}

export function nameOf(node: Node): string {
  const { kind, name } = node.base ?? anyPart(node);
  if (kind === "root") return "the top of the file";
  return kind === "section" ? `the section ${quote(name)}` : quote(name);
}

/** What makes two additions the same one. Keys are asked for in file order, so parents are joined already. */
function additionKey(nodes: Map<Part, Node>, instances: ReadonlyMap<Part, Instance>): (part: Part) => string {
  const placeOf = (part: Part | undefined): string => {
    const node = part && nodes.get(part);
    return `${node?.base?.index} ${node?.base ? "" : (node?.ours?.index ?? `new ${part?.index}`)}`;
  };
  // For each part, the nearest older sibling above it, and the nearest such that is text.
  const anchors = new Map<Part, { any?: number; text?: number }>();
  const anchorOf = (part: Part): { any?: number; text?: number } | undefined => {
    let anchor = {};
    for (const child of anchors.has(part) ? [] : (part.parent?.children ?? [])) {
      anchors.set(child, anchor);
      const any = nodes.get(child)?.base?.index;
      if (any !== undefined) anchor = { ...anchor, any, ...(child.kind === "text" && { text: any }) };
    }
    return anchors.get(part);
  };
  return (part) => {
    const instance = instances.get(part);
    if (instance) return `next ${instance.of.index} ${instance.rank}`;
    if (part.id !== undefined) return `id ${part.id}`;
    if (part.kind === "section") return `section ${part.name.toLowerCase()} ${placeOf(sectionAbove(part))}`;
    if (part.kind === "item") return `item ${placeOf(part.parent)} ${anchorOf(part)?.text} ${part.name}`;
    // Prose that both wrote at one place is one block with two texts. Notes of a task can stand side by side.
    return `text ${placeOf(part.parent)} ${anchorOf(part)?.any} ${part.parent?.head ? part.name : ""}`;
  };
}

/** The section that a subsection belongs to. The title of the file does not count. */
function sectionAbove({ parent, place, rank }: Part): Part | undefined {
  for (let at = place - 1; at >= 0 && rank > 2; at--) {
    const other = parent?.children[at];
    if (other && other.rank > 1 && other.rank < rank) return other;
  }
  return undefined;
}

/** Joins what both sides added, level by level, since a key may name the parent. */
function joinAdditions(
  parts: Versions<readonly Part[]>,
  nodes: Map<Part, Node>,
  dialect: DialectRules,
): void {
  const instances = new Map(SIDES.flatMap((side) => [...nextInstances(parts, side, nodes, dialect)]));
  const keyOf = additionKey(nodes, instances);
  const levelOf = (part: Part): number => {
    if (part.id !== undefined || instances.has(part)) return 0;
    const { kind, rank, parent } = part;
    if (kind === "section") return rank;
    // After the six ranks of heading.
    return 7 + (parent?.head && !nodes.get(parent)?.base ? levelOf(parent) : 0);
  };
  const added = (side: readonly Part[]): Map<number, Part[]> =>
    groupBy(side, (part) => (nodes.get(part)?.base ? undefined : levelOf(part)));
  const [ours, theirs] = [added(parts.ours), added(parts.theirs)];

  for (const level of [...theirs.keys()].sort((a, b) => a - b)) {
    const waiting = groupBy(ours.get(level) ?? [], keyOf);
    for (const [key, group] of groupBy(theirs.get(level) ?? [], keyOf)) {
      for (const [own, part] of pairUp(waiting.get(key) ?? [], group)) {
        const node = nodes.get(own) as Node;
        const [one, other] = [instances.get(own), instances.get(part)];
        if (one && other) node.template = instanceBase(one, other, dialect);
        node.theirs = part;
        nodes.set(part, node);
      }
    }
  }
}

/** Those of the same name first, and the rest in order. */
function pairUp(ours: readonly Part[], theirs: readonly Part[]): [Part, Part][] {
  const namesakes = groupBy(ours.toReversed(), ({ name }) => name);
  const partners = theirs.map(({ name }) => namesakes.get(name)?.pop());
  const taken = new Set(partners);
  const rest = ours.filter((part) => !taken.has(part)).reverse();
  return theirs.flatMap((part, at): [Part, Part][] => {
    const own = partners[at] ?? rest.pop();
    return own ? [[own, part]] : [];
  });
}

/** Where each side gave the same task an id of its own, theirs gives way, also in what depends on it. */
function unifyIds(all: readonly Node[], theirs: readonly Part[], dialect: DialectRules): void {
  const aliases = new Map<string | undefined, string>();
  for (const { base, ours, theirs } of all) {
    if (!base?.id && ours?.id && theirs?.id && ours.id !== theirs.id) aliases.set(theirs.id, ours.id);
  }
  for (const part of aliases.size > 0 ? theirs : []) {
    if (!part.task || ![part.id, ...part.task.dependsOn].some((id) => aliases.has(id))) continue;
    const dependsOn = part.task.dependsOn.map((id) => aliases.get(id) ?? id).join(",") || undefined;
    part.task = rewrite(part.task, { values: { id: aliases.get(part.id), dependsOn } }, dialect).line;
    part.body = part.task.text;
  }
}

export function join(parts: Versions<readonly [Part, ...Part[]]>, dialect: DialectRules): Nodes {
  const nodes = new Map(parts.base.map((base): [Part, Node] => [base, { base }]));
  for (const side of SIDES) {
    const { origins, doubtful } = match(parts.base, parts[side]);
    for (const part of parts[side]) {
      const origin = origins.get(part);
      const node = (origin && nodes.get(origin)) ?? {};
      node[side] = part;
      if (doubtful.has(part)) node.doubted = [...(node.doubted ?? []), side];
      nodes.set(part, node);
    }
  }
  joinAdditions(parts, nodes, dialect);
  const all = [...new Set(nodes.values())];
  unifyIds(all, parts.theirs, dialect);
  const named = new Map(all.map((node) => [node.base?.id, node]));
  return {
    root: nodes.get(parts.base[0]) as Node,
    all,
    dialect,
    named,
    of: (part) => part && nodes.get(part),
  };
}
