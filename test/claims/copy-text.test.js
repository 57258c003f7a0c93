// Another copy's text is remembered, and must never be out of date.
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { nestedTasks } from "../../bench/tasks.js";
import { interned, readCopy } from "../../src/claims/copy-text.ts";
import { parse } from "../../src/tasks/document.ts";
import { tempFolder } from "../support/folder.js";

test.each(["", "0", "12", "__proto__", "- [ ] Sweep 🧹\n"])("%j stays as it is when interned", (text) => {
  expect(interned(text)).toBe(text);
});

test("a large copy is read anew after a tick that keeps its size", () => {
  const text = nestedTasks(1000);
  const ticked = text.replace("[ ]", "[x]");
  const [doc, path] = [parse(text), join(tempFolder({ "TODO.md": text }), "TODO.md")];
  expect(readCopy(doc, path)).toBe(text);
  writeFileSync(path, ticked);
  expect(readCopy(doc, path)).toBe(ticked);
  rmSync(path);
  expect(readCopy(doc, path)).toBeUndefined();
});
