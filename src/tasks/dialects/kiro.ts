// The dialect of Kiro's plans, and of cc-sdd's in the same folder. `[~]` is queued and `[-]` is work in hand, so only a
// ❌ stamp makes that box cancelled.
import { kiroOrder, wavesProblem } from "./kiro-order.ts";
import { piDialect } from "./pi.ts";
import { planDialect } from "./plan.ts";
import type { DialectRules } from "./rules.ts";

const DEPENDS = /^[_*]+Depends:[_*]* *((?:\d[\d.]*(?: \([^()]*\))?(?:, *| and )?)+)/m;

export const kiroDialect: DialectRules = planDialect({
  places: { plans: [".kiro/specs/*/tasks.md"], oftenIgnored: ".kiro" },
  ownsPath: (path) => /(?:^|\/)\.kiro\//.test(path),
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
  // As in `_Depends: 1.2, 2.3_` or `_Depends:_ 1.2`. A remark after the labels may hold other numbers.
  dependenciesInNote: (note) => DEPENDS.exec(note)?.[1]?.match(/\d+(?:\.\d+)*/g) ?? [],
  // This note is how cc-sdd asks a person.
  isForPerson: ({ notes }) => notes.some((note) => /^_Blocked:(?!_? *none\b)/im.test(note)),
});
