// The dialect of Kiro's plans. `[~]` is queued and `[-]` is work in hand, so only a ❌ stamp makes that box cancelled.
import { kiroOrder, wavesProblem } from "./kiro-order.ts";
import { piDialect } from "./pi.ts";
import { planDialect } from "./plan.ts";
import type { DialectRules } from "./rules.ts";

export const kiroDialect: DialectRules = planDialect({
  places: { plans: [".kiro/specs/*/tasks.md"], oftenIgnored: ".kiro" },
  ownsPath: (path) => /(?:^|[\\/])\.kiro[\\/]/.test(path),
  statusOf(line) {
    if (line.symbol === "~") return "open";
    return line.symbol === "-" && line.values.cancelled === undefined
      ? "in-progress"
      : piDialect.statusOf(line);
  },
  symbols: { ...piDialect.symbols, "in-progress": "-" },
  newLabels: "outline",
  order: kiroOrder,
  orderProblem: wavesProblem,
});
