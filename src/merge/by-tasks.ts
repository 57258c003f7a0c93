// The steps of a merge by tasks: join the versions, resolve them for each side, and mark where the two differ.

import { reparseBlocks } from "../markdown/blocks.ts";
import { DIALECTS, dialectOfTasks, settledDialect } from "../tasks/dialects/index.ts";
import type { DialectRules } from "../tasks/dialects/rules.ts";
import { isOwnId } from "../tasks/line/own-ids.ts";
import type { View } from "../tasks/view/view.ts";
import { firstIndex } from "../text/search.ts";
import { warnOfAddedNamesakes } from "./additions.ts";
import { baseLinesOfNodes, baseLinesOfTexts } from "./base-lines.ts";
import { cleanResult, type MergeInput, markedResult, mergeByLines } from "./by-lines.ts";
import { mergeContents } from "./content.ts";
import { settleDeadlocks, warnOfDeletedDependencies } from "./deadlocks.ts";
import { findDisputes } from "./disputes.ts";
import { joinVersions } from "./join.ts";
import { conflictsBetween } from "./lines.ts";
import { type MarkedConflict, showsBase } from "./markers.ts";
import { anyPart, type MergeNode, type MergeTree } from "./nodes.ts";
import { hasPlannedOutline } from "./outline.ts";
import { chooseParents, mendTree } from "./parents.ts";
import { partsOf, uniqueLabel } from "./parts.ts";
import { addNeededBlankLines, type PrintedLine, printResolution } from "./print.ts";
import { followRenumberedParents, settleDoubleLabels, settleLabelClashes } from "./relabel.ts";
import { settleRenumberedDependencies } from "./renumbered.ts";
import { type IdentityDispute, Resolution } from "./resolution.ts";
import { type MergeSide, mapVersions, SIDES, type ThreeVersions, VERSION_NAMES } from "./sides.ts";
import { warningsOfDoubleStarts } from "./starts.ts";
import { disputesOfTurns } from "./turn-check.ts";
import type { MergeConflict, MergeOptions, MergeResult } from "./types.ts";
import { shareMostTasks } from "./versions.ts";
import { viewForMerge } from "./view.ts";

interface PrintedResolution {
  readonly resolution: Resolution;
  readonly printed: readonly PrintedLine[];
  /** The text of each printed line, with its ending. */
  readonly lines: readonly string[];
  /** Absent if the lines do not read as planned. */
  readonly view: View | undefined;
}

/** A dialect can depend on the form of the file's ids, and the result has the ids of both sides. */
function dialectOfResult(views: ThreeVersions<View>, options: MergeOptions): DialectRules {
  const hasId = (kind: "hasPiId" | "hasEmojiId"): boolean => SIDES.some((side) => views[side].entries[kind]);
  const clues = { ...views.ours.entries, hasPiId: hasId("hasPiId"), hasEmojiId: hasId("hasEmojiId") };
  return DIALECTS[settledDialect(views.ours.blocks, options) ?? dialectOfTasks(clues)];
}

function resolveFor(
  tree: MergeTree,
  favoured: MergeSide,
  disputes: readonly IdentityDispute[],
  options: MergeOptions,
): Resolution {
  const resolution = new Resolution(tree, favoured);
  chooseParents(resolution);
  const reported = new Set<MergeNode>();
  for (const { node, kind, message, texts, places } of disputes) {
    if (!reported.has(node)) resolution.conflict(node, kind, message);
    reported.add(node);
    for (const each of texts) resolution.takenWhole.add(each);
    for (const each of places) resolution.takeFavouredPlace(each);
  }
  mendTree(resolution);
  mergeContents(resolution);
  settleDoubleLabels(resolution);
  followRenumberedParents(resolution);
  settleLabelClashes(resolution, options);
  settleRenumberedDependencies(resolution);
  settleDeadlocks(resolution);
  warnOfDeletedDependencies(resolution);
  warnOfAddedNamesakes(resolution);
  resolution.warnings.push(...warningsOfDoubleStarts(tree));
  return resolution;
}

/** Whether a result has an id or a label twice, though neither side has. */
function repeatsName({ entries }: View, views: ThreeVersions<View>): boolean {
  const isNewlyShared = (id: string): boolean => SIDES.every((side) => !views[side].entries.shared.has(id));
  const isNewlyRepeated = ([label, holders]: [string, readonly unknown[]]): boolean =>
    holders.length > 1 &&
    SIDES.every((side) =>
      isOwnId(label) ? views[side].entries.byLabel.get(label)?.length === 1 : uniqueLabel(views[side], label),
    );
  return [...entries.shared.keys()].some(isNewlyShared) || [...entries.byLabel].some(isNewlyRepeated);
}

function printAndCheck(
  resolution: Resolution,
  { fileStyle, options }: MergeInput,
  views: ThreeVersions<View>,
): PrintedResolution {
  const printed = printResolution(resolution);
  const lines = (): string[] => printed.map(fileStyle.withEnding);
  const blocks = addNeededBlankLines(
    printed,
    () => fileStyle.join(lines()),
    views[resolution.favoured].blocks,
  );
  const view = blocks && viewForMerge(blocks, options);
  const isSound = view && !repeatsName(view, views);
  return { resolution, printed, lines: lines(), view: isSound ? view : undefined };
}

