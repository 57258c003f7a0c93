// Two tiny formats, a word a line, that want the same tool name. They exercise the parts that formats share.
import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import extension from "../../index.ts";
import { paneHost } from "../../src/pi/pane-host.ts";
import { oneLine } from "../../src/text/one-line.ts";
import { showPane } from "../../src/ui/pane/show.ts";

function createFront(session, path, search) {
  const read = () => (existsSync(path) ? readFileSync(path, "utf8").split("\n").filter(Boolean) : []);
  const remove = (word) =>
    writeFileSync(
      path,
      read()
        .filter((each) => each !== word)
        .join("\n"),
    );
  let words = [];
  const actions = (row, pane) => [
    { label: "View", run: () => pane.read(row.key, `# About\n\n${row.key}`) },
    { label: "Use", run: () => pane.close(`Use ${row.key}`) },
  ];
  const pane = {
    path,
    search,
    overlay: search === "slash",
    empty: "No words.",
    async load() {
      words = read();
    },
    title: () => `${words.length} words`,
    text: () => words.join("\n"),
    rows: (text) =>
      words
        .filter((word) => word.includes(text))
        .map((key) => ({ key, line: key, heading: key.startsWith("#") })),
    bindings: [
      { keys: ["enter"], hint: "enter menu", run: (row, pane) => pane.menu(row.key, actions(row, pane)) },
      { keys: ["ctrl+d"], run: (row, pane) => pane.confirm(`Delete ${row.key}?`, () => remove(row.key)) },
      {
        keys: ["A"],
        run: (_row, pane) =>
          pane.ask("New word", "new", (text) => {
            appendFileSync(path, `\n${oneLine(text, "word")}`);
            pane.select(text);
          }),
      },
    ],
  };
  return {
    call: async (_tool, args) => ({ lines: [JSON.stringify(args)], data: { path } }),
    command: () => showPane(paneHost(session), pane),
    restate: async () => read(),
  };
}

function sample(key, search) {
  const path = (session) => join(session.cwd, `${key}.txt`);
  const parameters = {
    action: { kind: "text", choices: ["list", "list-all"] },
    text: { kind: "text", aliases: ["title"] },
    tags: { kind: "list" },
    force: { kind: "switch" },
  };
  const tool = { name: "words", otherName: `words_${key}`, description: key };
  return {
    key,
    path,
    tools: [{ tool, parameters }],
    command: { name: key, description: key },
    load: async () => ({ default: (session) => createFront(session, path(session), search) }),
  };
}

export default (pi) => extension(pi, [sample("first", "typing"), sample("second", "slash")]);
