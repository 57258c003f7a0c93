// Where all planning tools keep their files, gathered from their dialects. Every path here has forward slashes.
import { patternOfPlace, sourceOfPlace } from "./plan.ts";
import { PLAN_DIALECTS } from "./plans.ts";
import type { Disk } from "./rules.ts";

const TOOLS = Object.entries(PLAN_DIALECTS).flatMap(([name, { places, ownsPath }]) =>
  places ? { name: name as keyof typeof PLAN_DIALECTS, ownsPath, ...places } : [],
);

const namesOf = (place: string): string[] => place.split("/");
const fileNamesOf = (plans: readonly string[]): string[] =>
  plans.flatMap((place) => namesOf(place).slice(-1)).filter((name) => !name.includes("*"));

const placesOf = (areGeneral: true | undefined): string[] =>
  TOOLS.flatMap((tool) => (tool.areGeneral === areGeneral ? tool.plans : []));

/** Where tools keep their plans, at any depth of a project. */
export const TOOL_PLACES: readonly string[] = [...new Set(placesOf(undefined))];

/** Those, and the places of general plans. */
export const PLAN_PLACES: readonly string[] = [...new Set([...TOOL_PLACES, ...placesOf(true)])];

/** The names that a tool gives all of its plans, such as `tasks.md`. */
export const PLAN_FILE_NAMES: readonly string[] = [...new Set(fileNamesOf(TOOL_PLACES))];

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

const PLACE_PATTERNS = new Map(PLAN_PLACES.map((place) => [place, patternOfPlace(place)]));

/** One test for all of them, since nearly every file that is asked about is at none. */
const ANY_PLACE = new RegExp(`/(?:${PLAN_PLACES.map(sourceOfPlace).join("|")})$`, "i");

export interface PlanPlace {
  /** One of `PLAN_PLACES`. */
  readonly place: string;
  /** The folder that this starts from. */
  readonly owner: string;
  readonly isGeneral: boolean;
}

/** Where a live plan is, if an absolute path is one's. */
export function placeOfPlan(path: string, disk: Disk): PlanPlace | undefined {
  if (!ANY_PLACE.test(path)) return undefined;
  const tool = TOOLS.find(({ ownsPath }) => ownsPath?.(path, disk));
  for (const place of tool && !isNotWork(path) ? tool.plans : []) {
    const owner = PLACE_PATTERNS.get(place)?.exec(path)?.[1];
    if (owner !== undefined) return { place, owner, isGeneral: tool?.areGeneral === true };
  }
  return undefined;
}
