// Opens a pane where there is a terminal, and prints its text where there is none.
import type { PaneHost } from "../host.ts";
import { createList } from "./list.ts";
import type { PaneOptions, PaneRow } from "./types.ts";

const MIN_HEIGHT = 10;

/** Settles when the pane has closed. */
export async function showPane<Listed extends PaneRow>(
  host: PaneHost,
  options: PaneOptions<Listed>,
): Promise<void> {
  let list: ReturnType<typeof createList> | undefined;
  let prompt: string | undefined;
  let watched: { path: string; stop(): void } | undefined;
  async function load(): Promise<void> {
    const { path } = options;
    if (watched?.path !== path) {
      watched?.stop();
      watched = { path, stop: await host.watch(path, () => list?.reload()) };
    }
    await options.load();
  }
  try {
    await load();
    await host.show(options.overlay ? "bottom" : "editor", (screen) => {
      list = createList({ ...options, load }, screen, {
        height: () => Math.max(MIN_HEIGHT, Math.floor(screen.rows() * (options.overlay ? 0.5 : 0.7))),
        close(draft) {
          prompt = draft;
          screen.close();
        },
      });
      return list;
    });
    if (!list) host.print(options.text());
    // Only now, because closing a pane puts the editor's old text back.
    if (prompt) host.draftPrompt(prompt);
  } finally {
    watched?.stop();
  }
}
