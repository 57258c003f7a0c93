// Sequences of edits for two sides, and what a merge of them must hold. Each task is followed by a key at the
// end of its description, so the judge needs none of the merge's own matching.
import fc from "fast-check";
import { expect } from "vitest";
import { parse } from "../../src/tasks/document.ts";
import { deadlocks } from "../../src/tasks/ready/graph.ts";

const today = "2027-03-01";

const wish = fc.record({
  type: fc.constantFrom("add", "add", "edit", "edit", "edit", "rename", "depend", "move", "move", "remove"),
  how: fc.constantFrom("parent", "before", "after", "section", "top"),
  subject: fc.nat(),
  other: fc.nat(),
  fields: fc.record(
    {
      status: fc.constantFrom("open", "in-progress", "done", "done", "failed", "cancelled"),
      due: fc.constantFrom("2027-04-01", "2027-05-01", null),
      priority: fc.constantFrom("low", null),
      note: fc.constant("Seen"),
    },
    { requiredKeys: [] },
  ),
});

export const sequence = fc.array(wish, { minLength: 1, maxLength: 5, size: "max" });

/** Gives every task of a generated text a key. */
export function keyed(text) {
  let count = 0;
  // Under a heading for finished work, a task that the other side reopened would rightly not stay.
  return text
    .replaceAll("## Done", "## Past")
    .replace(/(?<=\] (?:Tests|Docs|Ship it|Ask `why`|读))/g, () => ` k${count++}k`);
}

const keyOf = (task) => task && /\b(?:k\d+k|[ot]\d+new)\b/.exec(task.description)[0];

const known = new Map();

/** For each key, its tasks: a next instance has the key of the task that it came from. */
function factsOf(text) {
  if (known.has(text)) return known.get(text);
  const doc = parse(text);
  const facts = new Map();
  for (const task of doc.tasks) {
    const { description, status, due, priority, done, cancelled, recurrence, notes } = task;
    const own = { description, status, due, priority, done, cancelled, recurrence, notes };
    const place = keyOf(doc.get(task.parent ?? "")) ?? task.section;
    const dependsOn = task.dependsOn.flatMap((id) => keyOf(doc.get(id)) ?? []);
    facts.set(keyOf(task), [...(facts.get(keyOf(task)) ?? []), { ...own, place, dependsOn }]);
  }
  known.set(text, facts);
  return facts;
}

const within = (doc, task) => [task, ...task.children.flatMap((id) => within(doc, doc.get(id)))];

function placeFor({ how, other }, target) {
  if (how === "top") return { parent: null };
  return how === "section" || !target ? { section: other % 2 ? "Now" : "Later" } : { [how]: target.id };
}

/** Runs wishes on the tasks that a side `owns`. One that would break the terms is passed over. */
function perform(base, wishes, side, owns, isAllowed) {
  let count = 0;
  let doc = parse(base, { today, createId: () => `${side}id${count++}` });
  for (const [step, wish] of wishes.entries()) {
    const own = doc.tasks.filter((task) => owns(keyOf(task)));
    const task = own[wish.subject % own.length];
    const targets = doc.tasks.filter(
      (each) => !task || wish.type === "add" || !within(doc, task).includes(each),
    );
    const target = targets[wish.other % targets.length];
    const { note, ...values } = wish.fields;
    const fields = { ...values, ...(note && { note: `${side}${step}note` }) };
    const edits = {
      add: () => doc.add({ description: `Added ${side}${step}new`, ...fields }, placeFor(wish, target)),
      edit: () => doc.edit(task.id, fields),
      rename: () => doc.edit(task.id, { description: `${side}${step}word ${task.description}` }),
      depend: () => doc.edit(task.id, { dependsOn: target ? [target.id] : null }),
      move: () => doc.move(task.id, placeFor(wish, target)),
      remove: () => doc.remove(task.id),
    };
    try {
      const change = edits[task ? wish.type : "add"]();
      if (isAllowed(change)) doc = change.document;
    } catch (error) {
      if (error.code !== "cycle") throw error;
    }
  }
  return doc.source;
}

function hasCycle(edges) {
  const leadsBack = (key, path) =>
    path.includes(key) || (edges.get(key) ?? []).some((to) => leadsBack(to, [...path, key]));
  return [...edges.keys()].some((key) => leadsBack(key, []));
}

function hasDeadlock(places, dependencies) {
  const keys = [...places.keys()];
  const parentOf = (key) => places.get(key)?.find((place) => places.has(place));
  const links = {
    parentOf,
    childrenOf: (key) => keys.filter((other) => parentOf(other) === key),
    dependenciesOf: (key) => dependencies.get(key) ?? [],
  };
  return !deadlocks(links, keys).next().done;
}

