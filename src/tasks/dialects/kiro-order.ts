// The order of a Kiro plan: its waves, which newer plans list in a block of JSON, and else its numbers.
import { compareLabels, labelGroup, splitLabel } from "../line/labels.ts";
import type { PlanOutline, PlanTask, Stage } from "./order.ts";

const WAVES_BLOCK =
  /^ {0,3}(?:```+|~~~+)(?:jsonc?)?[ \t]*[\r\n](\s*\{[^`~]*?"waves"[\s\S]*?)^ {0,3}(?:```|~~~)/im;

/** The labels in each wave, in turn. Undefined for anything but a list of waves that each list their tasks. */
function readWaves(json: string): string[][] | undefined {
  try {
    type Wave = { id?: unknown; wave?: unknown; tasks: unknown[] };
    const { waves } = JSON.parse(json) as { waves: (Wave | unknown[])[] };
    return waves
      .map((wave): Wave => (Array.isArray(wave) ? { tasks: wave } : wave))
      .toSorted((a, b) => Number(a.id ?? a.wave) - Number(b.id ?? b.wave) || 0)
      .map(({ tasks }) => tasks.map((label) => String(label).replace(/\.$/, "")));
  } catch {
    return undefined;
  }
}

export function wavesProblem(source: string): { offset: number; reason: string } | undefined {
  const block = WAVES_BLOCK.exec(source);
  if (!block || readWaves(block[1] ?? "")) return undefined;
  const reason =
    'These waves cannot be read, so the tasks go by their numbers. Write JSON such as {"waves":[{"id":0,"tasks":["1.1"]}]}.';
  return { offset: block.index, reason };
}

/** A task with no label stays behind the one above it. Numbers that start again in each section say nothing of the order. */
function byNumber<Task extends PlanTask>(tasks: readonly Task[]): readonly Task[] {
  const labels = tasks.flatMap(({ label }) => label ?? []);
  if (new Set(labels).size < labels.length) return tasks;
  let above = "";
  const keyed = tasks.map((task) => {
    above = task.label ?? above;
    return { task, key: above };
  });
  return keyed.sort((a, b) => compareLabels(a.key, b.key)).map(({ task }) => task);
}

/**
 * Waves list only some tasks. One that they leave out, such as a checkpoint, waits for all that is above it, and holds
 * back only others that are left out: a wave may well put a task from below it before one from above.
 */
function orderOfWaves<Task extends PlanTask>(
  plan: PlanOutline<Task>,
  waves: readonly string[][],
): Stage<Task>[] {
  const waveOf = new Map(
    waves.flatMap((labels, wave) => labels.map((label) => [label as string | undefined, wave] as const)),
  );
  const members = waves.map((): Task[] => []);
  const others: Stage<Task>[] = [];
  const visit = (task: Task, parentWave: number | undefined): void => {
    const wave = waveOf.get(task.label) ?? parentWave;
    const children = byNumber(plan.childrenOf(task));
    for (const child of children) visit(child, wave);
    if (wave !== undefined) members[wave]?.push(task);
    const waiting = wave === undefined && children.length === 0 ? [task] : [];
    others.push({ waiting, holding: [task], after: others.slice(-1) });
  };
  for (const task of byNumber(plan.tasks)) visit(task, undefined);

  const stages: Stage<Task>[] = [];
  for (const tasks of members) stages.push({ waiting: tasks, holding: tasks, after: stages.slice(-1) });
  return [...stages, ...others];
}

/** cc-sdd's mark for a task that does not wait for its peers above it, as in `1.2 (P) Write it`. */
const isFreeOfPeers = ({ description }: PlanTask): boolean =>
  /^[*_]*\(P\)/.test(splitLabel(description).rest);

/** Peers have one parent, heading and group of labels. Any task with no mark waits for all that is above it. */
function orderOfNumbers<Task extends PlanTask>(plan: PlanOutline<Task>): Stage<Task>[] {
  const stages: Stage<Task>[] = [];
  const arePeers = (a: Task, b: Task): boolean =>
    plan.headingOf(a) === plan.headingOf(b) && labelGroup(a.label ?? "") === labelGroup(b.label ?? "");
  function addInTurn(tasks: readonly Task[], start: readonly Stage<Task>[]): void {
    let [last, beforePeers] = [start, start];
    for (const [at, task] of tasks.entries()) {
      if (!arePeers(tasks[at - 1] ?? task, task)) beforePeers = last;
      const after = isFreeOfPeers(task) ? beforePeers : last;
      addInTurn(byNumber(plan.childrenOf(task)), after);
      stages.push({ waiting: [task], holding: [], after }, { waiting: [], holding: [task], after: last });
      last = stages.slice(-1);
    }
  }
  addInTurn(byNumber(plan.tasks), []);
  return stages;
}

export function kiroOrder<Task extends PlanTask>(plan: PlanOutline<Task>): Stage<Task>[] {
  const waves = readWaves(WAVES_BLOCK.exec(plan.source)?.[1] ?? "");
  return waves ? orderOfWaves(plan, waves) : orderOfNumbers(plan);
}
