// The keys that undo and redo, for a pane of any format.
import { whatChanged, whoChanged } from "../commands/history.ts";
import { undoChange } from "../workspace/undo.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Binding, Pane, PaneRow } from "./pane/types.ts";
import { refusalForPerson } from "./wording.ts";

/** They take back the last change or undo in any of `paths`. A change that an agent made is asked about first. */
export function undoBindings<Listed extends PaneRow>(
  workspace: Workspace,
  paths: () => readonly string[],
): Binding<Listed>[] {
  async function takeBack(pane: Pane, redo: boolean): Promise<void> {
    const [path = "", ...others] = paths();
    const attempt = (dryRun: boolean) =>
      undoChange({ ...workspace, caller: {} }, path, { others, redo, dryRun }).catch((error) => {
        throw new Error(
          refusalForPerson(error, () => false),
          { cause: error },
        );
      });
    const { entry, before, after, path: changed } = await attempt(true);
    const [from, to] = redo ? [before, after] : [after, before];
    const what = entry.summary ?? whatChanged(workspace, changed, from, to);
    async function carryOut(): Promise<void> {
      if ((await attempt(true)).entry.id !== entry.id)
        return pane.say("There is a newer change. Press u again.", "warning");
      const { warnings } = await attempt(false);
      const told =
        before === after && !entry.summary
          ? "That change had been reversed by hand already."
          : `${redo ? "Put back" : "Took back"}: ${what}.`;
      pane.say([told, ...warnings].join(" "), warnings.length > 0 ? "warning" : "muted");
    }
    if (entry.session === undefined) return carryOut();
    pane.confirm(
      `The last change was made by an agent, ${whoChanged(entry.session)}, who ${what}. Undo it?`,
      carryOut,
    );
  }

  return [
    { keys: ["u"], hint: "u undo", run: (_row, pane) => takeBack(pane, false) },
    { keys: ["r", "U", "ctrl+r"], help: "redo", run: (_row, pane) => takeBack(pane, true) },
  ];
}
