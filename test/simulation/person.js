// What a person does to the task files, in an editor. The opening comment of simulation.test.js says what they never do.
import { dirname } from "node:path";
import { anyNode, anyTree, nameOf } from "./choose.js";
import { LOOK_ALIKES, TWINS, VERBS } from "./oracle.js";
import { ancestors, attach, detach, kindOf, newNode, number, print, statusOf, subtree } from "./outline.js";

const HEADINGS = ["Login", "Billing", "Search", "Export", "Reports", "Alerts", "Release 1", "Release 2"];

const levelUnder = (kind, node) => kind.levels[ancestors(node).length];
const anyIndex = (dice, parent) => dice.below(parent.children.length + 1);

/** Puts a new heading or task under `parent`, with more under it where the file has such levels. */
function grow(world, dice, kind, parent, { index, mayBeTwin, allows }) {
  const { oracle } = world;
  const isTask = levelUnder(kind, parent) === "task";
  const pool = isTask ? (mayBeTwin ? TWINS : LOOK_ALIKES) : HEADINGS;
  const words = dice.pick(pool.filter((each) => oracle.isFree(each, parent)));
  if (!words || !allows(words)) return undefined;

  const node = newNode(isTask ? { words, box: " ", marker: dice.oneIn(5) ? "" : kind.marker } : { words });
  node.who = oracle.remember(words, parent);
  node.who.hasId = isTask && world.hasIds;
  if (node.who.hasId) node.fields = ` 🆔 id${dice.below(1e9).toString(36)}`;
  attach(node, parent, index);
  if (levelUnder(kind, node) && !mayBeTwin && (!isTask || !parent.parent || dice.oneIn(2))) {
    if (!dice.oneIn(4)) grow(world, dice, kind, node, { allows });
    grow(world, dice, kind, node, { mayBeTwin: true, allows });
  }
  return node;
}

export function firstDraft(world, dice, kind, title) {
  const root = newNode({ words: title });
  root.who = world.oracle.remember(title);
  for (let left = 2 + dice.below(2); left > 0; left--) grow(world, dice, kind, root, { allows: () => true });
  for (const { who } of subtree(root)) who.isOriginal = true;
  number(root, kind, true);
  return print(root);
}

function tick(node) {
  node.box = "x";
  node.who.isDone = true;
}

/** A task with no id is either reworded or moved in one run, and the first such edit settles which. */
function mayUndergo(who, edit) {
  who.undergoes ??= edit;
  return who.hasId || who.undergoes === edit;
}

