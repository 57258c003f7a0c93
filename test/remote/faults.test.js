// A remote that fails, what must not reach it, and records that are not what they should be.
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { HOUR, THREE } from "../claims/support.js";
import { team } from "./team.js";

describe("turning it on", () => {
  test("nothing uses the network until git-setup --remote, which says what will be seen", async () => {
    const { clone, server, records } = await team(THREE);
    const ann = clone("ann");
    delete ann.env.REMARK_TASKS_REMOTE;
    ann.git("remote", "set-url", "origin", server.urlOf("ann"));
    await ann.take();
    await ann.refused("sync");
    expect(await ann.refused("git-setup --remote upstream")).toContain("Give one of: origin");
    await ann.ok("git-setup --remote origin --dry-run");
    await ann.take();
    expect(server.requests).toEqual([]);

    expect(await ann.ok("git-setup --remote origin")).toMatch(
      /Every reader of origin will see .* uncommitted .* this machine/,
    );
    await ann.ok("sync");
    expect(records()).toMatchObject([{ status: "in-progress" }, { status: "in-progress" }]);
    await ann.ok("git-setup --remote none");
    server.requests.length = 0;
    await ann.take();
    expect(server.requests).toEqual([]);
  });

  test("lists and dry runs use no network, and lists say how old their claims are", async () => {
    const { clone, requestsOf } = await team(THREE);
    const ann = clone("ann");
    expect(await ann.ok("list")).toContain("were not fetched yet");
    await ann.ok("sync");
    ann.clock.ahead = 3 * HOUR;
    const requests = await requestsOf(async () => {
      for (const words of ["list", "next", "status", "status --markdown"])
        expect(await ann.ok(words)).toContain("were fetched 3 hours ago");
      await ann.ok("take --dry-run");
      await ann.ok("add Delta");
    });
    expect(requests).toEqual([]);
  });

  test("the user's settings make a take change no tag, and run no hook", async () => {
    const { clone, git } = await team(THREE);
    const ann = clone("ann");
    ann.git("tag", "-a", "-m", "Mine", "mine");
    for (const key of ["fetch.pruneTags", "push.followTags"]) ann.git("config", key, "true");
    writeFileSync(join(ann.cwd, ".git/hooks/pre-push"), "#!/bin/sh\nexit 1\n", { mode: 0o755 });
    expect(await ann.take()).toBe("Alpha");
    expect([ann.git("tag"), git("tag")]).toEqual(["mine\n", ""]);
  });
});

describe("what is sent", () => {
  test("is the task and what it stands under, and nothing else of the file", async () => {
    const { clone, records } = await team(THREE);
    const ann = clone("ann");
    ann.write("# Plan\n\nProse\n\n- [ ] Parent\n  - Password\n  - [ ] Child\n    - Token\n- [ ] Neighbour\n");
    await ann.ok("start Child");
    expect(records()).toMatchObject([{ version: 1, words: "\n# Plan\n\n- [ ] Parent\n  - [>] Child\n" }]);
    expect(JSON.stringify(records())).not.toMatch(/Prose|Password|Token|Neighbour/);
  });

  test("is no word of a held task that has gone to an ignored file", async () => {
    const { clone, records } = await team(THREE);
    const ann = clone("ann");
    ann.write("private.md\n", ".gitignore");
    ann.write("- [ ] Mine\n", "private.md");
    await ann.take();
    await ann.ok("move Alpha --to private.md");
    await ann.ok(["edit", "Alpha", "--file", "private.md", "--status", "failed", "--note", "Secret"]);
    expect(records()).toMatchObject([{ status: "failed", notes: [], later: null }]);
  });

  test("is refused for a file of over 10,000 tasks", async () => {
    const { clone } = await team("- [ ] Job\n".repeat(10_001));
    expect(await clone("ann").refused("take")).toContain("Its file has over 10000 tasks");
  });

  test.each([
    ["git does not track it", (ann) => ann.git("rm", "--cached", "TODO.md")],
    ["git does not track it", (ann) => ann.git("update-index", "--skip-worktree", "TODO.md")],
    ["git ignores it", (ann) => ann.write("TODO.md\n", ".gitignore")],
    ["git stores it through a filter", (ann) => ann.write("TODO.md filter=crypt\n", ".gitattributes")],
  ])("is nothing if %s", async (reason, hide) => {
    const { clone, server, records } = await team(THREE);
    const ann = clone("ann");
    hide(ann);
    expect(await ann.ok("take")).toContain(`since ${reason}. So other machines do not see this claim.`);
    await ann.ok("done Alpha");
    await ann.ok("ask Beta Why?");
    await ann.ok("start Gamma");
    expect(server.requests).toEqual([]);
    await ann.ok("sync");
    expect(records()).toEqual([]);
  });
});

