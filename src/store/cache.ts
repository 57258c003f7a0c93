// Remembers what was worked out from the files in use, so that repeated work on them is cheap.

/** One kind of thing that can be remembered about a path, such as its parsed document or its journal. */
export interface CacheKind<Value> {
  readonly name: string;
  /** About how many bytes of text the value stands for. */
  sizeOf(value: Value): number;
}

/** A remembered value may be out of date, so whoever gets one checks it against the disk. */
export interface FileCache {
  get<Value>(kind: CacheKind<Value>, path: string): Value | undefined;
  set<Value>(kind: CacheKind<Value>, path: string, value: Value): void;
}

/** In bytes of text. A parsed list takes about 40 times the memory of its text, which is why this is not larger. */
const CAPACITY = 16 * 1024 * 1024;

/** A change to one file uses this many values. They stay whatever their size, so a huge file is quick too. */
const ALWAYS_KEPT = 6;

/** Every value costs memory, even that of an empty file, so their number is bounded too. */
const SMALLEST_SIZE = 1024;

/** When the cache is full, the value that was used longest ago leaves. */
export function createFileCache(): FileCache {
  // A Map keeps its keys in the order of insertion, so inserting a key again makes it the most recent.
  const entries = new Map<string, { value: unknown; size: number }>();
  let used = 0;

  function forget(key: string): void {
    used -= entries.get(key)?.size ?? 0;
    entries.delete(key);
  }

  return {
    get<Value>(kind: CacheKind<Value>, path: string): Value | undefined {
      const key = `${kind.name} ${path}`;
      const entry = entries.get(key);
      if (!entry) return undefined;
      entries.delete(key);
      entries.set(key, entry);
      return entry.value as Value;
    },

    set(kind, path, value) {
      const key = `${kind.name} ${path}`;
      const size = Math.max(kind.sizeOf(value), SMALLEST_SIZE);
      forget(key);
      entries.set(key, { value, size });
      used += size;
      for (const oldest of entries.keys()) {
        if (used <= CAPACITY || entries.size <= ALWAYS_KEPT) break;
        forget(oldest);
      }
    },
  };
}
