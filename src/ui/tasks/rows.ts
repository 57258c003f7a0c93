// The rows of the task pane: every file in scope as a tree, or as the columns of a kanban.
import { type ListedTask, listingOf, rowInCopies } from "../../commands/tasks/listing.ts";
import type { ReportPart } from "../../commands/tasks/report.ts";
import { type ListRow, listRowsOf, type TaskRow, taskRow } from "../../commands/tasks/rows.ts";
import { type ShownFile, type ShownFiles, tally } from "../../commands/tasks/shown-files.ts";
import { isFinished, STATUSES, type Status } from "../../tasks/line/status.ts";
import { fullTitle } from "../../tasks/names/titles.ts";
import { taskAsSeen } from "../../tasks/ready/claim.ts";
import type { Section, Task } from "../../tasks/types.ts";
import { emptySections, lanesOf } from "../../tasks/view/empty-sections.ts";
import { ancestorsOf } from "../../tasks/view/family.ts";
import { groupBy } from "../../text/group.ts";
import type { PaneRow } from "../pane/types.ts";
import { drawCard, drawListRow } from "./draw.ts";

/** What a column of the kanban stands for. */
type ColumnMeaning = { readonly status: Status } | { readonly lane: string };

export interface TaskPaneRow extends PaneRow {
  readonly file?: ShownFile;
  readonly task?: Task;
  /** In place of those two, for a task that only another copy has. It can be read, and not changed. */
  readonly foreign?: ListedTask;
  /** In the status view, what the row is about. */
  readonly part?: ReportPart;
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
  /** The tasks that the command line's filters let through, in their order. */
  readonly selected: readonly ListedTask[] | undefined;
}

export const rowKey = (path: string, id = ""): string => `${path}\0${id}`;

export function isAllFinished({ document }: ShownFile): boolean {
  return document.tasks.length > 0 && document.tasks.every(({ status }) => isFinished(status));
}

/** A copy has the path of our own file. */
export const keyOf = ({ file, task }: ListedTask): string =>
  rowKey(file.path, file.added ? `${file.added.copy.branch} ${task.id}` : task.id);

export const subjectOf = (listed: ListedTask): Partial<TaskPaneRow> =>
  listed.file.added ? { foreign: listed } : { file: listed.file, task: listed.task };

const isNarrowed = ({ query, selected }: PaneChoices): boolean => query !== "" || selected !== undefined;

/** Those that other copies have added come after their file's own. */
export function matchingTasks(
  shown: ShownFiles,
  { query, kept, selected }: PaneChoices,
): readonly ListedTask[] {
  const all = listingOf(shown, {}).found;
  const found = new Set((query === "" ? all : listingOf(shown, { query }).found).map(({ task }) => task));
  const matches = (selected ?? all).filter((each) => found.has(each.task) || kept.has(keyOf(each)));
  const listed = new Set(matches.map(({ task }) => task));
  return [...matches, ...all.filter((each) => !listed.has(each.task) && kept.has(keyOf(each)))];
}

function tasksInTree({ path, document: doc }: ShownFile, { hidesFinished, folded }: PaneChoices): Task[] {
  const live = doc.tasks.filter((task) => !hidesFinished || !isFinished(task.status));
  const wanted = new Set(live.flatMap((task) => [task, ...ancestorsOf(doc, task)]));
  return doc.tasks.filter(
    (task) => wanted.has(task) && !ancestorsOf(doc, task).some(({ id }) => folded.has(rowKey(path, id))),
  );
}

/** `matching` are the file's, and its copies'. */
function treeOfFile(
  shown: ShownFiles,
  file: ShownFile,
  matching: readonly ListedTask[],
  choices: PaneChoices,
): TaskPaneRow[] {
  const { path, document: doc } = file;
  const { folded, hidesFinished } = choices;
  const empty = !isNarrowed(choices) && doc.tasks.length + doc.sections.length > 1 ? emptySections(doc) : [];
  const emptyRow = (section: Section): TaskPaneRow => {
    const title = fullTitle(doc.sections, section);
    const line = [...drawListRow({ kind: "section", title }), { text: "  empty", color: "dim" } as const];
    return { key: rowKey(path, `#${section.line}`), line, file, section: title };
  };
  const taskItem = (row: TaskRow, own = file): TaskPaneRow => {
    const { task } = row;
    const key = keyOf({ file: own, task });
    const arrow =
      isNarrowed(choices) || own.added || task.children.length === 0 ? "  " : folded.has(key) ? "▸ " : "▾ ";
    return {
      key,
      ...subjectOf({ file: own, task }),
      // Only the rows in sight are drawn.
      get line() {
        return drawListRow(rowInCopies(shown, own, row), arrow);
      },
    };
  };
  const placed = ({ file: own, task }: ListedTask): TaskPaneRow =>
    taskItem(taskRow(own.document, task, 0, true), own);
  if (isNarrowed(choices)) return matching.map(placed);

  const items: TaskPaneRow[] = [];
  let heading: ListRow | undefined;
  for (const row of listRowsOf(doc, tasksInTree(file, choices), {})) {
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
  const added = matching.filter(
    (each) => each.file.added && !(hidesFinished && isFinished(each.task.status)),
  );
  return [...items, ...empty.map(emptyRow), ...added.map(placed)];
}

/** Among several files, each has a row of its own, which can be folded. */
export function treeRows(shown: ShownFiles, choices: PaneChoices): TaskPaneRow[] {
  const byPath = groupBy(matchingTasks(shown, choices), ({ file }) => file.path);
  return shown.files.flatMap((file) => {
    const tree = (): TaskPaneRow[] => treeOfFile(shown, file, byPath.get(file.path) ?? [], choices);
    if (shown.files.length === 1) return tree();
    const key = rowKey(file.path);
    const isFolded = !isNarrowed(choices) && choices.folded.has(key);
    const rows = isFolded ? [] : tree();
    const own = { kind: "file", name: file.name, ...tally(shown, [file]), tasks: [] } as const;
    const line = [{ text: isFolded ? "▸ " : "▾ ", color: "dim" } as const, ...drawListRow(own)];
    return isNarrowed(choices) && rows.length === 0
      ? []
      : [{ key, line, file, heading: isNarrowed(choices) }, ...rows];
  });
}

/** The lanes of a Kanban board that is shown alone, and otherwise the statuses. A task is where its other branch has it. */
export function kanbanRows(shown: ShownFiles, choices: PaneChoices): TaskPaneRow[] {
  const [only] = shown.files.length === 1 ? shown.files : [];
  const lanes = only ? lanesOf(only.document) : [];
  const cards = matchingTasks(shown, choices).filter(
    (card) => !choices.hidesFinished || !isFinished(card.task.status) || keyOf(card) === choices.changed,
  );
  const statusOf = ({ file, task }: ListedTask): Status =>
    taskAsSeen(file.document, task, shown.claimOf).status;
  const columns =
    only && lanes.length > 0
      ? lanes.map((lane) => ({
          title: lane.title,
          meaning: { lane: fullTitle(only.document.sections, lane) },
          cards: cards.filter(
            ({ file, task }) =>
              task.depth === 0 &&
              (file.added ? task.section === lane.title : only.document.sectionOf(task) === lane),
          ),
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
    const items = own.map(({ file, task }): TaskPaneRow => {
      const drawn = () => drawCard(rowInCopies(shown, file, taskRow(file.document, task, 0), file.prefix()));
      return {
        key: keyOf({ file, task }),
        ...{ ...subjectOf({ file, task }), beside, columnStatus },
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
