// Completion for three shells. Each script only hands the command line back to us, so that what it offers comes from
// the definitions of the commands and from the task files as they are.
import { invalidArgument } from "../commands/arguments.ts";
import { flagOf, type Parameter, parametersFor } from "../commands/definition.ts";
import { MD_COMMANDS, MD_SUMMARY } from "../commands/md/catalog.ts";
import { runCommand, scopeFor } from "../commands/run.ts";
import { shownFiles } from "../commands/tasks/shown-files.ts";
import type { Outline } from "../edit/types.ts";
import { isFinished, STATUSES } from "../tasks/line/status.ts";
import { nameAndText } from "../tasks/names/mention.ts";
import { printable, quote } from "../text/plain.ts";
import { scopeForNames } from "../workspace/files/reach.ts";
import { isPage } from "../workspace/project.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { CLI_COMMANDS, type CliCommand, commandNamed, commandsOf, GLOBAL_FLAGS, SHELLS } from "./commands.ts";

const SCRIPTS: Readonly<Record<string, string>> = {
  bash: `_remark_tasks() {
  local line
  COMPREPLY=()
  while IFS= read -r line; do COMPREPLY+=("$line"); done < <(remark-tasks completion bash --line="\${COMP_LINE:0:COMP_POINT}" 2>/dev/null)
}
complete -o default -F _remark_tasks remark-tasks
`,
  zsh: `#compdef remark-tasks
_remark-tasks() {
  local -a found
  found=(\${(f)"$(remark-tasks completion zsh --line="\${words[1,CURRENT-1]} $QIPREFIX$PREFIX" 2>/dev/null)"})
  if (( $#found )); then _describe remark-tasks found; else _files; fi
}
if [[ $funcstack[1] == _remark-tasks ]]; then _remark-tasks; else compdef _remark-tasks remark-tasks; fi
`,
  fish: `complete -c remark-tasks -f -k -a '(remark-tasks completion fish --line=(commandline -cp | string collect) 2>/dev/null)'
complete -c remark-tasks -s f -l file -r -F
complete -c remark-tasks -n '__fish_seen_subcommand_from md' -F
`,
};

interface Candidate {
  readonly word: string;
  readonly about?: string | undefined;
}

const DAYS = [
  "today",
  "tomorrow",
  "monday",
  "tuesday",
  "wednesday",
  "thursday",
  "friday",
  "saturday",
  "sunday",
];
const FILE_FLAG: Parameter = { kind: "text", help: "the task files to work on" };

/** The words as they are typed. The last is the one under the cursor, and may be empty or have an open quote. */
function typedWords(line: string): string[] {
  const words = line.match(/(?:\\.|"(?:\\.|[^"\\])*"?|'[^']*'?|[^\s\\"'])+/gs) ?? [];
  return line.endsWith(words.at(-1) ?? "\0") ? [...words] : [...words, ""];
}

