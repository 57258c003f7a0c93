// An edit takes its style from the first or the last item of some kind in the file, and so does the choice of a default
// place. An excerpt must have those items. Each search of the whole file in this folder or in `markdown/style.ts` has
// its kind here.
import { foldAround } from "../../markdown/folds.ts";
import { type Item, isNumbered } from "../../markdown/structure.ts";
import { isFlatSubtask } from "../entries.ts";
import { readLabel } from "../labels.ts";
import { isFinished } from "../status.ts";
import type { Draft } from "./draft.ts";
import type { Involved } from "./involved.ts";
import { shapeOfLabel } from "./labelling.ts";
import { SYMBOL_SAMPLE } from "./stamps.ts";

/** All that `markdown/style.ts` tells items apart by, as a number. */
function styleKind({ level, opener, previous, parent, line }: Item): number {
  const traits = [
    isNumbered(opener),
    previous !== undefined,
    parent !== undefined,
    parent !== undefined && isNumbered(parent.opener),
    parent !== undefined && parent.line < line && parent.level === level - 1,
  ];
  return traits.reduce((kind, trait) => kind * 2 + Number(trait), level);
}

/** An involved task may go or change, so the examples are taken from the others. */
export function exampleItems(draft: Draft, { tasks, sites, concerns }: Involved): Item[] {
  const { view, dialect } = draft;
  const examples: Item[] = [];
  const counts = new Map<string | number, number>();
  const keepFirst = (kind: string | number, item: Item, most = 1): void => {
    const count = counts.get(kind) ?? 0;
    if (count === most) return;
    counts.set(kind, count + 1);
    examples.push(item);
  };

  const unsteady = new Uint8Array(view.blocks.rows.length);
  for (const { item } of sites) {
    unsteady.fill(1, item.line, item.last + 1);
    // It may become the first of its list.
    if (item.next) unsteady[item.next.line] = 1;
  }
  for (const item of view.structure.items) if (!unsteady[item.line]) keepFirst(styleKind(item), item);

  const hasDoubtfulLabel =
    !dialect.plan &&
    [
      ...concerns.descriptions.map(readLabel),
      ...view.entries.all.map((entry) => draft.lineOf(entry).label),
    ].some((mark) => mark?.isAmount === "maybe");
  const last = new Map<string, Item>();
  const highest = new Map<string, { number: number; item: Item }>();
  for (const entry of view.entries.all) {
    const { item, label } = entry;
    const line = view.lineOf(entry);
    // Outside a plan, whether a number is a label can depend on the label above it.
    if (line.label && hasDoubtfulLabel) examples.push(item);
    if (tasks.has(entry)) continue;
    const status = dialect.statusOf(line);
    if (
      concerns.setsStatus &&
      (status === "done" || status === "in-progress") &&
      dialect.mayCopySymbol(line.symbol)
    )
      keepFirst(status, item, SYMBOL_SAMPLE);
    if (isFlatSubtask(entry)) keepFirst("flat subtask", item);
    if (!foldAround(view.folds, item.line)) {
      last.set("unfolded", item);
      if (!isFinished(status) && !view.kanban?.completeLanes.has(item.heading)) keepFirst("unfinished", item);
    }
    if (label === undefined || !dialect.plan) continue;
    last.set(`${shapeOfLabel(label)} ${line.label?.isStarred}`, item);
    const [, stem = "", digits] = /^(\D*)(\d+)/.exec(label) ?? [];
    if (Number(digits) > (highest.get(stem)?.number ?? -1))
      highest.set(stem, { number: Number(digits), item });
  }
  return [...examples, ...last.values(), ...[...highest.values()].map(({ item }) => item)];
}
