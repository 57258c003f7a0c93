// The remark plugin: puts the task view on the tree that the pipeline has parsed.
import type { ListItem, Nodes, Root } from "mdast";
import type { Processor, Transformer } from "unified";
import type { VFile } from "vfile";
import { dialectOfPath } from "../tasks/dialects/index.ts";
import { overlay } from "../tasks/document.ts";
import type { ParseOptions, Task } from "../tasks/types.ts";
import { markForHtml } from "./to-html.ts";
import { tasksToMarkdown } from "./to-markdown.ts";

declare module "mdast" {
  interface ListItemData {
    /** Present on each list item that is a task. */
    task?: Task | undefined;
  }
}

declare module "vfile" {
  interface DataMap {
    /** Every task of the file, in file order. */
    tasks: readonly Task[];
  }
}

export type RemarkTasksOptions = Pick<ParseOptions, "dialect">;

function* listItems(node: Nodes): Generator<ListItem> {
  if (node.type === "listItem") yield node;
  if ("children" in node && node.type !== "paragraph")
    for (const child of node.children) yield* listItems(child);
}

const startOf = ({ position }: ListItem | Task): string =>
  `${position?.start.line}:${position?.start.column}`;

/** Sets `node.data.task` and `file.data.tasks`, and reports what looks like a task and is not read as one. */
export default function remarkTasks(this: Processor, options?: RemarkTasksOptions | null): Transformer<Root> {
  const data = this.data() as { toMarkdownExtensions?: unknown[] };
  data.toMarkdownExtensions ??= [];
  data.toMarkdownExtensions.push(tasksToMarkdown);

  return (tree: Root, file: VFile): undefined => {
    const dialect = options?.dialect ?? dialectOfPath(`${file.cwd}/${file.path}`);
    const { tasks, messages } = overlay(tree, String(file), { dialect });
    const byStart = new Map(tasks.map((task) => [startOf(task), task]));
    for (const item of listItems(tree)) {
      const task = byStart.get(startOf(item));
      if (!task) continue;
      item.data = { ...item.data, task };
      markForHtml(item, task);
    }
    file.data.tasks = tasks;
    for (const { reason, place, ruleId, source } of messages) file.message(reason, { place, ruleId, source });
  };
}
