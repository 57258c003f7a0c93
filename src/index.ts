// The package root: the library and the remark plugin. Nothing here needs Node, so it bundles for a browser.

export {
  type ConflictKind,
  type MergeConflict,
  type MergeOptions,
  type MergeResult,
  merge,
} from "./merge/index.ts";
export { editTaskInTree as editTask } from "./remark/edit-task.ts";
export { default } from "./remark/tasks.ts";
export { parse } from "./tasks/document.ts";
export { chain } from "./tasks/edit/chain.ts";
export type { MessageCode } from "./tasks/lint/problem.ts";
export { type Filter, selectTasks } from "./tasks/ready/query.ts";
export { type Blockers, whyBlocked } from "./tasks/ready/readiness.ts";
export type { TaskSort } from "./tasks/ready/sorting.ts";
export type * from "./tasks/types.ts";
export { TaskError, type TaskErrorCode } from "./text/error.ts";
export { applySplices, type Span, type Splice } from "./text/splice.ts";
