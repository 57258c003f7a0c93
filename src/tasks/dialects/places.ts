// Where all planning tools keep their files, gathered from their dialects. Every path here has forward slashes.
import { sourceOfPlace } from "./plan.ts";
import { PLAN_DIALECTS } from "./plans.ts";

const TOOLS = Object.entries(PLAN_DIALECTS).flatMap(([name, { places, ownsPath }]) =>
  places ? { name: name as keyof typeof PLAN_DIALECTS, ownsPath, ...places } : [],
);

const namesOf = (place: string): string[] => place.split("/");
const fileNamesOf = (plans: readonly string[]): string[] =>
  plans.flatMap((place) => namesOf(place).slice(-1)).filter((name) => !name.includes("*"));

export const PLAN_PLACES: readonly string[] = TOOLS.flatMap(({ plans }) => plans);

/** The names that a tool gives all of its plans, such as `tasks.md`. */
export const PLAN_FILE_NAMES: readonly string[] = [...new Set(fileNamesOf(PLAN_PLACES))];

export const OFTEN_IGNORED: readonly string[] = TOOLS.flatMap(({ oftenIgnored }) => oftenIgnored ?? []);

/** The tool that notes which plan is in hand, how it does that, and what such a plan is called. */
export const [CURRENT_PLAN] = TOOLS.flatMap(({ name, current, plans }) =>
  current ? { ...current, dialect: name, file: fileNamesOf(plans)[0] ?? "" } : [],
);

const NOT_WORK = new RegExp(
  `/(?:${TOOLS.flatMap(({ notWork = [] }) => notWork.map(sourceOfPlace)).join("|")})/`,
);

/** Whether a tool keeps templates, checklists or finished work at this absolute path. */
export function isNotWork(path: string): boolean {
  return NOT_WORK.test(path);
}

const PLACE_PATTERNS = new Map(
  PLAN_PLACES.map((place) => [place, new RegExp(`^(.*/)${sourceOfPlace(place)}$`)]),
);

/** If an absolute path is a live plan's: the one of `PLAN_PLACES` that it is at, and the folder that this starts from. */
export function placeOfPlan(path: string): { place: string; owner: string } | undefined {
  const tool = TOOLS.find(({ ownsPath }) => ownsPath?.(path));
  for (const place of tool && !isNotWork(path) ? tool.plans : []) {
    const owner = PLACE_PATTERNS.get(place)?.exec(path)?.[1];
    if (owner !== undefined) return { place, owner };
  }
  return undefined;
}
