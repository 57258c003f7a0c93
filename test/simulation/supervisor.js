// What the person does to run the agents: answers their questions, rejects a branch, and reopens a failure.
import { call, holderOf, lookUp, setBox, tasksIn } from "./agents.js";
import { anyTree, nameOf } from "./choose.js";
import { Fault } from "./fault.js";
import { ancestors, print, statusOf } from "./outline.js";
import { allowCopies, isOver, isQuestion, isTurn, nodesIn, questionsNow, stillOpen } from "./questions.js";

const personIn = (tree) => ({ name: "pat", tree });
const isLeft = (task) => [task, ...ancestors(task)].every(({ who, box }) => !box || !isOver(who));

/** A task with open questions, and a worktree that has it. `isVisible` picks the questions that can be seen there. */
function anyAsked(world, dice, isVisible) {
  const questionsOn = questionsNow(world);
  const asked = world.trees.flatMap((tree) =>
    tasksIn(world, tree)
      .filter(isLeft)
      .map((task) => ({
        tree,
        task,
        isTo: stillOpen(questionsOn(task.who)).filter((note) => isVisible(task, note)),
      }))
      .filter(({ isTo }) => isTo.length > 0),
  );
  const found = dice.pick(asked, ({ tree, task }) => `${tree.branch} ${nameOf(task)}`);
  if (!found) return undefined;
  const note = `Answer: Use ${dice.below(1e9)}.`;
  world.turns.set(note, { who: found.task.who, isTo: found.isTo });
  return { ...found, note };
}

/** What each copy that has a task as failed says of it. */
const failuresOf = (copies, { who }) =>
  copies
    .map((nodes) => nodes.get(who))
    .flatMap((node) => (node?.box === "!" ? [node.words, ...node.notes].join() : []));

function inEditor(world, tree, { path, who }, change) {
  const nodes = world.oracle.identify(tree.read(path));
  change(nodes.get(who));
  tree.write(path, print([...nodes.values()][0]));
}

/** Sets a task to open with a command in main. */
async function giveBack(world, who, command, ...flags) {
  const args = [command, ...(await lookUp(world, personIn(world.main), who)), ...flags];
  const { error } = await call(world, personIn(world.main), args, (nodes) => setBox(nodes.get(who), " "));
  if (error) throw new Fault("not given back", error.message);
}

/** The tasks of main that `tree` has worked on, and no other worktree. `--force` would set their work aside too. */
function workOnlyOf(world, tree) {
  const theirs = nodesIn(world, tree);
  const other = nodesIn(
    world,
    world.trees.slice(1).find((each) => each !== tree),
  );
  return tasksIn(world, world.main).filter((task) => {
    const { who, notes } = task;
    const hasWork = (node) =>
      node
        ? statusOf(node) !== "open" || node.notes.some((note) => isTurn(note) && !notes.includes(note))
        : who.isDeleted;
    const isHeldByOther = (holderOf(world, who)?.tree ?? tree) !== tree;
    return (
      statusOf(task) !== "done" && hasWork(theirs.get(who)) && !hasWork(other.get(who)) && !isHeldByOther
    );
  });
}

/** A question on a task that may be this one holds it back too. */
const hasQuestionOfOther = ({ turns }, task, shown) =>
  [...turns].some(
    ([note, { who }]) =>
      who !== task.who && isQuestion(note) && JSON.stringify(shown).includes(note.replace("Question: ", "")),
  );

/** A copy that has a task under another file name, label or words than main may keep it until it merges. */
const addressOf = (task) =>
  JSON.stringify([task.path, task.label, ...[task, ...ancestors(task)].map(({ words }) => words)]);

/** Until it is taken again, nothing that was set aside may keep a task that was given back, in any worktree. */
async function checkGivenBack(world) {
  const questionsOn = questionsNow(world);
  const isRejected = ({ branch }) => world.rejected.some((each) => each.branch === branch);
  const copies = world.trees.map((tree) => nodesIn(world, tree));
  // A failure counts again once it has other words or notes.
  for (const { who } of copies.flatMap((nodes) => [...nodes.values()])) {
    const { failures } = who.givenBack ?? {};
    if (failures && failuresOf(copies, { who }).some((each) => !failures.includes(each)))
      who.givenBack = undefined;
  }
  const inMain = new Map(tasksIn(world, world.main).map((task) => [task.who, addressOf(task)]));
  for (const tree of world.trees) {
    const isFree = (task) =>
      task.who.givenBack &&
      inMain.get(task.who) === addressOf(task) &&
      isLeft(task) &&
      [task, ...ancestors(task)].every(({ who }) => stillOpen(questionsOn(who)).length === 0);
    for (const task of tasksIn(world, tree).filter(isFree)) {
      const named = await lookUp(world, { tree }, task.who);
      const shown = await tree.run("show", ...named);
      const { claim, name } = shown.task;
      const fault = (why) => new Fault("kept back", `in ${tree.branch}, "${nameOf(task)}" ${why}`);
      if (claim && !claim.isExpired) {
        const { how, holders } = task.who.givenBack;
        const isSetAside =
          how === "reopened"
            ? claim.status === "failed"
            : isRejected(claim) || holders.includes(claim.holder);
        // One in doubt may be about a look-alike, which nobody has given back.
        if (isSetAside && !claim.isDoubtful)
          throw fault(`was ${how}, and has the claim ${JSON.stringify(claim)}`);
        continue;
      }
      // The oracle knows no plan's order, so it only insists on a task that waits for no other.
      if (task.children.length > 0 || task.parent.box || claim) continue;
      const { tasks } = await tree.run("list", "--ready", "--any-order", ...named.slice(1));
      if (tasks.some((each) => each.name === name)) world.count("given back and ready");
      else if (!hasQuestionOfOther(world, task, shown)) throw fault("is not ready");
    }
  }
}

