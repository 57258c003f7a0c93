// Pi's entry point: it lists the formats and ties them to Pi's commands and events.
import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import { queueImport } from "./src/commands/queue.ts";
import { type ActiveFormats, deferDrawing, manageFormats } from "./src/pi/activation.ts";
import type { PiFormat } from "./src/pi/format.ts";
import { BOARD_FORMAT, MD_FORMAT, TASKS_FORMAT, TODO_TXT_FORMAT } from "./src/pi/formats.ts";
import { createSession, handSessionToShell, saveFirstId } from "./src/pi/session.ts";

/** Of two that want one tool name, the earlier gets it. */
const FORMATS: readonly PiFormat[] = [TASKS_FORMAT, BOARD_FORMAT, TODO_TXT_FORMAT, MD_FORMAT];

/** Gives the function that asks for a new restatement with the next prompt. */
function keepRestating(pi: ExtensionAPI, gather: () => Promise<(readonly string[])[]>): () => void {
  const load = () => queueImport(() => import("./src/pi/restatement.ts"));
  // It waits for the first prompt, so that it includes what the person did before typing one.
  let due = true;
  const restateAgain = (): void => {
    due = true;
  };
  pi.on("session_tree", restateAgain);
  pi.on("input", async (_event, ctx) => {
    if (!due || !ctx.isIdle()) return;
    due = false;
    (await load()).restate(pi, ctx, await gather());
  });
  pi.on("session_compact", async () => (await load()).saveSnapshot(pi, await gather()));
  pi.on("context", async ({ messages }, ctx) => (await load()).withRestatements(messages, ctx));
  return restateAgain;
}

export default function extension(pi: ExtensionAPI, all: readonly PiFormat[] = FORMATS): void {
  const ending = new AbortController();
  let formats: ActiveFormats | undefined;
  const drawHistory = deferDrawing(pi, all);

  pi.registerFlag("tasks", {
    type: "string",
    description: `Which task tools exist: any of ${all.map((format) => format.key).join(",")}, or none`,
  });
  for (const format of all) {
    if (!format.command) continue;
    const { name, description, subcommands = {} } = format.command;
    pi.registerCommand(name, {
      description,
      getArgumentCompletions: (prefix) =>
        Object.entries(subcommands)
          .filter(([word]) => word.startsWith(prefix) && word !== prefix)
          .map(([word, about]) => ({ value: word, label: word, description: about })),
      handler: async (text) => formats?.command(format, text),
    });
  }

  // Tools wait for the session: a name that clashes while extensions load would stop Pi.
  pi.on("session_start", async ({ reason }, ctx) => {
    // In RPC mode, the older Pi announces a replaced session twice.
    if (formats) return;
    formats = manageFormats(createSession(pi, ctx, ending.signal, restateAgain), all);
    await formats.start(reason === "reload");
    drawHistory();
  });
  // Pi waits for this before each request, and so before any call.
  pi.on("context", () => formats?.loadTools());
  pi.on("session_tree", async (event) => {
    // The branch that is entered may be the one that made the file.
    await formats?.each(
      (front) => front.navigate?.(event),
      (format) => !format.everywhere,
    );
  });
  pi.on("input", (_event, ctx) => saveFirstId(pi, ctx));
  handSessionToShell(pi);
  pi.on("session_shutdown", ({ reason }) => ending.abort(reason));
  pi.on("agent_end", async (_event, ctx) => {
    if (ctx.hasUI) await formats?.each((front) => front.refresh?.());
  });
  const restateAgain = keepRestating(pi, async () => (await formats?.each((front) => front.restate())) ?? []);
}
