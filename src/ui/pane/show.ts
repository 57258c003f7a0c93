// Opens a pane where there is a terminal, and prints its text where there is none.
import type { PaneHost } from "../host.ts";
import { createList } from "./list.ts";
import { sliding } from "./slide.ts";
import type { PaneOptions, PaneRow } from "./types.ts";

const MIN_HEIGHT = 10;
const POLL_MS = 500;

/** Calls `reload` until the function that it gives is called. In a large project it waits longer, to stay mostly idle. */
function poll(reload: () => Promise<void>): () => void {
  let timer: NodeJS.Timeout | undefined;
  const next = (wait: number): NodeJS.Timeout =>
    setTimeout(async () => {
      const start = performance.now();
      await reload();
      timer &&= next(Math.max(POLL_MS, 4 * (performance.now() - start)));
    }, wait).unref();
  timer = next(POLL_MS);
  return () => {
    clearTimeout(timer);
    timer = undefined;
  };
}

/** Settles when the pane has closed. */
export async function showPane<Listed extends PaneRow>(
  host: PaneHost,
  options: PaneOptions<Listed>,
): Promise<void> {
  let list: ReturnType<typeof createList> | undefined;
  let prompt: string | undefined;
  let watched: { path: string; stop(): void } | undefined;
  let stopPolling: (() => void) | undefined;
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
      const fills = host.isFullScreen === true;
      const share = options.overlay ? 0.5 : 0.7;
      list = createList(options, screen, {
        load,
        fills,
        height: () => (fills ? screen.rows() : Math.max(MIN_HEIGHT, Math.floor(screen.rows() * share))),
        close(draft) {
          prompt = draft;
          screen.close();
        },
      });
      if (options.polls) stopPolling = poll(list.reload);
      return options.overlay && !fills ? sliding(list, screen.redraw) : list;
    });
    if (!list) host.print(options.text());
    // Only now, because closing a pane puts the editor's old text back.
    if (prompt) host.agent?.draftPrompt(prompt);
  } finally {
    stopPolling?.();
    watched?.stop();
  }
}
