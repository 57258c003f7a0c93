// Work that one command should do at most once, and only if it is needed.

export function memoized<Value, Key = string>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new Map<Key, Value>();
  return (key) => {
    if (!made.has(key)) made.set(key, make(key));
    return made.get(key) as Value;
  };
}

/** A failure is remembered too, because the work that led to it may have been long. */
export function lazily<Value>(make: () => Value): () => Value {
  let made: { value: Value } | { error: unknown } | undefined;
  return () => {
    try {
      made ??= { value: make() };
    } catch (error) {
      made = { error };
    }
    if ("error" in made) throw made.error;
    return made.value;
  };
}
