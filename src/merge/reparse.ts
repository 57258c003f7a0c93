// Parses a text that is much like one already parsed. The versions of a merge differ in a few places that can
// lie far apart, and what is between those need not be read again.
import { type Blocks, reparseBlocks } from "../markdown/blocks.ts";
import { View } from "../tasks/view.ts";
import { splitAtAnchors } from "../text/match.ts";
import type { MergeOptions } from "./types.ts";

/** Each step costs a pass over all rows, so the old text is turned into the new one in a bounded number of them. */
const MAX_STEPS = 16;
/** Below this many characters, one step is quickest. */
const SHORT_TEXT = 20_000;

export function parseNear(near: Blocks, text: string): Blocks {
  if (text.length < SHORT_TEXT) return reparseBlocks(near, text);
  const stretches = splitAtAnchors([near.source, text].map((each) => each.split(/(?<=\n)/)));
  const textsOf = (list: number): string[] => stretches.map((stretch) => stretch[list]?.join("") ?? "");
  const [old, now] = [textsOf(0), textsOf(1)];
  const size = Math.ceil(stretches.length / MAX_STEPS);
  let blocks = near;
  for (let cut = size; cut < stretches.length + size; cut += size) {
    blocks = reparseBlocks(blocks, now.slice(0, cut).join("") + old.slice(cut).join(""));
  }
  return blocks;
}

/** What a dialect hides, such as an archived card, is still a task to the merge: the other side may have changed it. */
export function viewForMerge(blocks: Blocks, { dialect, inVault }: MergeOptions): View {
  return new View(blocks, { dialect, inVault, showsHidden: true });
}
