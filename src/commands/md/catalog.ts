// The commands on any markdown page, `md outline` to `md rm`, and the two tools that a model has for them.
import type { Arguments, CommandDefinition, Parameter, ToolCommand } from "../definition.ts";
import type { PageAction } from "./change.ts";

export const MD_SUMMARY = "read or edit a section, a table or the front matter of any markdown file";

const text = (placeholder: string, help: string, hint?: string): Parameter => ({
  kind: "text",
  mayBeBlank: true,
  placeholder,
  help,
  ...(hint && { hint }),
});

const PLACE = {
  file: { kind: "text", required: true, positional: "one" },
  section: text(
    "name",
    "a title, the end of its path (Use > Linux), an #anchor, or Linux[2]; it includes its subsections",
    "Title, or end of its path: Use > Linux",
  ),
  own: {
    kind: "switch",
    help: "only the section's text before its subsections",
    hint: "Without subsections",
  },
  table: { kind: "count", help: "a table, counted from 1 in the file or in --section", hint: "From 1" },
  row: text("cell", "a row, by its first cell or as Column=value", "First cell, or Column=value"),
  key: text("path", "a key of the front matter, such as seo.tags[0]", "Front matter: a.b[0]"),
} as const satisfies Record<string, Parameter>;

const IN_PAGES = {
  ...PLACE,
  file: { kind: "texts", required: true, positional: "words" },
} as const satisfies Record<string, Parameter>;

const CONTENT = {
  value: text("text", "markdown for a section, a table or a row, or a key's value (default: standard input)"),
  title: text("text", "the section's new title"),
  cells: {
    kind: "texts",
    flag: "cell",
    placeholder: "column=value",
    help: "a cell of the row; give it once for each",
    hint: "Each Column=value",
  },
  data: text("json", "a key's value with its own type", "JSON, for a key"),
} as const satisfies Record<string, Parameter>;

const BESIDE = {
  before: text("name", "before this section or row"),
  after: text("name", "after this section or row"),
};

const TO: Parameter = {
  kind: "text",
  placeholder: "file",
  help: "to the end of this file, or beside a section of it; it is made if missing",
  hint: "Other file",
};

const WRITING = {
  input: { kind: "text", only: "input", mayBeBlank: true },
  force: { kind: "switch", help: "in a task file, start a task even if someone else holds it" },
} as const satisfies Record<string, Parameter>;

const needsInput = (args: Arguments): boolean =>
  Object.keys(CONTENT).every((name) => args[name] === undefined);

const loadEdit =
  (action: PageAction): CommandDefinition["load"] =>
  async () =>
    (await import("./edit.ts")).mdEditCommand.bind(undefined, action);

