// The order of a plan, as stages that wait for each other.

/** A task, as far as order goes. */
export interface PlanTask {
  readonly label: string | undefined;
  readonly description: string;
  readonly notes: readonly string[];
}

export interface PlanHeading {
  readonly title: string;
  readonly parent: PlanHeading | undefined;
}

export interface PlanOutline<Task extends PlanTask> {
  readonly source: string;
  /** Those at the top level, in file order. */
  readonly tasks: readonly Task[];
  childrenOf(task: Task): readonly Task[];
  headingOf(task: Task): PlanHeading | undefined;
}

/**
 * A step in a plan's order. Its `waiting` tasks wait for the `holding` tasks of all the stages that it is after,
 * directly or through others. Most tasks are both.
 */
export interface Stage<Task> {
  readonly waiting: readonly Task[];
  readonly holding: readonly Task[];
  readonly after: readonly Stage<Task>[];
}

/** How tasks that stand side by side follow each other. */
export interface SequenceRules<Task> {
  childrenOf(task: Task): readonly Task[];
  /** A run of such tasks is ready together. */
  isParallel?(task: Task): boolean;
  /** Such a task waits its turn, but nothing waits for it. */
  isAside?(task: Task): boolean;
}

/** Adds the stages of tasks that are done one after another, as are the subtasks of each. Gives the last stage. */
export function addSequence<Task>(
  stages: Stage<Task>[],
  tasks: readonly Task[],
  start: readonly Stage<Task>[],
  rules: SequenceRules<Task>,
): readonly Stage<Task>[] {
  let last = start;
  let run: { tasks: Task[]; after: readonly Stage<Task>[] } | undefined;
  for (const task of tasks) {
    const isAside = rules.isAside?.(task) ?? false;
    const isParallel = rules.isParallel?.(task) ?? false;
    const after = run && isParallel ? run.after : last;
    addSequence(stages, rules.childrenOf(task), after, rules);
    if (isAside) stages.push({ waiting: [task], holding: [], after });
    else if (run && isParallel) run.tasks.push(task);
    else {
      const together = [task];
      const stage = { waiting: together, holding: together, after };
      stages.push(stage);
      last = [stage];
      run = isParallel ? { tasks: together, after } : undefined;
    }
  }
  return last;
}

/** The order of a plan that is done one task at a time, from the top. */
export function oneAtATime<Task extends PlanTask>({ tasks, childrenOf }: PlanOutline<Task>): Stage<Task>[] {
  const stages: Stage<Task>[] = [];
  addSequence(stages, tasks, [], { childrenOf });
  return stages;
}
