// A three-way merge of task files: tasks by identity and field, prose by lines.
import { type Blocks, parseBlocks } from "../markdown/blocks.ts";
import { DIALECTS, dialectOf } from "../tasks/dialects/index.ts";
import { View } from "../tasks/view.ts";
import { TaskError } from "../text/error.ts";
import { printable } from "../text/plain.ts";
import { firstIndex } from "../text/search.ts";
import { mergeContent } from "./content.ts";
import { type Frame, frameOf } from "./frame.ts";
import { contrast, type Hunk, isSettled, mark, mergeLines, type Region } from "./lines.ts";
import { resolveDependencies } from "./links.ts";
import { anyPart, join, type Nodes } from "./nodes.ts";
import { hasOutline } from "./outline.ts";
import { resolveParents } from "./parents.ts";
import { partsOf } from "./parts.ts";
import { makeSound, type Printed, print } from "./print.ts";
import { parseNear } from "./reparse.ts";
import { Resolution } from "./resolution.ts";
import { mapVersions, SIDES, type Side, type Versions, winner } from "./sides.ts";
import type { MergeConflict, MergeOptions, MergeResult } from "./types.ts";

export type { ConflictKind, MergeConflict, MergeOptions, MergeResult } from "./types.ts";

interface Job {
  readonly texts: Versions<string>;
  readonly frame: Frame;
  readonly options: MergeOptions;
}

interface Outcome {
  readonly run: Resolution;
  readonly printed: readonly Printed[];
  readonly lines: readonly string[];
  /** Absent if the lines do not read as planned. */
  readonly view: View | undefined;
}

function cleanly(text: string, warnings: readonly string[] = []): MergeResult {
  return { text, clean: true, conflicts: [], warnings };
}

function marked(
  { frame, options }: Job,
  regions: readonly Region[],
  explain: (hunks: readonly Hunk[]) => MergeConflict[],
): MergeResult {
  const label = (side: Side): string => printable(options.labels?.[side] ?? "").trim() || side;
  const labels = { ours: label("ours"), theirs: label("theirs") };
  const { lines, hunks } = mark(regions, { size: options.markerSize ?? 7, labels, ending: frame.ending });
  const last = regions.findLast((region) => !isSettled(region) || region.length > 0);
  const text = frame.join(lines, last && !isSettled(last));
  return hunks.length === 0 ? cleanly(text) : { text, clean: false, conflicts: explain(hunks), warnings: [] };
}

function byLines(job: Job): MergeResult {
  const regions = mergeLines(mapVersions(job.texts, job.frame.split));
  const message = "Both sides changed these lines.";
  return marked(job, regions, (hunks) => hunks.map(({ line }) => ({ kind: "text", line, message })));
}

/** Markers of any length count: git makes longer ones in the base that it builds from several ancestors. */
function hasMarkers({ rows }: Blocks, size = 7): boolean {
  const marker = new RegExp(`^(?:<{${Math.min(size, 7)},}(?: |$)|>{7,} \\S)`);
  return rows.some(({ text, leaf }) => leaf !== "fence" && marker.test(text));
}

function resolve(job: Job, nodes: Nodes, favoured: Side, views: Versions<View>): Outcome {
  const run = new Resolution(nodes, favoured);
  resolveParents(run);
  for (const node of run.parents.keys()) run.contents.set(node, mergeContent(node, run));
  resolveDependencies(run);
  const printed = print(run);
  const lines = (): string[] => printed.map(job.frame.close);
  const blocks = makeSound(printed, () => job.frame.join(lines()), views[favoured].blocks);
  const view = blocks && new View(blocks);
  const isNewlyShared = (id: string): boolean => SIDES.every((side) => !views[side].entries.shared.has(id));
  const isSound = view && ![...view.entries.shared.keys()].some(isNewlyShared);
  return { run, printed, lines: lines(), view: isSound ? view : undefined };
}

