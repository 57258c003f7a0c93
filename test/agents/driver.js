// Runs a real agent offline, with an empty environment, while the test plays its model: the agent's request waits until
// the test makes the next call, so between calls the test can look at the project or act in it.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { EventEmitter, on, once } from "node:events";
import { rmSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { INSTALLED, PORT, PROGRAMS } from "./programs.js";

const newId = () => randomUUID().replaceAll("-", "").slice(0, 16);

function stream(response, events) {
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (const event of events)
    response.write(`${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
  response.end();
}

/** Hands each request to the conversation whose prompt it has last. */
function modelServer({ api }, requests) {
  return createServer(async (request, response) => {
    const body = await json(request).catch(() => ({}));
    if (!body.stream && !request.url.includes("stream")) return response.writeHead(404).end("{}");
    // A request with no tools asks for a title or the like.
    const prompt =
      body.tools?.length &&
      api
        .prompts(body)
        .join()
        .match(/prompt-\w{16}/g)
        ?.at(-1);
    const reply = (call) => stream(response, api.answer(call));
    if (!prompt || !requests.emit(prompt, { body, reply })) reply();
  });
}

/** The main agent's or a subagent's. `begin` is given the prompt that must start it. */
async function conversation(program, requests, begin) {
  const prompt = `prompt-${newId()}`;
  const inbox = on(requests, prompt);
  const next = async () => (await inbox.next()).value[0];
  begin(prompt);
  let waiting = await next();

  function send(call) {
    const id = `call_${newId()}`;
    waiting.reply({ ...call, id });
    return id;
  }
  async function resultOf(id) {
    waiting = await next();
    return program.api.resultOf(waiting.body, id);
  }
  const call = (made) => resultOf(send(made));
  return {
    /** The first request, as text. */
    opening: JSON.stringify(waiting.body),
    call,
    tool: (name, input = {}) => call(program.tool(name, input)),
    shell: (command) => call(program.shell(command)),
    async subagent(work, more) {
      let id;
      const child = await conversation(program, requests, (its) => {
        id = send(program.subagent(its, more));
      });
      await work(child);
      child.finish();
      return resultOf(id);
    },
    finish() {
      inbox.return();
      waiting.reply();
    },
  };
}

/** `env` has HOME, TMPDIR and PATH. It resolves once the agent asks its model. `end` lets it exit. */
export async function startAgent(name, { cwd, env, words, onTestFinished }) {
  const program = PROGRAMS[name];
  const requests = new EventEmitter();
  const socket = join(env.HOME, `${newId()}.socket`);
  const server = modelServer(program, requests).listen(socket);
  await once(server, "listening");

  let [exited, output] = [undefined, ""];
  const main = await conversation(program, requests, (prompt) => {
    const offline = [process.execPath, join(import.meta.dirname, "offline.js"), socket, PORT];
    const command = [...offline, join(INSTALLED, ".bin", name), ...program.words(prompt, words)];
    const variables = Object.entries({ ...env, ...program.env }).map((pair) => pair.join("="));
    const namespace = process.getuid() === 0 ? ["--net"] : ["--net", "--map-root-user"];
    const inside = ["sh", "-c", 'ip link set lo up && exec env -i "$@"', "sh", ...variables, ...command];
    const child = spawn("unshare", [...namespace, ...inside], {
      cwd,
      env: { PATH: `${process.env.PATH}:/usr/sbin` },
      detached: true,
      stdio: ["ignore", "pipe", "pipe"],
    });
    for (const each of [child.stdout, child.stderr]) each.on("data", (text) => (output += text));
    exited = once(child, "exit").then(([code]) => {
      if (requests.listenerCount("error") > 0)
        requests.emit("error", new Error(`${name} exited early:\n${output}`));
      return code;
    });
    onTestFinished(async () => {
      try {
        process.kill(-child.pid, "SIGKILL");
      } catch {
        // Nothing of its process group is left.
      }
      await exited;
      server.close().closeAllConnections();
      rmSync(socket, { force: true });
    });
  });
  return {
    ...main,
    async end() {
      main.finish();
      const code = await exited;
      if (code !== 0) throw new Error(`${name} exited with ${code}:\n${output}`);
    },
  };
}
