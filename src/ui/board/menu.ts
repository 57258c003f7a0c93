// What the person can do with a todo in the board's pane.

import { isTodoId, shownId } from "../../board/ids.ts";
import type { Todo } from "../../board/types.ts";
import { heldBy, titleOf, todoLabel } from "../../commands/board/lines.ts";
import type { Board, BoardChange, BoardOptions } from "../../workspace/board/board.ts";
import { todoPath } from "../../workspace/board/folder.ts";
import type { PaneHost } from "../host.ts";
import type { MenuChoice, Pane } from "../pane/types.ts";

export function askAgentToWork(todo: Todo, pane: Pane): void {
  pane.close(`work on todo ${todoLabel(todo)}`);
}

export function askAgentToRefine(todo: Todo, pane: Pane): void {
  pane.close(
    `refine todo ${todoLabel(todo)}: read it, then ask me about whatever is missing or unclear. Assume nothing, and rewrite it only after I have answered.`,
  );
}

/**
 * Runs `change` for the person. The host's own dialog would take the pane's place for good, so a stale lock is
 * asked about in the pane, and the change is then tried again.
 */
export async function asPerson(
  pane: Pane,
  person: string,
  change: (options: BoardOptions) => Promise<void>,
  agreed?: string,
): Promise<void> {
  let open: string | undefined;
  const confirmStale = (question: string): boolean => {
    if (question !== agreed) open = question;
    return question === agreed;
  };
  try {
    await change({ session: person, confirmStale });
  } catch (error) {
    if (open === undefined) throw error;
    pane.confirm(open, () => asPerson(pane, person, change, open));
  }
}

/** The menu of a todo. `person` is the session name under which the undo journal records the pane's changes. */
export function choicesFor(
  todo: Todo,
  board: Board,
  pane: Pane,
  person: string,
  host: PaneHost,
): MenuChoice[] {
  const { id, assignedTo, closed, problem } = todo;
  const path = todoPath(board.folder, id);
  const change = (done: string, make: (options: BoardOptions) => Promise<BoardChange>) => () =>
    asPerson(pane, person, async (options) => {
      const { warnings } = await make(options);
      pane.say([`${done} ${shownId(id)}.`, ...warnings].join(" "));
    });
  const copy = (what: string, text: string) => async () => {
    await host.agent?.copy(text);
    pane.say(`Copied the ${what}.`);
  };
  const setStatus = change(closed ? "Reopened" : "Closed", (options) =>
    board.update(id, { status: closed ? "open" : "closed" }, options),
  );
  const release = change("Released", (options) => board.release(id, { ...options, force: true }));
  // Only a claim that the question named is overridden.
  const remove = change("Archived", (options) =>
    board.delete(id, { ...options, force: Boolean(assignedTo) }),
  );
  const claim = assignedTo ? ` It is ${heldBy(assignedTo, host.workspace.caller.session)}.` : "";
  const question = `Delete ${todoLabel(todo)}?${claim} Its file goes to the archive.`;
  const text = [`# ${todo.title.trim() || titleOf(todo)}`, todo.body.trimEnd()].filter(Boolean).join("\n\n");
  return [
    { label: "Work", run: () => askAgentToWork(todo, pane) },
    { label: "Refine", run: () => askAgentToRefine(todo, pane) },
    !problem && { label: closed ? "Reopen" : "Close", run: setStatus },
    assignedTo !== undefined && { label: "Release", run: release },
    { label: "Copy path", run: copy("path", path) },
    { label: "Copy text", run: copy("text", text) },
    isTodoId(id) && { label: "Delete", run: () => pane.confirm(question, remove) },
  ].filter((choice) => choice !== false);
}
