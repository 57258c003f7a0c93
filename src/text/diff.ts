// A unified diff of a text and its splices. Only the lines that the splices touch are compared.
import { changedRanges } from "./match.ts";
import { applySplices, type Splice } from "./splice.ts";

const CONTEXT = 3;

/** `added` takes the place of `removed` lines, from the line with the index `at`. */
interface LineEdit {
  at: number;
  removed: number;
  added: string[];
}

/** As for git and patch, only LF ends a line. Each line keeps its own. */
function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/** Runs of whole lines, each with its splices, whose offsets count from the run's start. */
function touchedRuns(lines: readonly string[], splices: readonly Splice[]) {
  const runs: { first: number; last: number; offset: number; splices: Splice[] }[] = [];
  let [index, offset] = [0, 0];
  const walkTo = (position: number): void => {
    for (
      let line = lines[index];
      line?.endsWith("\n") && offset + line.length <= position;
      line = lines[index]
    ) {
      offset += line.length;
      index++;
    }
  };
  for (const { start, end, text } of splices) {
    walkTo(start);
    let run = runs.at(-1);
    if (run?.last !== index) {
      run = { first: index, last: index, offset, splices: [] };
      runs.push(run);
    }
    walkTo(end);
    run.last = index;
    run.splices.push({ start: start - run.offset, end: end - run.offset, text });
  }
  return runs;
}

function editsOf(lines: readonly string[], splices: readonly Splice[]): LineEdit[] {
  const edits: LineEdit[] = [];
  const record = (at: number, removed: number, added: string[]): void => {
    const last = edits.at(-1);
    if (last && last.at + last.removed === at) {
      last.removed += removed;
      for (const line of added) last.added.push(line);
    } else edits.push({ at, removed, added });
  };
  for (const run of touchedRuns(lines, splices)) {
    const before = lines.slice(run.first, run.last + 1);
    const after = linesOf(applySplices(before.join(""), run.splices));
    for (const { oldStart, oldEnd, newStart, newEnd } of changedRanges(before, after)) {
      record(run.first + oldStart, oldEnd - oldStart, after.slice(newStart, newEnd));
    }
  }
  return edits;
}

function marked(sign: string, lines: readonly string[]): string {
  return lines
    .map((line) => sign + (line.endsWith("\n") ? line : `${line}\n\\ No newline at end of file\n`))
    .join("");
}

const range = (index: number, length: number): string => `${length === 0 ? index : index + 1},${length}`;

/** Empty if nothing changes. With a `name`, it opens with the `---` and `+++` lines that `git apply` needs. */
export function unifiedDiff(
  source: string,
  splices: readonly Splice[],
  name?: string,
  isRemoved = false,
): string {
  const lines = linesOf(source);
  const edits = editsOf(lines, splices);
  let diff = name && edits.length > 0 ? `--- a/${name}\n+++ ${isRemoved ? "/dev/null" : `b/${name}`}\n` : "";
  let hunk = { start: 0, body: "", growth: 0 };
  let [done, shift] = [0, 0];
  for (const [index, { at, removed, added }] of edits.entries()) {
    if (hunk.body === "") done = hunk.start = Math.max(0, at - CONTEXT);
    hunk.body +=
      marked(" ", lines.slice(done, at)) + marked("-", lines.slice(at, at + removed)) + marked("+", added);
    hunk.growth += added.length - removed;
    done = at + removed;
    if ((edits[index + 1]?.at ?? Infinity) - done <= 2 * CONTEXT) continue;
    const tail = lines.slice(done, done + CONTEXT);
    const length = done + tail.length - hunk.start;
    diff += `@@ -${range(hunk.start, length)} +${range(hunk.start + shift, length + hunk.growth)} @@\n`;
    diff += hunk.body + marked(" ", tail);
    shift += hunk.growth;
    hunk = { start: 0, body: "", growth: 0 };
  }
  return diff;
}
