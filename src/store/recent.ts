// What is remembered about the few files in use, so that repeated work on one is cheap.

const KEPT = 4;

/** Sets `key`, and forgets the entry that has gone unset for longest once there are too many. */
export function remember<Value>(recent: Map<string, Value>, key: string, value: Value): void {
  recent.delete(key);
  recent.set(key, value);
  const [oldest] = recent.keys();
  if (recent.size > KEPT && oldest !== undefined) recent.delete(oldest);
}
