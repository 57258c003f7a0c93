// What the first release stored must open unchanged. It wrote fixtures/state/version-1, for a folder /project.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { updateTasks } from "../../src/workspace/tasks.ts";
import { readTodoTxtFile } from "../../src/workspace/todotxt.ts";
import { undoChange } from "../../src/workspace/undo.ts";
import { createWorkspace } from "../../src/workspace/workspace.ts";
import { refusal, text } from "../store/support.js";
import { tempFolder } from "../support/folder.js";

const fixture = (name) => readFileSync(join("fixtures/state/version-1", name), "utf8");

/** The names in the state folder are part of the format, so they are worked out here and not by the store. */
const digest = (path) => createHash("sha256").update(path).digest("hex").slice(0, 24);

/** A project with the file `name` and its stored state, on the day after that was written. */
function project(name, endings) {
  const cwd = tempFolder({ [name]: fixture(name) });
  const stored = endings.map((ending) => [
    join("remark-tasks", digest(cwd), digest(join(cwd, name)) + ending),
    fixture(name + ending).replace("/project", cwd),
  ]);
  const env = { XDG_STATE_HOME: tempFolder(Object.fromEntries(stored)) };
  return createWorkspace({ cwd, env, now: () => new Date("2027-01-02T12:00:00Z") });
}

test("its journal takes new changes and undoes them all", async () => {
  const workspace = project("TODO.md", [".jsonl"]);
  await updateTasks(workspace, "TODO.md", (doc) => doc.add({ description: "New" }));
  const { after } = await undoChange({ ...workspace, caller: { session: "alice" } }, ".");
  expect(after).toContain(
    "- [x] Water the roses\n- [ ] Mow the lawn\n  - [ ] Sharpen the blade\n- [>] Buy seeds\n",
  );
  for (const _ of ["the add", "the tick", "the start"]) await undoChange(workspace, "TODO.md");
  expect(text(join(workspace.cwd, "TODO.md"))).toBe(
    "# Garden\n\n- [ ] Water the roses\n- [ ] Mow the lawn\n  - [ ] Sharpen the blade\n- [ ] Buy seeds\n- [ ] Typed by hand\n",
  );
  await expect(undoChange(workspace, "TODO.md")).rejects.toMatchObject(refusal("nothing-to-undo"));
});

test("its id file gives a twin and a reworded task the ids that they had, before and after undo", async () => {
  const workspace = project("todo.txt", [".jsonl", ".jsonl.ids"]);
  const ids = async () => (await readTodoTxtFile(workspace, "todo.txt")).tasks.map(({ id }) => id);
  expect(await ids()).toEqual(["4NW4yR", "Cwilb6"]);
  await undoChange(workspace, "todo.txt");
  expect((await undoChange(workspace, "todo.txt")).after).toBe("Pay rent\nPay rent\nCall the bank\n");
  expect((await ids()).sort()).toEqual(["4NW4yR", "Cwilb6", "TmM56D"]);
});
