// Runs in a new network namespace: `node offline.js <socket> <port> <program> <argument>...`.
// The only thing that the program can reach there is that port, which leads to the test's socket.
import { spawn } from "node:child_process";
import { connect, createServer } from "node:net";
import { networkInterfaces } from "node:os";
import { pipeline } from "node:stream";

const [socket, port, program, ...args] = process.argv.slice(2);
if (Object.keys(networkInterfaces()).some((name) => name !== "lo")) throw new Error("This is not offline.");

createServer((client) => pipeline(client, connect(socket), client, () => {})).listen(port, "127.0.0.1", () =>
  spawn(program, args, { stdio: "inherit" }).on("exit", (code) => process.exit(code ?? 1)),
);
