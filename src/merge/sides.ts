// The three versions of a value, and the rule that chooses among them.

export type Side = "ours" | "theirs";

export type Versions<Value> = Record<"base" | Side, Value>;

export const SIDES: readonly Side[] = ["ours", "theirs"];

export function opposite(side: Side): Side {
  return side === "ours" ? "theirs" : "ours";
}

export function mapVersions<From, To>(
  { base, ours, theirs }: Versions<From>,
  convert: (value: From) => To,
): Versions<To> {
  return { base: convert(base), ours: convert(ours), theirs: convert(theirs) };
}

/** The side whose value stands. There is none if each changed it in its own way. */
export function winner<Value>({ base, ours, theirs }: Versions<Value>): Side | undefined {
  if (ours === theirs || theirs === base) return "ours";
  return ours === base ? "theirs" : undefined;
}

/** For matters of layout, which are never worth a conflict. */
export function settle<Value>(values: Versions<Value>): Value {
  return values[winner(values) ?? "ours"];
}
