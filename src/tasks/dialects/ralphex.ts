// The dialect of ralphex's plans: steps under `### Task 1:` headings. It takes a Task with no `[ ]` for done.
import { countingBoxes, mayBePlan, planDialect } from "./plan.ts";
import type { DialectRules } from "./rules.ts";

/** Others keep plans in docs/plans too. One of these beside it shows that the project uses ralphex. */
const SIGNS = [".ralphex", "docs/plans/completed"];

export const ralphexDialect: DialectRules = planDialect({
  places: { plans: ["docs/plans/*.md"], notWork: ["docs/plans/completed"] },
  ownsPath(path, disk) {
    const owner = /^(.*\/)docs\/plans\/(?:completed\/)?[^/]+\.md$/i.exec(path)?.[1];
    return owner !== undefined && mayBePlan(path) && SIGNS.some((sign) => disk?.has(owner + sign));
  },
  mayLackBoxes: true,
  workTitles: /^(?:Task|Iteration) \S+:/,
  isForPerson: (_task, titles) => titles.some((title) => /^\W*Post-Completion\b/i.test(title)),
  ...countingBoxes("ralphex"),
});
