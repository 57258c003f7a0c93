// The public `remark-tasks/node`: task files on disk.
export { watch } from "../store/watch.ts";
export * from "./board/board.ts";
export { findTaskFile } from "./locate.ts";
export { read, type Undone, type UndoOptions, type UpdateOptions, undo, update } from "./tasks.ts";
export { readTodoTxt, type TodoTxtUpdateOptions, updateTodoTxt } from "./todotxt.ts";
