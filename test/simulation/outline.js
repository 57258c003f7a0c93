// The simulation's own reader and writer of task files. A file is a tree: its title, then headings and tasks.
import { Fault } from "./fault.js";

const HEADING = /^(?<marks>##?) (?:(?<label>Phase \d+:|\d+\.) )?(?<words>.+)$/;
const TASK =
  /^ *- \[(?<box>.)\] (?:(?<label>T\d+|\d[\d.]*) )?(?<marker>\[P\] )?(?<words>.+?)(?<fields> (?:➕|✅|❌|🖊|🆔|\(ID:).*)?$/u;
const NOTE = /^ +- (?<note>.+)$/;
const STATUSES = {
  " ": "open",
  ">": "started",
  "/": "started",
  "-": "started",
  "!": "failed",
  x: "done",
  X: "done",
};

const dotted = ({ parent }, count) => `${parent.label.replace(/\.$/, "")}.${count}`.replace(/^\.(.*)/, "$1.");

/** `levels` says what a person puts at each depth under the title. */
export const KINDS = {
  todo: { path: () => "TODO.md", levels: ["heading", "task", "task"], label: () => "" },
  "spec-kit": {
    path: (name) => `specs/001-${name}/tasks.md`,
    levels: ["heading", "task"],
    label: ({ box }, count) => (box ? `T${String(count).padStart(3, "0")}` : `Phase ${count}:`),
    marker: "[P] ",
  },
  kiro: { path: (name) => `.kiro/specs/${name}/tasks.md`, levels: ["task", "task"], label: dotted },
  openspec: {
    path: (name) => `openspec/changes/${name}/tasks.md`,
    levels: ["heading", "task"],
    label: dotted,
  },
};

export const kindOf = (path) => Object.values(KINDS).find((kind) => kind.path("")[0] === path[0]);

/** A node with a box is a task, and one without is a heading. */
export function newNode({ box, label = "", marker = "", words, fields = "", line }) {
  return { box, label, marker, words, fields, line, notes: [], children: [] };
}

export const statusOf = (node) => STATUSES[node.box];
export const subtree = (node) => [node, ...node.children.flatMap(subtree)];
export const ancestors = ({ parent }) => (parent ? [parent, ...ancestors(parent)] : []);

export function detach(node) {
  node.parent?.children.splice(node.parent.children.indexOf(node), 1);
}

export function attach(node, parent, index = parent.children.length) {
  detach(node);
  node.parent = parent;
  parent.children.splice(index, 0, node);
}

/** Gives each node that lacks a label the first free one, or with `afresh`, numbers them all. */
export function number(root, kind, afresh) {
  const nodes = subtree(root).slice(1);
  const used = new Set(afresh ? [] : nodes.map(({ label }) => label));
  used.delete("");
  for (const node of nodes.filter(({ label }) => afresh || !label)) {
    let count = 1;
    while (used.has(kind.label(node, count))) count++;
    node.label = kind.label(node, count);
    if (node.label) used.add(node.label);
  }
}

/** `undefined` for an empty text. */
export function parse(text) {
  const open = [];
  for (const [index, line] of text.split("\n").entries()) {
    if (line === "") continue;
    const parts = (HEADING.exec(line) ?? TASK.exec(line) ?? NOTE.exec(line))?.groups;
    const depth = parts?.marks ? parts.marks.length - 3 : line.search(/\S/);
    while (open.length > 1 && open.at(-1).depth >= depth) open.pop();
    const parent = open.at(-1)?.node;
    if (!parts || (parts.note && !parent.box)) throw new Fault("garbled", `nobody wrote "${line}"`);
    if (parts.note) {
      parent.notes.push(parts.note);
      continue;
    }
    const node = newNode({ ...parts, line: index + 1 });
    if (parent) attach(node, parent);
    open.push({ node, depth });
  }
  return open[0]?.node;
}

const titleOf = ({ label, marker, words }) => `${label && `${label} `}${marker}${words}`;

function printTask(node, indent) {
  const notes = node.notes.map((note) => `${indent}  - ${note}\n`);
  const subtasks = node.children.map((child) => printTask(child, `${indent}  `));
  return [`${indent}- [${node.box}] ${titleOf(node)}${node.fields}\n`, ...notes, ...subtasks].join("");
}

export function print(node) {
  const list = node.children.flatMap((child) => (child.box ? printTask(child, "") : [])).join("");
  const sections = node.children.filter(({ box }) => !box).map(print);
  return [`${node.parent ? "##" : "#"} ${titleOf(node)}\n`, list, ...sections].filter(Boolean).join("\n");
}
