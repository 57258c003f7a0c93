// The five statuses. Which box stands for which is up to a file's dialect.

export type Status = "open" | "in-progress" | "done" | "failed" | "cancelled";

/** The usual symbol of each status. Lists and the tools show these, whatever the file has. */
export const SYMBOLS: Readonly<Record<Status, string>> = {
  open: " ",
  "in-progress": ">",
  done: "x",
  failed: "!",
  cancelled: "-",
};

export const STATUSES = Object.keys(SYMBOLS) as readonly Status[];

/** A failed task still needs doing, so only done and cancelled count. */
export function isFinished(status: Status): boolean {
  return status === "done" || status === "cancelled";
}