const unquoted = (word: string): string =>
  word.replace(
    /\\(.)|"((?:\\.|[^"\\])*)"?|'([^']*)'?/gs,
    (_, escaped, double, single) => escaped ?? single ?? double.replace(/\\(["$`\\])/g, "$1"),
  );

function commandIn(words: readonly string[]): { command: CliCommand | undefined; isMd: boolean } {
  const isMd = words.find((word) => word === "md" || commandNamed(word)) === "md";
  return { command: words.map((word) => commandNamed(word, isMd)).find(Boolean), isMd };
}

function flagsOf(command: CliCommand | undefined): Map<string, Parameter> {
  const own = command ? parametersFor(command, "cli").filter(([, { positional }]) => !positional) : [];
  const dryRun =
    command && command.effect !== "reads"
      ? { dry_run: { kind: "switch", help: "write nothing" } as const }
      : {};
  const all = [
    ...own,
    ...Object.entries({ ...dryRun, file: FILE_FLAG, ...GLOBAL_FLAGS, help: { kind: "switch" } as const }),
  ];
  return new Map(all.map(([name, parameter]) => [`--${flagOf(name, parameter)}`, parameter]));
}

/** Tasks and sections. A task's whole description names it too, and is what a person knows it by. */
async function fromFiles(
  workspace: Workspace,
  words: readonly string[],
  wanted: "tasks" | "sections",
): Promise<Candidate[]> {
  const files = words.flatMap((word, at) =>
    ["-f", "--file"].includes(words[at - 1] ?? "") ? word : (/^--file=(.*)/s.exec(word)?.[1] ?? []),
  );
  const shown = shownFiles(
    workspace,
    scopeForNames(await scopeFor(workspace, files, words.includes("--all"))),
  );
  const { command } = commandIn(words);
  const isWanted = (finished: boolean): boolean =>
    command === CLI_COMMANDS.reopen
      ? finished
      : !finished || [CLI_COMMANDS.show, CLI_COMMANDS.edit, CLI_COMMANDS.rm].includes(command);
  return shown.files.flatMap(({ document, prefix }) => {
    if (wanted === "sections") return document.sections.map(({ title }) => ({ word: title }));
    return document.tasks
      .filter(({ status }) => isWanted(isFinished(status)))
      .flatMap((task) => {
        const { name, text } = nameAndText(task);
        const byName = { word: prefix() + name, about: text };
        const isLabelled = name === task.label;
        return [
          ...(isLabelled || words.at(-1) ? [byName] : []),
          ...(isLabelled ? [] : [{ word: task.description }]),
        ];
      });
  });
}

async function valuesOf(
  workspace: Workspace,
  words: readonly string[],
  parameter: Parameter | undefined,
): Promise<Candidate[]> {
  if (parameter?.kind === "task" || parameter?.kind === "tasks") return fromFiles(workspace, words, "tasks");
  if (parameter?.placeholder === "title") return fromFiles(workspace, words, "sections");
  if (parameter?.placeholder === "agent")
    return (await import("../setup/agents/hosts.ts")).AGENTS.map(({ name, title }) => ({
      word: name,
      about: title,
    }));
  const choices =
    parameter?.kind === "status" ? STATUSES : parameter?.isDate ? DAYS : (parameter?.choices ?? []);
  return choices.map((word) => ({ word }));
}

/** The sections or the keys of the page that a command of `md` names, as its outline gives them. */
async function fromPage(
  workspace: Workspace,
  words: readonly string[],
  parameter: Parameter,
): Promise<Candidate[]> {
  const { placeholder } = parameter;
  // With `--to`, `--before` and `--after` name a section of that file.
  const isBeside = words.includes("--to") && ["--before", "--after"].includes(words.at(-2) ?? "");
  const file = isBeside ? words[words.indexOf("--to") + 1] : words.find(isPage);
  if (!file || !(placeholder === "name" || placeholder === "path")) return [];
  const { data } = await runCommand(workspace, MD_COMMANDS["md outline"], { file }, { reader: "person" });
  const { sections, keys } = data as Outline;
  return (placeholder === "path" ? keys : sections.map(({ name }) => name)).map((word) => ({ word }));
}

/** `words` come after the program's name. */
async function candidatesFor(workspace: Workspace, words: readonly string[]): Promise<Candidate[]> {
  const [before, current] = [words.slice(0, -1), words.at(-1) ?? ""];
  const { command, isMd } = commandIn(before);
  const valuesFor = (typed: readonly string[], parameter: Parameter | undefined): Promise<Candidate[]> =>
    isMd && parameter ? fromPage(workspace, typed, parameter) : valuesOf(workspace, typed, parameter);
  const flags = flagsOf(command);
  const valued = (word = ""): Parameter | undefined => {
    const parameter = flags.get(word === "-f" ? "--file" : word);
    return parameter?.kind === "switch" || parameter?.isPiped ? undefined : parameter;
  };
  const [, flag, value = ""] = /^(--[\w-]+)=(.*)/s.exec(current) ?? [];
  if (flag)
    return (await valuesFor([...before, value], valued(flag))).map((each) => ({
      ...each,
      word: `${flag}=${each.word}`,
    }));
  if (valued(before.at(-1))) return valuesFor(words, valued(before.at(-1)));
  if (current.startsWith("-")) return [...flags].map(([word, { help }]) => ({ word, about: help }));
  if (!command) {
    const commands = commandsOf(isMd).map(([word, { cli }]) => ({ word, about: cli.summary }));
    return isMd ? commands : [...commands, { word: "md", about: MD_SUMMARY }];
  }
  const positionals = parametersFor(command, "cli").flatMap(([, parameter]) =>
    parameter.positional ? parameter : [],
  );
  const given = before.filter((word, at) => !word.startsWith("-") && !valued(before[at - 1])).length - 1;
  return valuesOf(
    workspace,
    words,
    positionals[given] ?? positionals.find(({ positional }) => positional === "words"),
  );
}

/** Bash puts the text in as it is, and in place of only what follows an open quote, or else the last `:` or `=`. */
function forBash({ word }: Candidate, typed: string): string {
  const [, closed = "", opening] = /^((?:\\.|"(?:\\.|[^"\\])*"|'[^']*'|[^\\"'])*)(["'])?/s.exec(typed) ?? [];
  const rest = word.slice(unquoted(opening ? closed : (/^.*(?<!\\)[:=]/s.exec(typed)?.[0] ?? "")).length);
  if (!opening) return rest.replace(/[^\w\P{ASCII}.,/@%+:=-]/gu, "\\$&");
  const quoted =
    opening === "'"
      ? rest.replaceAll("'", "'\\''")
      : rest.replace(/["$`\\]/g, "\\$&").replaceAll("!", `"\\!"`);
  // Bash closes the quote, unless the text ends in that character.
  return quoted.endsWith(opening) ? quoted + opening : quoted;
}

/** The script for `shell`, or with `line` what that script asks for. */
export async function completion(
  workspace: Workspace,
  shell: string,
  line: string | undefined,
): Promise<string> {
  const script = Object.hasOwn(SCRIPTS, shell) ? SCRIPTS[shell] : undefined;
  if (script === undefined) throw invalidArgument(`${quote(shell)} is not one of ${SHELLS.join(", ")}.`);
  if (line === undefined) return script;
  const typed = typedWords(line).slice(1);
  const words = typed.map(unquoted);
  const start = words.at(-1)?.toLowerCase() ?? "";
  const found = (await candidatesFor(workspace, words)).filter(
    ({ word }) => word !== "" && word === printable(word) && word.toLowerCase().startsWith(start),
  );
  const lines = found.map((candidate) => {
    const about = printable(candidate.about ?? "");
    if (shell === "bash") return forBash(candidate, typed.at(-1) ?? "");
    return shell === "zsh"
      ? [candidate.word.replace(/[:\\]/g, "\\$&"), about].filter(Boolean).join(":")
      : `${candidate.word}\t${about}`;
  });
  return [...new Set(lines)].map((each) => `${each}\n`).join("");
}
