// The dialect of BMAD's stories. One that is finished stays where it is, often with open boxes, and says `Status: done`.
import { pathEndingIn, planDialect } from "./plan.ts";
import type { DialectRules } from "./rules.ts";

export const bmadDialect: DialectRules = planDialect({
  places: { plans: ["_bmad-output/implementation-artifacts/*.md"], oftenIgnored: "_bmad-output" },
  // Retrospectives and reviews lie there too. A story is named after its epic and number, as in `1-2-cart.md`.
  ownsPath: pathEndingIn(
    /_bmad-output\/implementation-artifacts\/(?:(?:story-)?\d+[a-z]?[-.]\d+|(?:tech-)?spec-)[^/]*\.md/,
  ),
  headingsClose: true,
  workTitles: /^\W*Tasks\b/i,
  isForPerson: ({ description }) => description.includes("[Review][Decision]"),
});
