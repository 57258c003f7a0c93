// Repairs what has one obvious repair. Unlike other edits, these are meant to change what lines are.

import { rowAt } from "../../markdown/blocks.ts";
import { isInSpans } from "../../markdown/line-span.ts";
import { isStruckThrough } from "../line/description.ts";
import type { Status } from "../line/status.ts";
import { nearMisses } from "../lint/near-misses.ts";
import type { Repair } from "../lint/problem.ts";
import { safeRepairs } from "../lint/repairs.ts";
import { unboxedWorkIn } from "../plan/unboxed.ts";
import type { View } from "../view/view.ts";
import { addApart, addTasks } from "./add.ts";
import type { Draft } from "./draft.ts";
import { checkFields } from "./request.ts";
import { belowHeading } from "./sections.ts";
import { needsStamp } from "./stamps.ts";

/** Each pass uncovers at most one more level of a list. */
const PASSES = 100;

/** The lines to rewrite for each problem. One repair can cover the lines of later problems. */
function obviousRepairs(view: View): (readonly Repair[])[] {
  const groups: (readonly Repair[])[] = [];
  for (const { line, repair } of nearMisses(view)) {
    if (repair && line > (groups.at(-1)?.at(-1)?.line ?? -1)) groups.push(repair());
  }
  return groups;
}

/** What a bullet with no box says about its own status: with one of Logseq's keywords, a tick, or by being struck out. */
function statusInWords(text: string): Status {
  if (/^(?:DONE\b|[✅✔✓☑])/.test(text) || isStruckThrough(text)) return "done";
  if (/^CANCELL?ED\b/.test(text)) return "cancelled";
  return /^(?:DOING|NOW|IN-PROGRESS)\b/.test(text) ? "in-progress" : "open";
}

/** Bullets inside a task are its notes, and one that starts with an odd box needs a person to look at it. */
function boxesForBullets({ view, dialect }: Draft): Repair[][] {
  const doubtful = new Set(
    [...nearMisses(view)]
      .filter(({ code }) => code === "unknown-box" || code === "escaped-box")
      .map(({ line }) => line),
  );
  let inTaskUntil = -1;
  return view.structure.items.flatMap(({ line, last, opener, level }) => {
    if (view.entryAt(line)) inTaskUntil = Math.max(inTaskUntil, last);
    const { text, leaf, path } = rowAt(view.blocks, line);
    if (isInSpans(view.hidden, line)) return [];
    if (line <= inTaskUntil || leaf !== "paragraph" || path.length !== level + 1 || doubtful.has(line))
      return [];
    const status = statusInWords(text.slice(opener.content));
    const symbol = dialect.symbols[status];
    // A box alone would say another status.
    if (needsStamp(dialect, symbol, status)) return [];
    return [[{ line, text: `${text.slice(0, opener.content)}[${symbol}] ${text.slice(opener.content)}` }]];
  });
}

/** Says whether anything changed. */
function applyRepairs(draft: Draft, groups: readonly (readonly Repair[])[]): boolean {
  const step = safeRepairs(draft.view, groups);
  if (step) draft.commit(step);
  return step !== undefined;
}

function boxHeadings(draft: Draft): void {
  const tasks = unboxedWorkIn(draft.view).flatMap((work) => {
    if (work.kind !== "heading") return [];
    const given = { description: work.heading.title, status: work.isOver ? "done" : "open" } as const;
    return { fields: checkFields(given, draft.dialect), children: [], slot: belowHeading(work.heading) };
  });
  if (tasks.length > 1 && addApart(draft, tasks)) return;
  // One by one, a refusal names its heading. From the last, so that the headings above stay where they are.
  for (const task of tasks.toReversed()) addTasks(draft, [task], task.slot, undefined);
}

export function fix(
  draft: Draft,
  { bullets, headings }: { bullets?: boolean; headings?: boolean },
): undefined {
  for (let pass = 0; pass < PASSES; pass++) if (!applyRepairs(draft, obviousRepairs(draft.view))) break;
  if (bullets) applyRepairs(draft, boxesForBullets(draft));
  if (headings) boxHeadings(draft);
  const later = [...draft.view.entries.shared.values()].flatMap((holders) => holders.slice(1));
  for (const ref of later.map((entry) => draft.refOf(entry))) draft.writeId(ref);
}
