// A real Pi works plans of other makes to their end, and changes only their boxes.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startProject } from "./project.js";

const PLAN = `## Phase 1: Room

- [ ] Paint
  **Acceptance criteria:**
  - [ ] It is dry

## Phase 2: Till

- [ ] Till
  - [ ] Wire
- [ ] Sign the lease #human

## Nice to Have

- [ ] Mural
`;

test.each([
  ["PLAN.md", "[>] Paint"],
  [".ralph/fix_plan.md", "[ ] Paint"],
])("%s is worked in turn, up to the task of a person", async (name, whileHeld) => {
  const pi = await startProject(undefined, { files: { [name]: PLAN } });
  const text = () => readFileSync(join(pi.cwd, name), "utf8");
  const next = async (done) => (await pi.call("task_next", { done })).details;

  const taken = [];
  let reply = await next();
  expect(text()).toContain(whileHeld);
  for (; reply.task; reply = await next(reply.task_id)) taken.push(reply.task.description);
  expect(taken).toEqual(["Paint", "It is dry", "Wire"]);
  expect(reply).toMatchObject({ state: "stuck", reason: expect.stringContaining("is for a person") });

  await pi.ok("task_edit", { task_id: "Sign the lease", status: "done" });
  expect(await next()).toMatchObject({ state: "finished", reason: expect.stringContaining("1 optional") });
  expect(text()).toBe(PLAN.replace(/\[ \](?! Mural)/g, "[x]"));
});
