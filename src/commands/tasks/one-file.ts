// Narrows a call to the one file that has the tasks which it names.
import { settleRequest } from "../../workspace/files/placing.ts";
import type { CommandCall } from "../answer.ts";
import { textArgument } from "../arguments.ts";
import { fileName } from "../file-name.ts";
import { type NamingManner, nameRules, saysRoot } from "./request.ts";

const PARENTS = ["parent_id", "under_id"];
/** The parameters that name a task. The first that is given decides the file. */
const NAMING = ["task_id", ...PARENTS, "before_id", "after_id"];

/**
 * The call as it reads within one file: `002-pay:T001` has become `T001`, and `path` is that of the plan.
 * `otherwise` gives the file of a call that names no task.
 */
export function inOneFile(call: CommandCall, otherwise: () => string, manner?: NamingManner): CommandCall {
  return narrowed(call, manner) ?? inFile(call, otherwise());
}

export function inFile(call: CommandCall, path: string, names: object = {}): CommandCall {
  return { ...call, path, name: fileName(call.workspace, path), args: { ...call.args, ...names } };
}

/** As `inOneFile`, and `undefined` for a call that does not say which file it is for. */
export function narrowed(call: CommandCall, manner?: NamingManner): CommandCall | undefined {
  const { args } = call;
  const given = NAMING.flatMap((key): [string, string][] => {
    const name = textArgument(args, key);
    return name === undefined || (PARENTS.includes(key) && saysRoot(name)) ? [] : [[key, name]];
  });
  const { path, names } = settleRequest(given, textArgument(args, "section"), nameRules(call, manner));
  return path === undefined ? undefined : inFile(call, path, names);
}
