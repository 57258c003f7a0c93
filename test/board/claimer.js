// A child process for locks.test.js: `claimer.js <folder> <session>`. It answers each message with an outcome.
import { openBoard } from "../../src/workspace/index.ts";

const [folder, session] = process.argv.slice(2);
const board = openBoard(folder, { session, confirmStale: () => true });

process.on("message", async ([action, ...rest]) => {
  const outcome = await board[action](...rest).catch((error) => error);
  process.send(outcome instanceof Error ? (outcome.code ?? outcome.message) : "won");
});
process.send("ready");