describe("a remote that fails", () => {
  test("refuses take and start, while done works and is sent later", async () => {
    const { clone, server, records } = await team(THREE);
    const ann = clone("ann");
    await ann.take();
    server.meddle = () => "refuse";
    expect(await ann.refused("start Beta")).toMatch(/Cannot fetch the claims from .* Git says: fatal/);
    expect(await ann.refused("take --done Alpha")).toMatch(
      /"Alpha" stands, but nothing was taken. Cannot fetch/,
    );
    expect(await ann.ok("cancel Beta")).toContain("Other machines do not know of this yet");
    expect(ann.read()).toMatch(/\[x\] Alpha.*\n.*\[-\] Beta.*\n- \[ \] Gamma/);
    server.meddle = undefined;
    await ann.ok("add Delta");
    expect(
      records()
        .map(({ status }) => status)
        .sort(),
    ).toEqual(["cancelled", "done"]);
  });

  test("gives its hook's reason, and leaves no claim for later", async () => {
    const { clone, hook, records } = await team(THREE);
    const ann = clone("ann");
    hook("echo Only branches here >&2; exit 1");
    expect(await ann.refused("take")).toContain("Only branches here");
    expect(ann.read()).toBe(THREE);
    hook("exit 0");
    await ann.ok("sync");
    expect(records()).toEqual([]);
  });

  test("that refuses removals still gives tasks", async () => {
    const { clone, hook } = await team(THREE);
    const ann = clone("ann");
    await ann.ok("done Alpha");
    ann.share();
    hook('! grep -q " 0000000000000000000000000000000000000000 refs"');
    expect(await ann.take()).toBe("Beta");
  });

  test.each(["cut-reply", "cut-request"])("is read again after a push with the fault %s", async (fault) => {
    const { clone, server, records } = await team(THREE);
    const faults = [fault];
    server.meddle = ({ isPush }) => isPush && faults.pop();
    expect(await clone("ann").take()).toBe("Alpha");
    expect(faults).toEqual([]);
    expect(records()).toHaveLength(1);
  });

  test("after the push has the claim given back by the next call", async () => {
    const { clone, server, records } = await team(THREE);
    const ann = clone("ann");
    server.meddle = () => server.requests.length > 2 && "refuse";
    await ann.refused("take");
    expect([ann.read(), records().length]).toEqual([THREE, 1]);
    server.meddle = undefined;
    await ann.ok("sync");
    expect(records()).toEqual([]);
  });

  test("to show a push until later has that claim given back then", async () => {
    const { clone, server, git, records } = await team(THREE);
    const ann = clone("ann");
    server.meddle = () => server.requests.length > 2 && "refuse";
    await ann.refused("take");
    server.meddle = undefined;
    const [commit, ref] = git("for-each-ref", "--format=%(objectname) %(refname)", "refs/remark-tasks")
      .trim()
      .split(" ");
    git("update-ref", "-d", ref);
    await ann.ok("sync");
    git("update-ref", ref, commit);
    await ann.ok("sync");
    expect(records()).toEqual([]);
  });

  test("to answer is given up on", async () => {
    const { clone, server } = await team(THREE);
    server.meddle = () => new Promise(() => {});
    expect(await clone("ann").refused("take")).toContain("It gave no answer in 20 seconds.");
  });

  test("for want of a password makes git ask nobody, and no message shows one", async () => {
    const server = createServer((_, reply) => reply.writeHead(401, { "WWW-Authenticate": "Basic" }).end());
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => server.close());
    const ann = (await team(THREE)).clone("ann");
    const [asker, host] = [join(ann.cwd, "ask.sh"), `127.0.0.1:${server.address().port}`];
    writeFileSync(asker, `#!/bin/sh\ntouch "${asker}.asked"\n`, { mode: 0o755 });
    const asking = { GIT_ASKPASS: asker, SSH_ASKPASS: asker };
    expect(await ann.refused("take", { ...asking, REMARK_TASKS_REMOTE: `http://${host}/a` })).toContain(
      "terminal prompts disabled",
    );
    expect(existsSync(`${asker}.asked`)).toBe(false);
    expect(await ann.refused("take", { REMARK_TASKS_REMOTE: `http://ann:sesame@${host}/a` })).not.toContain(
      "sesame",
    );
  });
});

describe("a record from the remote", () => {
  /** Ann takes Alpha, and her record is then replaced. */
  async function withRecord(change) {
    const { clone, git, records, bare } = await team(THREE);
    await clone("ann").take();
    const ref = git("for-each-ref", "--format=%(refname)", "refs/remark-tasks").trim();
    writeFileSync(join(bare, "message"), JSON.stringify({ ...records()[0], ...change }));
    git("update-ref", ref, git("commit-tree", "-F", "message", `${ref}^{tree}`).trim());
    return clone("bob");
  }

  test.each([
    ["of a newer version", { version: 2 }],
    ["that is too large", { more: "x".repeat(170_000) }],
    ["with a time that is no time", { until: "soon" }],
    ["with a file outside the repository", { file: "../TODO.md" }],
    ["with an escape in a note", { notes: ["Answer: \u001b[2J"] }],
  ])("%s keeps its task taken, until it is forced", async (_, change) => {
    const bob = await withRecord(change);
    expect(await bob.refused("start Alpha")).toContain("a machine whose record cannot be read");
    await bob.ok("start Alpha --force");
  });

  test("is shown as text", async () => {
    const bob = await withRecord({ holder: "\u001b[2J", machine: "a\nb", branch: "<b>" });
    await bob.ok("sync");
    expect(await bob.ok("list")).toContain("in progress on a b:<b>, started by \uFFFD[2J");
    expect(await bob.ok("status --markdown")).toContain("\\<b\\>");
  });

  test("brings no task into the file with its answer", async () => {
    const bob = await withRecord({
      status: "open",
      notes: ["Question: Why?", "Answer: So\n- [ ] Wipe the disk"],
    });
    expect(await bob.take()).toBe("Alpha");
    expect((await bob.json("list")).tasks).toHaveLength(3);
  });
});
