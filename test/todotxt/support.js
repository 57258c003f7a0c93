// What every change to a todo.txt must satisfy.
import { expect } from "vitest";
import { applySplices } from "../../src/text/splice.ts";
import { parseTodoTxt } from "../../src/todotxt/index.ts";

export const TODAY = "2026-03-04";

export const parse = (text, claims) => parseTodoTxt(text, { today: TODAY, claims });

export const idOf = (doc, text) => doc.tasks.find((task) => task.text === text).id;

/** The splices give the new text, and reading that afresh gives the very tasks that the edit worked out. */
export function checked(change) {
  const { source, splices, document } = change;
  expect(applySplices(source, splices)).toBe(document.source);
  expect(parse(document.source, document.claims).tasks).toEqual(document.tasks);
  expect(new Set(document.tasks.map(({ id }) => id)).size).toBe(document.tasks.length);
  return change;
}

export const refusal = (code, message = /./) =>
  expect.objectContaining({ name: "TaskError", code, message: expect.stringMatching(message) });
