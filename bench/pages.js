// Markdown pages that nobody here wrote.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

function pagesIn(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && /\.(?:mdx?|markdown)$/.test(entry.name))
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8"));
}

/** None without `CORPUS`. */
export function corpusPages() {
  const { CORPUS } = process.env;
  return CORPUS ? ["flavours", "markdown"].flatMap((name) => pagesIn(join(CORPUS, name))) : [];
}

export const installedPages = () => pagesIn(join(import.meta.dirname, "../node_modules"));
