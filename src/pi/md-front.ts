// The tools for any markdown page. Each call names its file, so there is no state, and nothing to restate.
import { runCommand } from "../commands/run.ts";
import type { Front } from "./format.ts";
import type { FrontSession } from "./session.ts";

export default function mdFront({ workspace }: FrontSession): Front {
  return {
    call: (command, args) => runCommand(workspace, command, args, { reader: "model" }),
    restate: async () => [],
  };
}
