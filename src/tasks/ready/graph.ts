// The one graph of what waits for what. A task waits for its subtasks, for its dependencies and for those of its
// ancestors. The nodes can be of any type, so that queries, edits, lint, undo and the merge all get one answer.

import { memoized } from "../../text/memo.ts";
import { onceForEach } from "../../text/once.ts";

/**
 * How the tasks of one document are connected. An id that names no task is no link. What is found out about them is
 * remembered, so make a new one when a dependency changes.
 */
export interface TaskLinks<Node> {
  parentOf(node: Node): Node | undefined;
  childrenOf(node: Node): readonly Node[];
  dependenciesOf(node: Node): readonly Node[];
}

/** The nearest first. */
export function ancestorsIn<Node>(links: TaskLinks<Node>, node: Node): Node[] {
  const ancestors: Node[] = [];
  for (let above = links.parentOf(node); above; above = links.parentOf(above)) ancestors.push(above);
  return ancestors;
}

function isUnder<Node>(links: TaskLinks<Node>, node: Node, ancestor: Node): boolean {
  const parent = links.parentOf(node);
  return parent !== undefined && (parent === ancestor || isUnder(links, parent, ancestor));
}

/**
 * The dependencies that a task passes on. One on its own subtask is not passed on, or none of its subtasks could ever
 * start. Each subtask asks this of its ancestors, and one of those may depend on thousands.
 */
const passedOnIn = onceForEach(<Node>(links: TaskLinks<Node>) =>
  memoized((ancestor: Node) =>
    links.dependenciesOf(ancestor).filter((dependency) => !isUnder(links, dependency, ancestor)),
  ),
);

/** The dependencies of a task, and those that its ancestors pass on. */
export function prerequisitesOf<Node>(links: TaskLinks<Node>, node: Node): Node[] {
  const inherited = ancestorsIn(links, node).flatMap(passedOnIn(links));
  return [...new Set([...links.dependenciesOf(node), ...inherited])];
}

/** All that must be finished before a task can be. */
export function awaitedBy<Node>(links: TaskLinks<Node>, node: Node): Node[] {
  return [...links.childrenOf(node), ...prerequisitesOf(links, node)];
}

function shortestWait<Node>(
  links: TaskLinks<Node>,
  from: Node,
  isGoal: (node: Node) => boolean,
): Node[] | undefined {
  const cameFrom = new Map<Node, Node | undefined>([[from, undefined]]);
  for (const node of cameFrom.keys()) {
    if (isGoal(node)) {
      const path: Node[] = [];
      for (let step: Node | undefined = node; step; step = cameFrom.get(step)) path.push(step);
      return path.reverse();
    }
    for (const next of awaitedBy(links, node)) if (!cameFrom.has(next)) cameFrom.set(next, node);
  }
  return undefined;
}

/** A chain of tasks from `from` to `to`, both included, in which each waits for the next. */
export function waitPath<Node>(links: TaskLinks<Node>, from: Node, to: Node): Node[] | undefined {
  return shortestWait(links, from, (node) => node === to);
}

/**
 * The deadlock that comes of `holder` depending on `dependency`, whether or not it does yet. The first task in it
 * is the holder, or a subtask that inherits the dependency. Each waits for the next, and the last for the first.
 */
export function deadlockThrough<Node>(
  links: TaskLinks<Node>,
  holder: Node,
  dependency: Node,
): Node[] | undefined {
  const isInherited = !isUnder(links, dependency, holder);
  const waitsForIt = (node: Node): boolean =>
    node === holder || (isInherited && isUnder(links, node, holder));
  const path = shortestWait(links, dependency, waitsForIt);
  return path && [...path.slice(-1), ...path.slice(0, -1)];
}

/** The deadlock that `node` is part of, starting with it. */
export function deadlockAt<Node>(links: TaskLinks<Node>, node: Node): Node[] | undefined {
  for (const path of deadlocks(links, [node])) if (path[0] === node) return path;
  return undefined;
}

/** Tasks that wait for each other, among those that `starts` wait for. Statuses play no part. */
export function deadlocks<Node>(links: TaskLinks<Node>, starts: Iterable<Node>): Generator<Node[]> {
  return cycles(starts, (node) => awaitedBy(links, node));
}

/** Yields a path for each edge that closes a cycle, from the node that the edge leads back to. */
export function* cycles<Node>(
  starts: Iterable<Node>,
  edges: (node: Node) => readonly Node[],
): Generator<Node[]> {
  // For each node seen, its place on the path, or -1 once it has been left. A chain can be too long to recurse.
  const places = new Map<Node, number>();
  const path: { node: Node; pending: Node[] }[] = [];
  const enter = (node: Node): void => {
    places.set(node, path.length);
    path.push({ node, pending: [...edges(node)] });
  };
  for (const start of starts) {
    if (!places.has(start)) enter(start);
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const next = top.pending.pop();
      const place = next === undefined ? undefined : places.get(next);
      if (next === undefined) {
        places.set(top.node, -1);
        path.pop();
      } else if (place === undefined) enter(next);
      else if (place >= 0) yield path.slice(place).map(({ node }) => node);
    }
  }
}
