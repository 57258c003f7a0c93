// The commands on tasks, in the order of `--help`. Every request to a model pays for each word of a tool's description.
import {
  ALL_FILES,
  type Arguments,
  BOARD_ACTIONS,
  CLEAR,
  type CommandDefinition,
  FIELD_PARAMETERS,
  FILTERS,
  FORCE_START,
  NAMED_TASK,
  NAMED_TASKS,
  NOTE,
  OTHER_PLACES,
  PARENT,
  type Parameter,
  SEARCH_WORDS,
  STATUS,
  type ToolCommand,
  TYPED,
} from "./definition.ts";

/** For `otherFormats`: the other format's `action` on the task that is named. */
const onTask = (fixed: Arguments, ...takes: string[]) => ({
  takes: ["task_id", ...takes],
  translate: ({ task_id, ...rest }: Arguments): Arguments => ({ ...fixed, ...rest, id: task_id }),
});

const onlyForCli = (parameters: Record<string, Parameter>): Record<string, Parameter> =>
  Object.fromEntries(
    Object.entries(parameters).map(([name, parameter]) => [name, { ...parameter, only: "cli" }]),
  );

const LIST_TODO_TXT = {
  takes: ["status", "priority", "query", "words", "ready"],
  translate: ({ words, query, ...rest }: Arguments): Arguments => ({
    action: "list",
    query: [words, query].filter(Boolean).join(" "),
    ...rest,
  }),
};

const ANY_ORDER: Parameter = {
  kind: "switch",
  only: "cli",
  help: "ready even out of its turn in a plan; written dependencies still count",
};

const TASK_AND_TEXT: Readonly<Record<string, Parameter>> = {
  ...NAMED_TASK,
  task_id: { kind: "task", required: true, positional: "one", placeholder: "task" },
  text: { kind: "text", isFreeText: true, positional: "words" },
};

