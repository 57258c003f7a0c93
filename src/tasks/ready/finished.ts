// What to say when no task is left: that the work is finished, unless a file may have work that was not read as tasks.
import { count, firstFew, printable } from "../../text/plain.ts";
import { DIALECTS } from "../dialects/index.ts";
import { mayHideTask } from "../lint/problem.ts";
import { saysHowFarItIs } from "../plan/unboxed.ts";
import type { TaskDocument, TaskMessage } from "../types.ts";
import { viewOf } from "../view/of-document.ts";
import { isClosedByHeading } from "./standing.ts";
import type { Trouble } from "./troubles.ts";
import { hasOpenWork, isOver } from "./work.ts";

export interface NamedFile {
  readonly name: string;
  readonly document: TaskDocument;
  readonly exists: boolean;
  /** With those about work that has no boxes. */
  messages(): readonly TaskMessage[];
}

/** What was looked at for work. */
export interface WorkSources {
  readonly files: readonly NamedFile[];
  /** Why each of the rest could not be read. */
  readonly unreadable: readonly string[];
  /** The project's other task files. It is only asked when no work is left. */
  otherFiles(): readonly NamedFile[];
  /** A few words for each open task that only another copy has. */
  addedElsewhere(): readonly string[];
  /** The open questions and the failures of the tasks that only another copy has. */
  troublesOfAdded(): readonly Trouble[];
}

/** What does not keep the work from being finished. */
interface LeftOut {
  readonly byFilter: boolean;
  readonly optional: number;
  /** A sentence for each task that is over on another branch. */
  readonly elsewhere: readonly string[];
}

export const toldIn = ({ name }: NamedFile, { line, reason }: TaskMessage): string =>
  printable(`${name}, line ${line}: ${reason}`);

/** Why a file may have more work than its tasks. In a plan, bullets or prose with no boxes may be work too. */
function doubtAbout(file: NamedFile): string | undefined {
  const { document } = file;
  const { expectsTasks, mayLackBoxes } = DIALECTS[document.dialect];
  const message = file
    .messages()
    .find(({ ruleId }) => mayHideTask(ruleId) || (ruleId === "no-boxes" && expectsTasks));
  if (message) return toldIn(file, message);
  const view = viewOf(document);
  const isProse =
    mayLackBoxes &&
    document.tasks.length === 0 &&
    view.blocks.rows.some(({ leaf }) => leaf === "paragraph") &&
    !saysHowFarItIs(view);
  return isProse
    ? `${printable(file.name)} has no boxes, so nothing shows what is left of it. Add its tasks. If it is finished, make "Status: done" its only status, above the first heading.`
    : undefined;
}

/** For when every task that could be read, and that matches, is over here or elsewhere. */
export function outlookWithNothingLeft(
  { files, unreadable, otherFiles, addedElsewhere }: WorkSources,
  { byFilter, optional, elsewhere }: LeftOut,
): { state: "stuck" | "finished"; reason: string } {
  const [doubt] = [...unreadable.map(printable), ...files.flatMap((file) => doubtAbout(file) ?? [])];
  if (doubt) return { state: "stuck", reason: `The work is stuck, as a task may be hidden. ${doubt}` };
  const namesOf = (some: readonly NamedFile[]): string => firstFew(some.map(({ name }) => printable(name)));
  const open = otherFiles().filter((file) => hasOpenWork(file.document) || doubtAbout(file));
  const existing = files.filter(({ exists }) => exists);
  const closed = files.flatMap(({ document }) =>
    document.tasks.filter((task) => !isOver(task) && isClosedByHeading(document, task)),
  );
  const added = addedElsewhere();
  const sentences = [
    existing.length > 0
      ? `No ${optional > 0 ? "required " : ""}work ${byFilter ? "that matches " : ""}is left in ${namesOf(existing)}`
      : `There is no file ${namesOf(files)}`,
    optional > 0 && `Left for --optional: ${count(optional, "optional task")}.`,
    closed.length > 0 && `Passed over, in what is marked done: ${count(closed.length, "unticked task")}.`,
    elsewhere.length > 0 && `Not merged here yet: ${firstFew(elsewhere)}`,
    added.length > 0 && `Added on other branches, and open there: ${firstFew(added)}`,
    open.length > 0 && `Other task files have open work: ${namesOf(open)}`,
  ];
  return { state: "finished", reason: sentences.filter(Boolean).join(" ") };
}
