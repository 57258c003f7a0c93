// The dialect of Kiro's plans. Kiro writes `[-]` for work in hand, so only a ❌ stamp makes that box cancelled.
import { piDialect } from "./pi.ts";
import type { DialectRules } from "./rules.ts";

export const kiroDialect: DialectRules = {
  ...piDialect,
  ownsPath: (path) => /(?:^|[\\/])\.kiro[\\/]/.test(path),
  statusOf: (line) =>
    line.symbol === "-" && line.values.cancelled === undefined ? "in-progress" : piDialect.statusOf(line),
  symbols: { ...piDialect.symbols, "in-progress": "-" },
};