export const COMMANDS = {
  list: {
    cli: {
      summary: "show the tasks as a tree",
      examples: [
        "list",
        "ls rent",
        "list --status open --section Backlog",
        "list --all --due-by +1w --unfinished --sort due",
        "list --file 'specs/*/tasks.md'",
        "list --file todo.txt",
      ],
      aliases: ["ls"],
    },
    tool: {
      name: "task_list",
      description:
        "List tasks. ready: can start now, urgent first. query searches notes too. all: every task file.",
    },
    parameters: {
      words: SEARCH_WORDS,
      ready: { kind: "switch", help: "only what can be started now, most urgent first" },
      ...FILTERS,
      any_order: ANY_ORDER,
      mine: { kind: "switch", only: "cli", help: "the tasks that you hold" },
      all: ALL_FILES,
      offset: { kind: "count", help: "skip this many tasks" },
      limit: { kind: "count", only: "cli", help: "show at most this many" },
    },
    effect: "reads",
    otherFormats: {
      todotxt: LIST_TODO_TXT,
      board: { takes: ["status"], translate: (args) => ({ action: "list-all", ...args }) },
    },
    load: async () => (await import("./list.ts")).listCommand,
  },
  search: {
    cli: {
      summary: "show the tasks that have all these words",
      examples: ["search pay rent", "search invoice --all"],
      guesses: ["find", "grep"],
    },
    parameters: { words: { ...SEARCH_WORDS, required: true }, ...FILTERS, all: ALL_FILES },
    effect: "reads",
    otherFormats: { todotxt: LIST_TODO_TXT },
    load: async () => (await import("./list.ts")).listCommand,
  },
  next: {
    cli: {
      summary: "show what can be started now, most urgent first",
      examples: ["next", "next --limit 1 --json"],
    },
    parameters: {
      ...FILTERS,
      any_order: ANY_ORDER,
      all: ALL_FILES,
      limit: { kind: "count", help: "show at most this many (default: 5)" },
    },
    effect: "reads",
    load: async () => (await import("./list.ts")).nextCommand,
  },
  take: {
    cli: {
      summary: "start the most urgent ready task, which nobody else then gets",
      examples: ["take", "take --as alice --wait --json", "take --done T004 --note 'See the new test'"],
    },
    tool: {
      name: "task_next",
      description: "Take the next task. done: one you finished, with note. ask: a question on yours.",
      guideline: "For multi-step work, plan with task_add, then loop on task_next.",
    },
    parameters: {
      done: { kind: "task", help: "first mark this task as done, and then take from its file" },
      note: { ...NOTE, help: "with --done, append a note to that task" },
      ask: {
        kind: "text",
        isFreeText: true,
        mayBeBlank: true,
        placeholder: "question",
        help: "first ask this about the task that you hold, and give that back",
      },
      optional: { kind: "switch", help: "take a plan's optional work too" },
      any_order: ANY_ORDER,
      wait: {
        kind: "switch",
        only: "cli",
        help: "wait while others hold what is left, or a question is open",
      },
      ...onlyForCli({ ...FILTERS, all: { ...ALL_FILES, help: "take from any of the project's task files" } }),
      section: FILTERS.section as Parameter,
      tag: FILTERS.tag as Parameter,
    },
    effect: "adds",
    load: async () => (await import("./take.ts")).takeCommand,
  },
  release: {
    cli: {
      summary: "give back a task that you hold",
      examples: ["release T004", "release T004 --force"],
      guesses: ["stop", "unstart", "untake", "unclaim"],
    },
    parameters: {
      ...NAMED_TASK,
      note: NOTE,
      force: {
        kind: "switch",
        help: "even if someone else holds it, or another branch has finished or failed it",
      },
    },
    load: async () => (await import("./release.ts")).releaseCommand,
  },
  ask: {
    cli: {
      summary: "write a question under a task, and set the task aside until it is answered",
      examples: ["ask T004 Which database?"],
      guesses: ["question"],
    },
    parameters: { ...TASK_AND_TEXT },
    load: async () => (await import("./questions.ts")).askCommand,
  },
  answer: {
    cli: {
      summary: "answer a task's question, wherever it was asked",
      examples: ["answer T004 Postgres"],
      guesses: ["reply"],
    },
    parameters: { ...TASK_AND_TEXT },
    load: async () => (await import("./questions.ts")).answerCommand,
  },
  status: {
    cli: {
      summary: "show what needs you, who is doing what, and what was done, on all branches",
      examples: ["status", "status --since monday", 'status --markdown >> "$GITHUB_STEP_SUMMARY"'],
      guesses: ["standup", "report", "overview"],
    },
    parameters: {
      since: {
        kind: "text",
        isDate: "past",
        placeholder: "date",
        help: "what was finished and added from this day on (default: yesterday)",
      },
      markdown: { kind: "switch", help: "print it for a pull request or a CI summary" },
    },
    effect: "reads",
    load: async () => (await import("./status.ts")).statusCommand,
  },
  files: {
    cli: {
      summary: "list the project's task files, with their kind and progress",
      examples: ["files", "files --file docs"],
    },
    parameters: {},
    effect: "reads",
    allowsMissingFile: "unless-named",
    load: async () => (await import("./files.ts")).filesCommand,
  },
  show: {
    cli: {
      summary: "show one task in full",
      examples: ["show Ab3x9Z", "show venue"],
      guesses: ["info", "view", "get"],
    },
    tool: { name: "task_get", description: "Show a task in full." },
    parameters: { ...NAMED_TASK },
    effect: "reads",
    load: async () => (await import("./show.ts")).showCommand,
  },
  add: {
    cli: {
      summary: "add a task, or an outline from standard input",
      examples: [
        'add "Book the venue" --due +3d --priority high',
        'add "Call the bank 📅 friday ⏫"',
        'add "Ask for a quote" --parent venue',
        "add < plan.md",
        'add "Release 2.0" --outline < steps.md',
      ],
      guesses: ["new", "create"],
    },
    tool: {
      name: "task_add",
      description:
        "Add a task, or a plan as outline: a nested markdown list. End a line with 🆔 a to name it a, or ⛔ a to depend on a. Dates: YYYY-MM-DD. recurrence: e.g. weekly, every 2 days. spec makes a spec file.",
    },
    parameters: {
      description: { kind: "text", positional: "words" },
      outline: {
        kind: "text",
        isPiped: true,
        help: "read a nested list from standard input, and put it under the new task",
      },
      parent_id: { ...PARENT, aliases: ["under_id", "under"] },
      ...OTHER_PLACES,
      ...FIELD_PARAMETERS,
      status: { ...STATUS, only: "cli" },
      all: { ...ALL_FILES, only: "cli", help: "look for the place in all of the project's task files" },
      note: NOTE,
      typed: TYPED,
    },
    effect: "adds",
    allowsMissingFile: "always",
    otherFormats: {
      todotxt: {
        takes: ["description", "priority"],
        translate: (args) => ({ action: "create", typed: true, ...args }),
      },
      board: {
        takes: ["description", "status", "note"],
        translate: ({ description, status, note }) => ({
          action: "create",
          title: description,
          status,
          body: note,
        }),
      },
    },
    load: async () => (await import("./add.ts")).addCommand,
  },
  edit: {
    cli: {
      summary: 'change fields; "none" clears one',
      examples: [
        "edit venue --due tomorrow --note 'They close at six'",
        "edit Ab3x9Z --priority none --status cancelled",
        "edit T001 002-pay:T004 --due today",
      ],
      guesses: ["modify", "update", "set", "rename"],
    },
    tool: {
      name: "task_edit",
      description: 'Change only given fields. The string "null" clears a field. note appends one.',
    },
    parameters: {
      ...NAMED_TASKS,
      description: { kind: "text", help: "rename the task" },
      status: STATUS,
      ...FIELD_PARAMETERS,
      note: NOTE,
      force: FORCE_START,
      typed: TYPED,
    },
    canClear: () => true,
    load: async () => (await import("./edit.ts")).editCommand,
  },
  start: {
    cli: { summary: "mark a task as in progress", examples: ["start Ab3x9Z", "start book venue"] },
    parameters: { ...NAMED_TASKS, note: NOTE, force: FORCE_START },
    load: async () => (await import("./set-status.ts")).startCommand,
  },
  done: {
    cli: {
      summary: "mark a task as done",
      examples: ["done Ab3x9Z", "done book venue", "done T001 T002", "done 002-pay:T001"],
      aliases: ["complete", "check"],
      guesses: ["do", "finish", "close", "tick"],
    },
    parameters: { ...NAMED_TASKS, note: NOTE },
    otherFormats: {
      todotxt: onTask({ action: "complete" }),
      board: onTask({ action: "update", status: "closed" }),
    },
    load: async () => (await import("./set-status.ts")).doneCommand,
  },
  reopen: {
    cli: {
      summary: "mark a task as open again",
      examples: ["reopen Ab3x9Z", "reopen book venue"],
      guesses: ["open", "undone", "uncheck", "untick", "uncomplete", "uncancel"],
    },
    parameters: { ...NAMED_TASKS, note: NOTE },
    load: async () => (await import("./set-status.ts")).reopenCommand,
  },
  cancel: {
    cli: {
      summary: "mark a task as cancelled",
      examples: ["cancel Ab3x9Z", "cancel old idea --note 'Not needed'"],
    },
    parameters: { ...NAMED_TASKS, note: NOTE },
    load: async () => (await import("./set-status.ts")).cancelCommand,
  },
  note: {
    cli: {
      summary: "add a note to a task, or list, change or remove its notes",
      examples: [
        "note venue They close at six",
        "note 'book venue'",
        "note venue --change 1 They close at five",
        "note venue --remove 1",
      ],
      guesses: ["annotate", "comment"],
    },
    parameters: {
      ...TASK_AND_TEXT,
      change: {
        kind: "count",
        aliases: ["edit"],
        help: "put the text in place of the note with this number",
      },
      remove: { kind: "count", aliases: ["delete"], help: "remove the note with this number" },
    },
    load: async () => (await import("./note.ts")).noteCommand,
  },
  move: {
    cli: {
      summary: "move a task with its subtasks and notes",
      examples: ["move cake --parent party", "move cake --section Later", "move cake --to LATER.md"],
    },
    tool: {
      name: "task_move",
      description:
        'Move a task and subtasks (under_id "root": top level). With no destination, DELETES them.',
      // A destination that was left blank by accident must never bring about a delete.
      prepare: (args, isPadded) => ({
        ...(isPadded && { delete: false }),
        ...args,
        ...(typeof args.to === "string" && { to: withoutAt(args.to) }),
      }),
    },
    parameters: {
      ...NAMED_TASK,
      under_id: { ...PARENT, aliases: ["parent_id", "under"] },
      ...OTHER_PLACES,
      to: {
        kind: "text",
        placeholder: "file",
        hint: "file",
        help: "into this file, which is made if missing",
      },
      delete: { kind: "switch", only: "tools" },
      step: { kind: "text", choices: ["up", "down", "in", "out"], only: "pane" },
    },
    load: async () => (await import("./move.ts")).moveCommand,
  },
  rm: {
    cli: {
      summary: "delete a task with its subtasks and notes",
      examples: ["rm Ab3x9Z", "rm old idea --dry-run"],
      aliases: ["delete", "remove"],
      guesses: ["del"],
    },
    parameters: {
      ...NAMED_TASKS,
      force: { kind: "switch", help: "on a board, delete a todo that a session has claimed" },
    },
    otherFormats: { todotxt: onTask({ action: "delete" }), board: onTask({ action: "delete" }, "force") },
    load: async () => (await import("./remove.ts")).removeCommand,
  },
  undo: {
    cli: {
      summary: "take back the last change, and keep later edits by hand",
      examples: ["undo", "undo --dry-run"],
      guesses: ["undelete", "unarchive", "restore", "revert"],
    },
    tool: { name: "task_undo", description: "Undo your last task change. Repeatable." },
    parameters: {
      any: { kind: "switch", only: "cli", help: "for a named caller or an agent: the last change by anyone" },
    },
    format: "any",
    allowsMissingFile: "with-history",
    load: async () => (await import("./undo.ts")).undoCommand,
  },
  redo: {
    cli: { summary: "put back what your last undo took back", examples: ["redo"] },
    parameters: {},
    format: "any",
    allowsMissingFile: "with-history",
    load: async () => (await import("./undo.ts")).redoCommand,
  },
  log: {
    cli: {
      summary: "show who changed what, and when, newest first",
      examples: ["log", "log --limit 50"],
      guesses: ["history"],
    },
    parameters: { limit: { kind: "count", help: "show at most this many (default: 20)" } },
    effect: "reads",
    format: "any",
    allowsMissingFile: "with-history",
    load: async () => (await import("./log.ts")).logCommand,
  },
  archive: {
    cli: {
      summary: "move finished top-level tasks under an Archive heading",
      examples: ["archive --dry-run", "archive --to DONE.md"],
    },
    parameters: {
      to: { kind: "text", placeholder: "file", help: "move them into this file, which is made if missing" },
    },
    load: async () => (await import("./archive.ts")).archiveCommand,
  },
  lint: {
    cli: {
      summary: "report what looks like a task or a field and is not read as one",
      examples: ["lint", "lint --fix", "lint --fix --bullets --dry-run"],
    },
    parameters: {
      fix: { kind: "switch", help: "make the obvious repairs" },
      bullets: { kind: "switch", help: "also turn plain bullets into tasks" },
      headings: { kind: "switch", help: "also give a box to each numbered heading that has nothing to tick" },
      all: ALL_FILES,
    },
    load: async () => (await import("./lint.ts")).lintCommand,
  },
  graph: {
    cli: {
      summary: "print the hierarchy and dependencies as a Mermaid flowchart",
      examples: ["graph > tasks.mmd"],
    },
    parameters: {},
    effect: "reads",
    printsData: true,
    load: async () => (await import("./graph.ts")).graphCommand,
  },
} as const satisfies Record<string, CommandDefinition>;

