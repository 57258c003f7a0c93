// The dialect of a plan that no tool owns, such as PLAN.md. Only a few names and folders count, since many other pages
// have headings such as "Step 1".
import { inTurnOfHeadings } from "./heading-order.ts";
import { piDialect } from "./pi.ts";
import { mayBePlan, pathEndingIn, patternOfPlace, planDialect, sourceOfPlace } from "./plan.ts";
import type { DialectRules } from "./rules.ts";

const NAMES = ["IMPLEMENTATION_PLAN.md", "PLAN.md", "TASKS.md"];
const PLANS = [
  ...["docs/plans/*.md", ".claude/plans/*.md", ".cursor/plans/*.md"],
  ...NAMES.map((name) => `docs/${name}`),
  ...NAMES,
];
const PATTERNS = PLANS.map(patternOfPlace);
const isAtPlace = pathEndingIn(new RegExp(PLANS.map(sourceOfPlace).join("|")));

/** These are seldom the work in hand, so no search finds them. */
const isOverview = pathEndingIn(/(?:ROADMAP|PROGRESS)\.md/);

export const generalDialect: DialectRules = planDialect({
  places: { plans: PLANS, areGeneral: true },
  ownsPath(path, disk) {
    const owners = isAtPlace(path) ? PATTERNS.flatMap((pattern) => pattern.exec(path)?.[1] ?? []) : [];
    const isAtRoot = owners.some((owner) => disk?.isProjectRoot(owner)) && mayBePlan(path);
    return (isAtRoot || isOverview(path)) && disk?.isNote(path) === false;
  },
  // A file that has been kept as a list, with the day on which each task was added, goes on getting ids and dates.
  forFile({ source }) {
    const { newTaskFields, writesStamps, stampsModified } = piDialect;
    const isList = /➕ \d{4}-/.test(source);
    return isList ? { ...generalDialect, newTaskFields, writesStamps, stampsModified } : generalDialect;
  },
  headingsClose: true,
  mayLackBoxes: true,
  order: inTurnOfHeadings,
});
