// The benchmark's input: a plan as an agent leaves it, a vault and a list kept by hand, with the same text on every run.

const WORDS = (
  "fix add remove rewrite check the a parser cache index `config.json` login flow error page for in on " +
  "**urgent** tests docs release build [guide](docs/guide.md) user_id timeout retry when after before"
).split(" ");

/** Gives a function that picks a whole number below its limit. */
function picker() {
  let state = 1;
  return (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
}

const wordsFrom = (pick, length) => Array.from({ length }, () => WORDS[pick(WORDS.length)]).join(" ");

/** `count` tasks with pi ids and annotations, up to five levels deep. With `root`, all under the first. */
export function nestedTasks(count, { root = false } = {}) {
  const pick = picker();
  let depth = -1;
  const lines = Array.from({ length: count }, (_, index) => {
    depth = root && index === 0 ? -1 : Math.max(0, Math.min(4, depth + 1 - pick(4)));
    const indent = "  ".repeat(root ? depth + 1 : depth);
    const words = wordsFrom(pick, 3 + pick(5));
    const due = pick(3) === 0 ? ` ⏫ 📅 2027-0${1 + pick(9)}-1${pick(10)}` : "";
    return `${indent}- [${" x >"[pick(4)]}] ${words} ${index}${due} ➕ 2026-08-25 (ID: \`${taskId(index)}\`)\n`;
  });
  return `# TODO\n\n${lines.join("")}`;
}

export const taskId = (index) => `T${index.toString(36).padStart(5, "0")}`;

/**
 * Pairs of a path and a text. Each note has `paragraphs` of prose with links, and one note in `every` has its share of the
 * tasks. A ninth of those are overdue.
 */
export function vaultNotes({ notes, tasks, every, paragraphs }) {
  const pick = picker();
  const several = (length, make) => Array.from({ length }, make).join("");
  const task = () => {
    const due = pick(3) === 0 ? ` 📅 ${["2020", "2090"][pick(2)]}-0${1 + pick(9)}-1${pick(10)}` : "";
    return `- [${" x "[pick(3)]}] ${wordsFrom(pick, 3 + pick(5))}${pick(4) === 0 ? " #work" : ""}${due}\n`;
  };
  const paragraph = () => `\n${wordsFrom(pick, 40)}. See [[Note ${pick(notes)}]].\n`;
  return Array.from({ length: notes }, (_, index) => {
    const list = index % every === 0 ? `\n## Tasks\n\n${several((tasks * every) / notes, task)}` : "";
    const text = `---\ntags: [notes]\n---\n\n# Note ${index}\n${several(paragraphs, paragraph)}${list}`;
    return [`Area ${index % 39}/Note ${index}.md`, text];
  });
}

/** `count` tasks as a person keeps them: with no ids, ten to a section, and a few with a subtask or a note. */
export function handwrittenTasks(count) {
  const pick = picker();
  return Array.from({ length: count }, (_, index) => {
    const heading = index % 10 === 0 ? `\n## Week ${index / 10}\n\n` : "";
    const note = pick(6) === 0 ? `  ${wordsFrom(pick, 8)}\n` : "";
    const marker = index % 10 === 9 ? "  * [x]" : `* [${" x "[pick(3)]}]`;
    return `${heading}${marker} ${wordsFrom(pick, 4)} errand${index}z\n${note}`;
  }).join("");
}
