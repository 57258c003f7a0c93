// Opens a pane where there is a terminal, and prints its text where there is none.
import type { Session } from "../session.ts";
import { createList } from "./list.ts";
import type { Item, PaneOptions } from "./types.ts";

const MIN_HEIGHT = 10;
const OVERLAY = { overlay: true, overlayOptions: { anchor: "bottom-center", width: "100%" } } as const;

/** Settles when the pane has closed. */
export async function showPane<Row extends Item>(session: Session, options: PaneOptions<Row>): Promise<void> {
  const { ui } = session.ctx;
  let list: ReturnType<typeof createList> | undefined;
  const stop = await session.watch(options.path, () => list?.reload());
  try {
    await options.load();
    const editorText = await ui.custom<string | undefined>(
      (tui, theme, _keys, close) => {
        const share = options.overlay ? 0.5 : 0.7;
        const height = (): number => Math.max(MIN_HEIGHT, Math.floor(tui.terminal.rows * share));
        list = createList(options, { theme, height, redraw: () => tui.requestRender(), close });
        return list;
      },
      options.overlay ? OVERLAY : undefined,
    );
    // `hasUI` is true in RPC mode too. The one test that both hosts pass is whether the pane was built.
    if (!list) session.print(options.text());
    // Only now: closing a pane puts the editor's old text back.
    if (editorText) ui.setEditorText([ui.getEditorText(), editorText].filter(Boolean).join("\n"));
  } finally {
    stop();
  }
}
