// The dialect of Conductor's tracks: `- [ ] Task: Add the flag`, in phases that each end with a check by a person.
import { piDialect } from "./pi.ts";
import { pathEndingIn, planDialect } from "./plan.ts";
import type { DialectRules } from "./rules.ts";

export const conductorDialect: DialectRules = planDialect({
  places: {
    plans: ["conductor/tracks/*/plan.md"],
    notWork: ["conductor/archive"],
    oftenIgnored: "conductor",
  },
  ownsPath: pathEndingIn(/conductor\/(?:tracks|archive)\/[^/]+\/plan\.md/),
  symbols: { ...piDialect.symbols, "in-progress": "~" },
  mayCopySymbol: () => false,
  isForPerson: ({ description }) => /\bUser Manual Verification\b/i.test(description),
});
