// The day that a workspace's documents take for today.
import { localDay } from "../tasks/line/dates.ts";
import { systemClock, type Workspace } from "./workspace.ts";

/**
 * The `today` to parse a document with. On the system's clock there is none to give: a document then looks
 * at the day itself, at each edit, and stays right when it is held past midnight.
 */
export function fixedDay({ now }: Workspace): string | undefined {
  return now === systemClock ? undefined : localDay(now());
}
