// Child processes start far sooner from one bundled file than through a TypeScript loader.
import { build } from "esbuild";

/** Bundles `entry` into `outfile`, as an ES module if that ends in .mjs. */
export async function bundle(entry, outfile) {
  const banner = { js: 'const require = (await import("node:module")).createRequire(import.meta.url);' };
  await build({
    entryPoints: [entry],
    outfile,
    bundle: true,
    platform: "node",
    // The `main` of jsonc-parser is a UMD file whose imports a bundler cannot follow.
    mainFields: ["module", "main"],
    ...(outfile.endsWith(".mjs") ? { format: "esm", banner } : {}),
  });
}
