// Golden cases: a folder each under fixtures/<group>, with input.md, what is done to it, and output.md.
import { existsSync, readdirSync, readFileSync } from "node:fs";

/** `input` and `output` are bytes; `input` is undefined where there is no file yet. `spec` is the JSON file. */
export function loadFixtures(group, specName) {
  const root = new URL(`../../fixtures/${group}/`, import.meta.url);
  const fixtures = readdirSync(root).map((name) => {
    const file = (part) => new URL(`${name}/${part}`, root);
    return {
      name,
      input: existsSync(file("input.md")) ? readFileSync(file("input.md")) : undefined,
      output: readFileSync(file("output.md")),
      spec: JSON.parse(readFileSync(file(specName), "utf8")),
    };
  });
  if (fixtures.length === 0) throw new Error(`fixtures/${group} is empty`);
  return fixtures;
}

/**
 * The cases for the task_* tools. `spec.calls` is a list of `{ tool, args, error?, says? }`, where the
 * argument "@Text" stands for the id of the task with that description and "@Text#2" for the second such.
 * `spec.lists`, if given, is what task_list then shows: "<two spaces a level>[status] description".
 * In both files {today} is the local day. In the output {id} is any new id, and {same} the first {id} again.
 */
export const toolFixtures = () => loadFixtures("tools", "calls.json");

/** A pattern for the whole of an expected output with placeholders. */
export function outputPattern(expected, today) {
  const literal = expected
    .replaceAll("{today}", today)
    .replace(/[.*+?^$()|[\]\\]|\{(?!id\}|same\})/g, "\\$&");
  return new RegExp(`^${literal.replaceAll("{id}", "([0-9A-Za-z]{6})").replaceAll("{same}", "\\1")}$`);
}
