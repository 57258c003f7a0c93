// Two starts of one task merge cleanly, since the boxes are equal. But two workers may be doing the same thing.
import { describeNode, type MergeTree } from "./nodes.ts";
import type { MergePart } from "./parts.ts";

export function warningsOfDoubleStarts({ all, dialect }: MergeTree): string[] {
  const isStarted = (part: MergePart | undefined): boolean =>
    part?.task !== undefined && dialect.statusOf(part.task) === "in-progress";
  return all
    .filter(({ base, ours, theirs }) => isStarted(ours) && isStarted(theirs) && !isStarted(base))
    .map((node) => `Both sides started ${describeNode(node)}. Check that it is not being done twice.`);
}
