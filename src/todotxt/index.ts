// The public `remark-tasks/todotxt`. Nothing here needs Node or remark.
export { parseTodoTxt } from "./document.ts";
export { selectTodoTxt, type TodoTxtFilter } from "./select.ts";
export type * from "./types.ts";
