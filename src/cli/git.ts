// The commands for git: the merge driver, and its setup.
import { resolve } from "node:path";
import type { Command } from "commander";
import { count, printable } from "../text/plain.ts";
import { describeSetup, gitSetup } from "../workspace/git/setup.ts";

import { addChange, addCommand, wholeNumber } from "./commands.ts";
import { flagsOf, print, printOutcome, shownPath } from "./output.ts";
import { workspace } from "./target.ts";

interface MergeFlags {
  path?: string;
  markerSize?: string;
  oursLabel?: string;
  baseLabel?: string;
  theirsLabel?: string;
  verdict?: boolean;
}

async function mergeCommand(base: string, ours: string, theirs: string, command: Command): Promise<void> {
  const flags = flagsOf<MergeFlags>(command);
  const { path = ours, dryRun, verdict } = flags;
  const markerSize = Number(flags.markerSize ?? 7);
  const labels = { ours: flags.oursLabel, base: flags.baseLabel, theirs: flags.theirsLabel };
  const { mergeFiles } = await import("../workspace/git/driver.ts");
  const merged = await mergeFiles(
    workspace,
    { base, ours, theirs },
    { path, markerSize, labels, dryRun, temporary: verdict },
  );
  const { source, splices, clean, conflicts, warnings } = merged;
  if (!clean) process.exitCode = 1;

  const name = shownPath(path);
  if (verdict || !flags.json) {
    for (const { line, message } of conflicts) console.error(`${name}:${line}: ${printable(message)}`);
    for (const warning of warnings) console.error(`${name}: ${printable(warning)}`);
  }
  if (verdict) return print({}, {}, () => [clean ? "clean" : "conflict"]);
  const left = conflicts.length > 0 ? count(conflicts.length, "conflict") : "conflicts";
  const account = [`Merged into ${shownPath(ours)}${clean ? "" : `, with ${left} to resolve`}.`];
  printOutcome(flags, {
    path: resolve(ours),
    source,
    splices,
    account,
    data: { clean, conflicts, warnings },
  });
}

async function setupCommand(command: Command): Promise<void> {
  const flags = flagsOf(command);
  const { dryRun = false } = flags;
  const setup = await gitSetup(workspace, { file: flags.file, dryRun });
  print(flags, { dryRun, ...setup }, () => describeSetup(setup, dryRun).map((line) => printable(line)));
}

export function addGitCommands(program: Command): void {
  addChange(program, "merge <base> <ours> <theirs>", "merge two versions of a task file into <ours>", [
    "merge base.md TODO.md theirs.md --dry-run",
  ])
    .option("--path <path>", "where the result will live, which can decide its dialect (default: <ours>)")
    .option("--marker-size <length>", "the length of conflict markers (default: 7)", wholeNumber)
    .option("--ours-label <text>", "what follows the opening conflict marker (default: ours)")
    .option("--base-label <text>", "what follows the marker of the base's lines (default: base)")
    .option("--theirs-label <text>", "what follows the closing conflict marker (default: theirs)")
    .option("--verdict", 'for git: print only "clean" or "conflict", and keep nothing to undo')
    .action((base: string, ours: string, theirs: string, _flags: object, command: Command) =>
      mergeCommand(base, ours, theirs, command),
    );

  addCommand(program, "git-setup", "make git merge the task file task by task, in this clone", [
    "git-setup",
    "git-setup --file docs/plan.md",
  ])
    .option("-n, --dry-run", "print the settings and write nothing")
    .action((_flags: object, command: Command) => setupCommand(command));
}
