// Which formats are on in a session: registering their tools, and loading each one's front. This runs at every start,
// so the code that handles a call is loaded later.
import { existsSync } from "node:fs";
import type { ExtensionAPI, ToolDefinition } from "@mariozechner/pi-coding-agent";
import { type ToolCommand, toolAnnotations, toolSchema } from "../commands/definition.ts";
import { createQueue, queueImport } from "../commands/queue.ts";
import { messageOf } from "../text/error.ts";
import { quote } from "../text/plain.ts";
import type { Front, PiFormat } from "./format.ts";
import type { FrontSession, Session } from "./session.ts";
import type { ToolCaller, ToolHandling } from "./tool-handling.ts";

export interface ActiveFormats {
  start(reloaded: boolean): Promise<void>;
  /** Loads what the tools that are on need to take a call, and to draw one. */
  loadTools(): Promise<void>;
  command(format: PiFormat, text: string): Promise<void>;
  /**
   * Visits each front that is on and has something to work on, or that `also` picks. A failure is told to the
   * user and skipped.
   */
  each<Result>(
    visit: (front: Front) => Result | Promise<Result>,
    also?: (format: PiFormat) => boolean,
  ): Promise<Result[]>;
}

/** The keys that `--tasks` or PI_TASKS names, if either is set. */
function chosenKeys(session: Session, all: readonly PiFormat[]): string[] | undefined {
  const setting = session.pi.getFlag("tasks") || session.env.PI_TASKS;
  if (typeof setting !== "string" || setting.trim() === "") return undefined;
  const known = [...all.map((format) => format.key), "none"];
  const keys: string[] = setting.toLowerCase().match(/[^\s,]+/g) ?? [];
  const unknown = keys.find((key) => !known.includes(key));
  if (unknown === undefined) return keys;
  session.print(
    `--tasks or PI_TASKS names ${quote(unknown)}, so it was ignored. Choose from: ${known.join(", ")}.`,
    "warning",
  );
  return undefined;
}

export function manageFormats(session: Session, all: readonly PiFormat[]): ActiveFormats {
  const on = new Set<PiFormat>();
  const loaders: (() => Promise<void>)[] = [];
  const fronts = new Map<PiFormat, Promise<Front>>();
  let frontSession: Promise<FrontSession> | undefined;
  const warn = (error: unknown): void => session.notify(messageOf(error), "warning");
  const exists = (format: PiFormat): boolean => format.path !== undefined && existsSync(format.path(session));

  async function hasWork(format: PiFormat): Promise<boolean> {
    const load = format.loadOtherFilesTest;
    return exists(format) || (load !== undefined && (await queueImport(load))(session));
  }

  function frontOf(format: PiFormat): Promise<Front> {
    const loading =
      fronts.get(format) ??
      queueImport(format.load).then(async ({ default: createFront }) => {
        frontSession ??= queueImport(() => import("./workspace.ts")).then(({ withWorkspace }) =>
          withWorkspace(session),
        );
        const front = createFront(await frontSession, format);
        if (on.has(format)) await front.start?.().catch(warn);
        return front;
      });
    fronts.set(format, loading);
    return loading;
  }

  async function turnOn(format: PiFormat): Promise<void> {
    const tools = format.loadTools
      ? [...format.tools, ...(await queueImport(format.loadTools))]
      : format.tools;
    if (on.has(format)) return;
    const inTurn = createQueue();
    const load = registerTools(session, { ...format, tools }, (command, args, signal) =>
      inTurn(async () => {
        const front = await frontOf(format);
        signal?.throwIfAborted();
        return front.call(command, args);
      }),
    );
    if (!load) return;
    on.add(format);
    loaders.push(load);
  }

  async function loadTools(): Promise<void> {
    for (const load of loaders) await load();
  }

  // The order decides who is called `todo`, and that must not change under the model at a reload or resume.
  const remembered = (): string[] => session.recall<string[]>("formats").at(-1) ?? [];
  function rememberOrder(): void {
    if ([...on].every((format) => format.everywhere)) return;
    const keys = [...on].map((format) => format.key);
    if (String(keys) !== String(remembered())) session.remember("formats", keys);
  }

  async function loadWhenCreated(format: PiFormat, path: string): Promise<void> {
    // Nothing is on screen until then, so Pi's start need not wait for the watcher.
    await new Promise(setImmediate);
    const load = (): Promise<Front> => {
      stop();
      return frontOf(format);
    };
    const stop = await session.watch(path, load);
    if (!session.ended.aborted && (await hasWork(format))) await load();
  }

  /** Loads the front now if there is something to show, else when there is. */
  async function loadIfNeeded(format: PiFormat): Promise<void> {
    const path = format.path?.(session);
    if (exists(format)) await frontOf(format);
    else if (path && session.ctx.hasUI) loadWhenCreated(format, path).catch(warn);
  }

  return {
    async start(reloaded) {
      const chosen = chosenKeys(session, all);
      const earlier = remembered().filter((key) => reloaded || !chosen || chosen.includes(key));
      for (const format of earlier.flatMap((key) => all.filter((each) => each.key === key)))
        await turnOn(format);
      for (const format of all) {
        const wanted = format.everywhere || format.isConfigured?.(session);
        if (chosen?.includes(format.key) ?? (wanted || exists(format))) await turnOn(format);
      }
      rememberOrder();
      // The calls of a resumed session are drawn at once.
      if (session.ctx.sessionManager.getEntries().some(({ type }) => type === "message")) await loadTools();
      const loading = Promise.all([...on].map((format) => loadIfNeeded(format).catch(warn)));
      // The older Pi drops a prompt that is submitted while a session starts, so nobody typing is kept waiting.
      const typing = session.ctx.hasUI && process.stdin.isTTY && !reloaded;
      if (!typing) await loading;
    },

    loadTools,

    async command(format, text) {
      const { name, subcommands = {}, takesText } = format.command ?? {};
      const word = text.trim();
      if (word !== "" && !takesText && !Object.hasOwn(subcommands, word)) {
        const usage = ["", ...Object.keys(subcommands)].map((each) => `/${name} ${each}`.trim());
        return session.print(`/${name} does not take ${quote(word)}. Use ${usage.join(" or ")}.`, "error");
      }
      if (!format.everywhere) await turnOn(format);
      rememberOrder();
      await frontOf(format)
        .then((front) => front.command?.(word))
        .catch((error) => session.print(messageOf(error), "error"));
    },

    async each<Result>(
      visit: (front: Front) => Result | Promise<Result>,
      also?: (format: PiFormat) => boolean,
    ) {
      const results: Result[] = [];
      for (const format of all.filter((each) => on.has(each))) {
        try {
          if (fronts.has(format) || also?.(format) || (await hasWork(format))) {
            results.push(await visit(await frontOf(format)));
          }
        } catch (error) {
          warn(error);
        }
      }
      return results;
    },
  };
}

