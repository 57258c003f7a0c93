// Which places and contents go together. Every front passes on what it was given, so this is the one check.
import { TaskError } from "../text/error.ts";
import type { Beside, Content, PagePlace } from "./types.ts";

export type PageRequest = PagePlace & Beside & Content;
type Part = keyof PageRequest;

const isText = (value: unknown): boolean => typeof value === "string";

const TYPES: Readonly<Record<Part, readonly [test: (value: unknown) => boolean, wanted: string]>> = {
  section: [isText, "text"],
  own: [(value) => typeof value === "boolean", "true or false"],
  table: [(value) => Number.isInteger(value) && (value as number) > 0, "a whole number from 1"],
  row: [isText, "text"],
  key: [isText, "text"],
  before: [isText, "text"],
  after: [isText, "text"],
  value: [isText, "text"],
  title: [isText, "text"],
  cells: [
    (value) => value?.constructor === Object && Object.values(value).every(isText),
    "columns with texts",
  ],
  data: [() => true, ""],
};

const flagOf = (part: string): string => (part === "cells" ? "--cell" : `--${part}`);

function invalid(reason: string): TaskError {
  return new TaskError("invalid-argument", reason);
}

/** The parts of a call as one object, without those that were not given. */
export function requestOf(
  place: PagePlace,
  ...more: readonly (Beside | Content | string | undefined)[]
): PageRequest {
  if (typeof place !== "object" || place === null)
    throw invalid('Give the place as an object, such as { section: "Use" }.');
  const parts = [place, ...more].flatMap((each) =>
    Object.entries(typeof each === "string" ? { value: each } : (each ?? {})),
  );
  const given = parts.filter(([name, value]) => value !== undefined && !(name === "own" && value === false));
  for (const [name, value] of given) {
    const [test, wanted] = Object.hasOwn(TYPES, name) ? TYPES[name as Part] : [];
    if (!test)
      throw invalid(`There is no ${flagOf(name)}. There are ${Object.keys(TYPES).map(flagOf).join(", ")}.`);
    if (!test(value)) throw invalid(`${flagOf(name)} must be ${wanted}.`);
  }
  return Object.fromEntries(given);
}

/** Refuses a request unless it has only parts of `allowed`. `job` completes "It does not go with …". */
export function allowOnly(request: PageRequest, job: string, ...allowed: readonly Part[]): void {
  const stray = Object.keys(request).find((part) => !allowed.includes(part as Part));
  if (stray)
    throw invalid(`${flagOf(stray)} does not go with ${job}, which takes ${allowed.map(flagOf).join(", ")}.`);
}

/** The one of `parts` that the request has. */
export function oneOf<Given extends Part>(request: PageRequest, ...parts: readonly Given[]): Given {
  const [given, second] = parts.filter((part) => request[part] !== undefined);
  if (given && !second) return given;
  throw invalid(`Give ${given ? "only one of " : ""}${parts.map(flagOf).join(" or ")}.`);
}
