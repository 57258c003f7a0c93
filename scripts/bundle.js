// Bundles the command line into dist/cli, since Node takes longer to load many modules than most commands take.
// It is CommonJS, which starts sooner and can put off a `require`. `node scripts/bundle.js [folder]` writes to another dist.
// With READABLE=1 it is not minified, for a profile or a debugger.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));
const outdir = resolve(process.argv[2] ?? join(root, "dist"), "cli");

const fromRoot = (folder, path) => `./${relative(root, join(folder, path)).replaceAll("\\", "/")}`;

/** Large modules that only some calls load, each with the name of its own file. */
const APART = {
  "./src/markdown/remark.ts": "remark",
  "@mariozechner/pi-tui": "pi-tui",
  "@modelcontextprotocol/server": "mcp",
  "@modelcontextprotocol/server/stdio": "mcp",
  "chrono-node/en": "chrono",
  "decode-named-character-reference": "entities",
  "smol-toml": "settings-toml",
  tinyglobby: "glob",
  "toml-eslint-parser": "toml",
  yaml: "yaml",
};

/** Leaves them out of every file but their `own`. */
const requireApart = (own) => ({
  name: "require-apart",
  setup: (bundler) =>
    bundler.onResolve({ filter: /^/ }, ({ path }) =>
      Object.hasOwn(APART, path) && APART[path] !== own
        ? { path: `./${APART[path]}.js`, external: true }
        : undefined,
    ),
});

const bundle = (name, { before = "", after = "", ...options }) =>
  build({
    absWorkingDir: root,
    outfile: join(outdir, `${name}.js`),
    bundle: true,
    format: "cjs",
    platform: "node",
    target: "node20",
    // The `main` of jsonc-parser is a UMD file whose imports a bundler cannot follow.
    mainFields: ["module", "main"],
    // Templates become plain strings, because `inAscii` would change what String.raw gives.
    supported: { "dynamic-import": false, "template-literal": false },
    define: { "import.meta.url": "ownUrl" },
    // src/cli/launch.ts calls each file. V8 compiles a function in parentheses at once, and would read any other twice.
    banner: { js: `(function (require, module, ownUrl) { ${before}` },
    footer: { js: `${after} })` },
    minify: !process.env.READABLE,
    // An uncaught error prints its whole line.
    lineLimit: 1000,
    metafile: true,
    logLevel: "warning",
    ...options,
  }).then(({ metafile }) => metafile);

const imports = readdirSync(join(root, "src"), { recursive: true })
  .filter((name) => name.endsWith(".ts"))
  .flatMap((name) => [
    ...readFileSync(join(root, "src", name), "utf8").matchAll(/^import \{([^}]*)\} from "(.*)"/gm),
  ]);

/** Exports only what src/ imports of a package, so that the rest is left out. For one that only `import()` loads, that is all. */
function exportsOf(name) {
  const used = imports.flatMap(([, list, from]) => (from === name ? list.split(",") : []));
  const values = new Set(
    used.map((each) => each.trim().split(" ")[0]).filter((each) => each && each !== "type"),
  );
  return `export ${values.size > 0 ? `{ ${[...values].join(", ")} }` : "*"} from "${name}";`;
}

/** The MCP SDK checks JSON Schemas only for features that we do not use, so the smaller of its two validators will do. */
const smallValidator = {
  name: "small-validator",
  setup(bundler) {
    bundler.onResolve({ filter: /^@modelcontextprotocol\/server\/_shims$/ }, ({ path }) => ({
      path,
      namespace: "shims",
    }));
    bundler.onLoad({ filter: /^/, namespace: "shims" }, () => ({
      resolveDir: root,
      contents: `export { default as process } from "node:process";
        export { CfWorkerJsonSchemaValidator as DefaultJsonSchemaValidator } from "@modelcontextprotocol/server/validators/cf-worker";`,
    }));
  },
};

function bundleApart(file) {
  const names = Object.keys(APART).filter((name) => APART[name] === file);
  return bundle(file, {
    stdin: { contents: names.map(exportsOf).join(""), resolveDir: root },
    plugins: [smallValidator, requireApart(file)],
  });
}

