// Child processes start far sooner from one bundled file than through a TypeScript loader.
import { buildSync } from "esbuild";

/** Bundles `entry` into `outfile`, as an ES module if that ends in .mjs. */
export function bundle(entry, outfile) {
  const banner = { js: 'const require = (await import("node:module")).createRequire(import.meta.url);' };
  buildSync({
    entryPoints: [entry],
    outfile,
    bundle: true,
    platform: "node",
    // The `main` of jsonc-parser is a UMD file whose imports a bundler cannot follow.
    mainFields: ["module", "main"],
    ...(outfile.endsWith(".mjs") ? { format: "esm", banner } : {}),
  });
}
