// `setup`: writes each agent's entry for the server, the skill and the hooks, or takes them out again.

import { type SetupFile, writeFiles } from "../../setup/agents/files.ts";
import { AGENTS, type Agent, agentNamed, agentsInUse, MD_SERVER_NAME } from "../../setup/agents/hosts.ts";
import { findLauncher, type Launcher, tryLauncher } from "../../setup/agents/launcher.ts";
import { ownTexts, planRemoval, planSetup } from "../../setup/agents/plan.ts";
import { isRepository, projectRoot } from "../../store/folders.ts";
import { splicesBetween } from "../../text/match.ts";
import { shellLine } from "../../text/shell.ts";
import { difference } from "../../text/splice.ts";
import { isMarkdown } from "../../workspace/project.ts";
import { type Answer, type FileCall, warningLine } from "../answer.ts";

const titlesOf = (agents: readonly Agent[]): string => agents.map(({ title }) => title).join(", ");

function choices(): string[] {
  const width = Math.max(...AGENTS.map(({ name }) => name.length)) + 2;
  return [
    "This project has no agent's folder yet, so nothing was set up. Name one or more, as in: remark-tasks setup claude",
    ...AGENTS.map(({ name, title }) => `  ${name.padEnd(width)}${title}`),
  ];
}

function nextSteps(root: string, agents: readonly Agent[], launcher: Launcher, markdown: boolean): string[] {
  const gitSetup = shellLine([...launcher.words, "git-setup"]);
  return [
    ...agents.map(({ title, nextStep }) => `${title}: ${nextStep}`),
    ...(markdown
      ? [
          `md_read and md_edit are on a second server, ${MD_SERVER_NAME}. They can edit any markdown file, AGENTS.md too, so they are not approved in advance.`,
        ]
      : []),
    ...(isRepository(root) ? [`To have git merge task files task by task, also run: ${gitSetup}`] : []),
  ];
}

const WORD = /[^\s"{}[\],:=]+/g;

const wordsIn = (text: string): Set<string> => new Set(text.match(WORD));

/**
 * A settings file can hold tokens, in values, keys and comments, and an agent may be reading. So the diff has stars for
 * each word that stays in the file, but for the `known` ones, which setup writes itself.
 */
function shownEdit(
  { path, before = "", after = "" }: SetupFile,
  known: ReadonlySet<string>,
): NonNullable<Answer["change"]> {
  const [old, kept] = [wordsIn(before), wordsIn(after)];
  const isSecret = (word: string): boolean =>
    !isMarkdown(path) && old.has(word) && kept.has(word) && !known.has(word);
  const starred = (text: string): string => text.replace(WORD, (word) => (isSecret(word) ? "***" : word));
  const [source, result] = [starred(before), starred(after)];
  return {
    path,
    source,
    splices: before && after ? splicesBetween(source, result) : difference(source, result),
  };
}

export async function setupCommand({ workspace, args, dryRun }: FileCall): Promise<Answer> {
  const root = projectRoot(workspace.cwd);
  const named = ((args.agents ?? []) as string[]).flatMap((words) => words.split(" ")).map(agentNamed);
  const [isRemoval, markdown] = [args.remove === true, args.markdown === true];
  const agents = named.length > 0 ? [...new Set(named)] : isRemoval ? AGENTS : agentsInUse(root);
  const launcher = findLauncher(workspace, root);
  if (!isRemoval && agents.length > 0) tryLauncher(workspace, root, launcher);
  const plan = isRemoval
    ? planRemoval(workspace, root, agents, markdown)
    : planSetup(workspace, root, agents, launcher, markdown);
  if (!dryRun) await writeFiles(plan);

  const isChanged = plan.files.length > 0;
  const isLocal = !isRemoval && launcher.isForThisMachine && agents.length > 0;
  const warnings = [
    ...plan.warnings,
    ...(isLocal
      ? [
          "The command in these files is a path on this machine only, so do not commit them. To get one that you can, put remark-tasks in the project's node_modules (Yarn needs nodeLinker: node-modules) or on PATH, and run setup again.",
        ]
      : []),
  ];
  const outcome = isRemoval
    ? [
        isChanged
          ? `Took out what setup had written${markdown ? " for the markdown tools" : ""}.`
          : "Nothing changed: there is nothing of setup's to take out.",
      ]
    : [
        isChanged
          ? `Set up ${titlesOf(agents)}.`
          : `Nothing changed: already set up for ${titlesOf(agents)}.`,
      ];
  const steps = isChanged && !isRemoval && !dryRun ? nextSteps(root, agents, launcher, markdown) : [];
  const known = wordsIn(ownTexts(root, agents, launcher).join("\n"));
  return {
    data: { agents: agents.map(({ name }) => name), files: plan.files.map(({ path }) => path), warnings },
    lines: [
      ...(agents.length > 0 ? outcome : choices()),
      ...steps,
      ...warnings.map((text) => warningLine(`Warning: ${text}`)),
    ],
    changes: plan.files.map((file) => shownEdit(file, known)),
  };
}
