// Turns a format's tools into Pi's: their names, their arguments, and how calls and results are drawn.
import type { Theme, ThemeColor, ToolDefinition } from "@mariozechner/pi-coding-agent";
import { clip, count } from "../text/plain.ts";
import { type Arguments, checkChoices, cleanArguments } from "./arguments.ts";
import type { Format, Reply, Tool } from "./format.ts";
import { drawing, paint, paintWrapped, type Styled } from "./paint.ts";
import type { Session } from "./session.ts";

const COLLAPSED_LINES = 8;
const DIFF_LINES = 200;
const DIFF_COLORS: Readonly<Record<string, ThemeColor>> = { "+": "toolDiffAdded", "-": "toolDiffRemoved" };

/** What `details.view` keeps, so that a result can be drawn again when the session is resumed. */
interface View {
  readonly lines?: readonly Styled[];
  readonly diff?: readonly string[];
}

type Call = (tool: string, args: Arguments, signal: AbortSignal | undefined) => Promise<Reply>;

/** Registers all of a format's tools. If a name is taken it registers none, tells the user and gives false. */
export function registerTools(session: Session, format: Format, call: Call): boolean {
  const taken = new Map(session.pi.getAllTools().map((tool) => [tool.name, tool.sourceInfo]));
  const nameOf = (tool: Tool): string => (taken.has(tool.name) && tool.otherName) || tool.name;
  for (const name of format.tools.map(nameOf)) {
    const owner = taken.get(name);
    if (!owner) continue;
    const remedy = owner.origin === "package" ? `run: pi remove ${owner.source}` : `remove ${owner.path}`;
    session.print(
      `remark-tasks left its tools for /${format.command.name} off, because another extension has ${name}. To use them, ${remedy}`,
      "warning",
    );
    return false;
  }
  for (const tool of format.tools) session.pi.registerTool(define(tool, nameOf(tool), call));
  return true;
}

function define(tool: Tool, name: string, call: Call): ToolDefinition & { annotations: object } {
  return {
    name,
    label: name,
    description: tool.description,
    promptGuidelines: tool.guideline ? [tool.guideline] : undefined,
    parameters: tool.parameters,
    annotations: {
      readOnlyHint: tool.effect === "reads",
      destructiveHint: !tool.effect,
      openWorldHint: false,
    },
    prepareArguments(raw) {
      const { args, blanks } = cleanArguments(raw, tool.parameters, tool.aliases);
      const prepared = tool.prepare?.(args, blanks) ?? args;
      checkChoices(prepared, tool.parameters);
      return prepared;
    },
    async execute(_id, args, signal) {
      const { text, details, lines, diff } = await call(tool.name, args as Arguments, signal);
      const view: View = { lines, diff: diff ? diffLines(diff) : undefined };
      return { content: [{ type: "text", text }], details: { ...details, view } };
    },
    renderCall: (args, theme) => drawing((width) => [paint(theme, callLine(name, args), width)]),
    renderResult({ content, details }, { expanded }, theme, { isError }) {
      const text = content.map((part) => (part.type === "text" ? part.text : "")).join("");
      const color = isError ? "error" : "toolOutput";
      const plain = text.split("\n").map((line): Styled => [{ text: line, color }]);
      const { lines = plain, diff = [] } = (details as { view?: View } | undefined)?.view ?? {};
      return drawing((width) =>
        expanded || isError ? drawAll(theme, lines, diff, width) : drawFirst(theme, lines, width),
      );
    },
  };
}

function diffLines(diff: string): string[] {
  const lines = diff.trimEnd().split(/\r?\n/);
  const more = lines.length - DIFF_LINES;
  return more > 0 ? [...lines.slice(0, DIFF_LINES), `… ${count(more, "more line")}`] : lines;
}

/** The arguments may still be streaming in, and have been neither cleaned nor validated. */
function callLine(name: string, args: unknown): Styled {
  const given = Object.entries(args ?? {}).filter(([, value]) => value !== null && value !== "");
  return [
    { text: name, color: "toolTitle", bold: true },
    ...given.flatMap(([key, value]) => {
      const lines = typeof value === "string" ? value.trim().split("\n") : [JSON.stringify(value) ?? ""];
      const shown = lines.length > 1 ? count(lines.length, "line") : clip(lines[0] || '" "', 200);
      return [
        { text: ` ${key}: `, color: "dim" },
        { text: shown, color: "accent" },
      ] as const;
    }),
  ];
}

function drawFirst(theme: Theme, lines: readonly Styled[], width: number): string[] {
  const more = lines.length - COLLAPSED_LINES;
  const rest: Styled = [{ text: `… ${count(more, "more line")}`, color: "dim" }];
  const shown = more > 1 ? [...lines.slice(0, COLLAPSED_LINES), rest] : lines;
  return shown.map((line) => paint(theme, line, width));
}

function drawAll(theme: Theme, lines: readonly Styled[], diff: readonly string[], width: number): string[] {
  const changes = diff.map(
    (text): Styled => [{ text, color: DIFF_COLORS[text.charAt(0)] ?? "toolDiffContext" }],
  );
  const all = changes.length > 0 ? [...lines, "", ...changes] : lines;
  return all.flatMap((line) => paintWrapped(theme, line, width));
}
