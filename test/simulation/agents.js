// What agents do, through the command line. Each holds one task at most, and calls it by the name that it was given.
import { basename, dirname, relative } from "node:path";
import { anyNode } from "./choose.js";
import { Fault } from "./fault.js";
import { LOOK_ALIKES, TWINS, verify } from "./oracle.js";
import { ancestors, newNode, statusOf } from "./outline.js";
import { MINUTE } from "./project.js";
import { allowCopies, checkTaken, isOver, nodesIn } from "./questions.js";

const LEASE = 120 * MINUTE;

/** In a plan, a parent with no notes has no work but that of its subtasks. */
const onlyGroups = (node) => node?.box && node.label && node.children.length > 0 && node.notes.length === 0;
const isTicked = (node) => (onlyGroups(node) ? node.children.every(isTicked) : statusOf(node) === "done");
const isLive = (world, session) => world.clock.now - session.lastCall < LEASE;
export const holderOf = (world, who) =>
  world.sessions.find((each) => each.task === who && isLive(world, each));

export function tasksIn({ oracle }, tree) {
  const inFile = (path) => [...oracle.identify(tree.read(path)).values()].map((node) => ({ ...node, path }));
  return tree
    .paths()
    .flatMap(inFile)
    .filter(({ box }) => box);
}

/** The session at one of the desks. When that has died, or its lease has run out, a new one sits down. */
function anyAgent(world, dice, prefers = () => true) {
  const sessions = world.desks.map((desk) => {
    const own = world.sessions.filter((each) => each.desk === desk);
    const last = own.at(-1);
    if (last && !last.isDead && isLive(world, last)) return last;
    const session = { desk, tree: desk.tree, name: desk.name + (own.length + 1), lastCall: world.clock.now };
    world.sessions.push(session);
    return session;
  });
  const pick = (some) => dice.pick(some, ({ desk }) => desk.name);
  return pick(sessions.filter(prefers)) ?? pick(sessions);
}

/**
 * Runs a command, and checks that it changed what `intend` changes in the tasks and no more, or nothing if it was
 * refused. Gives the answer.
 */
export async function call(world, agent, args, intend = () => {}) {
  const [before, intended] = [nodesIn(world, agent.tree), nodesIn(world, agent.tree)];
  const answer = await agent.tree.run(...args, "--as", agent.name);
  const { error, task, state, reason } = answer;
  const told = error ? `refused: ${error.message}` : (task?.description ?? `${state}: ${reason}`);
  world.log(`In ${agent.tree.branch}, ${agent.name}: ${args.join(" ")} -> ${told}`);
  if (error?.code === "internal" || error?.code === "usage") throw new Fault("crash", error.message);
  world.count(error ? "commands refused" : "commands carried out");
  if (!error) {
    agent.lastCall = world.clock.now;
    intend(intended, answer);
  }
  verify(before, [intended], nodesIn(world, agent.tree));
  return answer;
}

/** How a task is named just now, as its agent would find by reading the list. */
export async function lookUp(world, { tree }, who) {
  const { path, line } = tasksIn(world, tree).find((task) => task.who === who) ?? {};
  if (!path) return undefined;
  const { tasks } = await tree.run("list", "--file", path);
  return [tasks.find(({ position }) => position.start.line === line).name, "--file", path];
}

/** Runs a command on the agent's task. If the name that it knows is refused, it looks the task up and tries once more. */
async function onOwnTask(world, agent, command, change) {
  const who = agent.task;
  function intend(nodes, answer) {
    if (!nodes.has(who))
      throw new Fault("name", `"${who.name}" was deleted, and its name meant another task`);
    change(nodes.get(who), nodes, answer);
  }
  const answer = await call(world, agent, command(agent.taskName), intend);
  if (!answer.error) return answer;
  const [name, ...file] = (await lookUp(world, agent, who)) ?? [];
  if (name) return { ...(await call(world, agent, [...command(name), ...file], intend)), isConfined: true };
  agent.task = undefined;
  return answer;
}

/** Gives a task a box, which the groups above it follow. */
export function setBox(node, box) {
  // To finish what the person has ticked changes nothing, and nor does it to release what is open, or to take over.
  const status = { x: "done", " ": "open", ">": "started" }[box];
  if (status === statusOf(node)) return;
  node.box = box;
  const { parent } = node;
  if (!onlyGroups(parent)) return;
  const [wasTicked, isNow] = [statusOf(parent) === "done", isTicked(parent)];
  if (wasTicked ? isTicked(node) : !isNow) return;
  parent.who.isDone = isNow;
  setBox(parent, isNow ? "x" : " ");
}

function begin(world, agent, nodes, answer) {
  const { task, state } = answer;
  const path = relative(agent.tree.cwd, task.file);
  const isIt = (each) => each.path === path && each.line === task.position.start.line;
  const { who } = tasksIn(world, agent.tree).find(isIt);
  const holder = holderOf(world, who);
  if (holder && !who.isDeleted)
    throw new Fault("two holders", `${agent.name} got "${who.name}", which ${holder.name} holds`);
  if (who.isDone && !who.isDeleted)
    throw new Fault("done twice", `${agent.name} got "${who.name}", which is done`);
  // `start` names its task, and has no state. An open question does not stop it.
  if (state) checkTaken(world, agent, nodes.get(who), answer);
  if (who.givenBack) world.count(`${who.givenBack.how} and taken again`);
  who.givenBack = undefined;
  setBox(nodes.get(who), ">");
  world.touched.push(who);
  Object.assign(agent, { task: who, taskName: task.name, lastPath: path });
  world.count(world.sessions.some((each) => each !== agent && each.task === who) ? "taken over" : "taken");
}

