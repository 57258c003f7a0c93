// How far one word is from another, for saying what a mistyped name may have meant.

/** The number of letters to add, drop, change or swap with a neighbour. Swaps are the commonest slip, so they count once. */
export function editDistance(one: string, other: string): number {
  let [twoAbove, above]: [number[], number[]] = [[], Array.from({ length: other.length + 1 }, (_, at) => at)];
  for (let row = 1; row <= one.length; row++) {
    const current = [row];
    for (let column = 1; column <= other.length; column++) {
      const isSwap = one[row - 1] === other[column - 2] && one[row - 2] === other[column - 1];
      current[column] = Math.min(
        (above[column] as number) + 1,
        (current[column - 1] as number) + 1,
        (above[column - 1] as number) + Number(one[row - 1] !== other[column - 1]),
        isSwap ? (twoAbove[column - 2] as number) + 1 : Infinity,
      );
    }
    [twoAbove, above] = [above, current];
  }
  return above[other.length] as number;
}
