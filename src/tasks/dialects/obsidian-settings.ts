// What the settings of the Obsidian Tasks plugin change in a vault's dialects.
import { onceForEach } from "../../text/once.ts";
import { STATUSES, type Status } from "../line/status.ts";
import type { DialectRules, TasksPluginSettings } from "./rules.ts";

const STATUS_OF_TYPE: ReadonlyMap<string, Status> = new Map([
  ["TODO", "open"],
  ["IN_PROGRESS", "in-progress"],
  ["DONE", "done"],
  ["CANCELLED", "cancelled"],
]);

/** As in the plugin, the first status with a symbol counts. One of a type that is unknown here is left out. */
const boxesOf = onceForEach(({ statuses = [] }: TasksPluginSettings) => {
  const known = statuses.filter(({ type }) => type === "NON_TASK" || STATUS_OF_TYPE.has(type));
  const own = known.filter((status) => known.find(({ symbol }) => symbol === status.symbol) === status);
  return {
    meanings: new Map(own.map(({ symbol, type }) => [symbol, STATUS_OF_TYPE.get(type)])),
    declaredBoxes: new Map(own.map(({ symbol, type }) => [symbol, type !== "NON_TASK"])),
  };
});

/** A box that the settings do not list keeps its `usual` meaning. */
export function withOwnStatuses(
  usual: DialectRules,
  settings: TasksPluginSettings | undefined,
): DialectRules {
  if (!settings) return usual;
  const { meanings, declaredBoxes } = boxesOf(settings);
  function symbolOf(status: Status): string {
    const symbol = usual.symbols[status];
    const isFree = !meanings.has(symbol) || meanings.get(symbol) === status;
    return isFree ? symbol : ([...meanings].find(([, meaning]) => meaning === status)?.[0] ?? symbol);
  }
  return {
    ...usual,
    declaredBoxes,
    statusOf: (line) => meanings.get(line.symbol) ?? usual.statusOf(line),
    symbols: Object.fromEntries(
      STATUSES.map((status) => [status, symbolOf(status)]),
    ) as DialectRules["symbols"],
  };
}

export function datesAsSet({
  setCreatedDate = false,
  setDoneDate = true,
  setCancelledDate = true,
  recurrenceOnNextLine = false,
}: TasksPluginSettings): Partial<DialectRules> {
  return {
    newTaskFields: setCreatedDate ? ["created"] : [],
    stampedStatuses: STATUSES.filter(
      (status) => (status === "done" && setDoneDate) || (status === "cancelled" && setCancelledDate),
    ),
    recursAbove: !recurrenceOnNextLine,
  };
}
