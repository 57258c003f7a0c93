// Says which part of one side is which part of the base, going from the surest evidence to the weakest.
import { pairByLabels } from "./labels.ts";
import { movingDatesOf, type PairingKey, PartPairing } from "./pairing.ts";
import { type MergePart, ownText, siblingPart } from "./parts.ts";
import { categoryOf, childNames, pairReworded, pairRewordedAndMoved } from "./reworded.ts";
import { essentialWords } from "./words.ts";

/** Each round can settle one more level of reworded parents. */
const MAX_ROUNDS = 8;

const name: PairingKey = (part) => `${categoryOf(part)} ${part.name}`;
const polishedName: PairingKey = (part) => part.head && `${categoryOf(part)} ${essentialWords(part.name)}`;
const nameAbove: PairingKey = (part) => siblingPart(part, -1)?.name ?? "";
const nameBelow: PairingKey = (part) => siblingPart(part, 1)?.name ?? "";
const recurringDates: PairingKey = ({ task }) => task?.values.recurrence && movingDatesOf(task);

/** A key under which two parts are equal only if they are under each of `keys`. */
function all(...keys: PairingKey[]): PairingKey {
  return (part) => {
    const values = keys.map((key) => key(part));
    return values.includes(undefined) ? undefined : values.join("\0");
  };
}

/** Pairs parts that stayed under their parent. Twins are told apart by what they hold and what they stand between. */
function pairInPlace(pairing: PartPairing): void {
  // A parent that has no pair yet is known by its name.
  const place = ({ parent }: MergePart): string =>
    parent ? String(pairing.inBase(parent)?.index ?? `${place(parent)}\0${parent.name}`) : "";
  const twin = all(name, place);
  pairing.pair(twin, "only-one");
  pairing.pair(all(twin, childNames), "only-one");
  pairing.pair(all(name, ownText, childNames), "only-one");
  pairing.pair(all(twin, recurringDates), "only-one");
  pairing.pair(all(twin, nameAbove, nameBelow), "equally-many");
  pairing.pair(all(twin, ownText), "equally-many");
  pairing.pair(twin, "equally-many");
  for (const clues of [[ownText, nameAbove], [ownText, nameBelow], [nameAbove], [nameBelow]]) {
    pairing.pair(all(twin, ...clues), "only-one");
  }
  pairing.pair(all(twin, ownText), "always");
  pairing.pair(twin, "always", "doubtful");
  pairing.pair(all(polishedName, place), "only-one");
}

function pairMoved(pairing: PartPairing): void {
  pairing.pair(name, "only-one");
  pairing.pair(all(name, ownText, childNames), "equally-many");
  pairing.pair(all(name, ownText), "equally-many");
  pairing.pair(name, "always", "doubtful");
  // A plain bullet that became a task, or a task that lost its annotations.
  pairing.pair((part) => part.head && part.name, "only-one");
  pairing.pair(polishedName, "only-one");
}

/** Pairing a parent can settle its children, so this goes on until a round finds nothing new. */
function pairLocally(pairing: PartPairing): void {
  for (let round = 0, known = -1; round < MAX_ROUNDS && known < pairing.origins.size; round++) {
    known = pairing.origins.size;
    pairInPlace(pairing);
    pairReworded(pairing);
  }
}

export function matchParts(base: readonly MergePart[], side: readonly MergePart[]): PartPairing {
  const pairing = new PartPairing(base, side);
  pairing.pair(({ id }) => id, "only-one");
  // When an edit writes an id into a line, it uses the handle that the line had.
  const handles = new Map(base.map((part) => [part.handle, part]));
  for (const part of side) {
    const old = part.id === undefined ? undefined : handles.get(part.id);
    if (old) pairing.link(old, part);
  }
  pairByLabels(pairing);
  pairing.pair(name, "only-one");
  pairLocally(pairing);
  pairMoved(pairing);
  pairRewordedAndMoved(pairing);
  pairLocally(pairing);
  return pairing;
}
