// The public `remark-tasks/todotxt`. Nothing here needs Node or remark.
export { parseTodoTxt } from "./document.ts";
export { selectTodoTxt, type TodoTxtFilter } from "./list.ts";
export type * from "./types.ts";
