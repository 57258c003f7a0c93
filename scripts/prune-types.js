// Removes the declaration files that no export of the package leads to. They are most of them, and nothing can import them.
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";

const root = join(import.meta.dirname, "..");
const { exports } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

const used = new Set(Object.values(exports).flatMap(({ types }) => (types ? join(root, types) : [])));
for (const file of used) {
  for (const [, name] of readFileSync(file, "utf8").matchAll(/(?:from |import[ (])"(\.[^"]+)\.ts"/g))
    used.add(join(dirname(file), `${name}.d.ts`));
}

for (const name of readdirSync(join(root, "dist"), { recursive: true })) {
  const file = join(root, "dist", name);
  if (name.endsWith(".d.ts") && !used.has(file)) rmSync(file);
}
