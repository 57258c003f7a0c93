// Searching: in a sorted list by line or offset, and in a text by pattern.

/** The index of the first value for which `isPast` holds, else the length. It must hold for all later ones too. */
export function firstIndex<Value>(values: ArrayLike<Value>, isPast: (value: Value) => boolean): number {
  let [low, high] = [0, values.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isPast(values[middle] as Value)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** What the sticky `pattern` matches at `offset`. */
export function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}
