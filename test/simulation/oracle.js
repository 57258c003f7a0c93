// Knows which task each line is. It remembers all the words that each identity has had on any branch, and for a twin
// also under what it stood. The product sees only the files, which carry no mark.
import { Fault } from "./fault.js";
import { parse, statusOf, subtree } from "./outline.js";

export const TWINS = ["Write unit tests", "Add logging"];
export const VERBS = ["Create", "Update", "Check"];
const SUBJECTS = ["user", "order", "tenant", "invoice"];
const PARTS = ["model", "form", "endpoint", "cache"];
export const LOOK_ALIKES = VERBS.flatMap((verb) =>
  SUBJECTS.flatMap((subject) => PARTS.map((part) => `${verb} the ${subject} ${part}`)),
);

const bare = (words) => words.replace(/\.$/, "");
const isTwin = (words) => TWINS.includes(bare(words));
const keyOf = (words, parent) => (isTwin(words) ? `${parent.who.name} > ${bare(words)}` : bare(words));

export function createOracle() {
  const identities = new Map();
  const trends = new Map();

  /** Makes these words, under this parent, mean `who`, which by default is a new identity. */
  function remember(words, parent, who = { name: keyOf(words, parent), words }) {
    identities.set(keyOf(words, parent), who);
    return who;
  }
  remember("TODO");

  return {
    remember,
    /** Whether these words, under this parent, have never meant anything but `who`. */
    isFree: (words, parent, who) => (identities.get(keyOf(words, parent)) ?? who) === who,
    /** Whether twins with these words may get `"more"` or `"fewer"`. The first to ask settles that for the run. */
    allows(trend, words) {
      if (!trends.has(bare(words))) trends.set(bare(words), trend);
      return !isTwin(words) || trends.get(bare(words)) === trend;
    },
    /** Whether a task with these words may join or leave a parent. If it is a twin, the parent is fixed from then on. */
    letsPass(words, { who }) {
      if (!isTwin(words)) return true;
      who.isFixed ||= who.isOriginal && !who.isDeleted && !who.isReworded && !isTwin(who.words);
      return who.isFixed;
    },
    /** The nodes of some texts by their identities. Each node has its own as `who`. */
    identify(...texts) {
      const nodes = new Map();
      for (const node of texts.filter(Boolean).map(parse).flatMap(subtree)) {
        const key = keyOf(node.words, node.parent);
        node.who = identities.get(key);
        if (!node.who) throw new Fault("stranger", `nobody made "${key}"`);
        if (node.box && nodes.has(node.who)) throw new Fault("doubled", `"${node.who.name}" is there twice`);
        nodes.set(node.who, node);
      }
      return nodes;
    },
  };
}

const workOn = (node) => [statusOf(node), ...node.notes].join();
const placeAndWords = (node) => [node.parent.who.name, node.words].join();

function verifyTask(name, was, sides, result, newcomers) {
  const kept = sides.filter(Boolean);
  const changed = (aspect) => kept.filter((node) => !was || aspect(node) !== aspect(was));
  const isDeleted = kept.length === 0 || (was && kept.length < sides.length);
  const isWorkedOn = changed(workOn).length > 0;
  if (!result) {
    // One side ticks a task, and the other puts a new one or a twin in its place and ticks that. That reads as two ticks of one task.
    const isEchoed = (node) =>
      node.notes.length === was.notes.length && newcomers.some((other) => statusOf(other) === statusOf(node));
    if (!isDeleted || !changed(workOn).every(isEchoed)) throw new Fault("lost", `"${name}" is gone`);
    return;
  }
  if (isDeleted && !isWorkedOn && changed(placeAndWords).length === 0)
    throw new Fault("undeleted", `"${name}" is back`);

  const statuses = (changed(statusOf).length > 0 ? changed(statusOf) : kept).map(statusOf);
  if (!statuses.includes(statusOf(result)))
    throw new Fault(
      "status",
      `"${name}" is ${statusOf(result)}, and should be ${[...new Set(statuses)].join(" or ")}`,
    );
  const notes = [...new Set(kept.flatMap((node) => node.notes))].sort().join();
  if (result.notes.toSorted().join() !== notes)
    throw new Fault("note", `"${name}" has the notes [${result.notes}], and should have [${notes}]`);
}

/** Throws unless `result` is `base` with what each of `sides` did to its tasks. A merge has two sides, and a command one. */
export function verify(base, sides, result) {
  const isMovedTwin = ({ who, words, parent }) => isTwin(words) && parent.who !== base.get(who).parent.who;
  const newcomers = [...result.values()].filter((node) => !base.has(node.who) || isMovedTwin(node));
  for (const [who, { box }] of new Map([...sides, result].flatMap((nodes) => [...nodes]))) {
    const versions = sides.map((side) => side.get(who));
    if (box) verifyTask(who.name, base.get(who), versions, result.get(who), newcomers);
  }
}

export function verifyMerge([base, ...sides], result) {
  verify(base, sides, result);
  const labels = [...result.values()].flatMap(({ box, label }) => (box && label) || []);
  const repeated = labels.find((label, index) => labels.indexOf(label) !== index);
  if (repeated) throw new Fault("label", `two tasks have ${repeated}`);
}
