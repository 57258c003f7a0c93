// The dialect of Obsidian Kanban's boards. A card is shown as it is written, so a new one gets nothing unasked.

import type { Blocks } from "../../markdown/blocks.ts";
import { type CardDateSettings, cardDatesFor } from "../line/card-dates.ts";
import { kanbanLayout, settingsLine } from "./kanban-layout.ts";
import { obsidianDialect } from "./obsidian.ts";
import { obsidianComments } from "./obsidian-comments.ts";
import { withOwnStatuses } from "./obsidian-settings.ts";
import type { DialectRules } from "./rules.ts";

/** The board's settings are one line of JSON. If that is broken the plugin says so, and here the defaults hold. */
function settingsOf(blocks: Blocks): Record<string, unknown> {
  const json = blocks.rows.slice(settingsLine(blocks)).find(({ text }) => text.startsWith("{"));
  try {
    return JSON.parse(json?.text ?? "{}");
  } catch {
    return {};
  }
}

function dateSettingsOf(blocks: Blocks): CardDateSettings {
  const settings = settingsOf(blocks);
  const text = (name: string, usual: string): string =>
    (typeof settings[name] === "string" && settings[name]) || usual;
  return {
    dateTrigger: text("date-trigger", "@"),
    timeTrigger: text("time-trigger", "@@"),
    format: text("date-format", "YYYY-MM-DD"),
    isLinked: settings["link-date-to-daily-note"] === true,
  };
}

export const kanbanDialect: DialectRules = {
  ...obsidianDialect,
  ownsFile: ({ rows, frontMatter }) =>
    rows.slice(0, frontMatter).some(({ text }) => /^["']?kanban-plugin["']?\s*:/.test(text)),
  fitsTasks: undefined,
  forFile: (blocks, { taskFormat, tasksPlugin }) => ({
    ...withOwnStatuses(kanbanDialect, tasksPlugin),
    fieldForm: taskFormat === "dataview" ? "dataview" : "sign",
    cardDates: cardDatesFor(dateSettingsOf(blocks)),
  }),
  hiddenLines(blocks, structure) {
    const { archive, lanesEnd, archiveEnd } = kanbanLayout(blocks, structure);
    // The settings' own marks must not close a stray one on a card.
    const comments = obsidianComments(blocks).filter(({ last }) => last < lanesEnd);
    return archive ? [...comments, { first: lanesEnd, last: archiveEnd - 1 }] : comments;
  },
  lanesIn: kanbanLayout,
  newTaskFields: [],
};
