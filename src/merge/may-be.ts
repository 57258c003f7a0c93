// Which tasks of a later version a task may be. A merge can keep both of two tasks that it cannot pair, but a claim
// that misses its task lets two agents do it. So claims ask here, where a new id or date is only a cause for doubt.
import type { TaskLine } from "../tasks/line/line.ts";
import { isFinished, type Status } from "../tasks/line/status.ts";
import type { Entry } from "../tasks/view/entries.ts";
import type { View } from "../tasks/view/view.ts";
import { onceForEach } from "../text/once.ts";
import { bareWords } from "./namesakes.ts";
import { hasOtherDates } from "./pairing.ts";
import type { TaskPair } from "./task-pairs.ts";
import { pairsBetween } from "./versions.ts";

const unpairedSince = onceForEach((before: View) =>
  onceForEach((after: View) => {
    const pairs = before.entries.all.map(pairsBetween(before, after));
    const paired = new Set(pairs.flatMap((pair) => (pair && !pair.isOverwritten ? pair.now : [])));
    return after.entries.all
      .filter((entry) => !paired.has(entry))
      .map((entry) => ({ entry, words: bareWords(after.lineOf(entry).description) }));
  }),
);

/** The tasks with no partner that have the words of `line`, or only the first of them, as a line has once it is wrapped. */
function unpairedNamesakes(before: View, after: View, line: TaskLine): Entry[] {
  const old = bareWords(line.description);
  return unpairedSince(before)(after)
    .filter(
      ({ entry: { item }, words }) => words === old || (item.last > item.line && old.startsWith(`${words} `)),
    )
    .map(({ entry }) => entry);
}

/** As `pairsBetween`, but an unfinished task with no partner may be any unpaired task with its words. */
export function pairForClaims(before: View, after: View, old: Entry): TaskPair | undefined {
  const line = before.lineOf(old);
  const status = before.dialect.statusOf(line);
  const statusNow = (entry: Entry): Status => after.dialect.statusOf(after.lineOf(entry));
  const pair = pairsBetween(before, after)(old);
  const isLost = (!pair || pair.isOverwritten) && !isFinished(status);
  const namesakes = isLost ? unpairedNamesakes(before, after, line) : [];
  const found = pair && namesakes.length === 0 ? [pair.now, ...pair.alternatives] : namesakes;

  // Other dates mean another instance only if a task shows this one, by its dates or its tick. Else it may be postponed.
  const withItsDates = found.filter((entry) => !hasOtherDates(line, after.lineOf(entry)));
  const finished = found.filter((entry) => isFinished(statusNow(entry)));
  const postponed = finished.length > 0 ? finished : found;
  const [now, ...alternatives] = withItsDates.length > 0 || isFinished(status) ? withItsDates : postponed;
  if (!now) return undefined;
  const isStillStarted = status === "in-progress" && statusNow(now) === status;
  const isSure = pair?.isSure === true && (withItsDates.length > 0 || isStillStarted);
  return { now, alternatives, isSure, isOverwritten: pair?.isOverwritten === true && namesakes.length === 0 };
}
