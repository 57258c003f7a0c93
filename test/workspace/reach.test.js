// Files that no search of the project finds: those that were named, and a list that only the main worktree has.
import { existsSync, mkdirSync } from "node:fs";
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

test("a worktree goes on in the main one's list only if git does not track that", async () => {
  const main = machine().repository();
  main.commit();
  const tree = main.worktree("feature");
  main.write(THREE);
  expect([await main.take("--as a"), await tree.take("--as b")]).toEqual(["Alpha", "Beta"]);
  await tree.ok("add Delta");
  expect([main.read().includes("Delta"), existsSync(join(tree.cwd, "TODO.md"))]).toEqual([true, false]);
  expect(await tree.ok("git-setup --dry-run")).toContain("TODO.md");
  expect(await (await connect({ cwd: tree.cwd })).ok("task_list")).toContain("Delta");
  expect(await (await connect({ cwd: tree.cwd, args: ["--root", "."] })).ok("task_list")).not.toContain(
    "Delta",
  );
  main.commit();
  await tree.ok("add Own");
  expect(tree.read()).toContain("Own");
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
