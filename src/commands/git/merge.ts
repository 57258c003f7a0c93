// `merge`: merges three versions of a task file into the second, for a person or as git's merge driver.
import { resolve } from "node:path";
import { count } from "../../text/plain.ts";
import { mergeFiles } from "../../workspace/merge-driver.ts";
import type { Answer, FileCall } from "../answer.ts";
import { textArgument } from "../arguments.ts";
import { fileName } from "../file-name.ts";

export async function mergeCommand({ workspace, args, dryRun }: FileCall): Promise<Answer> {
  const files = { base: String(args.base), ours: String(args.ours), theirs: String(args.theirs) };
  const path = textArgument(args, "path") ?? files.ours;
  const labelOf = (version: string): string | undefined => textArgument(args, `${version}_label`);
  const { source, splices, clean, conflicts, warnings } = await mergeFiles(workspace, files, {
    path,
    markerSize: args.marker_size as number | undefined,
    labels: { base: labelOf("base"), ours: labelOf("ours"), theirs: labelOf("theirs") },
    dryRun,
    temporary: args.verdict === true,
  });

  const name = fileName(workspace, path);
  const remarks = [
    ...conflicts.map(({ line, message }) => `${name}:${line}: ${message}`),
    ...warnings.map((warning) => `${name}: ${warning}`),
  ];
  const answer = { data: { clean, conflicts, warnings }, remarks, hasFindings: !clean };
  if (args.verdict) return { ...answer, lines: [clean ? "clean" : "conflict"] };
  const left = conflicts.length > 0 ? count(conflicts.length, "conflict") : "conflicts";
  return {
    ...answer,
    lines: [`Merged into ${fileName(workspace, files.ours)}${clean ? "" : `, with ${left} to resolve`}.`],
    change: { path: resolve(workspace.cwd, files.ours), source, splices },
  };
}
