// The public `remark-tasks/edit`: sections, tables and front matter, by name. Nothing here needs Node.
export type * from "./types.ts";
export {
  addToPlace as add,
  getPlace as get,
  movePlace as move,
  outlineOf as outline,
  removePlace as remove,
  setPlace as set,
} from "./verbs.ts";