/** Each changes the tree of one file and says what it did, or gives nothing if it could not be done. */
export const EDITS = {
  insert({ world, dice, kind, root, nodes }) {
    const places = [root, root, ...nodes].filter((node) => levelUnder(kind, node));
    const parent = dice.oneIn(2) ? root : dice.pick(places, nameOf);
    const mayBeTwin = parent !== root && dice.oneIn(3);
    const { oracle } = world;
    const allows = (words) => oracle.allows("more", words) && (!mayBeTwin || oracle.letsPass(words, parent));
    const node = grow(world, dice, kind, parent, { index: anyIndex(dice, parent), mayBeTwin, allows });
    return node && `inserts "${nameOf(node)}"`;
  },

  reword({ world: { oracle }, dice, node }) {
    const { who, parent } = node;
    const alike = [
      ...[".", " for admins", " in staging"].map((ending) => who.words + ending),
      ...VERBS.map((verb) => who.words.replace(/^\w+(?= the )/, verb)),
    ];
    const fits = (words) => words !== node.words && oracle.isFree(words, parent, who);
    const words = dice.pick((who.hasId && dice.oneIn(2) ? LOOK_ALIKES : alike).filter(fits));
    if (!words || who.isFixed || !mayUndergo(who, "rewording") || !oracle.allows("fewer", who.words))
      return undefined;
    who.isReworded = true;
    node.words = words;
    oracle.remember(words, parent, who);
    return `rewords "${who.name}" to "${words}"`;
  },

  move({ world: { oracle }, dice, kind, root, nodes, node }) {
    const level = node.box ? "task" : "heading";
    const isLevel = (place) => !node.label || ancestors(place).length === ancestors(node.parent).length;
    const fits = (place) =>
      levelUnder(kind, place) === level &&
      isLevel(place) &&
      !subtree(node).includes(place) &&
      oracle.isFree(node.words, place, node.who);
    const parent = dice.pick([root, ...nodes].filter(fits), nameOf);
    if (!parent || !mayUndergo(node.who, "moving")) return undefined;
    if (![node.parent, parent].every((each) => oracle.letsPass(node.words, each))) return undefined;
    attach(node, parent, anyIndex(dice, parent));
    oracle.remember(node.words, parent, node.who);
    return `moves "${nameOf(node)}" under "${nameOf(parent)}"`;
  },

  delete({ world: { oracle }, node }) {
    if (!subtree(node).every(({ who, words }) => !who.isFixed && oracle.allows("fewer", words)))
      return undefined;
    for (const { who } of subtree(node)) who.isDeleted = true;
    detach(node);
    return `deletes "${nameOf(node)}"`;
  },

  /** Other work in the same spot and behind the same label, which the text cannot tell from a rewording. */
  overwrite(edit) {
    const { world, dice, kind, node } = edit;
    const { parent, label } = node;
    const index = parent.children.indexOf(node);
    if (!node.box || levelUnder(kind, parent) !== "task" || !EDITS.delete(edit)) return undefined;
    const allows = (words) => world.oracle.allows("more", words);
    const other = Object.assign(grow(world, dice, kind, parent, { index, allows }), { label });
    return `overwrites "${nameOf(node)}" with the new task "${nameOf(other)}"`;
  },

  annotate({ dice, node }) {
    if (!node.box) return undefined;
    node.notes.push(`Remark ${dice.below(1e6)}`);
    return `writes a note on "${nameOf(node)}"`;
  },

  tick({ node }) {
    if (statusOf(node) !== "open" || node.children.length > 0) return undefined;
    tick(node);
    return `ticks "${nameOf(node)}"`;
  },
};

/** A file's text after one of `EDITS`, and what was done in words. It gives nothing if that could not be done. */
export function edited(world, dice, kind, text, name) {
  const [root, ...nodes] = world.oracle.identify(text).values();
  const node = anyNode(world, dice, nodes);
  const told = node && EDITS[name]({ world, dice, kind, root, nodes, node });
  if (!told) return undefined;
  const renumbers = node.label !== "" && !["tick", "annotate"].includes(name) && !dice.oneIn(3);
  number(root, kind, renumbers);
  return { text: print(root), told: renumbers ? `${told}, and renumbers` : told };
}

const byHand = (name) => (world, dice) => {
  const tree = anyTree(dice, world.trees);
  const path = dice.pick(tree.paths());
  const edit = edited(world, dice, kindOf(path), tree.read(path), name);
  if (!edit) return;
  tree.write(path, edit.text);
  world.log(`In ${tree.branch}, the person ${edit.told}`);
  world.count("edits by hand");
};

async function renamePlan(world, dice) {
  const tree = anyTree(dice, world.trees);
  const path = dice.pick(tree.paths().filter((each) => each !== "TODO.md"));
  const [plan] = world.oracle.identify(path && tree.read(path)).keys();
  if (!plan || plan.isRenamed) return;
  plan.isRenamed = true;
  const folder = dirname(kindOf(path).path(`plan${dice.below(1e6)}`));
  tree.rename(dirname(path), folder);
  await tree.commit();
  world.log(`In ${tree.branch}, the person renames ${dirname(path)} to ${folder}, and commits`);
}

/** Brings the end near, where `finished` is nearly true. */
function tickAllButOne(world, dice) {
  const tree = anyTree(dice, world.trees);
  for (const path of tree.paths()) {
    const [root, ...nodes] = world.oracle.identify(tree.read(path)).values();
    const spared = anyNode(world, dice, nodes);
    for (const node of nodes.filter((each) => each.box && !subtree(each).includes(spared))) tick(node);
    tree.write(path, print(root));
  }
  world.log(`In ${tree.branch}, the person ticks all but one task of each file`);
}

export const person = {
  ...Object.fromEntries(Object.keys(EDITS).map((name) => [name, byHand(name)])),
  renamePlan,
  tickAllButOne,
};
