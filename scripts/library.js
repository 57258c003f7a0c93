// Bundles the package's exports into dist, with the code that they share in dist/shared. The package has the source too, for
// Pi, so this copy is minified. `node scripts/library.js [folder]` writes to another dist, and READABLE=1 does not minify.
import { readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "esbuild";

const root = join(import.meta.dirname, "..");
const outdir = resolve(process.argv[2] ?? join(root, "dist"));
const { exports } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const entryPoints = Object.values(exports)
  .flatMap((each) => /^\.\/dist\/(?!cli\/)(.*)\.js$/.exec(each.default)?.[1] ?? [])
  .map((name) => `src/${name}.ts`);

rmSync(join(outdir, "shared"), { recursive: true, force: true });
await build({
  absWorkingDir: root,
  entryPoints,
  outbase: "src",
  outdir,
  chunkNames: "shared/[hash]",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  packages: "external",
  charset: "utf8",
  minify: !process.env.READABLE,
  // An uncaught error prints its whole line.
  lineLimit: 1000,
  logLevel: "warning",
});
