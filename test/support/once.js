// Builds and installs take seconds, so each is made by the first test that needs it, and then shared by all workers.
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inject } from "vitest";

const POLL_MS = 50;
/** This only catches a worker that died while it was filling a folder. */
const PATIENCE_MS = 600_000;

/** Only one process can create a folder, which makes it the one to fill it. */
function claim(folder) {
  try {
    mkdirSync(folder);
    return true;
  } catch (error) {
    if (error.code === "EEXIST") return false;
    throw error;
  }
}

/** The folder that `fill` has filled, once in this run. Other tests use it too, so leave what is in it unchanged. */
export function filledOnce(name, fill) {
  const folder = join(inject("sharedFolder"), name);
  // Appears when `fill` has ended, and holds its error if it had one.
  const report = `${folder}.report`;
  if (claim(folder)) {
    let failure = "";
    try {
      fill(folder);
    } catch (error) {
      failure = `${error.stack}\n${error.stdout ?? ""}`;
    }
    writeFileSync(`${report}.new`, failure);
    renameSync(`${report}.new`, report);
  }
  for (let waited = 0; !existsSync(report); waited += POLL_MS) {
    if (waited > PATIENCE_MS) throw new Error(`Another worker never finished ${name}`);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, POLL_MS);
  }
  const failure = readFileSync(report, "utf8");
  if (failure) throw new Error(`Could not make ${name}: ${failure}`);
  return folder;
}
