import { expect, test } from "vitest";
import { looseChoice, looseId, looseList, looseStatus } from "../../src/tasks/names/loose.ts";

test.each([
  ["open", [" ", "[ ]", "Pending", "to do", "not_started"]],
  ["in-progress", [">", "[/]", "in_progress", "In Progress", "inProgress"]],
  ["done", ["X", "[x]", "completed", " done "]],
  ["failed", ["!", "FAILED"]],
  ["cancelled", ["-", "canceled"]],
  [undefined, ["blocked", "xx", "_"]],
])("the status %s", (status, spellings) => {
  expect(spellings.map(looseStatus)).toEqual(spellings.map(() => status));
});

test("a choice ignores case and separators", () => {
  expect(looseChoice("List_All", ["list", "list-all"])).toBe("list-all");
  expect(looseChoice("all", ["list", "list-all"])).toBeUndefined();
});

test("an id loses its decoration, and other text stays", () => {
  for (const id of ["Ab-x_Z", " #Ab-x_Z", "`Ab-x_Z`", "(ID: `Ab-x_Z`)", "🆔 Ab-x_Z", '"Ab-x_Z"']) {
    expect(looseId(id)).toBe("Ab-x_Z");
  }
  expect(looseId("Buy milk")).toBe("Buy milk");
});

test("a list in any spelling", () => {
  for (const list of [["a", "b"], "a, b,", '["a","b"]', "[a, b]", ['["a", "b"]'], ["a", null, "", "b"]]) {
    expect(looseList(list)).toEqual(["a", "b"]);
  }
  expect(looseList("[]")).toEqual([]);
});
