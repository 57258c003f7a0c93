// A bare remote on loopback, and clones of it that each have a home and a clock of their own.
import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { machine } from "../claims/support.js";
import { repository } from "../merge/repository.js";
import { tempFolder } from "../support/folder.js";
import { serve } from "./server.js";

export const MINUTE = 60_000;

export async function team(text, file = "TODO.md") {
  const root = tempFolder();
  const bare = join(root, "team.git");
  const seed = repository();
  seed.commit(text, file);
  seed.must("clone", "--bare", ".", bare);
  const server = await serve(root);
  onTestFinished(server.close);
  const git = (...args) => seed.must("-C", bare, ...args);

  /** The server knows a clone by the name in its URL. The test's own git goes by the path, since it blocks the server. */
  function clone(name, ...flags) {
    symlinkSync(bare, join(root, name));
    const own = machine();
    Object.assign(own.env, { REMARK_TASKS_AS: name, REMARK_TASKS_REMOTE: server.urlOf(name) });
    const checkout = own.repository().clone(bare, ...flags);
    function share() {
      checkout.commit();
      checkout.git("pull", "--no-rebase", "--no-edit");
      checkout.git("push");
    }
    return { ...checkout, clock: own.clock, env: own.env, share };
  }

  return {
    ...{ server, clone, git, bare },
    records: () =>
      git("for-each-ref", "--format=%(subject)", "refs/remark-tasks")
        .split("\n")
        .filter(Boolean)
        .map(JSON.parse),
    hook: (script) =>
      writeFileSync(join(bare, "hooks/pre-receive"), `#!/bin/sh\n${script}\n`, { mode: 0o755 }),
    /** The requests that `work` makes, as `fetch` and `push`. */
    async requestsOf(work) {
      const before = server.requests.length;
      await work();
      return server.requests.slice(before).map(({ isPush }) => (isPush ? "push" : "fetch"));
    },
    /** Holds a clone's next push back, and gives a function that lets it go once it has come. */
    holdPushOf: (name) =>
      new Promise((arrived) => {
        server.meddle = (request) => {
          if (!request.isPush || request.name !== name) return undefined;
          server.meddle = undefined;
          return new Promise((release) => arrived(() => release()));
        };
      }),
  };
}
