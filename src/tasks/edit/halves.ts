/** For work that could not be done in one step. Trying it in halves soon singles out the part that needs care. */
export function halves<Part>(parts: readonly Part[]): [Part[], Part[]] {
  const middle = parts.length >> 1;
  return [parts.slice(0, middle), parts.slice(middle)];
}