// The board and todo.txt each have one command with several actions, which is their tool. The command line reaches
// these through `otherFormats` above.

export const BOARD_COMMAND: ToolCommand = {
  format: "board",
  tool: {
    name: "todo",
    otherName: "todo_board",
    description:
      "A board of todos shared between sessions, a markdown file each. Claim a todo before working on it, and update its status to closed when done. list leaves out closed todos, and can filter by status or tags. update replaces the given fields; append adds to the body. force overrides another session's claim.",
  },
  parameters: {
    action: { kind: "text", choices: BOARD_ACTIONS, required: true },
    id: { kind: "task", hint: "TODO-<hex>" },
    title: { kind: "text" },
    status: { kind: "text" },
    tags: { kind: "list", cleared: [], isFreeText: true },
    body: { kind: "text", cleared: CLEAR, isFreeText: true },
    force: { kind: "switch" },
    offset: { kind: "count" },
  },
  canClear: ({ action }) => action === "update",
  load: async () => (await import("./board/run.ts")).boardCommand,
};

export const TODO_TXT_COMMAND: ToolCommand = {
  format: "todotxt",
  tool: {
    name: "todo",
    otherName: "todo_txt",
    description:
      'Track work in todo.txt. text: one line, with +project, @context and due:YYYY-MM-DD inline. priority: A-Z, or "null" to clear. done: false reopens. update, complete and delete need id. list filters by text, priority and done.',
    // In a list that fills every parameter with something empty, `done: false` is padding too.
    prepare({ done, ...args }, isPadded) {
      const isPadding = args.action === "list" && isPadded && done === false;
      return done === undefined || isPadding ? args : { ...args, done };
    },
  },
  parameters: {
    action: {
      kind: "text",
      choices: ["create", "update", "complete", "list", "delete"],
      synonyms: { add: "create", edit: "update", done: "complete", remove: "delete", ls: "list" },
      required: true,
    },
    id: { kind: "task", aliases: ["task_id"] },
    text: { kind: "text", aliases: ["description", "query"], isFreeText: true },
    priority: { kind: "text", cleared: CLEAR },
    done: { kind: "switch" },
    offset: { kind: "count" },
    status: { ...STATUS, only: "cli" },
    ready: { kind: "switch", only: "cli" },
    typed: TYPED,
  },
  canClear: ({ action }) => action === "update" || action === "complete",
  load: async () => (await import("./todotxt/run.ts")).todoTxtCommand,
};

/** In Pi a file is mentioned as `@path`, and its own tools drop the sign too. */
export const withoutAt = (path: string): string => path.replace(/^@/, "");

/** Only a Pi session has an open file, so only Pi has these two tools. Its front chooses the file. */
export const OPEN_COMMAND: ToolCommand = {
  tool: {
    name: "task_open",
    description: "Switch to another folder or .md file, made if missing. The project's is open.",
    prepare: (args) => (typeof args.path === "string" ? { path: withoutAt(args.path) } : args),
  },
  parameters: { path: { kind: "text", required: true, isFreeText: true } },
  effect: "adds",
  load: async () => (await import("./open.ts")).openCommand,
};

export const CLOSE_COMMAND: ToolCommand = {
  tool: { name: "task_close", description: "Return to the project's file." },
  parameters: {},
  effect: "reads",
  load: async () => (await import("./open.ts")).closeCommand,
};
