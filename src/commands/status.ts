// `status`: how a team's work stands, on one screen or as markdown.
import { localDay } from "../tasks/line/dates.ts";
import { clip, printable } from "../text/plain.ts";
import { type Answer, type AnswerLine, type CommandCall, warningLine } from "./answer.ts";
import { invalidArgument, textArgument } from "./arguments.ts";
import { withFile } from "./tasks/details.ts";
import { type ReportedTask, reportOf, scopeForReport } from "./tasks/report.ts";
import { type ReportRow, type ReportSection, reportSections } from "./tasks/report-rows.ts";
import { rowLine, rowWords } from "./tasks/rows.ts";
import { fetchNotices, shownFiles, tally } from "./tasks/shown-files.ts";

/** On a screen, what needs a person or is in hand gets more rows than what is over. */
const ROWS = { urgent: 8, other: 3, plans: 5, markdown: 50 };
const LONGEST_TEXT = 300;

type PlanProgress = ReturnType<typeof tally> & { readonly name: string; readonly file: string };

const isUrgent = ({ part }: ReportRow): boolean => !["unmerged", "finished", "added"].includes(part);
const textOf = ({ text = "" }: ReportRow): string => clip(printable(text), LONGEST_TEXT);

/** The lines of the first few items, and one about the rest. */
function firstOf<Item, Line>(
  items: readonly Item[],
  most: number,
  draw: (item: Item) => Line[],
  more: (text: string) => Line,
): Line[] {
  const shown = items.length > most + 1 ? items.slice(0, most) : items;
  return [...shown.flatMap(draw), ...(shown === items ? [] : [more(`… and ${items.length - most} more`)])];
}

function screenLines(sections: readonly ReportSection[], plans: readonly PlanProgress[]): AnswerLine[] {
  const aside = (text: string): AnswerLine => ({ kind: "aside", text });
  const drawRow = (each: ReportRow): AnswerLine[] => [
    rowLine(each.row()),
    ...(each.text ? [`    > ${textOf(each)}`] : []),
  ];
  const drawPlan = ({ name, progress, counts }: PlanProgress): AnswerLine[] => [
    { kind: "summary", name, progress, counts, text: `${name}: ${counts}.` },
  ];
  return [
    ...sections.flatMap(({ title, rows }): AnswerLine[] => [
      { kind: "heading", text: `${title} (${rows.length})` },
      ...firstOf(rows, rows.some(isUrgent) ? ROWS.urgent : ROWS.other, drawRow, aside),
      "",
    ]),
    ...firstOf(plans, ROWS.plans, drawPlan, aside),
  ];
}

/** GitHub notifies `@name` even behind a backslash, so a joiner that cannot be seen follows the sign. */
const asText = (text: string): string =>
  printable(text)
    .replace(/[\\`*_~[\]<>|&#$!]|:(?=\S)|(?<=www)\.|(?<=\bGH)-(?=\d)/gi, "\\$&")
    .replaceAll("@", "@\u2060");

function markdownOf(
  sections: readonly ReportSection[],
  plans: readonly PlanProgress[],
  remarks: readonly string[],
): string {
  function drawRow(each: ReportRow): string[] {
    const row = each.row();
    const { name, text } = rowWords(row);
    const marks = row.marks.map((mark) => ` (${asText(mark.text)})`).join("");
    return [`- **${asText(name)}** ${asText(text)}${marks}${each.text ? `: “${asText(textOf(each))}”` : ""}`];
  }
  const drawPlan = ({ name, counts }: PlanProgress): string[] => [`- **${asText(name)}**: ${counts}`];
  const more = (text: string): string => `- ${text}`;
  const blocks = [
    ...sections.flatMap(({ title, rows }) => [
      `### ${title} (${rows.length})`,
      firstOf(rows, ROWS.markdown, drawRow, more).join("\n"),
    ]),
    "### Plans",
    firstOf(plans, ROWS.markdown, drawPlan, more).join("\n"),
    ...remarks.map(asText),
  ];
  return `${blocks.join("\n\n")}\n`;
}

const dataOf = ({ file, task, claim, branch, text, isDoubtful }: ReportedTask): object => ({
  ...withFile(task, file.path),
  claim,
  addedOn: file.added?.copy.branch,
  branch,
  text,
  isDoubtful,
});

export async function statusCommand({ workspace, scope, args }: CommandCall): Promise<Answer> {
  const given = textArgument(args, "since");
  if (given && given > localDay(workspace.now()))
    throw invalidArgument(
      `--since is ${given}, which has not come yet. Give a day such as yesterday, monday or 3d.`,
    );
  const shown = shownFiles(workspace, scopeForReport(scope));
  const report = reportOf(workspace, shown, given);
  const { since, parts, warnings } = report;
  const ages = fetchNotices(shown);
  const sections = reportSections(report, shown.now);
  const isOver = ({ progress }: PlanProgress): number => Number(progress.finished === progress.total);
  const plans = shown.files
    .map((file) => ({ name: file.name, file: file.path, ...tally(shown, [file]) }))
    .sort((a, b) => isOver(a) - isOver(b));
  const lists = Object.entries(parts).map(([part, tasks]) => [part, tasks.map(dataOf)]);
  return {
    data: {
      since,
      ...Object.fromEntries(lists),
      plans: plans.map(({ file, progress }) => ({ file, ...progress })),
      warnings: [...warnings, ...ages],
    },
    lines: [
      ...screenLines(sections, plans),
      ...warnings.map((warning) => warningLine(`Warning: ${warning}`)),
      ...ages,
    ],
    text: args.markdown
      ? markdownOf(sections, plans, [...warnings.map((warning) => `Warning: ${warning}`), ...ages])
      : undefined,
  };
}
