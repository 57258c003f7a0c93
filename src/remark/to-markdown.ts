// Keeps remark-stringify from escaping a task's box and annotations, which would turn them into text.
import type { List, ListItem, Parents, PhrasingContent } from "mdast";
import { defaultHandlers, type Info, type Options, type State } from "mdast-util-to-markdown";
import { readLine } from "../tasks/line/line.ts";
import type { Task } from "../tasks/types.ts";
import { applySplices } from "../text/splice.ts";
import { boxSplice, hasSecondBox } from "./checked.ts";
import { headOfItem, opensWithTextBox, withBoxFirst } from "./text-box.ts";

const ESCAPE = /\\([!-/:-@[-`{-~])/g;

const unescaped = (text: string): string => text.replace(ESCAPE, "$1");

/** Takes the escapes out of the box, the tags and the annotations of a printed first line. */
function restore(printed: string, task: Task | undefined): string {
  const line = printed
    .replace(/^\\?\[.{0,16}?\](?:\\\*(?=\s|$))?/, unescaped)
    .replace(/(?<=\s)#\S+/g, (tag) => tag.replace(/(?<=\w)\\_(?=\w)/g, "_"));
  // Underscores round an id are emphasis to remark, which prints that with asterisks.
  const hasUnderscores = !!task && [task.id, ...task.dependsOn].some((name) => /^_|_$/.test(name));
  const typed = (text: string): string => unescaped(hasUnderscores ? text.replace(/(?<!\\)\*/g, "_") : text);
  const plain = typed(line);
  const read = readLine(plain);
  if (!read) return line;
  const tail = plain.slice(read.head.end);
  // Finds where the annotations start in the escaped line, so that the description keeps its escapes.
  let start = line.length - tail.length;
  while (start > 0 && typed(line.slice(start)) !== tail) start--;
  return start > 0 ? line.slice(0, start) + tail : line;
}

/** The sign in `[_]`, `[*]` or `[~]` can open emphasis or strikethrough, which a handler would write with other marks. */
function withOwnMarks(nodes: PhrasingContent[], task: Task | undefined): PhrasingContent[] {
  const [first, second, ...rest] = nodes;
  if (!task || first?.type !== "text" || first.value !== "[") return nodes;
  if (second?.type !== "emphasis" && second?.type !== "delete") return nodes;
  const mark = { type: "html", value: task.symbol } as const;
  return /^[_*~]$/.test(task.symbol) ? [first, mark, ...second.children, mark, ...rest] : nodes;
}

/** A copy of a task's item whose first block is already printed. */
function printHead(item: ListItem, state: State, info: Info): ListItem {
  const [head, task] = [headOfItem(item), item.data?.task];
  if (!head || !(task || opensWithTextBox(item))) return item;

  const exits = [state.enter("paragraph"), state.enter("phrasing")];
  const setsOwnBox = hasSecondBox(item);
  const hasBox = typeof item.checked === "boolean" && !setsOwnBox;
  const text = state.containerPhrasing(
    { ...head, children: withOwnMarks(head.children, task) },
    { ...info, before: hasBox ? " " : "\n", after: "\n" },
  );
  for (const exit of exits) exit();

  const box = hasBox ? `[${item.checked ? (task?.symbol === "X" ? "X" : "x") : " "}] ` : "";
  const [first = "", ...more] = (box + text).split("\n");
  // A backslash for a hard break would stand after the annotations, so the break is written with spaces.
  const isBroken = more.length > 0 && /(?<!\\)(?:\\\\)*\\$/.test(first);
  const lines = [isBroken ? `${restore(first.slice(0, -1), task)}  ` : restore(first, task), ...more];
  const [line = ""] = lines;
  if (setsOwnBox) lines[0] = applySplices(line, [boxSplice(line, 0, !!item.checked)]);
  // A dash under a task makes it a heading, and as `## [ ]` it would be no task.
  if (head.type === "heading") lines.push(head.depth === 1 ? "=" : "-");
  const printed = { type: "html", value: lines.join("\n") } as const;
  return {
    ...item,
    checked: null,
    children: [{ type: "paragraph", children: [printed] }, ...item.children.slice(1)],
  };
}

/** It handles the list, since remark-gfm has handlers for what is in one and may be added before or after. */
export const tasksToMarkdown: Options = {
  handlers: {
    list(node: List, parent: Parents | undefined, state: State, info: Info): string {
      const children = node.children.map((item) => printHead(withBoxFirst(item), state, info));
      return defaultHandlers.list({ ...node, children }, parent, state, info);
    },
  },
};
