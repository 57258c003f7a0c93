// Public plans of many makes. `expected.tsv` has each one's path in its project, and a model-labelled answer of `take`.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { machine } from "../claims/support.js";
import { corpusFiles, describeCorpus } from "../support/corpus.js";

function plans() {
  const texts = new Map(corpusFiles("plans").map(({ name, text }) => [name, text]));
  const rows = texts.get("expected.tsv").trim().split("\n").slice(1);
  return rows
    .map((row) => row.split("\t"))
    .map(([name, path, answer]) => ({ name, path, answer, text: texts.get(name) }));
}

const withoutBoxes = (text) => text.replace(/\[[ xX>~]\]/g, "[]");

describeCorpus("public plans", () => {
  test("take gives the labelled answer", async () => {
    for (const { name, path, answer, text } of plans()) {
      const here = machine().folder({ [path]: text });
      const { state, task } = await here.json(`take --file ${path}`);
      if (answer.startsWith("take ")) expect(task?.description, name).toContain(answer.slice(5));
      else if (answer === "nothing") expect(task, name).toBeNull();
      else if (answer === "stuck") expect(state, name).toBe("stuck");
      else expect(state, name).toMatch(/ready|stuck/);
    }
  });

  test("each can be worked to its end, with only boxes changed", { timeout: 300_000 }, async () => {
    for (const { name, path, text } of plans()) {
      const here = machine().folder({ [path]: text });
      const run = (words) => here.json(`${words} --as ann --file ${path}`);
      if ((await run("list")).count === 0) continue;
      await run("lint --fix --headings");
      const start = here.read(path);
      for (;;) {
        // What is ready and is not given out is a person's.
        const task = (await run("take --optional")).task ?? (await run("next")).tasks[0];
        if (!task) break;
        expect(await run(`done ${task.id}`), name).not.toHaveProperty("error");
      }
      expect(withoutBoxes(here.read(path)), name).toBe(withoutBoxes(start));
      const { state, reason } = await run("take --optional");
      expect(state === "finished" || /are not read as tasks/.test(reason), `${name}: ${reason}`).toBe(true);
    }
  });

  test("no README is told that it has work with no boxes", async () => {
    const modules = new URL("../../node_modules/", import.meta.url).pathname;
    const installed = readdirSync(modules, { recursive: true }).filter(
      (name) => basename(name) === "README.md",
    );
    const texts = [
      ...corpusFiles("markdown")
        .filter(({ name }) => /readme/i.test(name))
        .map(({ text }) => text),
      ...installed.map((name) => readFileSync(join(modules, name), "utf8")),
    ];
    expect(texts.length).toBeGreaterThan(100);
    const here = machine().folder({});
    for (const text of texts) {
      here.write(text, "README.md");
      const { messages = [] } = await here.json("lint --file README.md");
      expect(messages.map(({ code }) => code)).not.toContain("unboxed-work");
    }
  });
});
