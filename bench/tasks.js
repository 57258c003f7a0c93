// The benchmark's input: a plan as an agent leaves it, with the same text on every run.

const WORDS = (
  "fix add remove rewrite check the a parser cache index `config.json` login flow error page for in on " +
  "**urgent** tests docs release build [guide](docs/guide.md) user_id timeout retry when after before"
).split(" ");

/** `count` tasks with pi ids and annotations, up to five levels deep. With `root`, all under the first. */
export function nestedTasks(count, { root = false } = {}) {
  let state = 1;
  const pick = (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
  let depth = -1;
  const lines = Array.from({ length: count }, (_, index) => {
    depth = root && index === 0 ? -1 : Math.max(0, Math.min(4, depth + 1 - pick(4)));
    const indent = "  ".repeat(root ? depth + 1 : depth);
    const words = Array.from({ length: 3 + pick(5) }, () => WORDS[pick(WORDS.length)]).join(" ");
    const due = pick(3) === 0 ? ` ⏫ 📅 2027-0${1 + pick(9)}-1${pick(10)}` : "";
    return `${indent}- [${" x >"[pick(4)]}] ${words} ${index}${due} ➕ 2026-08-25 (ID: \`${taskId(index)}\`)\n`;
  });
  return `# TODO\n\n${lines.join("")}`;
}

export const taskId = (index) => `T${index.toString(36).padStart(5, "0")}`;
