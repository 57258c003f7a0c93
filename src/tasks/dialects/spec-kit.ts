// The dialect of spec-kit's plans: `- [ ] T012 [P] [US1] Add the model`, in phases.

import { withAncestors } from "../../text/ancestors.ts";
import { markersOf } from "../line/labels.ts";
import { addSequence, type PlanHeading, type PlanOutline, type PlanTask, type Stage } from "./order.ts";
import { piDialect } from "./pi.ts";
import { pathEndingIn, planDialect } from "./plan.ts";
import type { DialectRules } from "./rules.ts";

const PHASE = /\bphase\b/i;
const STORY_IN_TITLE = /\b(?:user story|US)\s*(\d+)|\buser story\b/i;
/** What a title says about the stories that its phase comes before or after. */
const ABOUT_STORIES =
  /^\W*(?:phase \w+\W+)?(?:setup|foundation|polish).*|\b(?:before|after|block(?:s|ing)|needs|requires|depends on) (?:\w+ )?(?:user stor|US ?\d).*/i;

/** Models also write the markers in bold, or as code. */
const plainMarkersOf = ({ description }: PlanTask): string => markersOf(description.replace(/[*`]/g, ""));

interface Phase<Task> {
  readonly heading: PlanHeading | undefined;
  readonly tasks: Task[];
}

/**
 * The tasks under each phase's heading, with those of its subsections. In a plan whose titles are in another
 * language, a phase is any section directly below the plan's title.
 */
function phasesOf<Task extends PlanTask>({ tasks, headingOf }: PlanOutline<Task>): Phase<Task>[] {
  const paths = tasks.map((task) => withAncestors(headingOf(task)));
  const hasTitle = paths.every((path) => path[0] === paths[0]?.[0]);
  const phases: Phase<Task>[] = [];
  for (const [index, task] of tasks.entries()) {
    const path = paths[index]?.slice(hasTitle ? 1 : 0) ?? [];
    const heading = path.findLast(({ title }) => PHASE.test(title)) ?? path[0];
    const last = phases.at(-1);
    if (last && last.heading === heading) last.tasks.push(task);
    else phases.push({ heading, tasks: [task] });
  }
  return phases;
}

/** Which user story a phase builds, if it is one's: by its title, else by the marker that most of its tasks have. */
function storyOf({ heading, tasks }: Phase<PlanTask>): string | undefined {
  const [inTitle, number] = STORY_IN_TITLE.exec(heading?.title.replace(ABOUT_STORIES, "") ?? "") ?? [];
  if (inTitle) return number ?? heading?.title;
  const stories = tasks.flatMap((task) => /US(\w+)/.exec(plainMarkersOf(task))?.[1] ?? []);
  return new Set(stories).size === 1 && stories.length * 2 > tasks.length ? stories[0] : undefined;
}

function order<Task extends PlanTask>(plan: PlanOutline<Task>): Stage<Task>[] {
  const rules = {
    childrenOf: plan.childrenOf,
    isParallel: (task: Task) => plainMarkersOf(task).includes("[P]"),
    isAside: ({ label }: Task) => label === undefined,
  };
  const stages: Stage<Task>[] = [];
  // The end of the last phase that is no story's, and the end of each story since.
  let shared: readonly Stage<Task>[] = [];
  const stories = new Map<string, readonly Stage<Task>[]>();
  for (const phase of phasesOf(plan)) {
    const story = storyOf(phase);
    if (story === undefined) {
      shared = addSequence(stages, phase.tasks, [...[...stories.values()].flat(), ...shared], rules);
      stories.clear();
    } else stories.set(story, addSequence(stages, phase.tasks, stories.get(story) ?? shared, rules));
  }
  return stages;
}

export const specKitDialect: DialectRules = planDialect({
  places: {
    plans: [".specify/specs/*/tasks.md", "specs/*/tasks.md"],
    notWork: [
      ...["templates", "memory", "scripts", "extensions", "presets"].map((name) => `.specify/${name}`),
      "specs/*/checklists",
    ],
    current: {
      variable: "SPECIFY_FEATURE_DIRECTORY",
      settings: ".specify/feature.json",
      key: "feature_directory",
    },
  },
  ownsPath: pathEndingIn(/specs\/\d{3,}-[^/]+\/tasks\.md/),
  symbols: { ...piDialect.symbols, done: "X" },
  newLabels: "serial",
  order,
});
