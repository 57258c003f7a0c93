// Parses a text that is much like one already parsed. The versions of a merge differ in a few places that can
// lie far apart, and what is between those need not be read again.
import { type Blocks, reparseBlocks } from "../markdown/blocks.ts";
import { stretches } from "./sequence.ts";

/** Each step costs a pass over all rows, so the text is brought over in a bounded number of them. */
const STEPS = 16;
const SMALL = 20_000;

export function parseNear(near: Blocks, text: string): Blocks {
  if (text.length < SMALL) return reparseBlocks(near, text);
  const pairs = stretches([near.source, text].map((each) => each.split(/(?<=\n)/)));
  const size = Math.ceil(pairs.length / STEPS);
  const [old, now] = [0, 1].map((list) => pairs.map((pair) => pair[list]?.join("") ?? "")) as [
    string[],
    string[],
  ];
  let blocks = near;
  for (let cut = size; cut < pairs.length + size; cut += size) {
    blocks = reparseBlocks(blocks, now.slice(0, cut).join("") + old.slice(cut).join(""));
  }
  return blocks;
}
