// What git must have in its configuration to run this package as a merge driver.
import { ownProgram } from "../../store/own-program.ts";

export const DRIVER_NAME = "remark-tasks";

/** The driver for the merges in which git makes one base out of several ancestors. */
const BASE_DRIVER_NAME = `${DRIVER_NAME}-base`;

/** Quotes for the shell, and doubles `%`, which git would expand. */
function shellWord(word: string): string {
  return `'${word.replaceAll("'", "'\\''").replaceAll("%", "%%")}'`;
}

/** Git puts its quoted label in place of the placeholder. Before version 2.44 it leaves that as it is. */
function labelVariable(name: string, placeholder: string): string {
  return `${name}=${placeholder}; test "$${name}" != %${placeholder} || ${name}=${name}`;
}

/**
 * When a driver fails, git takes the file as it finds it, which is our side alone. An exit status cannot tell a
 * conflict from a crash, so only a printed verdict counts, and without one git's own merge runs.
 */
export function driverCommand(node: string, script: string): string {
  const labels = `--ours-label="$ours" --base-label="$base" --theirs-label="$theirs"`;
  const merge = `"$node" "$script" merge --verdict --marker-size=%L --path=%P ${labels} -- %O %A %B`;
  return [
    `node=${shellWord(node)}`,
    `script=${shellWord(script)}`,
    `test -x "$node" || node=node`,
    labelVariable("ours", "%X"),
    labelVariable("base", "%S"),
    labelVariable("theirs", "%Y"),
    `case $(test -f "$script" && ${merge} </dev/null) in clean) exit 0;; conflict) exit 1;; esac`,
    `echo "${DRIVER_NAME} did not run, so git merges by lines. To repair that, run git-setup again." >&2`,
    `git merge-file --marker-size=%L -L "$ours" -L "$base" -L "$theirs" -- %A %O %B || exit 1`,
  ].join("; ");
}

/** The command that runs this copy of the package. */
export function ownDriverCommand(): string {
  return driverCommand(...ownProgram());
}

/** Keys of git's configuration, each with its value. */
export function driverSettings(command: string): [string, string][] {
  return [
    [`merge.${BASE_DRIVER_NAME}.name`, "Merge ancestors into one base for remark-tasks"],
    // Conflicts between ancestors were resolved long ago, so this merge is the same but reports nothing.
    [`merge.${BASE_DRIVER_NAME}.driver`, `exec 2>/dev/null; ${command}`],
    [`merge.${DRIVER_NAME}.name`, "Merge tasks by identity and field"],
    [`merge.${DRIVER_NAME}.driver`, command],
    [`merge.${DRIVER_NAME}.recursive`, BASE_DRIVER_NAME],
  ];
}
