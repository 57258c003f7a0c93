// Clones with separate homes work through one plan at once, while they push and merge their work. Outside CI they are fewer.
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { bundledCli } from "../support/built.js";
import { tempFolder } from "../support/folder.js";
import { fleet, needsOf, planOf } from "./fleet.js";

const [CLONES, TASKS, WIDTH] = process.env.CI ? [16, 200, 32] : [4, 24, 8];
const TIME_LIMIT = 1_200_000;

async function start() {
  const all = await fleet(tempFolder(), planOf(TASKS, WIDTH), bundledCli());
  onTestFinished(all.close);
  return { ...all, clones: Array.from({ length: CLONES }, (_, n) => all.clone(`c${n}`)) };
}

async function expectToEnd(children) {
  expect(await Promise.all(children.map(({ ended }) => ended))).toEqual(children.map(() => 0));
}

/** Each task was finished once, was taken only after all that it waits for, and was taken again only from the dead. */
function expectEachOnceInOrder({ events, git, bare }, dead = []) {
  const [holders, done] = [new Map(), []];
  for (const { session, took, finished } of events()) {
    if (finished) done.push(finished);
    if (!took) continue;
    expect([undefined, ...dead]).toContain(holders.get(took));
    expect(done).toEqual(expect.arrayContaining(needsOf(Number(took.slice(1)), WIDTH).map((n) => `t${n}`)));
    holders.set(took, session);
  }
  expect([done.length, new Set(done).size]).toEqual([TASKS, TASKS]);
  expect(new Set(holders.values()).size).toBeGreaterThan(CLONES / 2);
  expect(git(bare, "show", "main:TODO.md").match(/\[x\]/g)).toHaveLength(TASKS);
}

test(
  `${CLONES} clones drain ${TASKS} tasks`,
  async () => {
    const all = await start();
    await expectToEnd(all.clones.map(({ launch }) => launch()));
    expectEachOnceInOrder(all);
  },
  TIME_LIMIT,
);

test(
  "so they do with clones killed, pushes cut or rejected, and clocks a minute apart",
  async () => {
    const all = await start();
    const [holding, pushing] = ["holding", "pushing"].map(all.clone);
    const dead = [holding.name, pushing.name];
    const rejectSome = "if grep -q refs/remark-tasks/ && [ $(($$ % 7)) = 0 ]; then echo Not now; exit 1; fi";
    writeFileSync(join(all.bare, "hooks/pre-receive"), `#!/bin/sh\n${rejectSome}\n`, { mode: 0o755 });

    // One dies while it holds a task, and one in the middle of the push that wins it one.
    const holder = holding.launch({ hangs: true });
    await once(holder.stdout, "data");
    holder.kill("SIGKILL");
    let pushes = 0;
    const pusher = pushing.launch({ hangs: true });
    all.server.meddle = ({ isPush, name }) => {
      if (!isPush) return undefined;
      if (name === pushing.name) pusher.kill("SIGKILL");
      return { 3: "cut-reply", 7: "cut-request" }[++pushes % 11];
    };

    const skewOf = (at) => (at % 2) * 60_000;
    await expectToEnd(all.clones.map(({ launch }, at) => launch({ ahead: skewOf(at), dead })));
    expect(await pusher.ended).toBe(null);
    // The leases of the dead have run out by then.
    await expectToEnd(all.clones.map(({ launch }, at) => launch({ ahead: 3 * 3_600_000 + skewOf(at) })));
    expectEachOnceInOrder(all, dead);
    expect(all.events().map(({ from }) => from)).toContain(holding.name);
    expect(pushes).toBeGreaterThan(11);
  },
  TIME_LIMIT,
);