/** Gives each conflict the line of the first marker at or below its node. */
function locateConflicts(
  sides: Record<MergeSide, PrintedResolution>,
  marked: readonly MarkedConflict[],
): MergeConflict[] {
  const firstLines = SIDES.map(
    (side) => new Map(sides[side].printed.map(({ start }, at) => [start?.node, at])),
  );
  const conflicts = new Map<string, MergeConflict>();
  for (const { node, kind, message } of SIDES.flatMap((side) => sides[side].resolution.conflicts)) {
    const places = SIDES.flatMap((side, index) => {
      const at = firstLines[index]?.get(node);
      return at === undefined ? [] : firstIndex(marked, (conflict) => conflict[side] > at);
    });
    const { line } = marked[Math.min(marked.length - 1, ...places)] as MarkedConflict;
    // One cycle has another message in each resolution, and one delete has several. Each is listed once.
    const key = `${line} ${kind} ${kind === "cycle" || kind === "delete" ? "" : message}`;
    if (!conflicts.has(key)) conflicts.set(key, { kind, line, message });
  }
  return [...conflicts.values()].sort((a, b) => a.line - b.line);
}

/** What the two resolutions are compared by. Two twins have equal lines, so each line also names its node. */
function lineIdentities({ printed, lines }: PrintedResolution): string[] {
  let address = "";
  return printed.map(({ start, leaf }, at) => {
    address = start?.address ?? address;
    return `${leaf ? address : ""} ${lines[at]}`;
  });
}

/** A conflict about a deleted or moved paragraph that has a list under it is about tasks too. */
function conflictsOnlyInProse({ conflicts }: Resolution): boolean {
  return conflicts.every(({ node, kind }) => {
    const holdsList = VERSION_NAMES.some((version) => node[version]?.children.length);
    return anyPart(node).kind === "text" && (kind === "text" || !holdsList);
  });
}

function structureConflict(input: MergeInput): MergeResult {
  const lines = mapVersions(input.texts, input.fileStyle.split);
  const regions = conflictsBetween(lines, showsBase(input.options) ? baseLinesOfTexts(lines) : undefined);
  const message = "Together, the changes would alter how the markdown reads. Combine them by hand.";
  return markedResult(input, regions, ([first]) => [{ kind: "structure", line: first?.line ?? 1, message }]);
}

/** Git takes any like file for a rename, and two plans from one template are alike. So the tasks must show a rename too. */
function otherPlansAmong(views: ThreeVersions<View>, { wasRenamed }: MergeOptions): MergeSide[] {
  if (!wasRenamed || shareMostTasks(views.ours, views.theirs)) return [];
  return SIDES.filter((side) => !shareMostTasks(views.base, views[side]) && wasRenamed());
}

export function mergeByTasks(input: MergeInput, views: ThreeVersions<View>): MergeResult {
  const dialect = dialectOfResult(views, input.options);
  const tree = joinVersions(mapVersions(views, partsOf), dialect, otherPlansAmong(views, input.options));
  const { texts } = input;
  if (texts.ours === texts.theirs) return cleanResult(texts.ours, warningsOfDoubleStarts(tree));
  const disputes = findDisputes(tree);
  const printFor = (side: MergeSide): PrintedResolution =>
    printAndCheck(resolveFor(tree, side, disputes, input.options), input, views);
  const draft = printFor("ours");
  const ofTurns = draft.view ? disputesOfTurns(tree, views, draft.printed, draft.view) : [];
  disputes.push(...ofTurns);
  const ours = ofTurns.length > 0 ? printFor("ours") : draft;
  const { conflicts, warnings } = ours.resolution;
  if (ours.view && conflicts.length === 0) return cleanResult(ours.view.blocks.source, warnings);

  // Prose may still merge by lines, as when one side split a paragraph. That result must have the planned outline.
  const byLines = conflictsOnlyInProse(ours.resolution) ? mergeByLines(input) : undefined;
  if (byLines?.clean) {
    const view = viewForMerge(reparseBlocks(views.base.blocks, byLines.text), input.options);
    const isAsPlanned = hasPlannedOutline(view, ours.resolution, ours.printed, conflicts.length === 0);
    if (isAsPlanned && !repeatsName(view, views)) return byLines;
  }

  const theirs = printFor("theirs");
  if (!ours.view || !theirs.view) {
    const rough = byLines ?? mergeByLines(input);
    return rough.clean ? structureConflict(input) : rough;
  }
  const sides = { ours, theirs };
  const regions = conflictsBetween(
    { ours: ours.lines, theirs: theirs.lines },
    showsBase(input.options) ? baseLinesOfNodes(sides, input.fileStyle) : undefined,
    { ours: lineIdentities(ours), theirs: lineIdentities(theirs) },
  );
  const result = markedResult(input, regions, (marked) => locateConflicts(sides, marked));
  // Equal halves get no markers, but answers that do not add up must not pass for that.
  if (result.clean && ofTurns.length > 0) return structureConflict(input);
  return { ...result, warnings: warnings.filter((warning) => theirs.resolution.warnings.includes(warning)) };
}
