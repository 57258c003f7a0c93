// What the commands need to make links follow. It is no part of `remark-tasks/edit`. Start reading at `scan.ts`.
export { readDestination, writeDestination } from "./destination.ts";
export { anchorPattern, linkPattern, namePattern } from "./mentions.ts";
export { linksIn } from "./scan.ts";
