// Merges what a node says, apart from where it stands.
import type { DialectRules } from "../tasks/dialects/rules.ts";
import { withPhrase } from "../tasks/line/dependency-phrase.ts";
import { compareLabels } from "../tasks/line/labels.ts";
import { readLine, type TaskLine } from "../tasks/line/line.ts";
import { rewrite } from "../tasks/line/rewrite.ts";
import { mergeFields } from "./fields.ts";
import { isSettled, mergeLines } from "./lines.ts";
import { anyPart, describeNode, type MergeNode, type MergeTree } from "./nodes.ts";
import { comparableText, type MergePart, type PartLine } from "./parts.ts";
import type { MergedContent, Resolution } from "./resolution.ts";
import { type MergeSide, mapVersions, type ThreeVersions, winningSide } from "./sides.ts";

/** A node that both sides have. */
type SharedNode = MergeNode & Record<MergeSide, MergePart>;

/**
 * Whether a side changed what a node says. An edit of another task can write an id into this one's line, or take
 * a deleted task out of its dependencies. Neither counts, and nor does a renumbering.
 */
export function isEdited(node: MergeNode, side: MergeSide, { byName }: MergeTree): boolean {
  const [before, after] = (["base", side] as const).map((version) => {
    const part = node[version];
    const dependencies = part?.task?.dependsOn.flatMap((name) => {
      const named = byName[version].get(name) ?? byName.base.get(name);
      if (!named?.base) return name;
      return named[side] ? String(named.base.index) : [];
    });
    return part && comparableText(part, dependencies);
  });
  return before !== after;
}

/** A task that both sides added has no base. An open box with no fields stands in, so each side's fields count as new. */
function baseTask({ base, madeUpBase, ours, theirs }: SharedNode): TaskLine | undefined {
  if (base) return base.task;
  if (madeUpBase) return madeUpBase;
  if (!ours.label || !theirs.label || ours.words !== theirs.words)
    return readLine(ours.name === theirs.name ? `[ ] ${ours.name}` : "[ ]");
  // Of two labels the higher counts as the newer, since that is what an earlier merge or a cherry-pick gives a task.
  const older = compareLabels(ours.label, theirs.label) < 0 ? ours : theirs;
  return readLine(`[ ] ${withPhrase(older.name, [])}`);
}

function contentFrom(part: MergePart): MergedContent {
  return { from: part, body: part.body, task: part.task, lines: part.lines };
}

function mergeFirstLine(node: SharedNode, resolution: Resolution): Omit<MergedContent, "lines"> {
  const { base, ours, theirs } = node;
  const { tree, favoured, conflicts } = resolution;
  const side = winningSide({ base: base?.body, ours: ours.body, theirs: theirs.body });
  if (side) return contentFrom(node[side]);

  const old = baseTask(node);
  const conflictsBefore = conflicts.length;
  if (old && ours.task && theirs.task) {
    const lines = { base: old, ours: ours.task, theirs: theirs.task };
    const task = mergeFields(lines, favoured, tree.dialect, (disagreement) =>
      resolution.conflict(node, "field", `In ${describeNode(node)}, ${disagreement}.`),
    );
    if (task) return { from: ours, body: task.text, task };
  }
  if (conflicts.length === conflictsBefore) {
    resolution.conflict(
      node,
      ours.task || theirs.task ? "field" : "text",
      `Both sides changed ${describeNode(node)}.`,
    );
  }
  return contentFrom(node[favoured]);
}

function mergeOtherLines(node: SharedNode, resolution: Resolution): readonly PartLine[] {
  const versions: ThreeVersions<readonly PartLine[]> = {
    base: node.base?.lines ?? [],
    ours: node.ours.lines,
    theirs: node.theirs.lines,
  };
  if (versions.ours.length + versions.theirs.length === 0) return versions.ours;
  const joined = (textOf: (line: PartLine) => string): ThreeVersions<string> =>
    mapVersions(versions, (lines) => lines.map((line) => `${textOf(line)}\n`).join(""));
  const texts = joined(({ inner }) => inner);

  // Titles of a section that both sides made may differ in case or rank.
  if (texts.ours === texts.theirs || (!node.base && node.ours.kind === "section")) {
    // The same text can read as another kind of block once a side has changed what stands above it. The side that
    // changed how it reads is taken, and else the side that changed its indent or its line endings.
    const readings = joined(({ row, margin }) => `${row.leaf} ${row.path.length - margin.path.length}`);
    const spellings = joined(({ row, margin }) => `${margin.path} ${row.text}${row.ending}`);
    return versions[winningSide(readings.ours === readings.theirs ? spellings : readings) ?? "ours"];
  }
  const side = winningSide(texts);
  if (side) return versions[side];

  // The line merge gives back only texts. Each gets the line ending of the base, or else of the side that wrote it.
  const byText = new Map(
    [versions.theirs, versions.ours, versions.base].flat().map((line) => [line.inner, line]),
  );
  return mergeLines(mapVersions(versions, (lines) => lines.map(({ inner }) => inner)))
    .flatMap((region) => {
      if (isSettled(region)) return region;
      resolution.conflict(node, "text", `Both sides changed the same lines of ${describeNode(node)}.`);
      return region[resolution.favoured];
    })
    .flatMap((text) => byText.get(text) ?? []);
}

function mergeContent(node: MergeNode, resolution: Resolution): MergedContent {
  if (!node.ours || !node.theirs) return contentFrom(anyPart(node));
  const shared = node as SharedNode;
  if (resolution.takenWhole.has(node)) return contentFrom(shared[resolution.favoured]);
  return { ...mergeFirstLine(shared, resolution), lines: mergeOtherLines(shared, resolution) };
}

/** Fills `contents` for the nodes that are in the result. Call it again after `parents` has changed. */
export function mergeContents(resolution: Resolution): void {
  const { parents, contents } = resolution;
  for (const node of contents.keys()) if (!parents.has(node)) contents.delete(node);
  for (const node of parents.keys())
    if (!contents.has(node)) contents.set(node, mergeContent(node, resolution));
}

export function setDependencies(content: MergedContent, ids: readonly string[], dialect: DialectRules): void {
  if (!content.task) return;
  content.task = rewrite(content.task, { values: { dependsOn: ids.join(",") || null } }, dialect).line;
  content.body = content.task.text;
}
