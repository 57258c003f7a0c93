// Files that no search of the project finds: those that were named, and a list that only the main worktree has.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { machine, THREE } from "../claims/support.js";
import { connect } from "../mcp/client.js";

test("undo, redo and log cover a file that only --file reaches, but not another worktree's", async () => {
  const main = machine().repository(THREE);
  main.write("- [ ] Tag\n", "r.md");
  await main.ok("add Keep");
  await main.ok("done Tag --file r.md");
  main.git("worktree", "add", "inner");
  await main.ok("done Beta --file inner/TODO.md");
  expect((await main.ok("log")).match(/\S+\.md/g)).toEqual(["r.md", "TODO.md"]);
  expect(await main.ok("undo")).toContain("r.md");
  expect(main.read("r.md")).toBe("- [ ] Tag\n");
  expect(await main.ok("redo")).toContain("r.md");
  expect([main.read("r.md"), main.read()]).toEqual([
    expect.stringContaining("[x] Tag"),
    expect.stringContaining("Keep"),
  ]);
});

test("a worktree that lacks the main one's list is told of it, and not that the work is finished", async () => {
  const main = machine().repository();
  main.commit();
  const tree = main.worktree("feature");
  main.write(THREE);
  expect(await tree.refused("take")).toContain("PI_TASKS_FILE");
  for (const args of [[], ["--root", "."]])
    expect(await (await connect({ cwd: tree.cwd, args })).ok("task_next")).toMatch(/stuck.*PI_TASKS_FILE/);
});

test("undo refuses a session's last change if that is in another worktree", async () => {
  const main = machine().repository(THREE);
  const [other, session] = [main.worktree("other"), { CLAUDE_CODE_SESSION_ID: "c1" }];
  await main.ok("done Alpha", session);
  await other.ok("done Beta", session);
  expect(await main.refused("undo", session)).toContain(other.cwd);
  await main.ok("undo --file TODO.md", session);
  expect([main.read(), other.read()]).toEqual([THREE, THREE.replace("[ ] Beta", "[x] Beta")]);
});

test("a submodule does not go on in the list of the repository round it", async () => {
  const here = machine();
  const [outer, inner] = [here.repository(), here.repository()];
  inner.commit();
  outer.git("-c", "protocol.file.allow=always", "submodule", "add", inner.cwd, "lib");
  outer.write(THREE);
  await here.folderAt(join(outer.cwd, "lib")).ok("add Own");
  expect([outer.read(), outer.read("lib/TODO.md")]).toEqual([THREE, expect.stringContaining("Own")]);
});

test.each(["vendor", "vendor/lib"])(
  "--file %s lists the tasks in a folder that searches skip",
  async (folder) => {
    const main = machine().repository(THREE);
    mkdirSync(join(main.cwd, "vendor/lib"), { recursive: true });
    main.write("- [ ] Theirs\n", "vendor/lib/notes.md");
    expect(await main.ok(`list --file ${folder}`)).toContain("Theirs");
    expect(await main.ok("list --all")).not.toContain("Theirs");
  },
);
