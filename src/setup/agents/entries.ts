// What setup writes for an agent: the server's entry, the hooks or a plugin, and the skill. Each is changed or
// taken out only while it is as setup wrote it, so that nothing of the user's own is lost.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { packageFile } from "../../store/own-program.ts";
import { readIfAble } from "../../store/read.ts";
import { digest } from "../../store/state-folders.ts";
import { shellLine } from "../../text/shell.ts";
import { type Agent, type HookSettings, MD_SERVER_NAME, SERVER_NAME, type SettingsSyntax } from "./hosts.ts";
import { hasComments, jsonAt, type SettingsFile, withJson, withoutJson } from "./json.ts";
import { howToType, isLauncher, type Launcher, mentionsLauncher, wordsFrom } from "./launcher.ts";
import { pluginFor } from "./plugin.ts";
import { hasPlainTable, tomlAt, withoutToml, withToml } from "./toml.ts";

/** One of our entries in one file. An empty text stands for no file. */
export interface SetupEntry {
  /** From the project's root. */
  readonly file: string;
  /** How a warning names it. */
  readonly what: string;
  /** It is for the markdown tools, and only written when those are asked for. */
  readonly isForMarkdown?: boolean;
  /** `edited` means that something of that name is there, but not as setup writes it. */
  state(text: string): "absent" | "ours" | "edited";
  put(text: string, launcher: Launcher): string;
  takeOut(text: string): string;
  /** Why the agent will not read the file, if that is known. */
  problem?(text: string): string | undefined;
}

/** Every text in a value, in order. */
function textsWithin(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(textsWithin) : [];
}

function commentProblem(file: SettingsFile, { title }: Agent): string | undefined {
  return file.syntax === "json" && hasComments(file)
    ? `${file.name} has comments, which ${title} does not allow there.`
    : undefined;
}

const settingsIn =
  (name: string, syntax: SettingsSyntax) =>
  (text: string): SettingsFile => ({ name, syntax, text });

/** The user may have made the agent's other file since setup wrote to one. */
function serverFile(root: string, files: readonly string[]): string {
  const existing = files.filter((name) => existsSync(join(root, name)));
  const withEntry = existing.find((name) => readIfAble(join(root, name))?.text.includes(`"${SERVER_NAME}"`));
  return withEntry ?? existing[0] ?? (files[0] as string);
}

export function serverEntry(root: string, agent: Agent, isForMarkdown = false): SetupEntry {
  const { files, syntax, keys, rootVariable, entry } = agent.server;
  const [name, command] = isForMarkdown ? [MD_SERVER_NAME, ["mcp", "--markdown"]] : [SERVER_NAME, ["mcp"]];
  // The markdown tools can edit an agent's own instructions.
  const approval = isForMarkdown ? undefined : agent.server.approval;
  const file = serverFile(root, files);
  const [settings, isToml] = [settingsIn(file, syntax), syntax === "toml"];
  const valueAt = (text: string, path: readonly string[]): unknown =>
    (isToml ? tomlAt : jsonAt)(settings(text), path);

  /** Where our entry is, or would go. */
  function pathIn(text: string): string[] {
    const has = (path: readonly string[]): boolean => valueAt(text, path) !== undefined;
    const table = keys.find((path) => has([...path, name])) ?? keys.find(has) ?? keys.at(-1) ?? [];
    return [...table, name];
  }
  const found = (text: string): object | undefined => valueAt(text, pathIn(text)) as object | undefined;

  /** It may have another launcher than today's. */
  function isOurs(old: object): boolean {
    // Codex notes under `tools` each one that the user has approved for good.
    const { tools = {}, ...rest } = Object(old);
    if (!Object.values(tools).every((tool) => isDeepStrictEqual(tool, { approval_mode: "approve" })))
      return false;
    const words = textsWithin([rest.command, rest.args]);
    const launcher = words.slice(0, Math.max(0, words.indexOf("mcp")));
    const wanted = { ...entry([...launcher, ...command]), ...approval };
    const forms = [wanted, { ...wanted, ...agent.server.earlier }];
    return isLauncher(launcher) && forms.some((form) => isDeepStrictEqual({ ...approval, ...rest }, form));
  }

  return {
    file,
    what: isForMarkdown ? "the markdown server's entry" : "the server's entry",
    isForMarkdown,
    state(text) {
      const old = found(text);
      if (old === undefined) return "absent";
      const isPlain = isToml
        ? hasPlainTable(settings(text), pathIn(text))
        : !hasComments(settings(text), pathIn(text));
      return isOurs(old) && isPlain ? "ours" : "edited";
    },
    put(text, launcher) {
      const { tools: _approved, ...old } = Object(found(text));
      const wanted = { ...entry([...wordsFrom(launcher, rootVariable), ...command]), ...approval };
      if (isDeepStrictEqual(old, wanted)) return text;
      return isToml
        ? withToml(settings(text), pathIn(text), wanted)
        : withJson(settings(text), pathIn(text), wanted);
    },
    takeOut: (text) =>
      isToml ? withoutToml(settings(text), pathIn(text)) : withoutJson(settings(text), pathIn(text)),
    problem: (text) => commentProblem(settings(text), agent),
  };
}

