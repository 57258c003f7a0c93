// The dialect of Ralph's fix plan. Its loop ends once no `[ ]` is left, and its sections are priorities.
import { inTurnOfHeadings } from "./heading-order.ts";
import { countingBoxes, planDialect } from "./plan.ts";
import type { DialectRules } from "./rules.ts";

export const ralphDialect: DialectRules = planDialect({
  places: { plans: [".ralph/fix_plan.md"], oftenIgnored: ".ralph" },
  order: inTurnOfHeadings,
  ...countingBoxes("Ralph"),
});
