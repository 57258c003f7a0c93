// Says which part of one side is which part of the base, from the surest evidence to the weakest.
import { datesOf, type Key, Pairing } from "./pairing.ts";
import { contentOf, type Part, sibling } from "./parts.ts";
import { childNames, pairReworded, pairRewordedAndMoved } from "./reworded.ts";

/** Each round can settle one more level of reworded parents. */
const MAX_ROUNDS = 8;

/** ➕ never changes, so it tells a task from a later one of the same name. */
const name: Key = (part) => `${part.kind} ${part.task?.values.created} ${part.name}`;
const above: Key = (part) => sibling(part, -1)?.name ?? "";
const below: Key = (part) => sibling(part, 1)?.name ?? "";

function all(...keys: Key[]): Key {
  return (part) => {
    const values = keys.map((key) => key(part));
    return values.includes(undefined) ? undefined : values.join("\0");
  };
}

/** Tells twins apart by what they stand under, hold and stand between. */
function pairInPlace(pairing: Pairing): void {
  const context = ({ parent }: Part): string =>
    parent ? String(pairing.inBase(parent)?.index ?? `${context(parent)}\0${parent.name}`) : "";
  const twin = all(name, context);
  pairing.pair(twin, "single");
  pairing.pair(all(twin, childNames), "single");
  pairing.pair(all(name, contentOf, childNames), "single");
  pairing.pair(
    all(twin, (part) => part.task?.values.recurrence && datesOf(part.task)),
    "single",
  );
  pairing.pair(all(twin, above, below), "even");
  pairing.pair(all(twin, contentOf), "even");
  pairing.pair(twin, "even");
  for (const clues of [[contentOf, above], [contentOf, below], [above], [below]]) {
    pairing.pair(all(twin, ...clues), "single");
  }
  pairing.pair(all(twin, contentOf), "always");
  pairing.pair(twin, "always", true);
}

function pairMoved(pairing: Pairing): void {
  pairing.pair(name, "single");
  pairing.pair(all(name, contentOf, childNames), "even");
  pairing.pair(all(name, contentOf), "even");
  pairing.pair(name, "always", true);
  // A plain bullet that became a task, or a task that lost its annotations.
  pairing.pair((part) => `${part.kind} ${part.name}`, "single");
}

function pairLocally(pairing: Pairing): void {
  for (let round = 0, known = -1; round < MAX_ROUNDS && known < pairing.origins.size; round++) {
    known = pairing.origins.size;
    pairInPlace(pairing);
    pairReworded(pairing);
  }
}

export function match(base: readonly Part[], side: readonly Part[]): Pairing {
  const pairing = new Pairing(base, side);
  pairing.pair(({ id }) => id, "single");
  // An id that is written into a line is the handle that the line had.
  const handles = new Map(base.map((part) => [part.handle, part]));
  for (const part of side) {
    const old = part.id === undefined ? undefined : handles.get(part.id);
    if (old) pairing.link(old, part);
  }
  pairing.pair(name, "single");
  pairLocally(pairing);
  pairMoved(pairing);
  pairRewordedAndMoved(pairing);
  pairLocally(pairing);
  return pairing;
}
