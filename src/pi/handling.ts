// What a tool does with a call: mends its arguments, runs it, and draws the call and its result.
import type { Theme, ThemeColor, ToolDefinition } from "@mariozechner/pi-coding-agent";
import { clip, count } from "../text/plain.ts";
import { type Arguments, checkChoices, cleanArguments } from "./arguments.ts";
import type { Call, Prepare, Tool } from "./format.ts";
import { drawing, paint, paintWrapped, type Styled } from "./paint.ts";

const COLLAPSED_LINES = 8;
const DIFF_LINES = 200;
const DIFF_COLORS: Readonly<Record<string, ThemeColor>> = { "+": "toolDiffAdded", "-": "toolDiffRemoved" };

/** What `details.view` keeps, so that a result can be drawn again when the session is resumed. */
interface View {
  readonly lines?: readonly Styled[];
  readonly diff?: readonly string[];
}

export type Handling = Required<
  Pick<ToolDefinition, "prepareArguments" | "execute" | "renderCall" | "renderResult">
>;

/** `name` is what the tool is registered as. */
export function handle(tool: Tool, name: string, prepare: Prepare | undefined, call: Call): Handling {
  return {
    prepareArguments(raw) {
      const { args, blanks } = cleanArguments(raw, tool.parameters, tool.aliases);
      const prepared = prepare?.(args, blanks) ?? args;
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
