// Narrows a call to the one file that has the place which it names.
import { settleRequest } from "../../workspace/files/placing.ts";
import type { CommandCall } from "../answer.ts";
import { textArgument } from "../arguments.ts";
import { fileName } from "../file-name.ts";
import { nameRules, saysRoot } from "./request.ts";

const PARENTS = ["parent_id", "under_id"];
/** The parameters that name a place by a task. The first that is given decides the file. */
const NAMING = [...PARENTS, "before_id", "after_id"];

export function inFile(call: CommandCall, path: string, names: object = {}): CommandCall {
  return { ...call, path, name: fileName(call.workspace, path), args: { ...call.args, ...names } };
}

/**
 * The call as it reads within one file: `002-pay:T001` has become `T001`, and `path` is that of the plan. `undefined` if
 * the call does not say which file it is for. `within` is the file that it must be for.
 */
export function narrowed(call: CommandCall, within?: string): CommandCall | undefined {
  const { args } = call;
  const given = NAMING.flatMap((key): [string, string][] => {
    const name = textArgument(args, key);
    return name === undefined || (PARENTS.includes(key) && saysRoot(name)) ? [] : [[key, name]];
  });
  const { path, names } = settleRequest(given, textArgument(args, "section"), nameRules(call), within);
  return path === undefined ? undefined : inFile(call, path, names);
}