function end(agent, node, box) {
  setBox(node, box);
  node.who.isDone ||= box === "x";
  agent.task = undefined;
}

/** Work may be left only in a file that `take` was not choosing from, and the answer must name that file. */
function checkFinished(world, agent, isAll, { reason }) {
  world.count("finished");
  const { tree, lastPath } = agent;
  for (const task of tasksIn(world, tree)) {
    const { who, path } = task;
    if (onlyGroups(task) || [task, ...ancestors(task)].some((node) => node.box && isOver(node.who))) continue;
    const isChosenFrom =
      isAll || tree.paths().length === 1 || ["TODO.md", lastPath].includes(path) || holderOf(world, who);
    if (isChosenFrom || !reason.includes(basename(dirname(path))))
      throw new Fault("finished", `"${who.name}" is left in ${path}`);
  }
}

/** Finishes the agent's task if it has one, and takes the next. Gives whether there was one. */
async function takeNext(world, agent, isAll) {
  const take = isAll ? ["take", "--all"] : ["take"];
  const onAnswer = (nodes, answer) => answer.task && begin(world, agent, nodes, answer);
  function finishFirst(node, nodes, answer) {
    end(agent, node, "x");
    onAnswer(nodes, answer);
  }
  const answer = agent.task
    ? await onOwnTask(world, agent, (name) => [...take, "--done", name], finishFirst)
    : await call(world, agent, take, onAnswer);
  if (answer.state === "finished" && !answer.isConfined) checkFinished(world, agent, isAll, answer);
  return answer.state === "ready";
}

/** A step for an agent that holds a task. */
const asHolder = (step) => async (world, dice) => {
  const agent = anyAgent(world, dice, ({ task }) => task);
  if (agent.task) await step(world, dice, agent);
};

export const agents = {
  take: (world, dice) => takeNext(world, anyAgent(world, dice), dice.oneIn(3)),

  async takeAllThereIs(world, dice) {
    const [agent, isAll] = [anyAgent(world, dice), dice.oneIn(3)];
    while (await takeNext(world, agent, isAll));
  },

  /** Out of turn, so that several tasks are held in a plan that offers one at a time. */
  async start(world, dice) {
    const agent = anyAgent(world, dice, ({ task }) => !task);
    const open = tasksIn(world, agent.tree).filter((task) => statusOf(task) === "open" && !isOver(task.who));
    const task = anyNode(world, dice, open);
    if (agent.task || !task) return;
    const args = ["start", ...(await lookUp(world, agent, task.who))];
    await call(world, agent, args, (nodes, answer) => begin(world, agent, nodes, answer));
  },

  finish: asHolder((world, _dice, agent) =>
    onOwnTask(
      world,
      agent,
      (name) => ["done", name],
      (node) => end(agent, node, "x"),
    ),
  ),

  fail: asHolder(async (world, _dice, agent) => {
    if (agent.task.isDone) return;
    const command = (name) => ["edit", name, "--status", "failed"];
    await onOwnTask(world, agent, command, (node) => end(agent, node, "!"));
  }),

  /** By the task's name, or in the call that takes the next one. */
  ask: asHolder(async (world, dice, agent) => {
    const who = agent.task;
    if (isOver(who)) return;
    const words = `Which of ${dice.below(1e9)}?`;
    const note = `Question: ${words}`;
    world.turns.set(note, { who });
    function giveBack(node) {
      node.notes.push(note);
      allowCopies(world, agent.tree, node);
      end(agent, node, " ");
      world.count("asked");
    }
    if (dice.oneIn(2)) return onOwnTask(world, agent, (name) => ["ask", name, words], giveBack);
    await call(world, agent, ["take", "--ask", words], (nodes, answer) => {
      if (!nodes.has(who))
        throw new Fault("name", `"${who.name}" is not here, and another task got its question`);
      giveBack(nodes.get(who));
      if (answer.task) begin(world, agent, nodes, answer);
    });
  }),

  note: asHolder((world, dice, agent) => {
    const note = `Remark ${dice.below(1e6)}`;
    return onOwnTask(
      world,
      agent,
      (name) => ["note", name, note],
      (node) => node.notes.push(note),
    );
  }),

  /** A subtask of its own task, the task after it, or a side task, which may create TODO.md. */
  async add(world, dice) {
    const { oracle } = world;
    const agent = anyAgent(world, dice);
    const flag = dice.pick(["--parent", "--after", undefined]);
    const named = flag && (await lookUp(world, agent, agent.task));
    const parent = named && flag === "--parent" ? { who: agent.task } : undefined;
    const pool = parent && dice.oneIn(2) ? TWINS : LOOK_ALIKES;
    const words = dice.pick(pool.filter((each) => oracle.isFree(each, parent)));
    if (!words || !oracle.allows("more", words) || (parent && !oracle.letsPass(words, parent))) return;
    await call(world, agent, ["add", words, ...(named ? [flag, ...named] : [])], (nodes) =>
      nodes.set(oracle.remember(words, parent), newNode({ words, box: " " })),
    );
  },

  die: asHolder((world, _dice, agent) => {
    agent.isDead = true;
    world.log(`${agent.name} dies`);
  }),

  /** Longer than a lease, while the agents that live keep calling. */
  async hoursPass(world) {
    for (let half = 0; half < 2; half++) {
      world.pass(LEASE / 2 + MINUTE);
      for (const agent of world.sessions.filter((each) => each.task && !each.isDead && isLive(world, each))) {
        await agent.tree.run("list", "--mine", "--as", agent.name);
        agent.lastCall = world.clock.now;
      }
    }
    world.log("Two hours pass, in which each living holder calls list --mine");
  },
};