export const MD_COMMANDS = {
  "md outline": {
    cli: {
      summary: "list the headings with their lines and sizes, the tables and the keys",
      examples: ["md outline README.md"],
    },
    format: "page",
    parameters: { file: PLACE.file },
    effect: "reads",
    printsData: true,
    load: async () => (await import("./read.ts")).mdOutlineCommand,
  },
  "md get": {
    cli: {
      summary: "print a section's body, a table, a row or a key's value",
      examples: [
        "md get README.md --section 'Use > Linux'",
        "md get plan.md --table 1 --json",
        "md get post.md --key title",
      ],
    },
    format: "page",
    parameters: PLACE,
    effect: "reads",
    printsData: true,
    load: async () => (await import("./read.ts")).mdGetCommand,
  },
  "md set": {
    cli: {
      summary: "replace a section's body or its title, cells of a row, or a key's value",
      examples: [
        "md set README.md --section Install < install.md",
        "md set README.md --section Setup --title Install",
        "md set plan.md --row Retries --cell Status=done",
        "md set post.md --key draft --value false",
        "md set 'docs/**/*.md' --key draft --value false",
      ],
    },
    format: "page",
    parameters: { ...IN_PAGES, ...CONTENT, ...WRITING },
    needsInput,
    load: loadEdit("set"),
  },
  "md add": {
    cli: {
      summary: "add text to a section, a new section, a row, or a value to a list",
      examples: [
        "md add CHANGELOG.md --section Unreleased --value '- Fix the login'",
        "md add README.md --after Install < use.md",
        "md add plan.md --table 1 --cell Phase=Docs --cell Status=todo",
        "md add post.md --key tags --value news",
      ],
    },
    format: "page",
    parameters: { ...IN_PAGES, ...BESIDE, ...CONTENT, ...WRITING },
    needsInput,
    load: loadEdit("add"),
  },
  "md move": {
    cli: {
      summary: "move a section with its subsections, also to another file, or a row",
      examples: [
        "md move README.md --section Licence --after Use",
        "md move README.md --section Use --to docs/use.md",
      ],
    },
    format: "page",
    parameters: { ...PLACE, ...BESIDE, to: TO },
    load: loadEdit("move"),
  },
  "md mv": {
    cli: {
      summary: "move or rename a page, and rewrite the links to it and in it",
      examples: ["md mv docs/setup.md docs/guide/install.md --dry-run", "md mv notes.md docs/"],
    },
    format: "page",
    parameters: { file: PLACE.file, to: { ...PLACE.file, placeholder: "to" } },
    load: async () => (await import("./across.ts")).mdMvCommand,
  },
  "md rm": {
    cli: {
      summary: "delete a section, a table, a row, a key, or a value from a list",
      examples: ["md rm README.md --section Old --dry-run", "md rm post.md --key tags --value news"],
      aliases: ["delete", "remove"],
    },
    format: "page",
    parameters: {
      ...IN_PAGES,
      value: { ...CONTENT.value, help: "with --key, only this value of the list" },
      data: { ...CONTENT.data, help: "the same, with its own type" },
    },
    load: loadEdit("rm"),
  },
} as const satisfies Record<string, CommandDefinition>;

/**
 * Some models fill every parameter that they do not mean with "null", "", `false`, 0 or `[]`. If a call does not fill them all,
 * its row or value may really be "null", and without that `rm` would take the whole table or list. In Pi, a file is mentioned as `@path`.
 */
function prepare(args: Arguments, isPadded: boolean, raw: Arguments): Arguments {
  const isMeant = ([name, value]: [string, unknown]): boolean =>
    // Were a table that is counted from 0 dropped, its whole section would be the place.
    name === "table" && !isPadded ? true : Array.isArray(value) ? value.length > 0 : Boolean(value);
  const meant = Object.fromEntries(Object.entries(args).filter(isMeant));
  const isFilled = Object.keys({ ...PLACE, ...CONTENT }).every((name) => name in raw);
  for (const name of args.action === "rm" && !isFilled ? ["table", "row", "value"] : []) {
    if (raw[name] !== undefined && raw[name] !== null) meant[name] ??= raw[name];
  }
  for (const name of ["file", "to"]) {
    if (typeof meant[name] === "string") meant[name] = meant[name].replace(/^@/, "");
  }
  return meant;
}

export const MD_TOOLS: readonly ToolCommand[] = [
  {
    tool: {
      name: "md_read",
      description:
        "Read part of a markdown file: a section's body, a table, a row or a front matter key. With only file: its outline.",
      prepare,
    },
    format: "page",
    parameters: { ...PLACE, offset: { kind: "count" } },
    effect: "reads",
    printsData: true,
    load: async () => (await import("./read.ts")).mdReadTool,
  },
  {
    tool: {
      name: "md_edit",
      description:
        "Edit one place of a markdown file, and no other byte. set: a section's body (value) or title, a row's cells, a key. add: value ends a section, or with before/after is a new section with its heading; cells make a row; value joins a key's list. rm with key and value removes one item. mv renames file; links follow. undo takes back your last change to file.",
      prepare,
    },
    format: "page",
    parameters: {
      action: {
        kind: "text",
        choices: ["set", "add", "move", "rm", "mv", "undo"],
        synonyms: { remove: "rm", delete: "rm", replace: "set", append: "add" },
        required: true,
      },
      ...PLACE,
      ...BESIDE,
      to: TO,
      ...CONTENT,
    },
    load: async () =>
      (await import("./edit.ts")).mdEditTool.bind(
        undefined,
        (action) => MD_COMMANDS[`md ${action}`].parameters,
      ),
  },
];
