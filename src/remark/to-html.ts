// Makes every task a checkbox for remark-rehype, which knows only `[ ]` and `[x]`. It does so through `data`
// alone, so that the tree still means the same markdown to every other plugin and compiler.
import type { ListItem, Node, PhrasingContent, Text } from "mdast";
import type { Task } from "../tasks/types.ts";
import { headOfItem } from "./text-box.ts";

interface HtmlData {
  hName?: string;
  hProperties?: Record<string, unknown>;
  hChildren?: never[];
}

function setHtml(node: Node, { hProperties, ...rest }: HtmlData): void {
  const data: HtmlData = node.data ?? {};
  node.data = { ...data, ...rest, hProperties: { ...data.hProperties, ...hProperties } } as Node["data"];
}

function splitText(text: Text, length: number): Text[] {
  const { value, position } = text;
  if (value.length === length) return [text];
  const start = position?.start;
  const cut = start && { ...start, column: start.column + length, offset: (start.offset ?? 0) + length };
  return [
    { ...text, value: value.slice(0, length), position: start && cut && { start, end: cut } },
    { ...text, value: value.slice(length), position: position && cut && { start: cut, end: position.end } },
  ];
}

/** The node that is just the box. It is a link where the file happens to define one named like the symbol. */
function isolateBox(children: PhrasingContent[], { symbol }: Task): PhrasingContent | undefined {
  const [first] = children;
  if (first?.type === "linkReference") return first;
  if (first?.type !== "text" || !first.value.startsWith(`[${symbol}]`)) return undefined;
  children.splice(0, 1, ...splitText(first, symbol.length + 2));
  return children[0];
}

export function markForHtml(item: ListItem, task: Task): void {
  // After an edit, every task of the file is marked again, and most have not changed.
  const isMarked = (item.data as HtmlData | undefined)?.hProperties?.dataStatus === task.status;
  if (!isMarked) setHtml(item, { hProperties: { className: ["task-list-item"], dataStatus: task.status } });
  const head = headOfItem(item);
  if (typeof item.checked === "boolean" || !head) return;
  const box = isolateBox(head.children, task);
  const hProperties = { type: "checkbox", checked: task.status === "done", disabled: true, href: undefined };
  if (box && !(isMarked && (box.data as HtmlData | undefined)?.hName))
    setHtml(box, { hName: "input", hProperties, hChildren: [] });
}
