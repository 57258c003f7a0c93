// Works out what setting up some agents, or undoing that, does to a project's files.
import { join } from "node:path";
import { homeFolder } from "../../store/folders.ts";
import { pathFrom, realPath } from "../../store/paths.ts";
import { readIfAble } from "../../store/read.ts";
import { TaskError } from "../../text/error.ts";
import { groupBy } from "../../text/group.ts";
import type { SearchStart } from "../../workspace/project.ts";
import { hookEntries, markdownEntries, type SetupEntry, serverEntry, skillEntry } from "./entries.ts";
import { foldersAbove, isEmptyFolder, openFiles, type SetupPlan } from "./files.ts";
import { AGENTS, type Agent } from "./hosts.ts";
import { type Launcher, mentionsLauncher } from "./launcher.ts";
import { leftoverBetween, leftoversFile, printLeftovers, readLeftovers, withLeftover } from "./leftovers.ts";

function realRoot({ env }: SearchStart, folder: string): string {
  const root = realPath(folder);
  if (root !== realPath(homeFolder(env))) return root;
  throw new TaskError(
    "invalid-argument",
    "This is your home folder, whose settings hold for every project. Run setup in a project.",
  );
}

/** By their files. Gemini has the server and the hook in one. */
function settingsOf(root: string, agent: Agent): Map<string, SetupEntry[]> {
  const entries = [serverEntry(root, agent), ...hookEntries(agent), ...markdownEntries(root, agent)];
  return groupBy(entries, ({ file }) => file);
}

const leftAlone = ({ file, what }: SetupEntry): string =>
  `In ${file}, ${what} is not as setup writes it, so it was left alone.`;

/** The last goes first, so that each is taken out as it was put in. */
function withoutEntries(entries: readonly SetupEntry[], text: string): string {
  return entries.reduceRight(
    (rest, entry) => (entry.state(rest) === "ours" ? entry.takeOut(rest) : rest),
    text,
  );
}

/** Entries for the markdown tools are renewed where they are, and added only `withMarkdown`. */
export function planSetup(
  start: SearchStart,
  folder: string,
  agents: readonly Agent[],
  launcher: Launcher,
  withMarkdown: boolean,
): SetupPlan {
  const root = realRoot(start, folder);
  const files = openFiles(root);
  const warnings = new Set<string>();
  for (const agent of agents) {
    const note = files.open(leftoversFile(agent));
    const leftovers = readLeftovers(note.after);
    const skill = skillEntry(agent);
    for (const [name, entries] of [...settingsOf(root, agent), [skill.file, [skill]] as const]) {
      const file = files.open(name);
      // What the file was before any run of setup.
      const earlier = withoutEntries(entries, file.after ?? "");
      const original =
        earlier === (file.after ?? "") ? file.after : withLeftover(earlier, leftovers.files[name]);
      for (const entry of entries) {
        const text = file.after ?? "";
        if (entry.isForMarkdown && !withMarkdown && entry.state(text) === "absent") continue;
        if (entry.state(text) === "edited") warnings.add(leftAlone(entry));
        else file.after = entry.put(text, launcher);
        const problem = entry.problem?.(text);
        if (problem) warnings.add(problem);
      }
      const bare = withoutEntries(entries, file.after ?? "");
      if (original !== undefined && original !== (bare || undefined))
        leftovers.files[name] = leftoverBetween(bare, original);
      leftovers.folders.push(
        ...foldersAbove(root, file.path)
          .filter(isEmptyFolder)
          .map((each) => pathFrom(root, each)),
      );
    }
    if (printLeftovers(leftovers) !== printLeftovers(readLeftovers(note.after)))
      note.after = printLeftovers(leftovers);
  }
  return { root, files: files.changed(), keptFolders: [], warnings: [...warnings] };
}

/** All that setup would write for these agents into empty files. */
export function ownTexts(root: string, agents: readonly Agent[], launcher: Launcher): string[] {
  const entries = agents.flatMap((agent) => [...settingsOf(root, agent).values()].flat());
  return entries.map((entry) => entry.put("", launcher));
}

/** An agent that is not being removed may have settings that cannot be read. It then keeps the skill. */
function isSetUp(root: string, agent: Agent): boolean {
  const { file, state } = serverEntry(root, agent);
  const text = readIfAble(join(root, file))?.text ?? "";
  try {
    return state(text) !== "absent";
  } catch {
    return mentionsLauncher(text);
  }
}

export function planRemoval(
  start: SearchStart,
  folder: string,
  agents: readonly Agent[],
  onlyMarkdown: boolean,
): SetupPlan {
  const root = realRoot(start, folder);
  const files = openFiles(root);
  const [warnings, keptFolders] = [new Set<string>(), [] as string[]];
  const pathOf = (name: string): string => realPath(join(root, name));
  const skillsInUse = AGENTS.filter((agent) => !agents.includes(agent) && isSetUp(root, agent)).map((agent) =>
    pathOf(skillEntry(agent).file),
  );
  // A file that never mentions us is not even parsed, so another agent's broken or linked settings do no harm.
  const mentionsUs = (name: string): boolean => mentionsLauncher(readIfAble(pathOf(name))?.text ?? "");
  for (const agent of agents) {
    const note = readIfAble(pathOf(leftoversFile(agent)))?.text;
    const leftovers = readLeftovers(note);
    if (note !== undefined && !onlyMarkdown) files.open(leftoversFile(agent)).after = undefined;
    keptFolders.push(...leftovers.folders.map((name) => join(root, name)));
    const skill = skillEntry(agent);
    const unusedSkill = skillsInUse.includes(pathOf(skill.file)) ? [] : [[skill.file, [skill]] as const];
    for (const [name, all] of [...settingsOf(root, agent), ...unusedSkill].filter(([each]) =>
      mentionsUs(each),
    )) {
      const entries = all.filter(({ isForMarkdown }) => isForMarkdown || !onlyMarkdown);
      const file = files.open(name);
      const bare = withoutEntries(entries, file.after ?? "");
      if (bare !== (file.after ?? "")) file.after = withLeftover(bare, leftovers.files[name]);
      for (const entry of entries.filter((each) => each.state(bare) !== "absent"))
        warnings.add(leftAlone(entry));
    }
  }
  return { root, files: files.changed(), keptFolders, warnings: [...warnings] };
}
