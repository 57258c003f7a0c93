// A team's report as titled lists of rows, for the command line, markdown and the pane alike.
import { isFinished } from "../../tasks/line/status.ts";
import { claimText, statusAsSeen } from "../../tasks/ready/claim.ts";
import { printable } from "../../text/plain.ts";
import type { ReportedTask, ReportPart, TeamReport } from "./report.ts";
import { type RowMark, type TaskRow, taskRow } from "./rows.ts";

export interface ReportRow extends ReportedTask {
  readonly part: ReportPart;
  row(): TaskRow;
}

export interface ReportSection {
  readonly title: string;
  readonly rows: readonly ReportRow[];
}

function markOf(
  part: ReportPart,
  { task, claim, branch, isDoubtful }: ReportedTask,
  now: Date,
): RowMark | undefined {
  const where = branch === undefined ? "" : ` on ${printable(branch)}`;
  const perhaps = isDoubtful ? "perhaps " : "";
  if (part === "questions") return { kind: "blocked", text: `${perhaps}asked${where}` };
  if (part === "failures") return { kind: "blocked", text: `${perhaps}failed${where}` };
  if (part === "forPerson") return { kind: "more", text: `for a person${where}` };
  if (claim && part !== "added") return { kind: "claim", text: claimText(claim, now) };
  if (part === "inProgress")
    return { kind: "claim", text: `${isFinished(task.status) ? "reopened" : "no known holder"}${where}` };
  return where
    ? { kind: "claim", text: `${part === "added" ? "added" : "added and finished"}${where}` }
    : undefined;
}

/** Those that have no task are left out. */
export function reportSections({ since, parts }: TeamReport, now: Date): ReportSection[] {
  const rowsOf = (part: ReportPart): ReportRow[] =>
    parts[part].map((each) => ({
      ...each,
      part,
      row() {
        const { file, task, claim } = each;
        const marks = [markOf(part, each, now) ?? []].flat();
        const seen = { ...task, status: statusAsSeen(task, claim) };
        return { ...taskRow(file.document, task, 0), task: seen, marks, prefix: file.prefix() };
      },
    }));
  return [
    { title: "Needs you", rows: [...rowsOf("questions"), ...rowsOf("failures"), ...rowsOf("forPerson")] },
    { title: "In progress", rows: rowsOf("inProgress") },
    { title: "Waits to be merged", rows: rowsOf("unmerged") },
    { title: `Finished since ${since}`, rows: rowsOf("finished") },
    { title: `Added since ${since}`, rows: rowsOf("added") },
  ].filter(({ rows }) => rows.length > 0);
}
