// `remark-tasks ui` and completion, in bash in a real terminal.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import widthOf from "string-width";
import { expect, test } from "vitest";
import { machine } from "../claims/support.js";
import { bundledCli } from "../support/built.js";
import { tempFolder } from "../support/folder.js";
import { describeTmux, poll, startShell } from "../support/tmux.js";

const WIDE = "日本語の説明文を翻訳して確認する必要があります 🎉 and more";
const LIST = `# Shop\n\n- [ ] ${WIDE}\n- [ ] Cart 🛒\n- [ ] Mail\n- [x] Sketch\n`;

async function shellIn(text, width = 100) {
  const computer = machine();
  const main = computer.repository(text);
  const shell = await startShell(bundledCli(), {
    cwd: main.cwd,
    environment: computer.env,
    width,
    height: 24,
  });
  return { main, shell };
}

describeTmux("ui", () => {
  test.each([40, 120])("at %i columns, both views follow other processes and take keys", async (width) => {
    const { main, shell } = await shellIn(LIST, width);
    const worktree = main.worktree("pay");
    // With wrapping off, a line that is too long would lose its end, or push the rule below it out of place.
    const isWhole = () => {
      const lines = shell.screen().trimEnd().split("\n");
      expect([lines.length, lines[0], lines[23]]).toEqual([24, "─".repeat(width), "─".repeat(width)]);
      expect(Math.max(...lines.map((line) => widthOf(line)))).toBe(width);
    };
    shell.enter("remark-tasks ui");
    await shell.shows(width === 40 ? /› +\[ \] 日本語.*…\n/ : WIDE);
    await main.ok("start Cart --as ann");
    await worktree.ok("start Mail --as bob");
    await shell.shows(/\[>\] Cart 🛒 .*ann.*\n.*Mail .*(?:on pay.*bob|bob on pay)/);
    isWhole();

    shell.press("v");
    await shell.shows(/Open 1.*\n› 日本語/);
    main.byHand("- [x] Sketch", "- [x] Sketch\n- [ ] 追加 ✨");
    await shell.shows(/Open 2.*· 追加 ✨/s);
    isWhole();
    shell.press("L");
    await shell.shows(/In progress 3.*› 日本語.*Cart 🛒.*ann.*Mail.*on pay.*bob/s);
    isWhole();
    shell.press("L");
    await poll(() => expect(main.read()).toContain(`- [x] ${WIDE}`));
    shell.press("u");
    await shell.shows(/Took back: completed\s+"日本語/);

    shell.resize(160 - width);
    await shell.shows(new RegExp(`^─{${160 - width}}\\n.*In progress 3`, "s"));
  });

  const CRASH = `process.on("SIGUSR2", () => { throw new Error("Crashed on purpose"); });`;

  test.each([
    ["q", { key: "q" }, 0],
    ["Ctrl-C", { key: "C-c" }, 0],
    ["SIGTERM", { signal: "SIGTERM" }, 143],
    ["SIGINT", { signal: "SIGINT" }, 130],
    ["a crash", { signal: "SIGUSR2" }, 1],
  ])("after %s, the terminal is as it was", async (_, { key, signal }, code) => {
    const { shell } = await shellIn(LIST);
    const folder = tempFolder({
      "crash.cjs": `${CRASH} require("fs").writeFileSync(__dirname + "/pid", String(process.pid));`,
    });
    const modes = () => shell.ask("#{alternate_on} #{cursor_flag} #{wrap_flag}");
    const before = modes();
    shell.enter(
      `clear; a=$(stty -g); NODE_OPTIONS="-r ${folder}/crash.cjs" remark-tasks ui; c=$?; [ $a = $(stty -g) ] && echo "same $c."`,
    );
    await shell.shows("1 of 4 finished");
    expect(modes()).not.toBe(before);
    if (key) shell.press(key);
    else process.kill(Number(readFileSync(join(folder, "pid"), "utf8")), signal);
    await shell.shows(`same ${code}.`);
    expect(modes()).toBe(before);
    expect(shell.screen()).not.toContain("1 of 4 finished");
    if (code === 1) expect(shell.screen()).toContain("Crashed on purpose");
  });
});

describeTmux("completion in bash", () => {
  test("completes commands, flags, values, sections and tasks, so that the line runs", async () => {
    const { main, shell } = await shellIn(
      "# Now\n\n- [ ] Pay Ann's rent: $(touch x) & more!\n- [x] Paint\n\n# Later on\n\n- [ ] 日本語 🆔 Jp0001\n",
    );
    shell.enter('eval "$(remark-tasks completion bash)"; clear; echo ready');
    await shell.shows(/^ready/);
    async function run(typed, completed, answer) {
      shell.enter("clear");
      shell.type(`remark-tasks ${typed}`);
      await shell.shows(completed);
      shell.press("Enter");
      await shell.shows(answer);
    }
    await run("edi\tJp\t--prio\tlowes\t", "edit Jp0001 --priority lowest", "⏬");
    await run("mov\tPay\t--section La\t", "--section Later\\ on", "Moved");
    await run("reopen Pa\t", "reopen Paint", "Reopened");
    await run('start "Pay\t', "more", "Started");
    await run("show 'Pay\t", "more", "in-progress");
    await run("list --status=in\t--file TOD\t", "--status=in-progress --file TODO.md", "Pay Ann's rent");
    expect(main.git("status", "--short").trim()).toBe("M TODO.md");
  });
});
