// The rows of the task pane: every file in scope as a tree, or as the columns of a kanban.
import {
  countsText,
  type ListRow,
  listRowsOf,
  type TaskRow,
  taskRow,
  withClaim,
} from "../../commands/tasks/rows.ts";
import type { ShownFile, ShownFiles } from "../../commands/tasks/shown-files.ts";
import { isFinished, STATUSES, type Status } from "../../tasks/line/status.ts";
import { fullTitle } from "../../tasks/names/titles.ts";
import { selectTasks } from "../../tasks/ready/query.ts";
import type { Section, Task } from "../../tasks/types.ts";
import { emptySections, lanesOf } from "../../tasks/view/empty-sections.ts";
import { ancestorsOf, progressOf } from "../../tasks/view/family.ts";
import type { PaneRow } from "../pane/types.ts";
import { drawCard, drawListRow } from "./draw.ts";

/** What a column of the kanban stands for. */
type ColumnMeaning = { readonly status: Status } | { readonly lane: string };

export interface TaskPaneRow extends PaneRow {
  readonly file?: ShownFile;
  readonly task?: Task;
  /** For an empty section or a lane: its name as a place. */
  readonly section?: string;
  /** In a kanban of statuses: that of its column. */
  readonly columnStatus?: Status | undefined;
  /** In the kanban: where the card goes when it is moved left, and right. */
  readonly beside?: readonly [ColumnMeaning | undefined, ColumnMeaning | undefined];
}

/** What the person has chosen to see. The sets hold the keys of rows. */
export interface PaneChoices {
  readonly folded: ReadonlySet<string>;
  /** Tasks that were added or changed during the search, and stay in sight whether or not they match it. */
  readonly kept: ReadonlySet<string>;
  /** The task that was changed last. As a card it stays in sight, since it may be on its way through a finished column. */
  readonly changed: string;
  readonly hidesFinished: boolean;
  readonly query: string;
}

export const rowKey = (path: string, id = ""): string => `${path}\0${id}`;

export function isAllFinished({ document }: ShownFile): boolean {
  return document.tasks.length > 0 && document.tasks.every(({ status }) => isFinished(status));
}

function matchingTasks({ path, document }: ShownFile, { query, kept }: PaneChoices): readonly Task[] {
  if (query === "") return document.tasks;
  const found = new Set(selectTasks(document, { query }));
  return document.tasks.filter((task) => found.has(task) || kept.has(rowKey(path, task.id)));
}

function tasksInTree({ path, document: doc }: ShownFile, { hidesFinished, folded }: PaneChoices): Task[] {
  const live = doc.tasks.filter((task) => !hidesFinished || !isFinished(task.status));
  const wanted = new Set(live.flatMap((task) => [task, ...ancestorsOf(doc, task)]));
  return doc.tasks.filter(
    (task) => wanted.has(task) && !ancestorsOf(doc, task).some(({ id }) => folded.has(rowKey(path, id))),
  );
}

function treeOfFile(shown: ShownFiles, file: ShownFile, choices: PaneChoices): TaskPaneRow[] {
  const { path, document: doc } = file;
  const { query, folded } = choices;
  const empty = query === "" && doc.tasks.length + doc.sections.length > 1 ? emptySections(doc) : [];
  const emptyRow = (section: Section): TaskPaneRow => {
    const title = fullTitle(doc.sections, section);
    const line = [...drawListRow({ kind: "section", title }), { text: "  empty", color: "dim" } as const];
    return { key: rowKey(path, `#${section.line}`), line, file, section: title };
  };
  const taskItem = (row: TaskRow): TaskPaneRow => {
    const { task } = row;
    const key = rowKey(path, task.id);
    const arrow = query !== "" || task.children.length === 0 ? "  " : folded.has(key) ? "▸ " : "▾ ";
    return {
      key,
      file,
      task,
      // Only the rows in sight are drawn.
      get line() {
        return drawListRow(withClaim(row, shown.claimOf(doc, task), shown.now), arrow);
      },
    };
  };

  const items: TaskPaneRow[] = [];
  let heading: ListRow | undefined;
  for (const row of listRowsOf(
    doc,
    query === "" ? tasksInTree(file, choices) : matchingTasks(file, choices),
    { query },
  )) {
    if (row.kind !== "task") {
      heading = row;
      continue;
    }
    while (empty[0] && empty[0].line < row.task.position.start.line)
      items.push(emptyRow(empty.shift() as Section));
    if (heading) items.push({ key: "", line: drawListRow(heading), heading: true });
    items.push(taskItem(row));
    heading = undefined;
  }
  return [...items, ...empty.map(emptyRow)];
}

