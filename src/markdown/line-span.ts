// A run of whole lines.
import { firstIndex } from "../text/search.ts";

/** The lines from `first` to `last`, both included. */
export interface LineSpan {
  readonly first: number;
  readonly last: number;
}

/** `spans` are in file order. */
export function isInSpans(spans: readonly LineSpan[], line: number): boolean {
  return (spans[firstIndex(spans, ({ last }) => last >= line)]?.first ?? Infinity) <= line;
}
