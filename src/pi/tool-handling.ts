// What a tool does with a call: mends its arguments, runs it, and draws the call and its result.
import { basename } from "node:path";
import type { ToolDefinition } from "@mariozechner/pi-coding-agent";
import { type Answer, lineText } from "../commands/answer.ts";
import { decodeToolArguments } from "../commands/arguments.ts";
import type { Arguments, ToolCommand } from "../commands/definition.ts";
import { queueImport } from "../commands/queue.ts";
import { unifiedDiff } from "../text/diff.ts";
import { clip, count } from "../text/plain.ts";
import {
  type Color,
  cachedComponent,
  paint,
  paintWrapped,
  type StyledLine,
  type Theme,
} from "../ui/paint.ts";

const COLLAPSED_LINES = 8;
const DIFF_LINES = 200;
const DIFF_COLORS: Readonly<Record<string, Color>> = { "+": "toolDiffAdded", "-": "toolDiffRemoved" };

/** What `details.view` keeps, so that a result can be drawn again when the session is resumed. */
interface SavedView {
  readonly lines?: readonly StyledLine[];
  readonly diff?: readonly string[];
}

export type ToolHandling = Required<
  Pick<ToolDefinition, "prepareArguments" | "execute" | "renderCall" | "renderResult">
>;

export type ToolCaller = (
  command: ToolCommand,
  args: Arguments,
  signal: AbortSignal | undefined,
) => Promise<Answer>;

/** `name` is what the tool is registered as. */
export function toolHandling(command: ToolCommand, name: string, call: ToolCaller): ToolHandling {
  return {
    prepareArguments: (raw) => decodeToolArguments(command, raw),
    async execute(_id, args, signal) {
      const { data, lines, remarks = [], change, changes } = await call(command, args as Arguments, signal);
      // This module is loaded with the first request, and the rows of an answer need the parser.
      const { drawAnswerLine } = await queueImport(() => import("../ui/answer.ts"));
      const diff = change
        ? unifiedDiff(change.source, change.splices)
        : changes?.map(({ path, source, splices }) => unifiedDiff(source, splices, basename(path))).join("");
      // Plain lines are drawn from the result's text, and need not be saved a second time.
      const isPlain = remarks.length === 0 && lines.every((line) => typeof line === "string");
      const view: SavedView = {
        lines: isPlain ? undefined : [...lines, ...remarks].map(drawAnswerLine),
        diff: diff ? diffLines(diff) : undefined,
      };
      return {
        content: [{ type: "text", text: lines.map(lineText).join("\n") }],
        details: { ...data, view },
      };
    },
    renderCall: (args, theme) => cachedComponent((width) => [paint(theme, callLine(name, args), width)]),
    renderResult({ content, details }, { expanded }, theme, { isError }) {
      const text = content.map((part) => (part.type === "text" ? part.text : "")).join("");
      const color = isError ? "error" : "toolOutput";
      const plain = text.split("\n").map((line): StyledLine => [{ text: line, color }]);
      const { lines = plain, diff = [] } = (details as { view?: SavedView } | undefined)?.view ?? {};
      return cachedComponent((width) =>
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
function callLine(name: string, args: unknown): StyledLine {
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

function drawFirst(theme: Theme, lines: readonly StyledLine[], width: number): string[] {
  const more = lines.length - COLLAPSED_LINES;
  const rest: StyledLine = [{ text: `… ${count(more, "more line")}`, color: "dim" }];
  const shown = more > 1 ? [...lines.slice(0, COLLAPSED_LINES), rest] : lines;
  return shown.map((line) => paint(theme, line, width));
}

function drawAll(
  theme: Theme,
  lines: readonly StyledLine[],
  diff: readonly string[],
  width: number,
): string[] {
  const changes = diff.map(
    (text): StyledLine => [{ text, color: DIFF_COLORS[text.charAt(0)] ?? "toolDiffContext" }],
  );
  const all = changes.length > 0 ? [...lines, "", ...changes] : lines;
  return all.flatMap((line) => paintWrapped(theme, line, width));
}
