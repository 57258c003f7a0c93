// The dialect of OpenSpec's changes: `- [ ] 1.2 Add the index` under `## 1. Model`, done one at a time.
import { pathEndingIn, planDialect } from "./plan.ts";
import type { DialectRules } from "./rules.ts";

export const openSpecDialect: DialectRules = planDialect({
  places: {
    plans: ["openspec/changes/*/tasks.md"],
    notWork: ["openspec/changes/archive", "openspec/specs", "openspec/schemas"],
    oftenIgnored: "openspec",
  },
  ownsPath: pathEndingIn(/openspec\/changes\/(?:archive\/)?[^/]+\/tasks\.md/),
  // OpenSpec counts no tick but these as done.
  mayCopySymbol: (symbol) => /^[xX>/~]$/.test(symbol),
  newLabels: "outline",
  cancelWarning:
    "OpenSpec counts a cancelled task as unfinished. Delete the task if the change is to count as complete.",
});