/** Among several files, each has a row of its own, which can be folded. */
export function treeRows(shown: ShownFiles, choices: PaneChoices): TaskPaneRow[] {
  return shown.files.flatMap((file) => {
    if (shown.files.length === 1) return treeOfFile(shown, file, choices);
    const key = rowKey(file.path);
    const isFolded = choices.query === "" && choices.folded.has(key);
    const rows = isFolded ? [] : treeOfFile(shown, file, choices);
    const { tasks } = file.document;
    const own = {
      kind: "file",
      name: file.name,
      progress: progressOf(tasks),
      counts: countsText(tasks),
      tasks: [],
    } as const;
    const line = [{ text: isFolded ? "▸ " : "▾ ", color: "dim" } as const, ...drawListRow(own)];
    return choices.query !== "" && rows.length === 0
      ? []
      : [{ key, line, file, heading: choices.query !== "" }, ...rows];
  });
}

/** The lanes of a Kanban board that is shown alone, and otherwise the statuses. A task is where its other branch has it. */
export function kanbanRows(shown: ShownFiles, choices: PaneChoices): TaskPaneRow[] {
  const [only] = shown.files.length === 1 ? shown.files : [];
  const lanes = only ? lanesOf(only.document) : [];
  const cards = shown.files
    .flatMap((file) =>
      matchingTasks(file, choices).map((task) => ({ file, task, claim: shown.claimOf(file.document, task) })),
    )
    .filter(
      ({ file, task }) =>
        !choices.hidesFinished || !isFinished(task.status) || rowKey(file.path, task.id) === choices.changed,
    );
  const statusOf = ({ task, claim }: (typeof cards)[number]): Status =>
    claim?.status === "removed" ? "cancelled" : ((claim ?? task).status as Status);
  const columns =
    only && lanes.length > 0
      ? lanes.map((lane) => ({
          title: lane.title,
          meaning: { lane: fullTitle(only.document.sections, lane) },
          cards: cards.filter(({ task }) => task.depth === 0 && only.document.sectionOf(task) === lane),
        }))
      : STATUSES.map((status) => ({
          title: status.replace("-", " ").replace(/^./, (first) => first.toUpperCase()),
          meaning: { status },
          cards: cards.filter((card) => statusOf(card) === status),
        }));

  return columns.flatMap(({ title, meaning, cards: own }, at): TaskPaneRow[] => {
    const columnStatus = "status" in meaning ? meaning.status : undefined;
    // A failed card that is moved back skips Done, which would complete it.
    const left = columnStatus === "failed" ? ({ status: "in-progress" } as const) : columns[at - 1]?.meaning;
    const beside = [left, columns[at + 1]?.meaning] as const;
    const line = [
      { text: title, color: "mdHeading", bold: true, shrinks: true } as const,
      { text: ` ${own.length}`, color: "dim" } as const,
    ];
    const items = own.map(({ file, task, claim }): TaskPaneRow => {
      const drawn = () =>
        drawCard({ ...withClaim(taskRow(file.document, task, 0), claim, shown.now), prefix: file.prefix() });
      return {
        key: rowKey(file.path, task.id),
        ...{ file, task, beside, columnStatus },
        get line() {
          return drawn().line;
        },
        get detail() {
          return drawn().detail;
        },
      };
    });
    return [
      {
        key: `#${at}`,
        line,
        heading: true,
        file: only,
        columnStatus,
        section: "lane" in meaning ? meaning.lane : undefined,
      },
      ...items,
    ];
  });
}
