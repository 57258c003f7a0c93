// The dialect of the Obsidian Tasks plugin. It reads a line from its end and stops at the first thing that it
// does not know, so nothing of our own may come after its fields.
import { FIELD_NAMES, type FieldName } from "../fields.ts";
import { piDialect, spellWithSign } from "./pi.ts";
import type { DialectRules } from "./rules.ts";

const PLUGIN_ORDER: readonly FieldName[] = [
  "id",
  "dependsOn",
  "priority",
  "recurrence",
  "onCompletion",
  "created",
  "start",
  "scheduled",
  "due",
  "cancelled",
  "done",
];

const UNITS: Readonly<Record<string, string>> = {
  daily: "day",
  weekly: "week",
  monthly: "month",
  yearly: "year",
};

export const obsidianDialect: DialectRules = {
  ...piDialect,
  // The plugin cannot read past a pi id, so a file that has one is not for it.
  fitsText: ({ hasPiId, hasEmojiId, inVault }) => !hasPiId && (hasEmojiId || inVault),
  symbols: { ...piDialect.symbols, "in-progress": "/" },
  fieldOrder: [...FIELD_NAMES.filter((name) => !PLUGIN_ORDER.includes(name)).reverse(), ...PLUGIN_ORDER],
  spellField: spellWithSign,
  spellRule: (rule) =>
    rule
      .replace(/^\w+ly\b/i, (word) => `every ${UNITS[word.toLowerCase()]}`)
      .replace(/\bother (\w+?)s?\b/i, "2 $1s"),
  stampsModified: false,
};