export const supervisor = {
  async answer(world, dice) {
    const { tree, task, note } = anyAsked(world, dice, () => true) ?? {};
    if (!task) return;
    const [name, ...file] = await lookUp(world, { tree }, task.who);
    const args = ["answer", name, note.replace("Answer: ", ""), ...file];
    const { error } = await call(world, personIn(tree), args, (nodes) => {
      nodes.get(task.who).notes.push(note);
      allowCopies(world, tree, nodes.get(task.who));
    });
    world.count(error ? "answers refused" : "answered by command");
  },

  answerByHand(world, dice) {
    const { tree, task, note } =
      anyAsked(world, dice, ({ notes }, question) => notes.includes(question)) ?? {};
    if (!task) return;
    inEditor(world, tree, task, ({ notes }) => notes.push(note));
    world.log(`In ${tree.branch}, the person types "${note}" under "${nameOf(task)}"`);
    world.count("answered by hand");
  },

  /** The branch stays, and is never merged. Its worktree starts a new one, before or after the work is given back. */
  async reject(world, dice) {
    const tree = anyTree(dice, world.trees.slice(1));
    const work = workOnlyOf(world, tree);
    if (work.length === 0) return;
    for (const each of [tree, world.main]) await each.commit();
    const sessions = world.sessions.filter((each) => each.tree === tree);
    for (const session of sessions) Object.assign(session, { isDead: true, task: undefined });
    world.rejected.push({ branch: tree.branch, nodes: nodesIn(world, tree) });
    world.log(`The person rejects ${tree.branch}, with both branches committed, and its agents stop`);
    async function startAgain() {
      const branch = `${tree.branch}-again`;
      await world.main.commit();
      await tree.git("switch", "--create", branch, "main");
      world.log(`In ${tree.branch}, with main committed: git switch --create ${branch} main`);
      tree.branch = branch;
    }

    const leavesFirst = dice.oneIn(2);
    if (leavesFirst) await startAgain();
    for (const { who } of work) {
      await giveBack(world, who, "release", "--force");
      const givenBack = { how: "rejected", holders: sessions.map(({ name }) => name) };
      Object.assign(who, { isDone: false, isDeleted: false, givenBack });
      for (const node of world.rejected.flatMap(({ nodes }) => nodes.get(who) ?? []))
        node.notes = node.notes.filter((note) => !isQuestion(note));
      world.count("rejected");
    }
    if (!leavesFirst) await startAgain();
    await checkGivenBack(world);
  },

  /** By hand only where main has the failed box, and then other branches learn of it from main's commits. */
  async reopen(world, dice) {
    const copies = world.trees.map((tree) => nodesIn(world, tree));
    const hasFailed = ({ who }) => copies.some((nodes) => nodes.get(who)?.box === "!");
    const failed = tasksIn(world, world.main).filter(
      (task) => hasFailed(task) && isLeft(task) && !holderOf(world, task.who),
    );
    const task = dice.pick(failed, nameOf);
    if (!task) return;
    const isByHand = task.box === "!" && dice.oneIn(2);
    if (isByHand) {
      await world.main.commit();
      inEditor(world, world.main, task, (node) => Object.assign(node, { box: " " }));
      await world.main.commit();
      world.log(`In main, the person commits, clears the box of "${nameOf(task)}", and commits`);
    } else await giveBack(world, task.who, "reopen");
    // A hand clears only the failure that was merged, and another copy may still have an earlier one.
    const isWhole = !isByHand || !task.who.wasReopened;
    task.who.givenBack = isWhole ? { how: "reopened", failures: failuresOf(copies, task) } : undefined;
    task.who.wasReopened = true;
    world.count("reopened");
    await checkGivenBack(world);
  },

  checkGivenBack,
};
