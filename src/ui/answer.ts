// The colours of an answer's lines, where a front draws a command's result.
import type { AnswerLine } from "../commands/answer.ts";
import { drawHeading, drawTodo } from "./board/draw.ts";
import type { StyledLine } from "./paint.ts";
import { drawListRow } from "./tasks/draw.ts";
import { drawTodoTxtTask } from "./todotxt/draw.ts";

export function drawAnswerLine(line: AnswerLine): StyledLine {
  if (typeof line === "string") return [{ text: line, color: "toolOutput" }];
  if (line.kind === "row") return drawListRow(line.row);
  if (line.kind === "heading") return drawHeading(line.text);
  if (line.kind === "todo") return drawTodo(line.todo, line.parts);
  if (line.kind === "todotxt") {
    const { verb, task } = line;
    return [
      { text: verb, color: "toolOutput" },
      ...drawTodoTxtTask(task),
      { text: `  ${task.id}`, color: "dim" },
    ];
  }
  return [{ text: line.text, color: line.kind === "warning" ? "warning" : "toolOutput" }];
}
