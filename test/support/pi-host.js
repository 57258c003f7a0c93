// The Pi under test: the one installed in the folder that PI_HOST names, else the checkout's own.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";

export const CHECKOUT = resolve(import.meta.dirname, "../..");
export const SCRIPTED_MODEL = join(import.meta.dirname, "scripted-model.ts");

const modules = resolve(CHECKOUT, process.env.PI_HOST ?? ".", "node_modules");
const scope = ["@earendil-works", "@mariozechner"].find((name) =>
  existsSync(join(modules, name, "pi-coding-agent")),
);
if (!scope) throw new Error(`There is no Pi in ${modules}. Run npm ci in the folder above it.`);

export const isNewHost = scope === "@earendil-works";
export const PI_BIN = join(modules, ".bin/pi");
export const hostFile = (name, file = "index.js") => join(modules, scope, name, "dist", file);

/** Keeps Pi off the network and out of the real home folder. */
export const offlineEnvironment = (home) => ({
  HOME: home,
  PI_CODING_AGENT_DIR: join(home, "agent"),
  PI_OFFLINE: "1",
  PI_SKIP_VERSION_CHECK: "1",
  PI_TELEMETRY: "0",
});
