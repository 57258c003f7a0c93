// The dialect of Kiro's plans. `[~]` is queued and `[-]` is work in hand, so only a ❌ stamp makes that box cancelled.
import { kiroOrder, wavesProblem } from "./kiro-order.ts";
import { plainDialect } from "./pi.ts";
import type { DialectRules } from "./rules.ts";

export const kiroDialect: DialectRules = {
  ...plainDialect,
  ownsPath: (path) => /(?:^|[\\/])\.kiro[\\/]/.test(path),
  statusOf(line) {
    if (line.symbol === "~") return "open";
    return line.symbol === "-" && line.values.cancelled === undefined
      ? "in-progress"
      : plainDialect.statusOf(line);
  },
  symbols: { ...plainDialect.symbols, "in-progress": "-" },
  plan: { labels: "outline", order: kiroOrder, orderProblem: wavesProblem },
};
