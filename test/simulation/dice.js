// Seeded choices. An item is picked by its name and not by its position, so when a trace is shortened, the steps that
// stay mostly choose as they did before.
import { hash } from "node:crypto";

export function diceOf(seed) {
  let throws = 0;
  const score = (name) => hash("sha256", `${seed} ${throws} ${name}`);
  /** `undefined` if there are no items. */
  function pick(items, nameOf = String) {
    throws++;
    const scores = items.map((item) => score(nameOf(item)));
    return items[scores.indexOf(scores.toSorted()[0])];
  }
  /** A whole number from 0 to `limit - 1`. */
  function below(limit) {
    throws++;
    return Number.parseInt(score("").slice(0, 8), 16) % limit;
  }
  return { pick, below, oneIn: (count) => below(count) === 0 };
}
