// The five statuses, and the boxes that spell them.
import type { Dialect, Status } from "./types.ts";

/** The usual symbol of each status. */
export const SYMBOLS: Readonly<Record<Status, string>> = {
  open: " ",
  "in-progress": ">",
  done: "x",
  failed: "!",
  cancelled: "-",
};

export const STATUSES = Object.keys(SYMBOLS) as readonly Status[];

const IN_PROGRESS: Readonly<Record<Dialect, string>> = { pi: ">", obsidian: "/", kiro: "-" };

const MEANINGS = new Map<string, Status>([
  ...[..."xX✓✔✅"].map((symbol) => [symbol, "done"] as const),
  ...[...">/~"].map((symbol) => [symbol, "in-progress"] as const),
  ["!", "failed"],
  ["-", "cancelled"],
]);

/** What a box means. Kiro writes `[-]` for work in hand, so there only a ❌ stamp makes it cancelled. */
export function statusOf(symbol: string, dialect: Dialect, hasCancelStamp: boolean): Status {
  if (symbol === "-" && dialect === "kiro" && !hasCancelStamp) return "in-progress";
  return MEANINGS.get(symbol.charAt(0)) ?? "open";
}

export function symbolOf(status: Status, dialect: Dialect): string {
  return status === "in-progress" ? IN_PROGRESS[dialect] : SYMBOLS[status];
}

/** A failed task still needs doing, so only done and cancelled count. */
export function isFinished(status: Status): boolean {
  return status === "done" || status === "cancelled";
}
