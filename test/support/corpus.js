// Public files that are not part of this project, read from the folder that CORPUS names.
import { readdirSync, readFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { describe } from "vitest";

/** A suite that is reported as skipped without CORPUS. Read the corpus inside its tests. */
export const describeCorpus = describe.skipIf(!process.env.CORPUS);

const corpusPath = (...parts) => resolve(process.env.CORPUS, ...parts);

/** Every file below one folder of the corpus. No test may pass on nothing, so none is an error. */
export function corpusFiles(folder) {
  const root = corpusPath(folder);
  const files = readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort()
    .map((path) => ({ path, name: relative(root, path), text: readFileSync(path, "utf8") }));
  if (files.length === 0) throw new Error(`CORPUS is set, but ${root} is empty`);
  return files;
}

export const corpusJson = (path) => JSON.parse(readFileSync(corpusPath(path), "utf8"));

/** The CommonMark and GFM examples. */
export const specExamples = () =>
  corpusFiles("spec").flatMap(({ name, text }) =>
    JSON.parse(text).examples.map(({ example, markdown }) => ({
      name: `${name} ${example}`,
      text: markdown,
    })),
  );
