// What the commands need to make links follow. It is no part of `remark-tasks/edit`. Start reading at `scan.ts`.
export { transferSection, withoutSpareDefinitions } from "../section-transfer.ts";
export { blocksOfPage } from "../verbs.ts";
export { idsIn, movedIds } from "./anchors.ts";
export { readDestination, writeDestination } from "./destination.ts";
export { anchorsAfterInsertion, anchorsAfterMove, anchorsAfterRename } from "./heading-moves.ts";
export {
  anchorPattern,
  linkPattern,
  NAMELESS_LINK,
  namePattern,
  OWN_ANCHOR,
  pathsIn,
  titlePattern,
} from "./mentions.ts";
export { scanLinks } from "./scan.ts";
