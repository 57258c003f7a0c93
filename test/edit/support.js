import { expect } from "vitest";
import * as md from "../../src/edit/index.ts";
import { applySplices, parse, TaskError } from "../../src/index.ts";

const VERBS = { ...md };

/** The text that one of the verbs leaves. */
export function editing(source, verb, ...args) {
  const { splices, document } = VERBS[verb](parse(source), ...args);
  expect(applySplices(source, splices)).toBe(document.source);
  return document.source;
}

/** The TaskError that `work` throws. */
export function refusal(work) {
  try {
    work();
  } catch (error) {
    if (error instanceof TaskError) return error;
    throw error;
  }
  throw new Error("It was not refused.");
}
