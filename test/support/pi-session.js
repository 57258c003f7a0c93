// A real Pi session in this process, offline, with a scripted model. It ends with the test that started it.
// Sessions in one process share Pi's file queue, so test locks with child processes.
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { expect, onTestFinished, vi } from "vitest";
import { tempFolder } from "./folder.js";
import { CHECKOUT, hostFile, offlineEnvironment, SCRIPTED_MODEL } from "./pi-host.js";

const load = (...path) => import(pathToFileURL(hostFile(...path)).href);
const BUILT_IN = ["read", "bash", "edit", "write"];
const CURSOR_MARKS = /\p{Cc}_pi:[a-z/]+\p{Cc}/gu;
const KEYS = {
  up: "\x1b[A",
  down: "\x1b[B",
  right: "\x1b[C",
  left: "\x1b[D",
  home: "\x1b[H",
  end: "\x1b[F",
  pageDown: "\x1b[6~",
  enter: "\r",
  escape: "\x1b",
  space: " ",
  tab: "\t",
  "shift+tab": "\x1b[Z",
  backspace: "\x7f",
  "ctrl+d": "\x04",
  "ctrl+u": "\x15",
};

/** Retries `check` until it no longer throws. The limit only catches a hang. */
export const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 10 });

/** The host's own measure of a line, which decides whether Pi crashes. */
export const { visibleWidth } = await load("pi-tui");

/** Plays the terminal for `ctx.ui.custom`. */
function mountPane(factory, theme, options) {
  let component;
  const result = new Promise((close) => {
    component = factory({ terminal: { rows: 40 }, requestRender() {} }, theme, {}, close);
  });
  const pane = {
    options,
    lines: (width = 100) => component.render(width),
    screen: (width) =>
      pane
        .lines(width)
        .map((line) => stripVTControlCharacters(line.replace(CURSOR_MARKS, "")).trimEnd())
        .join("\n"),
    /** Each key is a name in KEYS, or what the terminal sends. Settles when they have all been acted on. */
    async press(...keys) {
      for (const key of keys) component.handleInput(KEYS[key] ?? key);
      await component.reload();
    },
    type: (text) => pane.press(...text),
    shows: (text) => eventually(() => expect(pane.screen()).toMatch(text)),
  };
  return { pane, result };
}

/**
 * @param files the project, unless `cwd` names one
 * @param packages folders or extension files, in load order
 * @param preloaded hands Pi the extension as this process has imported it. Pi's own loader evaluates every module
 *   anew for each session, which is most of a short test's time. With PI_HOST, only that loader finds the host's packages.
 * @param ui `false` for print mode, else functions that replace those of `ctx.ui`
 */