/** For each key, the tasks of the side that changed them. */
function expected(base, ours, theirs) {
  const [old, one, other] = [base, ours, theirs].map(factsOf);
  const own = (tasks) => JSON.stringify(tasks?.map(({ dependsOn, ...rest }) => rest));
  const facts = new Map();
  for (const key of new Set([...one.keys(), ...other.keys()])) {
    const changedIn = (view) => (view(one.get(key)) === view(old.get(key)) ? other : one).get(key);
    const links = (tasks) => JSON.stringify(tasks?.map(({ dependsOn }) => dependsOn.filter(isKept)));
    const isKept = (each) => !old.has(each) || (one.has(each) && other.has(each));
    const tasks = changedIn(own);
    const linked = changedIn(links);
    if (tasks)
      facts.set(
        key,
        tasks.map((task, at) => ({ ...task, dependsOn: (linked?.[at] ?? task).dependsOn.filter(isKept) })),
      );
  }
  return facts;
}

/**
 * `split` deals the base's tasks out to the sides, and keeps the edits to the terms of a clean merge: no delete
 * above the other side's edit, and no joint cycle. Without it, either side may do anything.
 */
export function bothEdit(base, split, one, other) {
  const free = split === undefined;
  const ownerOf = (key) =>
    key[0] === "k" ? "ot"[(split >> (Number.parseInt(key.slice(1), 10) % 30)) % 2] : key[0];
  const keepsTerms = (side, ours) => (change) => {
    if (free) return true;
    if (change.removed.some((task) => ownerOf(keyOf(task)) !== side)) return false;
    const facts = [...expected(base, ours, change.document.source)];
    const edges = (name) =>
      new Map(facts.map(([key, tasks]) => [key, tasks.flatMap((task) => task[name] ?? [])]));
    const isHoused = (key) => !/^(?:k\d|[ot]\d)/.test(key) || facts.some(([each]) => each === key);
    // Under an instance that is replaced on completion, a task has no parent left either.
    const replaced = [...change.removed.map(keyOf)];
    const parents = [...edges("place").values()].flat();
    return (
      parents.every((key) => isHoused(key) && !replaced.includes(key) && !(side === "t" && gone.has(key))) &&
      !hasCycle(edges("place")) &&
      !hasDeadlock(edges("place"), edges("dependsOn"))
    );
  };
  const gone = new Set();
  const owns = (side) => (key) => free || ownerOf(key) === side;
  const ours = perform(base, one, "o", owns("o"), (change) => {
    const isAllowed = keepsTerms("o", base)(change);
    if (isAllowed) for (const task of change.removed) gone.add(keyOf(task));
    return isAllowed;
  });
  return { ours, theirs: perform(base, other, "t", owns("t"), keepsTerms("t", ours)) };
}

export function expectBoth(base, ours, theirs, merged) {
  const sorted = (facts) =>
    new Map([...facts].map(([key, tasks]) => [key, tasks.map((task) => JSON.stringify(task)).sort()]));
  expect(sorted(factsOf(merged))).toEqual(sorted(expected(base, ours, theirs)));

  // A line that both sides left alone is still there, but for its indent and number.
  const linesOf = (text) => text.split(/\r?\n/).map((line) => line.replace(/^[\s>]*(?:\d+[.)]|[-*+])?/, ""));
  const [one, other, result] = [ours, theirs, merged].map(linesOf);
  for (const line of linesOf(base)) {
    if (/k\d+k|The end|prose/.test(line) && one.includes(line) && other.includes(line))
      expect(result).toContain(line);
  }
}

/** Edits the tasks at some indexes of a text that has no keys. It deletes only tasks with nothing under them. */
export function untracked(base, wishes, owns, side) {
  const doc = parse(base, { today });
  const own = doc.tasks.filter((task, index) => owns(index) && !task.recurrence);
  const byTask = new Map(wishes.map((wish) => [own[wish.subject % own.length], wish]));
  const operations = [...byTask].map(([task, { type, fields }], step) => {
    if (type === "add" || !task) return { type: "add", fields: { description: `Added ${side}${step}` } };
    if (type === "remove" && task.children.length === 0) return { type, id: task.id };
    if (type === "move") return { type, id: task.id, place: { section: "Later" } };
    return {
      type: "edit",
      id: task.id,
      fields: type === "rename" ? { description: `${task.description} again` } : fields,
    };
  });
  return doc.apply(operations).document.source;
}
