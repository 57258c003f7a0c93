// Keeps V8's compiled code between runs, because compiling takes as long as all the rest of a command.
// It is saved when a command ends, so it has the functions that ran. Node's own compile cache is saved before any has
// run, and wins less than half as much.
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { Script } from "node:vm";
import type { Environment } from "../store/context.ts";
import { homeFolder } from "../store/folders.ts";

/** A file is this many bytes of checksum, and then the code. V8 does not check it, and damaged code crashes Node. */
const CHECKSUM_BYTES = 32;
const KEPT_MS = 7 * 24 * 3_600_000;

const checksumOf = (bytes: Buffer): Buffer => createHash("sha256").update(bytes).digest();

/** Never the temporary folder: a sandboxed program can write there, and a hook would run its code outside the sandbox. */
function cacheFolder(env: Environment): string | undefined {
  const chosen = env.XDG_CACHE_HOME ?? "";
  try {
    const folder = isAbsolute(chosen) ? chosen : join(homeFolder(env), ".cache");
    return isAbsolute(folder) ? join(folder, "remark-tasks", "code-1") : undefined;
  } catch {
    // A user in a container may have no home folder.
    return undefined;
  }
}

function readCode(path: string): Buffer | undefined {
  try {
    const bytes = readFileSync(path);
    const code = bytes.subarray(CHECKSUM_BYTES);
    return checksumOf(code).equals(bytes.subarray(0, CHECKSUM_BYTES)) ? code : undefined;
  } catch {
    return undefined;
  }
}

/** Also removes old files, such as those of an earlier version. One that is still needed is made again. */
function saveCode(path: string, script: Script): void {
  const [folder, draft] = [dirname(path), `${path}.${process.pid}`];
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    // In a sandbox this fails, before any time has gone into the code.
    writeFileSync(draft, "");
    const code = script.createCachedData();
    writeFileSync(draft, Buffer.concat([checksumOf(code), code]));
    renameSync(draft, path);
    for (const file of readdirSync(folder).map((name) => join(folder, name))) {
      if (Date.now() - statSync(file).mtimeMs > KEPT_MS) rmSync(file);
    }
  } catch {
    // The next run is only slower.
  }
}

/** Compiles a file of ASCII, with the code that an earlier run of `command` has left. If there is none, `save` leaves it. */
export function compile(
  filename: string,
  command: string,
  env: Environment,
): { script: Script; save?: () => void } {
  const source = readFileSync(filename);
  const folder = cacheFolder(env);
  const content = checksumOf(source).toString("hex", 0, 12);
  const path = folder && join(folder, `${process.version}-${process.arch}-${content}-${command}`);
  const cachedData = path ? readCode(path) : undefined;
  const script = new Script(source.toString("latin1"), { filename, cachedData });
  const isCached = cachedData && !script.cachedDataRejected;
  return !path || isCached ? { script } : { script, save: () => saveCode(path, script) };
}
