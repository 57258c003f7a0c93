// What a text comes to, whatever its spacing and markers: to tell whether git's kind of merge got it right.
import type { View } from "../tasks/view.ts";
import type { Content } from "./content.ts";
import { anyPart } from "./nodes.ts";
import { type Part, partsOf } from "./parts.ts";
import type { Printed } from "./print.ts";
import type { Resolution } from "./resolution.ts";

const depthOf = ({ parent }: Part): number => (parent ? depthOf(parent) + 1 : 0);

function entry(kind: Part["kind"], depth: number, { body, lines }: Pick<Content, "body" | "lines">): string {
  return JSON.stringify([kind, depth, body, lines.map(({ inner }) => inner.trim())]);
}

/** Whether `view` has the blocks that were printed, in that order and as deep. Prose counts only `withText`. */
export function hasOutline(
  view: View,
  run: Resolution,
  printed: readonly Printed[],
  withText: boolean,
): boolean {
  const counts = (kind: Part["kind"]): boolean => kind !== "root" && (withText || kind !== "text");
  const found = partsOf(view).flatMap((part) =>
    counts(part.kind) ? entry(part.kind, depthOf(part), part) : [],
  );
  const planned = printed.flatMap(({ start }) => {
    if (!start) return [];
    const { kind } = anyPart(start.node);
    const depth = start.address.split("/").length - 1;
    return counts(kind) ? entry(kind, depth, run.contents.get(start.node) as Content) : [];
  });
  return found.join() === planned.join();
}
