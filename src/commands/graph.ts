// `graph`: the hierarchy and the dependencies as a Mermaid flowchart.

import { isFinished, SYMBOLS } from "../tasks/line/status.ts";
import type { TaskDocument } from "../tasks/types.ts";
import { printable } from "../text/plain.ts";
import { onlyFileOf } from "../workspace/files/scope.ts";
import { readTasks } from "../workspace/tasks.ts";
import type { Answer, CommandCall } from "./answer.ts";

/** Any ASCII sign could end the label or be read as markup, so nearly all become character codes. */
function escapeLabel(text: string): string {
  return printable(text).replace(/[!-+:-@[-`{-~]/g, (sign) => `#${sign.charCodeAt(0)};`);
}

/** A plain line joins a task to its subtask, and a dotted arrow leads from a dependency to what waits for it. */
function mermaidGraph(doc: TaskDocument): string {
  // Ids are no use as node names: `end` is a keyword, and `-` starts an edge.
  const names = new Map(doc.tasks.map(({ id }, index) => [id, `t${index + 1}`]));
  const nodes = doc.tasks.map(({ id, status, description }) => {
    const label = escapeLabel(`[${SYMBOLS[status]}] ${description}`);
    return `${names.get(id)}["${label}"]${isFinished(status) ? ":::finished" : ""}`;
  });
  const edges = doc.tasks.flatMap(({ id, children, dependsOn }) => [
    ...children.map((child) => `${names.get(id)} --- ${names.get(child)}`),
    ...dependsOn
      .flatMap((other) => doc.get(other) ?? [])
      .map((other) => `${names.get(other.id)} -.-> ${names.get(id)}`),
  ]);
  return ["flowchart LR", ...nodes, ...edges, "classDef finished opacity:0.5"].join("\n  ");
}

export async function graphCommand({ workspace, scope }: CommandCall): Promise<Answer> {
  const path = onlyFileOf(scope, "graph");
  const mermaid = mermaidGraph(await readTasks(workspace, path));
  return { data: { file: path, mermaid }, lines: [mermaid] };
}
