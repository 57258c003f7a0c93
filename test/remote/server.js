// Serves bare repositories on loopback with git's own daemon, and lets a test see and disturb each connection.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";

async function bytesFrom(socket, count) {
  for (;;) {
    const bytes = socket.read(count);
    if (bytes) return String(bytes);
    await new Promise((resolve) => socket.once("readable", resolve));
  }
}

/**
 * Every folder in `root` is served. `server.meddle(request)` may wait, and may give `"refuse"`, `"cut-request"` to cut a
 * push before the daemon has its commands, or `"cut-reply"` to cut it once the daemon has them all.
 */
export async function serve(root) {
  const open = new Set();
  const served = { requests: [], meddle: undefined };

  async function connect(socket) {
    open.add(socket.on("error", () => {}).on("close", () => open.delete(socket)));
    const length = await bytesFrom(socket, 4);
    const greeting = length + (await bytesFrom(socket, Number.parseInt(length, 16) - 4));
    const [, service, name] = /git-(\S+) \/([^\0]*)/.exec(greeting);
    const request = { isPush: service === "receive-pack", name };
    served.requests.push(request);
    const fault = await served.meddle?.(request);
    if (fault === "refuse") return socket.destroy();

    const flags = ["--inetd", "--export-all", "--enable=receive-pack", `--base-path=${root}`];
    const daemon = spawn("git", ["daemon", ...flags], { stdio: ["pipe", "pipe", "ignore"] });
    daemon.stdin.on("error", () => {}).write(greeting);
    let hasCommands = false;
    daemon.stdout.on("data", (bytes) =>
      fault === "cut-reply" && hasCommands ? socket.destroy() : socket.write(bytes),
    );
    daemon.on("close", () => socket.end());
    socket.on("close", () => daemon.stdin.end());
    socket.resume().on("data", (bytes) => {
      hasCommands = true;
      if (fault === "cut-request") socket.destroy();
      else daemon.stdin.write(bytes);
    });
  }

  const server = createServer({ noDelay: true }, connect).listen(0, "127.0.0.1");
  await once(server, "listening");
  return Object.assign(served, {
    urlOf: (name) => `git://127.0.0.1:${server.address().port}/${name}`,
    close() {
      for (const socket of open) socket.destroy();
      server.close();
    },
  });
}
