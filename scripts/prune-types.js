// Removes the declaration files that no export of the package leads to, which are most of them, and what an older build has left.
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";

const root = join(import.meta.dirname, "..");
const { exports } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

const used = new Set(Object.values(exports).flatMap(({ types }) => (types ? join(root, types) : [])));
const entries = Object.values(exports).flatMap((each) => (each.default ? join(root, each.default) : []));
for (const file of used) {
  for (const [, name] of readFileSync(file, "utf8").matchAll(/(?:from |import[ (])"(\.[^"]+)\.ts"/g))
    used.add(join(dirname(file), `${name}.d.ts`));
}

for (const name of readdirSync(join(root, "dist"), { recursive: true })) {
  const file = join(root, "dist", name);
  const isStale = name.endsWith(".js") && !/^(?:cli|shared)\b/.test(name) && !entries.includes(file);
  if (isStale || (name.endsWith(".d.ts") && !used.has(file))) rmSync(file);
}
