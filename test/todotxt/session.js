// A Pi session in a project whose todo.txt the test can read and write by hand.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { localDay } from "../../src/tasks/line/dates.ts";
import { startPi } from "../support/pi-session.js";

export const today = localDay();

export async function startList(text, options = {}) {
  const pi = await startPi({
    preloaded: true,
    ...options,
    files: { ...(text !== undefined && { "todo.txt": text }), ...options.files },
  });
  const path = join(pi.cwd, "todo.txt");
  return Object.assign(pi, {
    path,
    read: () => readFileSync(path, "utf8"),
    write: (next) => writeFileSync(path, next),
    async ok(args) {
      const result = await pi.call("todo", args);
      expect(result.isError, result.text).toBe(false);
      return result;
    },
    async fails(args, message) {
      expect(await pi.call("todo", args)).toMatchObject({
        isError: true,
        text: expect.stringMatching(message),
      });
    },
    create: async (words, priority) =>
      (await pi.ok({ action: "create", text: words, priority })).details.task.id,
    tasks: async () => (await pi.ok({ action: "list" })).details.tasks,
    idOf: async (words) => (await pi.tasks()).find((task) => task.text === words).id,
  });
}