/**
 * Registers all of a format's tools, and gives the function that loads their handling. That must have run
 * before a call is made or drawn. If a name is taken it registers none, and tells the user.
 */
function registerTools(
  session: Session,
  format: PiFormat,
  call: ToolCaller,
): (() => Promise<void>) | undefined {
  const taken = new Map(session.pi.getAllTools().map((tool) => [tool.name, tool.sourceInfo]));
  const nameOf = ({ tool }: ToolCommand): string => (taken.has(tool.name) && tool.otherName) || tool.name;
  for (const name of format.tools.map(nameOf)) {
    const owner = taken.get(name);
    if (!owner) continue;
    const remedy = owner.origin === "package" ? `run: pi remove ${owner.source}` : `remove ${owner.path}`;
    const what = format.command ? `/${format.command.name}` : format.key;
    session.print(
      `remark-tasks left its tools for ${what} off, because another extension has ${name}. To use them, ${remedy}`,
      "warning",
    );
    return undefined;
  }
  const loaded = new Map<ToolCommand, ToolHandling>();
  for (const tool of format.tools) session.pi.registerTool(define(tool, nameOf(tool), loaded));
  return async () => {
    if (loaded.size > 0) return;
    const { toolHandling } = await queueImport(() => import("./tool-handling.ts"));
    for (const tool of format.tools) loaded.set(tool, toolHandling(tool, nameOf(tool), call));
  };
}

type Renderers = Pick<ToolDefinition, "renderCall" | "renderResult">;
type Resolver = (name: string, next: () => Renderers | undefined) => Renderers | undefined;

/**
 * The newer Pi draws a session's history before the session starts, when our tools are not registered yet.
 * Gives the function that draws those calls again, each by the tool that has its name by then.
 */
export function deferDrawing(
  pi: ExtensionAPI & { registerToolRenderer?(resolver: Resolver): void },
  formats: readonly PiFormat[],
): () => void {
  const names = formats.flatMap(({ tools }) => tools.flatMap(({ tool }) => [tool.name, tool.otherName]));
  let waiting: Map<object, () => void> | undefined = new Map();
  // When a renderer throws, Pi draws the call in its own way.
  const absent = (): never => {
    throw new Error("No tool draws this call.");
  };
  pi.registerToolRenderer?.((name, next) => {
    const known = next();
    if (known || !waiting || !names.includes(name)) return known;
    return {
      renderCall(args, theme, context) {
        waiting?.set(context.state, context.invalidate);
        return next()?.renderCall?.(args, theme, context) ?? absent();
      },
      renderResult: (...args) => next()?.renderResult?.(...args) ?? absent(),
    };
  });
  return () => {
    const calls = waiting?.values() ?? [];
    waiting = undefined;
    for (const redraw of calls) redraw();
  };
}

function define(
  command: ToolCommand,
  name: string,
  loaded: ReadonlyMap<ToolCommand, ToolHandling>,
): ToolDefinition & { annotations: object } {
  const { tool } = command;
  const handling = (): ToolHandling => {
    const found = loaded.get(command);
    if (found) return found;
    throw new Error(`${name} is still being loaded. Call it again.`);
  };
  return {
    name,
    label: name,
    description: tool.description,
    promptGuidelines: tool.guideline ? [tool.guideline] : undefined,
    parameters: toolSchema(command),
    // Otherwise Pi runs the calls of one message at once, and a `git commit` or a `read` can overtake our change.
    executionMode: "sequential",
    annotations: toolAnnotations(command),
    prepareArguments: (...args) => handling().prepareArguments(...args),
    execute: (...args) => handling().execute(...args),
    renderCall: (...args) => handling().renderCall(...args),
    renderResult: (...args) => handling().renderResult(...args),
  };
}
