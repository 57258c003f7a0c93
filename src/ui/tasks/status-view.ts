// The pane's third view: the report of `status`, with keys to answer a question and to retry a failure.
import type { TeamReport } from "../../commands/tasks/report.ts";
import { reportSections } from "../../commands/tasks/report-rows.ts";
import { type ShownFiles, tally } from "../../commands/tasks/shown-files.ts";
import { printable } from "../../text/plain.ts";
import type { Binding, Pane } from "../pane/types.ts";
import { about, type ChosenTask, type TaskActions } from "./actions.ts";
import { drawListRow } from "./draw.ts";
import { keyOf, matchingTasks, type PaneChoices, subjectOf, type TaskPaneRow } from "./rows.ts";

const caption = (text: string, color: "muted" | "warning"): TaskPaneRow => ({
  key: "",
  line: [{ text: printable(text), color }],
  heading: true,
});

export function statusRows(shown: ShownFiles, report: TeamReport, choices: PaneChoices): TaskPaneRow[] {
  const matching = new Set(matchingTasks(shown, choices).map(({ task }) => task));
  const sections = reportSections(report, shown.now).flatMap(({ title, rows: all }) => {
    const rows = all.filter(({ task }) => matching.has(task));
    const heading = {
      key: "",
      line: drawListRow({ kind: "section", title: `${title} (${rows.length})` }),
      heading: true,
    };
    const items = rows.flatMap((each): TaskPaneRow[] => [
      {
        key: `${each.part} ${keyOf(each)} ${each.text}`,
        part: each.part,
        ...subjectOf(each),
        get line() {
          return drawListRow(each.row(), "  ");
        },
      },
      ...(each.text ? [caption(`      > ${each.text}`, "warning")] : []),
    ]);
    return rows.length > 0 ? [heading, ...items] : [];
  });
  const plans = shown.files.map((file) => caption(`${file.name}: ${tally(shown, [file]).counts}.`, "muted"));
  return [...sections, ...plans, ...report.warnings.map((warning) => caption(warning, "warning"))];
}

export function statusBindings({ answer, edit }: TaskActions): Binding<TaskPaneRow>[] {
  const on =
    (part: TaskPaneRow["part"], otherwise: string, act: (row: ChosenTask, pane: Pane) => unknown) =>
    (row: TaskPaneRow | undefined, pane: Pane): unknown =>
      // The command refuses what it cannot do for a task that only another copy has.
      row?.part === part ? act({ ...row, ...row?.foreign } as ChosenTask, pane) : pane.say(otherwise);
  return [
    {
      keys: ["a"],
      hint: "a answer",
      help: "answer the question",
      needsRow: true,
      run: on("questions", "That is no question.", (row, pane) =>
        pane.ask(`Answer on ${about(row)}`, "", (text) => answer(pane, row, text)),
      ),
    },
    {
      keys: ["r"],
      hint: "r retry",
      help: "reopen the failed task, on every branch",
      needsRow: true,
      run: on("failures", "That is no failure.", (row, pane) => edit(pane, row, { status: "open" })),
    },
  ];
}
