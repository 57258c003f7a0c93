// From the arguments of `md set`, `add`, `move` and `rm` to one page's Change. The library says which arguments go together.
import { add, get, move, remove, set } from "../../edit/index.ts";
import type { Content, Data, Page } from "../../edit/types.ts";
import { bomLength } from "../../text/lines.ts";
import { quote } from "../../text/plain.ts";
import { invalidArgument, textArgument } from "../arguments.ts";
import type { Arguments } from "../definition.ts";
import { argumentsAmong, besideGiven, placeGiven, placeInWords } from "./place.ts";

export type PageAction = "set" | "add" | "move" | "rm";

function cellsFrom(given: readonly string[]): Content["cells"] {
  const cells = new Map<string, string>();
  for (const cell of given) {
    const [, column, value = ""] = /^([^=]*)=(.*)$/s.exec(cell) ?? [];
    if (column === undefined)
      throw invalidArgument(`The cell ${quote(cell)} names no column. Give it as Column=value.`);
    if (cells.has(column)) throw invalidArgument(`The column ${quote(column)} is given twice. Give it once.`);
    cells.set(column, value);
  }
  return Object.fromEntries(cells);
}

function dataFrom(json: string): Data {
  try {
    return JSON.parse(json);
  } catch {
    throw invalidArgument(
      `--data is not JSON: ${quote(json)}. Put a text in double quotes, or give it as --value.`,
    );
  }
}

/** Undoes what `get` or a shell adds to a text on its way through a pipe. */
function pipedValue(input: string, args: Arguments): string {
  const text = input.slice(bomLength(input));
  return args.key === undefined ? text : text.replace(/\r?\n$/, "");
}

function contentGiven(args: Arguments): Content | undefined {
  const [input, data] = [textArgument(args, "input"), textArgument(args, "data")];
  const content = {
    ...argumentsAmong(args, ["value", "title"]),
    ...(input !== undefined && { value: pipedValue(input, args) }),
    ...(Array.isArray(args.cells) && { cells: cellsFrom(args.cells) }),
    ...(data !== undefined && { data: dataFrom(data) }),
  };
  return Object.keys(content).length > 0 ? content : undefined;
}

export function changeBy<Made>(action: PageAction, page: Page<Made>, args: Arguments): Made {
  const [place, beside, content] = [placeGiven(args), besideGiven(args), contentGiven(args)];
  if (action === "move") return move(page, place, beside);
  if (action === "rm") return remove(page, place, content);
  // A program that fails leaves its pipe empty. But `get` of an empty place does too, and that may be set back.
  if (args.input !== undefined && content?.value?.trim() === "") {
    if (action === "set" && get(page, place).text.trim() === "") return page.splice([]);
    const wayOut = action === "set" ? " To leave the place empty, give --value ''." : "";
    throw invalidArgument(
      `Standard input is empty, so nothing was changed. Pipe the text in, or give --value.${wayOut}`,
    );
  }
  return action === "set"
    ? set(page, place, content ?? {})
    : add(page, { ...place, ...beside }, content ?? {});
}

/** Such as `Moved the section "A" after "B"`. */
export function editInWords(action: PageAction, args: Arguments): string {
  const place = placeInWords(placeGiven(args));
  const beside = Object.entries(besideGiven(args)).map(([side, name]) => `${side} ${quote(name)}`);
  const hasValue = args.value !== undefined || args.data !== undefined;
  const words = {
    set: [args.title === undefined || hasValue ? "Set" : "Renamed", place],
    add: [
      "Added",
      args.cells || args.table ? "a row" : beside.length > 0 && "a section",
      place && `to ${place}`,
      ...beside,
    ],
    move: ["Moved", place, ...beside],
    rm: ["Deleted", hasValue && "a value from", place],
  };
  return words[action].filter(Boolean).join(" ");
}

/** As `editInWords`, for `log` and `undo`. */
export const summaryOf = (action: PageAction, args: Arguments): string =>
  editInWords(action, args).replace(/^./, (letter) => letter.toLowerCase());
