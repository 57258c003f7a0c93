// What the dialect of a planning tool starts from. Position means order, and nothing is written that the tool would not.
import { oneAtATime } from "./order.ts";
import { piDialect } from "./pi.ts";
import type { DialectRules, ToolPlaces } from "./rules.ts";

/** The source of a regular expression for a path of `ToolPlaces`. */
export function sourceOfPlace(place: string): string {
  return place.replace(/[.+?^${}()|[\]\\]/g, "\\$&").replaceAll("*", "[^/]*");
}

/** A test for paths that end in `pattern`, which is written with `/` for either kind of slash. */
export function pathEndingIn(pattern: RegExp): (path: string) => boolean {
  const atEnd = new RegExp(`(?:^|/)(?:${pattern.source})$`, "i");
  return (path) => atEnd.test(path.includes("\\") ? path.replaceAll("\\", "/") : path);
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
