// What the folders around a file say about it: its Obsidian vault and settings, and spec-kit's current feature.

import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { foldersUpFrom, isFolder, isRepository, isVault, projectRoot } from "../store/folders.ts";
import { absolutePath, isUnder, pathFrom, realPath } from "../store/paths.ts";
import { readIfAble } from "../store/read.ts";
import { CURRENT_PLAN } from "../tasks/dialects/places.ts";
import type { Disk, TasksPluginSettings } from "../tasks/dialects/rules.ts";
import type { ParseOptions } from "../tasks/types.ts";
import { memoized } from "../text/memo.ts";
import type { SearchStart } from "./project.ts";

export interface Vault extends Pick<ParseOptions, "taskFormat" | "globalFilter" | "tasksPlugin"> {
  readonly folder: string;
  /** The folders whose notes are templates, as absolute paths. */
  readonly templates: readonly string[];
}

/** Each answer is remembered, so make a new one for each command. */
export interface Surroundings extends SearchStart, Disk {
  realPath(path: string): string;
  /** The vault that a folder is in. */
  vaultAt(folder: string): Vault | undefined;
  /** The plan of the feature that spec-kit is working on, as seen from a folder. It may not exist. */
  currentPlanAt(folder: string): string | undefined;
}

const TASKS_SETTINGS = "plugins/obsidian-tasks-plugin/data.json";

/** Another program's settings, unless they are missing or unreadable. */
function settingsIn(file: string): Record<string, unknown> | undefined {
  try {
    const text = readIfAble(file)?.text.trim();
    return text ? Object(JSON.parse(text)) : undefined;
  } catch {
    return undefined;
  }
}

/** A setting that is blank is not set. */
const textOf = (value: unknown): string | undefined =>
  (typeof value === "string" && value.trim()) || undefined;

function pluginSettingsOf(data: Record<string, unknown>): TasksPluginSettings {
  const { coreStatuses, customStatuses } = Object(data.statusSettings);
  const flag = (name: string): boolean | undefined =>
    typeof data[name] === "boolean" ? data[name] : undefined;
  return {
    statuses: [coreStatuses, customStatuses]
      .flat()
      .filter((status) => typeof status?.symbol === "string" && status.symbol !== ""),
    setCreatedDate: flag("setCreatedDate"),
    setDoneDate: flag("setDoneDate"),
    setCancelledDate: flag("setCancelledDate"),
    recurrenceOnNextLine: flag("recurrenceOnNextLine"),
  };
}

function readVault(folder: string): Vault {
  const setting = (file: string, name: string): string | undefined =>
    textOf(settingsIn(join(folder, ".obsidian", file))?.[name]);
  const plugin = settingsIn(join(folder, ".obsidian", TASKS_SETTINGS));
  const format = textOf(plugin?.taskFormat);
  const templates = [
    setting("templates.json", "folder"),
    setting("plugins/templater-obsidian/data.json", "templates_folder"),
  ];
  return {
    folder,
    taskFormat: format === undefined || format === "dataview" ? format : "emoji",
    globalFilter: textOf(plugin?.globalFilter),
    tasksPlugin: plugin && pluginSettingsOf(plugin),
    // A path starts at the vault, also with a slash in front. Templates in the vault's own folder would hide every note.
    templates: templates.map((name) => resolve(join(folder, name ?? ""))).filter((path) => path !== folder),
  };
}

function readCurrentPlan({ env }: SearchStart, folder: string): string | undefined {
  if (!CURRENT_PLAN) return undefined;
  const { variable, settings, key, file } = CURRENT_PLAN;
  const root =
    foldersUpFrom(folder).find((each) => isFolder(join(each, dirname(settings)))) ?? projectRoot(folder);
  const feature = env[variable]?.trim() || textOf(settingsIn(join(root, settings))?.[key]);
  return feature && resolve(root, feature, file);
}

export function lookAround({ cwd, env }: SearchStart): Surroundings {
  const vaultAt: Surroundings["vaultAt"] = memoized((folder) => {
    if (isVault(folder)) return readVault(folder);
    return dirname(folder) === folder ? undefined : vaultAt(dirname(folder));
  });
  return {
    cwd,
    env,
    realPath: memoized(realPath),
    has: memoized(existsSync),
    isProjectRoot: memoized((given) => {
      const folder = resolve(given);
      // With no repository, the working folder is the root of all that is under it.
      const isInner = folder !== resolve(cwd) && isUnder(resolve(cwd), folder);
      return isRepository(folder) || (projectRoot(folder) === folder && !isInner);
    }),
    isNote(given) {
      // Obsidian shows neither hidden folders nor their notes.
      const path = absolutePath(".", given);
      const vault = vaultAt(dirname(path));
      return vault !== undefined && !/(?:^|\/)\./.test(pathFrom(vault.folder, path));
    },
    vaultAt,
    currentPlanAt: memoized((folder) => readCurrentPlan({ cwd, env }, folder)),
  };
}

/** The plan of spec-kit's current feature, from the project's root. A claim notes it, so that a new feature is noticed. */
export function currentFeature(around: Surroundings): string | undefined {
  const plan = around.currentPlanAt(around.cwd);
  return plan && pathFrom(projectRoot(around.cwd), plan);
}