function explain(outcomes: readonly Outcome[], hunks: readonly Hunk[]): MergeConflict[] {
  const starts = outcomes.map(({ printed }) => new Map(printed.map(({ start }, at) => [start?.node, at])));
  const conflicts = new Map<string, MergeConflict>();
  for (const { node, kind, message } of outcomes.flatMap(({ run }) => run.clashes)) {
    const places = SIDES.flatMap((side, index) => {
      const at = starts[index]?.get(node);
      return at === undefined ? [] : firstIndex(hunks, (hunk) => hunk[side] > at);
    });
    const { line } = hunks[Math.min(hunks.length - 1, ...places)] as Hunk;
    // Each resolution sees a circle from its own end, and a delete once for all that is under it.
    const key = `${line} ${kind} ${kind === "cycle" || kind === "delete" ? "" : message}`;
    if (!conflicts.has(key)) conflicts.set(key, { kind, line, message });
  }
  return [...conflicts.values()].sort((a, b) => a.line - b.line);
}

/** Tells each line from an equal one of another node, so that markers go round what is in dispute. */
function keysOf({ printed, lines }: Outcome): string[] {
  let address = "";
  return printed.map(({ start, leaf }, at) => {
    address = start?.address ?? address;
    return `${leaf ? address : ""} ${lines[at]}`;
  });
}

function byTasks(job: Job): MergeResult {
  const base = parseBlocks(job.texts.base);
  const views = mapVersions(job.texts, (text) => new View(parseNear(base, text)));
  if (Object.values(views).some(({ blocks }) => hasMarkers(blocks, job.options.markerSize)))
    return byLines(job);
  const hasId = (kind: "hasPiId" | "hasEmojiId"): boolean => SIDES.some((side) => views[side].entries[kind]);
  const ids = { ...views.ours.entries, hasPiId: hasId("hasPiId"), hasEmojiId: hasId("hasEmojiId") };
  const dialect = DIALECTS[dialectOf(ids, job.options)];
  const nodes = join(mapVersions(views, partsOf), dialect);
  const ours = resolve(job, nodes, "ours", views);
  if (ours.view && ours.run.clashes.length === 0) return cleanly(ours.view.blocks.source, ours.run.warnings);

  // The lines may still merge, as in prose that one side split. That counts if it gives what was meant.
  const { clashes } = ours.run;
  const isProse = clashes.every(({ node }) => anyPart(node).kind === "text");
  const lines = isProse ? byLines(job) : undefined;
  if (lines?.clean) {
    const view = new View(parseNear(base, lines.text));
    if (hasOutline(view, ours.run, ours.printed, clashes.length === 0)) return lines;
  }

  const theirs = resolve(job, nodes, "theirs", views);
  if (!ours.view || !theirs.view) {
    const rough = lines ?? byLines(job);
    if (!rough.clean) return rough;
    const message = "Together, the changes would alter how the markdown reads. Combine them by hand.";
    const regions = contrast(mapVersions(job.texts, job.frame.split));
    return marked(job, regions, ([first]) => [{ kind: "structure", line: first?.line ?? 1, message }]);
  }
  const regions = contrast(
    { ours: ours.lines, theirs: theirs.lines },
    { ours: keysOf(ours), theirs: keysOf(theirs) },
  );
  const warnings = ours.run.warnings.filter((warning) => theirs.run.warnings.includes(warning));
  return { ...marked(job, regions, (hunks) => explain([ours, theirs], hunks)), warnings };
}

/**
 * Merges two texts that both come from `base`. Conflicts are marked in the text as git marks them. Text that
 * cannot be read as tasks, being past a limit or holding conflict markers already, is merged by lines.
 */
export function merge(
  base: string,
  ours: string,
  theirs: string,
  options?: MergeOptions | null,
): MergeResult {
  const texts = { base, ours, theirs };
  for (const [name, text] of Object.entries(texts)) {
    if (typeof text !== "string")
      throw new TaskError("invalid-argument", `Give the text of ${name} as a string.`);
  }
  const size = options?.markerSize ?? 7;
  if (!Number.isInteger(size) || size < 1 || size > 1000) {
    throw new TaskError("invalid-argument", "The marker size must be a whole number from 1 to 1000.");
  }
  const side = winner(texts);
  if (side) return cleanly(texts[side]);

  const job = { texts, frame: frameOf(texts), options: options ?? {} };
  try {
    return byTasks(job);
  } catch (error) {
    if (error instanceof TaskError && ["too-large", "too-deep"].includes(error.code)) return byLines(job);
    throw error;
  }
}
