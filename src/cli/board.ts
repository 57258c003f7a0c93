// Listing and changing a `.pi/todos` folder.
import { boardText, todoLabel } from "../board/lines.ts";
import { selectTodos } from "../board/order.ts";
import { pickTask } from "../tasks/naming.ts";
import { type BoardChange, type BoardOptions, boardAt } from "../workspace/board/board.ts";
import { type Flags, text } from "./flags.ts";
import type { Format } from "./format.ts";
import { type Outcome, print, shownPath } from "./output.ts";
import { workspace } from "./target.ts";

const optionsOf = ({ dryRun, force }: Flags): BoardOptions => ({
  dryRun: dryRun === true,
  force: force === true,
});

/** A deleted todo's file moves to the archive, which a diff shows as its lines going. */
function outcomeOf(verb: string, { todo, path, before, splices, movedTo, warnings }: BoardChange): Outcome {
  const headline = `${verb} ${todoLabel(todo)}.${movedTo ? ` Its file is now ${shownPath(movedTo)}.` : ""}`;
  return {
    path,
    source: before,
    splices: movedTo ? [{ start: 0, end: before.length, text: "" }] : splices,
    account: [headline, ...warnings],
    data: { task: todo, movedTo, warnings },
  };
}

async function idOf(path: string, name: string): Promise<string> {
  const todos = (await boardAt(workspace, path).list()).map((todo) => ({
    todo,
    id: todo.id,
    description: todo.title,
  }));
  return pickTask(todos, name.replace(/^#?todo-(?=[0-9a-f]{8}$)/i, ""), {
    textsOf: ({ description }) => [description],
    describe: ({ todo }) => todoLabel(todo),
  }).id;
}

export const board: Format = {
  flags: { list: ["status"], add: ["status", "note"], remove: ["force"] },

  async list(path, flags) {
    const tasks = selectTodos(await boardAt(workspace, path).list(), { status: text(flags.status) });
    print(flags, { file: path, count: tasks.length, tasks }, () => [boardText(tasks)]);
  },

  async add(path, title = "", flags) {
    const fields = { title, status: text(flags.status), body: text(flags.note) };
    return outcomeOf("Created", await boardAt(workspace, path, optionsOf(flags)).create(fields));
  },

  async done(path, name, flags) {
    return outcomeOf(
      "Closed",
      await boardAt(workspace, path, optionsOf(flags)).update(await idOf(path, name), { status: "closed" }),
    );
  },

  async remove(path, name, flags) {
    return outcomeOf(
      "Deleted",
      await boardAt(workspace, path, optionsOf(flags)).delete(await idOf(path, name)),
    );
  },

  undo: (path, options) => boardAt(workspace, path).undo(options),
};
