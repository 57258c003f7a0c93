// A seed gives a story: some task files and a list of steps. This plays one, and shortens one that ends in a fault.
import { agents } from "./agents.js";
import { branches } from "./branches.js";
import { diceOf } from "./dice.js";
import { Fault, show } from "./fault.js";
import { createOracle } from "./oracle.js";
import { KINDS } from "./outline.js";
import { firstDraft, person } from "./person.js";
import { createProject, MINUTE } from "./project.js";
import { supervisor } from "./supervisor.js";

/** Seeds go through these in turn. In each, an agent's side task can also create a TODO.md. */
export const SETTINGS = [
  { kinds: ["todo"] },
  { kinds: ["todo"], hasIds: true },
  { kinds: ["spec-kit"] },
  { kinds: ["kiro"] },
  { kinds: ["openspec"] },
  { kinds: ["spec-kit", "spec-kit"] },
  { kinds: ["kiro", "todo"] },
];

const STEPS = { ...agents, ...person, ...branches, ...supervisor };
const WEIGHTS = {
  ...{ take: 10, start: 3, finish: 2, fail: 2, note: 3, add: 3, die: 2, hoursPass: 2 },
  ...{ insert: 4, reword: 4, move: 3, delete: 2, overwrite: 2, annotate: 3, tick: 4, renamePlan: 1 },
  ...{ pull: 4, rebase: 2, merge: 4, squash: 2 },
  ...{ ask: 6, answer: 3, answerByHand: 2, reject: 2, reopen: 2 },
};
const LENGTH = 60;
const ENDING = ["checkGivenBack", "tickAllButOne", "takeAllThereIs", "takeAllThereIs"];

/** Each step has a seed of its own, so that others can be left out. */
export function stepsOf(seed) {
  const dice = diceOf(seed);
  const names = Object.entries(WEIGHTS).flatMap(([name, weight]) => Array(weight).fill(name));
  const drawn = Array.from({ length: LENGTH }, () => names[dice.below(names.length)]);
  return [...drawn, ...ENDING].map((name, index) => ({ name, seed: `${seed} ${index}` }));
}

const filesOf = (tree) => tree.paths().map((path) => [`${tree.branch}: ${path}`, tree.read(path)]);

async function setUp(world, seed) {
  const { kinds, hasIds } = SETTINGS[seed % SETTINGS.length];
  const dice = diceOf(`${seed} files`);
  world.hasIds = hasIds;
  for (const [index, name] of kinds.entries()) {
    const plan = ["shop", "blog"][index];
    const title = name === "todo" ? "TODO" : `Tasks for the ${plan}`;
    world.main.write(KINDS[name].path(plan), firstDraft(world, dice, KINDS[name], title));
  }
  await world.start();
}

/** Gives what was counted. After a fault, it also gives that, the steps up to it, and a trace to read. */
export async function play(seed, steps) {
  const project = createProject();
  const [main, left, right] = project.trees;
  const trace = [];
  const counts = [];
  const world = {
    ...project,
    main,
    oracle: createOracle(),
    desks: Object.entries({ ann: left, bob: right, cy: main, dee: left }).map(([name, tree]) => ({
      name,
      tree,
    })),
    sessions: [],
    touched: [],
    turns: new Map(),
    rejected: [],
    log: (line) => trace.push(line),
    count: (event) => counts.push(event),
  };
  let played = 0;
  try {
    await setUp(world, seed);
    trace.push(...show(filesOf(main)));
    for (const step of steps) {
      played++;
      world.pass(MINUTE / 4);
      await STEPS[step.name](world, diceOf(step.seed));
    }
    return { counts };
  } catch (fault) {
    if (!(fault instanceof Fault)) throw new Error(`Seed ${seed}:\n${trace.join("\n")}`, { cause: fault });
    const files = world.exhibits ? Object.entries(world.exhibits) : project.trees.flatMap(filesOf);
    return { counts, fault, steps: steps.slice(0, played), trace: [...trace, "", ...show(files)] };
  } finally {
    project.remove();
  }
}

/** Leaves out runs of steps, and at last single steps, as long as the same rule is still broken. */
export async function shorten(seed, failure) {
  let shortest = failure;
  for (const size of [8, 4, 2, 1, 1]) {
    for (let end = shortest.steps.length - 1; end > 0; end -= size) {
      const start = Math.max(0, end - size);
      if (end >= shortest.steps.length) continue;
      const outcome = await play(seed, shortest.steps.toSpliced(start, end - start));
      if (outcome.fault?.rule === failure.fault.rule) shortest = outcome;
    }
  }
  return shortest;
}
