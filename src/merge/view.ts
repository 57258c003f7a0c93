// How the merge reads a version of the file.
import type { Blocks } from "../markdown/blocks.ts";
import { View } from "../tasks/view/view.ts";
import type { MergeOptions } from "./types.ts";

/** What a dialect hides, such as an archived card, is still a task to the merge: the other side may have changed it. */
export function viewForMerge(blocks: Blocks, { dialect, inVault }: MergeOptions): View {
  return new View(blocks, { dialect, inVault, showsHidden: true });
}