/** `matcher` tells it from our other hook for the same event. `suffix` follows the command. */
function hookEntry(agent: Agent, hook: HookSettings, matcher?: string, suffix = ""): SetupEntry {
  const { file, syntax, event, hasVersion, entry } = hook;
  const settings = settingsIn(file, syntax);
  const ending = ` prime --hook ${agent.name}`;

  /** Where our hook is in the list or would go, and its command if it is there. */
  function find(text: string): { index: number; old: unknown; command: string | undefined } {
    for (let index = 0; ; index++) {
      const old = jsonAt(settings(text), ["hooks", event, index]);
      const texts = matcher === undefined || Object(old).matcher === matcher ? textsWithin(old) : [];
      const command = texts.find((each) => each.includes(ending) && mentionsLauncher(each));
      if (old === undefined || command !== undefined) return { index, old, command };
    }
  }

  return {
    file,
    what: matcher ? `the hook for ${matcher}` : "the hook",
    state(text) {
      const { index, old, command } = find(text);
      if (command === undefined) return "absent";
      if (hasComments(settings(text), ["hooks", event, index])) return "edited";
      const tail = ending + suffix;
      const isPlain = command.endsWith(tail) && isLauncher(command.slice(0, -tail.length));
      return isPlain && isDeepStrictEqual(old, entry(command)) ? "ours" : "edited";
    },
    put(text, launcher) {
      const { index, old } = find(text);
      const wanted = entry(shellLine(wordsFrom(launcher)) + ending + suffix);
      if (isDeepStrictEqual(old, wanted)) return text;
      const lacksVersion = hasVersion && jsonAt(settings(text), ["version"]) === undefined;
      return withJson(
        settings(lacksVersion ? withJson(settings(text), ["version"], 1) : text),
        ["hooks", event, index],
        wanted,
      );
    },
    takeOut(text) {
      const rest = withoutJson(settings(text), ["hooks", event, find(text).index]);
      const hasOnlyVersion = hasVersion && isDeepStrictEqual(jsonAt(settings(rest), []), { version: 1 });
      return hasOnlyVersion ? withoutJson(settings(rest), ["version"]) : rest;
    },
    problem: (text) => commentProblem(settings(text), agent),
  };
}

function toolHookEntries(agent: Agent, server: string): SetupEntry[] {
  const { hook, toolHook } = agent;
  if (!hook || !toolHook) return [];
  const { event, toolsOf, timeout } = toolHook;
  const matcher = `${toolsOf(server)}.*`;
  const entry = (command: string): object => ({ matcher, hooks: [{ type: "command", command, timeout }] });
  // To Gemini, a command that is not found forbids the call.
  return [hookEntry(agent, { ...hook, event, entry }, matcher, "; exit 0")];
}

export function hookEntries(agent: Agent): SetupEntry[] {
  const { hook, plugin } = agent;
  if (plugin) return [ownFile(plugin, "the plugin", pluginFor, (mark) => `// ${mark}`)];
  return hook ? [hookEntry(agent, hook), ...toolHookEntries(agent, SERVER_NAME)] : [];
}

export function markdownEntries(root: string, agent: Agent): SetupEntry[] {
  const hooks = toolHookEntries(agent, MD_SERVER_NAME).map((entry) => ({ ...entry, isForMarkdown: true }));
  return [serverEntry(root, agent, true), ...hooks];
}

/** A file that is all ours. Its last line is a `comment` with a digest of the rest, by which an edit is known. */
function ownFile(
  file: string,
  what: string,
  content: (launcher: Launcher) => string,
  comment: (text: string) => string,
): SetupEntry {
  // Git may have changed the line endings.
  const plain = (text: string): string => text.replaceAll("\r\n", "\n");
  const marked = (text: string): string =>
    `${text}\n${comment(`Written by remark-tasks setup: ${digest(plain(text)).slice(0, 12)}`)}\n`;
  return {
    file,
    what,
    state(text) {
      if (text === "") return "absent";
      return plain(text) === marked(plain(text).replace(/\n[^\n]*\n$/, "")) ? "ours" : "edited";
    },
    put(text, launcher) {
      const wanted = marked(content(launcher));
      return plain(text) === plain(wanted) ? text : wanted;
    },
    takeOut: () => "",
  };
}

/**
 * The package's own skill, under a name that no other skill has, with the command that works in this project, and
 * without the lines that are for Pi.
 */
function skillFor(launcher: Launcher): string {
  return readFileSync(packageFile("skills/task-manager/SKILL.md"), "utf8")
    .replace(/^name: .*/m, `name: ${SERVER_NAME}`)
    .replace(/^Here `remark-tasks` stands for .*/m, () => howToType(launcher))
    .replace(/^- In Pi, .*\r?\n/gm, "");
}

export const skillFolder = ({ skills }: Agent): string => `${skills}/${SERVER_NAME}`;

export function skillEntry(agent: Agent): SetupEntry {
  return ownFile(`${skillFolder(agent)}/SKILL.md`, "the skill", skillFor, (mark) => `<!-- ${mark} -->`);
}