/** Starting these modules takes longer than the work of many a call that needs none of them. So each starts at its first use. */
const startLate = (filter) => ({
  name: "start-late",
  setup(bundler) {
    bundler.onResolve({ filter, namespace: "file" }, ({ path, resolveDir }) => ({
      path: path.startsWith(".") ? fromRoot(resolveDir, path) : path,
      namespace: "late",
    }));
    bundler.onLoad({ filter: /^/, namespace: "late" }, ({ path }) => ({
      resolveDir: root,
      contents: `let started;
        const named = new Proxy({}, { get: (_, name) => (started ??= require("${path}"))[name] });
        module.exports = Object.setPrototypeOf((...args) => named.default(...args), named);`,
    }));
  },
});

/**
 * src/edit is a file of its own, with its parsers. It must share the rest of src/ with the main bundle, or a TaskError
 * would be two classes and a page would be read twice. So it is a function of a `require` that gives those modules.
 */
async function bundleEdit() {
  const shared = new Set(["string-width"]);
  const leaveShared = {
    name: "leave-shared",
    setup: (bundler) =>
      bundler.onResolve({ filter: /^\.\.\/.*\.ts$/ }, ({ path, resolveDir }) => {
        const name = fromRoot(resolveDir, path);
        if (name.startsWith("./src/edit/")) return undefined;
        shared.add(name);
        return { path: name, external: true };
      }),
  };
  const metafile = await bundle("edit", {
    stdin: {
      contents: 'export * from "./src/edit/index.ts"; export * from "./src/edit/links/index.ts";',
      resolveDir: root,
    },
    plugins: [
      leaveShared,
      startLate(/^(?:yaml|toml-eslint-parser|string-width|micromark-.*)$/),
      requireApart(),
    ],
    external: [...shared],
    before: "module.exports = (function (require, module) {",
    after: "return module.exports; });",
  });
  const loaders = [...shared].sort().map((name) => `"${name}": () => require("${name}")`);
  const contents = `const shared = { ${loaders.join(", ")} };
    module.exports = require("./edit.js")((name) => shared[name]?.() ?? require(name), {});`;
  const requireEdit = {
    name: "require-edit",
    setup(bundler) {
      bundler.onResolve({ filter: /\/edit\/(?:links\/)?index\.ts$/ }, () => ({
        path: "edit",
        namespace: "apart",
      }));
      bundler.onLoad({ filter: /^edit$/, namespace: "apart" }, () => ({ contents, resolveDir: root }));
      bundler.onResolve({ filter: /^\.\/edit\.js$/ }, ({ path }) => ({ path, external: true }));
    },
  };
  return { metafile, requireEdit };
}

/** V8 loads a source of pure ASCII much sooner. esbuild escapes other letters everywhere but in regular expressions. */
const inAscii = (source) =>
  source.replace(/\\\\|\\?([\x80-\uffff])/g, (found, letter) =>
    letter ? `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}` : found,
  );

rmSync(outdir, { recursive: true, force: true });
const edit = await bundleEdit();
const metafiles = await Promise.all([
  edit.metafile,
  bundle("main", {
    entryPoints: ["src/cli/launch.ts"],
    minify: false,
    banner: { js: 'const ownUrl = require("node:url").pathToFileURL(__filename).href;' },
    footer: {},
  }),
  bundle("bundle", {
    entryPoints: ["src/cli/main.ts"],
    // vfile-reporter has an older one, which takes half a millisecond for each message.
    alias: { "string-width": fileURLToPath(import.meta.resolve("string-width")) },
    plugins: [
      startLate(/\/(?:remark|words|titles)\.ts$|^node:(?:child_process|stream\/consumers|timers\/promises)$/),
      requireApart(),
      edit.requireEdit,
    ],
    // The first use of `performance` loads nine of Node's modules, and every change takes a lock that asks the time.
    define: { "import.meta.url": "ownUrl", "performance.now": "uptimeMs" },
    before: "const uptimeMs = () => process.uptime() * 1000;",
  }),
  ...[...new Set(Object.values(APART))].map(bundleApart),
]);
for (const file of readdirSync(outdir).map((name) => join(outdir, name)))
  writeFileSync(file, inAscii(readFileSync(file, "utf8")));
writeFileSync(join(outdir, "package.json"), JSON.stringify({ type: "commonjs" }));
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

const used = metafiles
  .flatMap(({ outputs }) => Object.values(outputs))
  .flatMap(({ inputs }) => Object.keys(inputs));
const packages = new Set(used.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
const licences = [...packages].sort().map((folder) => licenceOf(resolve(root, folder)));
writeFileSync(
  join(outdir, "LICENSES.txt"),
  `${["The files in this folder contain these packages.", ...licences].join(`\n\n${"-".repeat(80)}\n\n`)}\n`,
);
