// The footer's count and the widget of what is in progress, which both follow the file.
import { basename } from "node:path";
import { createQueue } from "../commands/queue.ts";
import { rowText, type TaskRow, taskRow } from "../commands/tasks/rows.ts";
import { progressOf } from "../tasks/family.ts";
import { selectTasks } from "../tasks/query.ts";
import { isOverdue } from "../tasks/readiness.ts";
import type { TaskDocument } from "../tasks/types.ts";
import { printable } from "../text/plain.ts";
import { cachedComponent, paint } from "../ui/paint.ts";
import { drawListRow } from "../ui/tasks/draw.ts";
import { readTasks } from "../workspace/tasks.ts";
import type { FrontSession } from "./session.ts";

const KEY = "remark-tasks";
const WIDGET_LINES = 3;

function footerText(name: string, { tasks, today }: TaskDocument): string | undefined {
  const { finished, total } = progressOf(tasks);
  const overdue = tasks.filter((task) => isOverdue(task, today)).length;
  return total === 0 ? undefined : `${name} ${finished}/${total}${overdue > 0 ? `, ${overdue} overdue` : ""}`;
}

function widgetRows(doc: TaskDocument): { rows: TaskRow[]; more: string[] } {
  const running = selectTasks(doc, { status: "in-progress" });
  const shown = running.slice(0, running.length > WIDGET_LINES ? WIDGET_LINES - 1 : WIDGET_LINES);
  const left = running.length - shown.length;
  return {
    rows: shown.map((task) => taskRow(doc, task, 0)),
    more: left > 0 ? [`… ${left} more in progress`] : [],
  };
}

/** Gives the function that brings both up to date, and moves the watcher if another file is open now. */
export function followProgress(session: FrontSession, currentPath: () => string): () => Promise<void> {
  const { ui } = session.ctx;
  const inTurn = createQueue();
  let watched: { path: string; stop(): void } | undefined;
  let shown: { footer?: string; widget: string } = { widget: "" };

  function show(footer: string | undefined, doc: TaskDocument | undefined): void {
    const { rows, more } = doc ? widgetRows(doc) : { rows: [], more: [] };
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

  const refresh = (): Promise<void> =>
    inTurn(async () => {
      if (session.ended.aborted || !session.ctx.hasUI) return;
      const path = currentPath();
      if (watched?.path !== path) {
        watched?.stop();
        watched = { path, stop: await session.watch(path, refresh) };
      }
      const name = printable(basename(path));
      // The cause is told when the file is opened or used; here it would come again with every save.
      const doc = await readTasks(session.workspace, path).catch(() => undefined);
      if (!session.ended.aborted) show(doc ? footerText(name, doc) : `${name} cannot be read`, doc);
    });
  return refresh;
}
