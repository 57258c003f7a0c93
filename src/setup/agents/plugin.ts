// opencode has no hooks, so setup writes a plugin that does their work: see cli/hook.ts.
import { HANDED_SESSION } from "../../workspace/workspace.ts";
import { CALLER_ARGUMENT, MD_SERVER_NAME, SERVER_NAME } from "./hosts.ts";
import { type Launcher, wordsFrom } from "./launcher.ts";

export function pluginFor(launcher: Launcher): string {
  return `// Tells remark-tasks which session makes a call, so that its tools and its shell hold the same tasks.
import { execFile } from "node:child_process";

const [program, ...args] = ${JSON.stringify([...wordsFrom(launcher), "prime", "--hook", "opencode"])};

export const RemarkTasks = async ({ directory }) => {
  const parents = new Map();
  const named = (id) => ["opencode", id, parents.get(id)].filter(Boolean).join(":");
  let last;
  return {
    async event({ event }) {
      const { id, parentID } = event.properties?.info ?? {};
      if (event.type.startsWith("session.") && parentID) parents.set(id, parentID);
    },
    // This lets the server renew the claims of a resumed session.
    async "chat.message"({ sessionID }) {
      if (sessionID === last || parents.has(sessionID)) return;
      last = sessionID;
      await new Promise((resolve) => {
        const { stdin } = execFile(program, args, { cwd: directory, timeout: 10000 }, resolve);
        stdin.on("error", resolve).end(JSON.stringify({ session_id: sessionID }));
      }).catch(() => {});
    },
    async "tool.execute.before"({ tool, sessionID }, { args }) {
      if (args && /^(?:${SERVER_NAME}|${MD_SERVER_NAME})_/.test(tool)) args.${CALLER_ARGUMENT} = { session: named(sessionID) };
    },
    async "shell.env"({ sessionID }, { env }) {
      if (sessionID) env.${HANDED_SESSION} = named(sessionID);
    },
  };
};
`;
}
