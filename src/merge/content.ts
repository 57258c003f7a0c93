// Merges what a node says, apart from where it stands.
import { FIELD_NAMES } from "../tasks/fields.ts";
import { readLine, type TaskLine } from "../tasks/line.ts";
import { rewrite } from "../tasks/rewrite.ts";
import { mergeFields, remainderOf } from "./fields.ts";
import { isSettled, mergeLines } from "./lines.ts";
import { type Node, type Nodes, nameOf } from "./nodes.ts";
import { contentOf, type Part, type Piece } from "./parts.ts";
import type { Resolution } from "./resolution.ts";
import { mapVersions, opposite, SIDES, type Side, type Versions, winner } from "./sides.ts";
import { replacesWord } from "./words.ts";

export interface Content {
  /** The version whose first line says what kind of line this is. */
  readonly from: Part;
  body: string;
  task: TaskLine | undefined;
  readonly lines: readonly Piece[];
}

type Both = Node & Record<Side, Part>;

function gist(part: Part, isLive: (id: string) => boolean): string {
  const { task, lines } = part;
  if (!task) return contentOf(part);
  const fields = task.annotations
    .filter(({ field }) => field !== "id" && field !== "dependsOn")
    .sort((a, b) => FIELD_NAMES.indexOf(a.field) - FIELD_NAMES.indexOf(b.field))
    .map(({ field, value, typed }) => [field, value ?? typed]);
  const rest = lines.map(({ inner }) => inner.trim());
  const own = [task.symbol, task.description, remainderOf(task)];
  return JSON.stringify([own, fields, task.dependsOn.filter(isLive), rest]);
}

/**
 * Whether a side changed what a node says. Edits of other tasks write an id into a line and take deleted tasks
 * out of its dependencies, and neither counts.
 */
export function isEdited(node: Node, side: Side, { named }: Nodes): boolean {
  const isLive = (id: string): boolean => !named.has(id) || named.get(id)?.[side] !== undefined;
  const [before, after] = [node.base, node[side]].map((part) => part && gist(part, isLive));
  return before !== after;
}

/** What both sides added has no base. An open box with no fields lets each side's fields through. */
function baseTask({ base, template, ours, theirs }: Both): TaskLine | undefined {
  if (base) return base.task;
  return template ?? readLine(ours.name === theirs.name ? `[ ] ${ours.name}` : "[ ]");
}

/** A status tells of the work as it was described, so without an id it cannot follow a change of meaning. */
function strandsStatus(node: Both, side: Side, run: Resolution): boolean {
  const [base, own, other] = [node.base, node[side], node[opposite(side)]];
  if (!base?.task || !other.task || own.name === other.name) return false;
  const isNamed = base.id !== undefined || (own.id !== undefined && own.id === base.handle);
  const { dialect } = run.nodes;
  return (
    !isNamed &&
    dialect.statusOf(base.task) !== dialect.statusOf(other.task) &&
    replacesWord(base.name, own.name)
  );
}

function mergeHead(node: Both, run: Resolution): Omit<Content, "lines"> {
  const { base, ours, theirs } = node;
  const whole = (side: Side): Omit<Content, "lines"> => ({ ...node[side], from: node[side] });
  const side = winner({ base: base?.body, ours: ours.body, theirs: theirs.body });
  if (side) return whole(side);

  const old = baseTask(node);
  const isDoubtful =
    node.doubted?.some((each) => isEdited(node, opposite(each), run.nodes)) ||
    SIDES.some((each) => strandsStatus(node, each, run));
  const known = run.clashes.length;
  if (old && ours.task && theirs.task && !isDoubtful) {
    const lines = { base: old, ours: ours.task, theirs: theirs.task };
    const task = mergeFields(lines, run.favoured, run.nodes.dialect, (clash) =>
      run.conflict(node, "field", `In ${nameOf(node)}, ${clash}.`),
    );
    if (task) return { from: ours, body: task.text, task };
  }
  const reason = isDoubtful
    ? `One side changed ${nameOf(node)}, and the other may have put something else in its place.`
    : `Both sides changed ${nameOf(node)}.`;
  if (run.clashes.length === known) run.conflict(node, ours.task || theirs.task ? "field" : "text", reason);
  return whole(run.favoured);
}

function mergeText(node: Both, run: Resolution): readonly Piece[] {
  const pieces: Versions<readonly Piece[]> = {
    base: node.base?.lines ?? [],
    ours: node.ours.lines,
    theirs: node.theirs.lines,
  };
  if (pieces.ours.length + pieces.theirs.length === 0) return pieces.ours;
  const joined = (textOf: (piece: Piece) => string): Versions<string> =>
    mapVersions(pieces, (lines) => lines.map((piece) => `${textOf(piece)}\n`).join(""));
  const texts = joined(({ inner }) => inner);
  // The same text can read as another kind of block once a side has changed what stands above it.
  const readings = joined(({ row, margin }) => `${row.leaf} ${row.path.length - margin.path.length}`);
  const spelling = winner(
    readings.ours === readings.theirs
      ? joined(({ row, margin }) => `${margin.path} ${row.text}${row.ending}`)
      : readings,
  );
  // Titles of a section that both sides made may differ in case or rank.
  const isSame = texts.ours === texts.theirs || (!node.base && node.ours.kind === "section");
  const side = isSame ? (spelling ?? "ours") : winner(texts);
  if (side) return pieces[side];

  // Lines of the same text are told apart only by their endings, which come from the first version to have one.
  const known = new Map(
    [pieces.theirs, pieces.ours, pieces.base].flat().map((piece) => [piece.inner, piece]),
  );
  return mergeLines(mapVersions(pieces, (lines) => lines.map(({ inner }) => inner)))
    .flatMap((region) => {
      if (isSettled(region)) return region;
      run.conflict(node, "text", `Both sides changed the same lines of ${nameOf(node)}.`);
      return region[run.favoured];
    })
    .flatMap((text) => known.get(text) ?? []);
}

export function mergeContent(node: Node, run: Resolution): Content {
  const { ours, theirs } = node;
  if (!ours || !theirs) {
    const from = (ours ?? theirs) as Part;
    return { from, body: from.body, task: from.task, lines: from.lines };
  }
  const { from, body, task } = mergeHead(node as Both, run);
  return { from, body, task, lines: mergeText(node as Both, run) };
}

export function setDependencies(content: Content, ids: readonly string[], run: Resolution): void {
  if (!content.task) return;
  content.task = rewrite(
    content.task,
    { values: { dependsOn: ids.join(",") || null } },
    run.nodes.dialect,
  ).line;
  content.body = content.task.text;
}
