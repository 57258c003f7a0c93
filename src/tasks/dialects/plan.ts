// What the dialect of a planning tool starts from. Position means order, and nothing is written that the tool would not.
import { oneAtATime } from "./order.ts";
import { piDialect } from "./pi.ts";
import type { DialectRules, ToolPlaces } from "./rules.ts";

/** The source of a regular expression for a path of `ToolPlaces`. */
export function sourceOfPlace(place: string): string {
  return place.replace(/[.+?^${}()|[\]\\]/g, "\\$&").replaceAll("*", "[^/]*");
}

/** Matches an absolute path at such a place, and captures the folder that the place starts from. */
export function patternOfPlace(place: string): RegExp {
  return new RegExp(`^(.*/)${sourceOfPlace(place)}$`, "i");
}

/** A test for paths that end in `pattern`. */
export function pathEndingIn(pattern: RegExp): (path: string) => boolean {
  const atEnd = new RegExp(`(?:^|/)(?:${pattern.source})$`, "i");
  return (path) => atEnd.test(path);
}

/** In a folder that is all plans, whether a file is one too, and no index, list or template. */
export function mayBePlan(path: string): boolean {
  return !/\/(?:readme|index|todo|agents|claude|(?:[^/]*[_-])?template)\.md$/i.test(path);
}

/** For a tool whose program counts only `[ ]` and `[x]`. */
export function countingBoxes(boxCounter: string): Partial<DialectRules> {
  return {
    boxCounter,
    symbols: { ...piDialect.symbols, "in-progress": " " },
    mayCopySymbol: (symbol) => symbol === "X",
  };
}

/** By default, it owns the files at its `places`, goes one task at a time, and gives new tasks no label. */
export function planDialect(own: Partial<DialectRules> & { readonly places: ToolPlaces }): DialectRules {
  return {
    ...piDialect,
    ownsPath: pathEndingIn(new RegExp(own.places.plans.map(sourceOfPlace).join("|"))),
    numbersAreLabels: true,
    subtasksOutliveParent: true,
    expectsTasks: true,
    hasProseSections: true,
    order: oneAtATime,
    newTaskFields: [],
    writesDependencyPhrase: true,
    writesStamps: false,
    stampsModified: false,
    ...own,
  };
}
