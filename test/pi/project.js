// A session in a project whose TODO.md the test can read and write by hand.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { startPi } from "../support/pi-session.js";

export async function startProject(text, options = {}) {
  const files = { ...(text !== undefined && { "TODO.md": text }), ...options.files };
  const pi = await startPi({ preloaded: true, ...options, files });
  const path = join(pi.cwd, "TODO.md");
  const outcome = (isError) => async (tool, args) => {
    const result = await pi.call(tool, args);
    expect(result.isError, result.text).toBe(isError);
    return result.text;
  };
  return Object.assign(pi, {
    path,
    read: () => readFileSync(path, "utf8"),
    /** The text without the annotations that depend on the day or on chance. */
    bare: () => pi.read().replace(/ (?:➕|🖊️|✅) \d{4}-\d\d-\d\d| \(ID: `\w+`\)/gu, ""),
    write: (next) => writeFileSync(path, next),
    /** Both give the result's text. */
    ok: outcome(false),
    fails: outcome(true),
    idOf: async (description) =>
      (await pi.call("task_list")).details.tasks.find((task) => task.description === description).id,
  });
}
