// Work on many files that waits for the disk.

/** A disk flushes many files in little more time than one. Each is open meanwhile. */
const FLUSHED_AT_ONCE = 64;

/** No work is still running when this ends, even if some has failed. */
export async function inBatches<Item>(
  items: readonly Item[],
  work: (item: Item) => Promise<void>,
): Promise<void> {
  for (let first = 0; first < items.length; first += FLUSHED_AT_ONCE) {
    const results = await Promise.allSettled(items.slice(first, first + FLUSHED_AT_ONCE).map(work));
    for (const result of results) if (result.status === "rejected") throw result.reason;
  }
}