export async function startPi({
  files,
  cwd = tempFolder(files),
  packages = [CHECKOUT],
  preloaded = false,
  ui = {},
  env = {},
  flags = {},
  settings = {},
  sessionFile,
} = {}) {
  const isPreloaded = preloaded && packages.length === 1 && packages[0] === CHECKOUT && !process.env.PI_HOST;
  const extensions = isPreloaded ? [(await import("../../index.ts")).default] : [];
  const home = tempFolder({
    "agent/settings.json": JSON.stringify({
      packages: [SCRIPTED_MODEL, ...(isPreloaded ? [{ source: CHECKOUT, extensions: [] }] : packages)],
      retry: { enabled: false },
      compaction: { enabled: false, keepRecentTokens: 1 },
      ...settings,
    }),
  });
  const agentDir = join(home, "agent");
  const unset = { PI_TASKS: undefined, PI_TASKS_FILE: undefined, PI_TODO_PATH: undefined };
  for (const [name, value] of Object.entries({ ...unset, ...offlineEnvironment(home), ...env })) {
    vi.stubEnv(name, value);
  }
  const sdk = await load("pi-coding-agent");
  sdk.initTheme("dark", false);

  const seen = { requests: [], notifications: [], statuses: new Map(), widgets: new Map(), editor: "" };
  const errors = [];
  const results = new Map();
  let script = [];
  let onPane;
  let theme;

  function answer(exchange) {
    // After a reload, the older Pi still has the earlier listener.
    if (exchange.reply) return;
    // Only a request for a summary has no tools.
    if (exchange.request.tools.length === 0) exchange.reply = { text: "A summary." };
    else {
      seen.requests.push(exchange.request);
      exchange.reply = script.shift() ?? { text: "ok" };
    }
  }

  async function createRuntime({ sessionManager, sessionStartEvent }) {
    const services = await sdk.createAgentSessionServices({
      cwd,
      agentDir,
      extensionFlagValues: new Map(Object.entries(flags)),
      resourceLoaderOptions: {
        noContextFiles: true,
        extensionFactories: [...extensions, (api) => void api.events.on("scripted-model", answer)],
      },
    });
    expect(services.resourceLoader.getExtensions().errors).toEqual([]);
    const model =
      services.modelRuntime?.getModel("scripted", "script") ??
      services.modelRegistry.find("scripted", "script");
    const created = await sdk.createAgentSessionFromServices({
      services,
      sessionManager,
      sessionStartEvent,
      model,
    });
    return { ...created, services, diagnostics: services.diagnostics };
  }

  const runtime = await sdk.createAgentSessionRuntime(createRuntime, {
    cwd,
    agentDir,
    sessionManager: sessionFile
      ? sdk.SessionManager.open(sessionFile)
      : sdk.SessionManager.create(cwd, join(agentDir, "sessions")),
  });

  async function bind() {
    const { session } = runtime;
    const silent = session.extensionRunner.getUIContext();
    theme = silent.theme;
    const keep = (map) => (key, value) => (value === undefined ? map.delete(key) : map.set(key, value));
    const uiContext = {
      ...silent,
      notify: (message, level) => seen.notifications.push({ message, level }),
      setStatus: keep(seen.statuses),
      setWidget: keep(seen.widgets),
      getEditorText: () => seen.editor,
      setEditorText: (editor) => Object.assign(seen, { editor }),
      // Unless a test waits for a pane there is no terminal, as in RPC mode.
      custom: async (factory, options) => onPane?.(mountPane(factory, theme, options)),
      ...ui,
    };
    session.subscribe(({ type, toolCallId, result, isError }) => {
      if (type !== "tool_execution_end") return;
      const text = result.content.map((part) => part.text).join("");
      results.set(toolCallId, { text, isError, details: result.details, content: result.content });
    });
    const mode = ui ? { uiContext, mode: "rpc" } : { mode: "print" };
    await session.bindExtensions({ ...mode, onError: (error) => errors.push(error) });
  }
  runtime.setRebindSession(bind);
  await bind();

  /** Pi handles some events just after the call that caused them has returned. */
  async function settled(work) {
    await work;
    do await sleep(3);
    while (runtime.session.isStreaming || runtime.session.isCompacting);
  }

  let closing;
  const pi = {
    cwd,
    /** `requests`, `notifications`, `statuses`, `widgets` and `editor`. */
    seen,
    get session() {
      return runtime.session;
    },
    get theme() {
      return theme;
    },
    /** Sends a prompt or a command. Each of `replies` is `{ text }` or `{ calls }`, with optional `tokens`. */
    prompt(text = "Go on.", replies = []) {
      script = [...replies];
      return settled(runtime.session.prompt(text));
    },
    /** Several `[tool, args]` in one message of the model's. Each gives `{ text, isError, details }`. */
    async callAll(calls, { tokens } = {}) {
      const named = calls.map(([name, args]) => [name, args, randomUUID()]);
      await pi.prompt("Go on.", [{ calls: named, tokens }]);
      return named.map(([, , id]) => results.get(id));
    },
    call: async (name, args) => (await pi.callAll([[name, args]]))[0],
    /** Makes a request, and gives its `systemPrompt`, `messages` and the `tools` that are not Pi's own. */
    async request() {
      await pi.prompt();
      const request = seen.requests.at(-1);
      return { ...request, tools: request.tools.filter(({ name }) => !BUILT_IN.includes(name)) };
    },
    toolNames: async () => (await pi.request()).tools.map(({ name }) => name),
    /** The hidden restatements in a new request. */
    restatements: async () =>
      (await pi.request()).messages
        .map(({ text }) => text)
        .filter((text) => text.startsWith("Saved task state")),
    /** Runs a command as if there were a terminal, and gives its pane. `closed` settles when the command ends. */
    pane: (command) =>
      new Promise((resolve, reject) => {
        onPane = ({ pane, result }) => {
          onPane = undefined;
          resolve(Object.assign(pane, { closed }));
          return result;
        };
        const closed = pi.prompt(command);
        closed.then(() => reject(new Error(`No pane opened: ${JSON.stringify(seen.notifications)}`)), reject);
      }),
    compact: () => settled(runtime.session.compact()),
    mark: () => runtime.session.sessionManager.getLeafId(),
    navigateTo: (mark) => settled(runtime.session.navigateTree(mark, { summarize: false })),
    fork: (mark) => settled(runtime.fork(mark, { position: "at" })),
    newSession: () => settled(runtime.newSession()),
    reload: () => settled(runtime.session.reload()),
    close() {
      closing ??= runtime.dispose();
      return closing;
    },
  };
  onTestFinished(async () => {
    await pi.close();
    vi.unstubAllEnvs();
    expect(errors).toEqual([]);
  });
  return pi;
}
