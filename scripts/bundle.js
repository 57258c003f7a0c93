// Bundles the command line into dist/cli. It then starts sooner than from hundreds of modules, and has pi-tui with it.
// What only some commands need is in chunks of its own. `node scripts/bundle.js [folder]` writes to another dist.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));
const outdir = resolve(process.argv[2] ?? join(root, "dist"), "cli");

rmSync(outdir, { recursive: true, force: true });
const { metafile } = buildSync({
  absWorkingDir: root,
  entryPoints: ["src/cli/main.ts"],
  outdir,
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  // The `main` of jsonc-parser is a UMD file whose imports a bundler cannot follow.
  mainFields: ["module", "main"],
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
  metafile: true,
  logLevel: "warning",
});
writeFileSync(join(outdir, "main.d.ts"), "export {};\n");

/** Some packages state their licence only in package.json. */
function licenceOf(folder) {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const files = readdirSync(folder).filter((file) => /^(?:licen[cs]e|notice)/i.test(file));
  const texts = files.map((file) => readFileSync(join(folder, file), "utf8").trim());
  return [
    `${name} ${version} (${[license, author?.name ?? author].filter(Boolean).join(", ")})`,
    ...texts,
  ].join("\n\n");
}

const used = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
const packages = new Set(used.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
const licences = [...packages].sort().map((folder) => licenceOf(resolve(root, folder)));
writeFileSync(
  join(outdir, "LICENSES.txt"),
  `${["The files in this folder contain these packages.", ...licences].join(`\n\n${"-".repeat(80)}\n\n`)}\n`,
);
