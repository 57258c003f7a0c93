// Dependencies that are sound on each side, but not together.
import { cycles } from "../tasks/graph.ts";
import { setDependencies } from "./content.ts";
import { type Node, nameOf } from "./nodes.ts";
import type { Resolution } from "./resolution.ts";
import { opposite, SIDES } from "./sides.ts";

type Edges = (node: Node) => Node[];

function reaches(from: Node, to: Node, edges: Edges): boolean {
  const seen = new Set([from]);
  for (const node of seen) for (const next of edges(node)) seen.add(next);
  return seen.has(to);
}

export function resolveDependencies(run: Resolution): void {
  const { contents, favoured, nodes } = run;
  const byId = new Map([...contents].map(([node, { task }]) => [task?.values.id, node]));
  const targets = (ids: readonly string[] = []): Node[] => ids.flatMap((id) => byId.get(id) ?? []);
  const merged: Edges = (node) => targets(contents.get(node)?.task?.dependsOn);
  const inOther: Edges = (node) => targets(node[opposite(favoured)]?.task?.dependsOn);
  const dependents = [...contents].filter(([, { task }]) => task?.dependsOn.length);
  const hasCycle = !cycles(contents.keys(), merged).next().done;
  const known = new Map(SIDES.flatMap((side) => nodes.all.map((node) => [node[side]?.id, node] as const)));

  for (const [node, content] of dependents) {
    const ids = content.task?.dependsOn ?? [];
    const kept = ids.filter((id) => {
      const target = byId.get(id);
      const gone = target ? undefined : known.get(id);
      if (gone && !contents.has(gone)) {
        run.warnings.push(
          `${nameOf(node)} depends on ${nameOf(gone)} (${id}), which the other side deleted.`,
        );
      }
      if (!hasCycle || !target || node[favoured]?.task?.dependsOn.includes(id)) return true;
      // A circle that the other side has on its own is not the merge's doing.
      if (!reaches(target, node, merged) || reaches(target, node, inOther)) return true;
      const message = `Together, the dependencies would make ${nameOf(node)} and ${nameOf(target)} wait for each other.`;
      run.conflict(node, "cycle", message);
      return false;
    });
    if (kept.length < ids.length) setDependencies(content, kept, run);
  }
}
