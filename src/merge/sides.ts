// The three versions of a value, and the rule that chooses among them.

export type MergeSide = "ours" | "theirs";

export type VersionName = "base" | MergeSide;

export type ThreeVersions<Value> = Record<VersionName, Value>;

export const SIDES: readonly MergeSide[] = ["ours", "theirs"];

export const VERSION_NAMES: readonly VersionName[] = ["ours", "theirs", "base"];

export function otherSide(side: MergeSide): MergeSide {
  return side === "ours" ? "theirs" : "ours";
}

export function mapVersions<From, To>(
  { base, ours, theirs }: ThreeVersions<From>,
  convert: (value: From) => To,
): ThreeVersions<To> {
  return { base: convert(base), ours: convert(ours), theirs: convert(theirs) };
}

/**
 * The side whose value is taken: the one that changed it. There is none if each side changed the value in its own
 * way.
 */
export function winningSide<Value>({ base, ours, theirs }: ThreeVersions<Value>): MergeSide | undefined {
  if (ours === theirs || theirs === base) return "ours";
  return ours === base ? "theirs" : undefined;
}

/** The winning side's value, or ours if the sides disagree. This is for layout, which is never worth a conflict. */
export function winningValue<Value>(values: ThreeVersions<Value>): Value {
  return values[winningSide(values) ?? "ours"];
}
