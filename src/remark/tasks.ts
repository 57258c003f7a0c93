// The remark plugin: puts the task view on the tree that the pipeline has parsed.
import type { Root } from "mdast";
import type { Processor, Transformer } from "unified";
import type { VFile } from "vfile";
import { dialectOfPath } from "../tasks/dialects/index.ts";
import { overlay } from "../tasks/document.ts";
import type { ParseOptions } from "../tasks/types.ts";
import { allowEdits } from "./edit-task.ts";
import { setFileTasks, setParsedTasks } from "./task-data.ts";
import { markForHtml } from "./to-html.ts";
import { tasksToMarkdown } from "./to-markdown.ts";

// Brings the types of `data.task` and `file.data` to whoever imports the plugin.
export type {} from "./task-data.ts";

/** The options of `parse`. Unless `dialect` is given, the file's path may decide it. */
export type RemarkTasksOptions = ParseOptions;

/** Puts the tasks on the tree and the file, and reports what looks like a task and is not read as one. */
export default function remarkTasks(this: Processor, given?: RemarkTasksOptions | null): Transformer<Root> {
  const data = this.data() as { toMarkdownExtensions?: unknown[] };
  data.toMarkdownExtensions ??= [];
  data.toMarkdownExtensions.push(tasksToMarkdown);

  return (tree: Root, file: VFile): undefined => {
    const options = { ...given, dialect: given?.dialect ?? dialectOfPath(`${file.cwd}/${file.path}`) };
    const document = overlay(tree, String(file), options);
    for (const [item, task] of setParsedTasks(tree, document)) markForHtml(item, task);
    setFileTasks(file, document);
    allowEdits(file, { tree, processor: this, options, document });
    for (const { reason, place, ruleId, source } of document.messages)
      file.message(reason, { place, ruleId, source });
  };
}
