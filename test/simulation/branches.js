// Merges, rebases and squashes by real git. The oracle checks each file that the driver calls clean.
import { anyTree } from "./choose.js";
import { Fault } from "./fault.js";
import { verifyMerge } from "./oracle.js";
import { kindOf } from "./outline.js";
import { resolve } from "./resolve.js";

/** The merge driver. For each file with a conflict, it puts what the person would make of it into `resolutions`. */
const driverIn =
  (world, tree, resolutions) =>
  async (path, ...files) => {
    const texts = files.map(tree.read);
    const { clean, error } = await tree.run("merge", "--verdict", "--path", path, ...files);
    const merged = tree.read(files[1]);
    world.exhibits = { base: texts[0], ours: texts[1], theirs: texts[2], [`merged ${path}`]: merged };
    if (error) throw new Fault("crash", error.message);

    const versions = texts.map((text) => world.oracle.identify(text));
    if (clean) verifyMerge(versions, world.oracle.identify(merged));
    else resolutions.set(path, resolve(kindOf(path), ...versions));
    world.exhibits = undefined;
    world.count(clean ? "clean merges by the driver" : "conflicts");
    return clean;
  };

/** Runs a merge or a rebase to its end, or aborts it. Gives whether it got there. */
async function integrate(world, dice, tree, other, args) {
  for (const each of [tree, other]) await each.commit();
  world.log(`In ${tree.branch}, with both branches committed: git ${args.join(" ")} ${other.branch}`);
  const isRebase = args[0] === "rebase";
  const resolutions = new Map();
  const driver = driverIn(world, tree, resolutions);
  let { ok, output } = await tree.tryGit([...args, other.branch], driver);
  while (!ok) {
    const unmerged = (await tree.git("status", "--porcelain")).match(/^(?:U.|.U|AA|DD) .*/gm);
    if (!unmerged) throw new Error(output);
    // Git has conflicts of its own, as when it cannot follow a renamed plan.
    const canResolve = unmerged.every((line) => /^(?:UU|AA)/.test(line) && resolutions.get(line.slice(3)));
    if (!canResolve || dice.oneIn(5)) {
      await tree.git(...(isRebase ? ["rebase", "--abort"] : ["reset", "--hard"]));
      world.log("  A conflict, and the person aborts");
      world.count("aborted");
      return false;
    }
    for (const [path, text] of resolutions) tree.write(path, text);
    resolutions.clear();
    world.log("  A conflict, which the person resolves");
    await tree.git("add", "--all");
    if (!isRebase) break;
    ({ ok, output } = await tree.tryGit(["rebase", "--continue"], driver));
  }
  if (!isRebase) await tree.commit();
  return true;
}

const anyBranch = (world, dice) => anyTree(dice, world.trees.slice(1));

export const branches = {
  pull: (world, dice) => integrate(world, dice, anyBranch(world, dice), world.main, ["merge"]),
  rebase: (world, dice) => integrate(world, dice, anyBranch(world, dice), world.main, ["rebase"]),
  merge: (world, dice) => integrate(world, dice, world.main, anyBranch(world, dice), ["merge"]),
  async squash(world, dice) {
    const tree = anyBranch(world, dice);
    if (!(await integrate(world, dice, world.main, tree, ["merge", "--squash"]))) return;
    await tree.git("reset", "--hard", "main");
    world.log(`In ${tree.branch}: git reset --hard main`);
  },
};
