// Whether a project may have task files at all. Pi asks this after every start, so it loads no parser and reads no list.
import { dirname } from "node:path";
import { isTodoFile, PLAN_FOLDERS, projectRoot, type SearchStart } from "../project.ts";
import { lookAround } from "../surroundings.ts";
import { markdownAtAGlance, pathFrom } from "./listing.ts";
import { isSample } from "./not-work.ts";

/** A yes can be wrong, and then only costs the search that finds nothing. */
export function mayHaveTaskFiles(start: SearchStart): boolean {
  const [root, around] = [projectRoot(start.cwd), lookAround(start)];
  return markdownAtAGlance(root).some((path) => {
    const name = `/${pathFrom(root, path)}`;
    const isListed = isTodoFile(path) || PLAN_FOLDERS.some(({ folder }) => name.includes(`/${folder}/`));
    return (isListed && !isSample(name)) || around.vaultAt(dirname(path)) !== undefined;
  });
}
