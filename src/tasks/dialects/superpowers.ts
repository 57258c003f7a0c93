// The dialect of superpowers' plans. A box is one step, and what it says to do follows it without an indent.
import { pathEndingIn, planDialect } from "./plan.ts";
import type { DialectRules } from "./rules.ts";

export const superpowersDialect: DialectRules = planDialect({
  places: { plans: ["docs/superpowers/plans/*.md", "docs/plans/*.md"], oftenIgnored: "superpowers" },
  // Older versions wrote to docs/plans, where other people keep files too. Only the date in the name tells them apart.
  ownsPath: pathEndingIn(/docs\/superpowers\/plans\/[^/]+\.md|docs\/plans\/\d{4}-\d\d-\d\d-[^/]+\.md/),
  notesFollow: true,
  headingsClose: true,
  mayLackBoxes: true,
});
