// The footer's count and the widget of what is in progress, which both follow the files in scope.

import { basename, dirname } from "node:path";
import { createQueue } from "../commands/queue.ts";
import { rowText, type TaskRow, taskRow } from "../commands/tasks/rows.ts";
import { type ShownFiles, shownFiles, tasksIn } from "../commands/tasks/shown-files.ts";
import { PLAN_FILE_NAMES } from "../tasks/dialects/places.ts";
import { selectTasks } from "../tasks/ready/query.ts";
import { progressOf } from "../tasks/view/family.ts";
import { printable } from "../text/plain.ts";
import { cachedComponent, paint } from "../ui/paint.ts";
import { drawListRow } from "../ui/tasks/draw.ts";
import type { Scope } from "../workspace/files/scope.ts";
import type { FrontSession } from "./session.ts";

const KEY = "remark-tasks";
const WIDGET_LINES = 3;

/** Nearly every plan is called tasks.md, so it takes the folder to say which. */
function shortName(path: string): string {
  const name = basename(path);
  return printable(PLAN_FILE_NAMES.includes(name) ? `${basename(dirname(path))}/${name}` : name);
}

function footerText(shown: ShownFiles): string | undefined {
  const [only] = shown.files.length === 1 ? shown.files : [];
  const { finished, total } = progressOf(tasksIn(shown));
  const overdue = shown.files.flatMap(({ document }) => selectTasks(document, { overdue: true })).length;
  const name = only ? shortName(only.path) : shown.title;
  return total === 0 ? undefined : `${name} ${finished}/${total}${overdue > 0 ? `, ${overdue} overdue` : ""}`;
}

/** Of our own copy alone, since a look at the others runs git, and this runs after every save. */
function widgetRows({ files }: ShownFiles): { rows: TaskRow[]; more: string[] } {
  const running = files.flatMap((file) =>
    selectTasks(file.document, { status: "in-progress" }).map((task) => ({ file, task })),
  );
  const shown = running.slice(0, running.length > WIDGET_LINES ? WIDGET_LINES - 1 : WIDGET_LINES);
  const left = running.length - shown.length;
  return {
    rows: shown.map(({ file, task }) => ({ ...taskRow(file.document, task, 0), prefix: file.prefix() })),
    more: left > 0 ? [`… ${left} more in progress`] : [],
  };
}

/** The cause of a failure is told when the files are opened or used. Here it would come again with every save. */
function unlessFailing<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** Gives the function that brings both up to date, and moves the watcher if other files are in scope now. */
export function followProgress(
  session: FrontSession,
  currentScope: () => Promise<Scope>,
): () => Promise<void> {
  const { ui } = session.ctx;
  const inTurn = createQueue();
  let watched: { key: string; stop(): void } | undefined;
  let shown: { footer?: string; widget: string } = { widget: "" };

  function show(footer: string | undefined, files: ShownFiles | undefined): void {
    const { rows, more } = files ? widgetRows(files) : { rows: [], more: [] };
    const plain = [...rows.map(rowText), ...more];
    const before = shown;
    shown = { footer, widget: plain.join("\n") };
    if (footer !== before.footer) ui.setStatus(KEY, footer);
    if (shown.widget === before.widget) return;
    // In a terminal the widget is a component, because plain lines would wrap and take more than three rows. An RPC
    // client takes only plain lines, and shows itself by never calling the factory.
    let drawn = false;
    if (plain.length > 0) {
      const lines = [
        ...rows.map((row) => drawListRow(row)),
        ...more.map((text) => [{ text, color: "dim" } as const]),
      ];
      ui.setWidget(KEY, (_tui, theme) => {
        drawn = true;
        return cachedComponent((width) => lines.map((line) => paint(theme, [" ", ...line], width)));
      });
    }
    if (!drawn) ui.setWidget(KEY, plain.length > 0 ? plain : undefined);
  }

  async function follow(scope: Scope): Promise<void> {
    // A TODO.md that appears takes the place of the other files.
    const paths = [...new Set([scope.home ?? [], unlessFailing(scope.paths) ?? []].flat())];
    const key = paths.toSorted().join("\n");
    if (watched?.key === key) return;
    watched?.stop();
    watched = { key, stop: await session.watch(paths, refresh) };
  }

  const refresh = (): Promise<void> =>
    inTurn(async () => {
      if (session.ended.aborted || !session.ctx.hasUI) return;
      const scope = await currentScope().catch(() => undefined);
      if (scope) await follow(scope);
      if (session.ended.aborted) return;
      const files = unlessFailing(() => scope && shownFiles(session.workspace, scope));
      show(files ? footerText(files) : scope?.only && `${shortName(scope.only)} cannot be read`, files);
    });
  return refresh;
}
