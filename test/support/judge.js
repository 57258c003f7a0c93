// Checks invariants 2, 3 and 5 on a Change. It trusts nothing of the engine's reading: the judge of
// structure is a fresh, plain remark parse.
import remarkFrontmatter from "remark-frontmatter";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { expect } from "vitest";
import { parse } from "../../src/tasks/document.ts";
import { applySplices } from "../../src/text/splice.ts";

const plain = unified().use(remarkParse).use(remarkGfm);
const withFrontMatter = plain().use(remarkFrontmatter, ["yaml", "toml"]);

const squeeze = (text) =>
  text
    .replace(/^[ \t>]+/gm, "")
    .replace(/\s+/g, " ")
    .trim();

const trees = new WeakMap();

function treeOf(doc, text) {
  const hasFrontMatter = /^(---|\+\+\+)[ \t]*\r?\n(?:.*\r?\n)*?\1[ \t]*$/m.exec(text)?.index === 0;
  if (!trees.has(doc)) trees.set(doc, (hasFrontMatter ? withFrontMatter : plain).parse(doc.source));
  return trees.get(doc);
}

/** Every block, with the containers around it, the task it is in, and what it holds. Tasks stand as tokens. */
function blocksOf(doc, tokens) {
  const text = doc.source.replace(/^\uFEFF/, "");
  const blocks = [];
  // In a superpowers plan, the step that the text belongs to.
  let step;
  const visit = (node, path, owners, headOf) => {
    const { start, end } = node.position;
    if (["root", "list", "listItem", "blockquote", "footnoteDefinition"].includes(node.type)) {
      const token = node.type === "listItem" && tokens.get(`${start.line}:${start.column}`);
      const inner = node.type === "list" ? path : [...path, token || node.type];
      if (token) blocks.push({ path: inner, owners: [...owners, token], type: "task", text: "" });
      const holdsTask = () =>
        doc.tasks.some(
          ({ position }) =>
            position.start.line >= start.line && position.start.line <= end.line - Number(end.column === 1),
        );
      if (node.type !== "list" && inner.length === 2 && doc.dialect === "superpowers" && holdsTask())
        step = token;
      for (const [at, child] of node.children.entries())
        visit(child, inner, token ? [...owners, token] : owners, token && at === 0 ? node : undefined);
    } else {
      const isDivider =
        (node.type === "heading" && !path.includes("listItem")) ||
        (node.type === "thematicBreak" && path.length === 1);
      if (isDivider && owners.length === 0) step = undefined;
      const follows = step && owners.length === 0;
      // A task's first line is judged apart.
      const own = headOf
        ? text.slice(headOf.position.start.offset, end.offset).replace(/^.*/, "")
        : text.slice(start.offset, end.offset);
      const held = node.type === "code" ? node.value.replace(/\r\n/g, "\n").trimEnd() : squeeze(own);
      blocks.push({
        path: follows ? [step, "then", ...path] : path,
        owners: follows ? [step] : owners,
        type: node.type,
        text: held,
      });
    }
  };
  visit(treeOf(doc, text), [], []);
  return blocks;
}

const show = ({ path, type, text }) => `${path.join("/")} ${type} ${text}`;
const at = ({ position: { start } }) => `${start.line}:${start.column}`;
const firstLine = ({ source }, { spans }) => /.*/.exec(source.slice(spans.status.start - 1))[0];

export function family(doc, task) {
  return task ? [task, ...task.children.flatMap((id) => family(doc, doc.get(id)))] : [];
}

function expectMinimalSplices(doc, change) {
  expect(change.source).toBe(doc.source);
  expect(applySplices(doc.source, change.splices)).toBe(change.document.source);
  for (const { start, end, text } of change.splices) {
    const old = doc.source.slice(start, end);
    expect(old).not.toBe(text);
    const isWhole = (character) => /[\r\n\uD800-\uDFFF]/.test(character);
    if (old && text)
      expect(
        (old[0] !== text[0] || isWhole(old[0])) && (old.at(-1) !== text.at(-1) || isWhole(old.at(-1))),
      ).toBe(true);
  }
  expect(change.document.source.startsWith("\uFEFF")).toBe(doc.source.startsWith("\uFEFF"));
}

/** Pairs each task with itself after the change, by order alone, so that ids can be judged too. */
function pairTasks(doc, change, operation) {
  const after = change.document;
  const subject = operation.id && doc.get(operation.id);
  const moved = operation.type === "move";
  const left = moved || change.removed.length > 0 ? family(doc, subject) : [];
  const arrived = moved ? family(after, change.task) : [...change.added, ...change.recurred];
  const [old, now] = [
    doc.tasks.filter((t) => !left.includes(t)),
    after.tasks.filter((t) => !arrived.includes(t)),
  ];
  expect(now.length).toBe(old.length);
  if (moved) expect(arrived.length).toBe(left.length);
  const pairs = new Map(old.map((task, index) => [task, now[index]]));
  if (moved) for (const [index, task] of left.entries()) pairs.set(task, arrived[index]);
  return { subject, pairs };
}

/** The lines of a task's item whose text starts no further right than its marker. */
function unindentedText({ source }, { position: { start, end } }) {
  const lines = source
    .replace(/^\uFEFF/, "")
    .split(/\r\n?|\n/)
    .slice(start.line - 1, end.line);
  const width = (prefix) => [...prefix].reduce((sum, sign) => sum + (sign === "\t" ? 4 - (sum % 4) : 1), 0);
  // Indent counts from the last quote mark, and the space after it.
  const indent = (prefix) => width(prefix) - width(/^(?:.*> ?)?/.exec(prefix)[0]);
  const margin = indent(lines[0].slice(0, start.column - 1));
  const quotes = (text) => /^[ \t>]*/.exec(text)[0].split(">").length;
  const isOutside = (line) => indent(/^[ \t>]*/.exec(line)[0]) <= margin || quotes(line) < quotes(lines[0]);
  return lines.slice(1).filter(isOutside).map(squeeze).filter(Boolean);
}

function expectSameBlocks(doc, change, operation, subject, pairs) {
  const token = (task) => `task${doc.tasks.indexOf(task)}`;
  const origins = new Map([...pairs].map(([old, now]) => [now, token(old)]));
  let before = blocksOf(doc, new Map(doc.tasks.map((task) => [at(task), token(task)])));
  let after = blocksOf(
    change.document,
    new Map(change.document.tasks.map((task) => [at(task), origins.get(task) ?? "new"])),
  );
  expect(after.filter(({ type }) => type === "task").length).toBe(change.document.tasks.length);
  after = after.filter(({ owners }) => !owners.includes("new"));

  // A subtask by its label lies outside its parent's item, so each member of the family is looked for.
  const members = family(doc, subject).map(token);
  const isOwn = ({ owners }) => owners.some((owner) => members.includes(owner));
  const relative = (block) =>
    show({ ...block, path: block.path.slice(block.path.findIndex((part) => members.includes(part))) });
  // Unindented text stays behind after a move or a delete, so a block may lose that and nothing else.
  const prose = operation.type === "move" ? unindentedText(doc, subject) : [];
  const withoutProse = (block) =>
    squeeze(prose.reduce((text, line) => text.replace(line, ""), relative(block)));
  // remark reads a closing tag among such text as a block of its own.
  const goesAlong = (block) =>
    isOwn(block) && !(block.type === "html" && prose.some((line) => block.text.startsWith(line)));
  if (operation.type === "move")
    expect(after.filter(goesAlong).map(withoutProse)).toEqual(before.filter(goesAlong).map(withoutProse));
  const gone = change.removed.length > 0 ? before.filter(isOwn) : [];
  if (operation.type === "move" || gone.length > 0)
    [before, after] = [before, after].map((all) => all.filter((b) => !isOwn(b)));

  // What an operation may bring: a heading, a note, or the unindented text of a removed item.
  const isBrought = ({ type, text }) =>
    (type === "heading" &&
      [operation.place?.section, "TODO", "To do"].includes(text.replace(/^#+ (?:\d+\. )?/, ""))) ||
    (type === "paragraph" &&
      text.replace(/\\/g, "") === squeeze(operation.fields?.note ?? "").replace(/\\/g, "")) ||
    (type === "paragraph" && prose.some((line) => text.includes(line))) ||
    (type === "definition" && gone.some((block) => block.text === text)) ||
    (type === "paragraph" && gone.some((block) => block.text.includes(text.slice(0, 3))));
  const expected = before.map(show);
  let next = 0;
  const others = after.filter((block) => (show(block) === expected[next] ? ++next : !isBrought(block)));
  expect(others.map(show)).toEqual(expected);
}

/** Runs one operation, judges it, and gives the Change. `options` are those that `doc` was parsed with. */
export function judged(doc, operation, options) {
  const change = doc.apply([operation]);
  const after = change.document;
  expectMinimalSplices(doc, change);
  expect(JSON.stringify(after.tasks)).toBe(JSON.stringify(parse(after.source, options).tasks));

  const { subject, pairs } = pairTasks(doc, change, operation);
  expectSameBlocks(doc, change, operation, subject, pairs);
  for (const task of doc.tasks) {
    const [now, named] = [pairs.get(task), after.get(task.id)];
    if (named !== undefined && named !== now)
      expect.fail(`${task.id} has passed to the task at ${at(named)}`);
    if (!now || task === subject) continue;
    // A recurring task's next instance follows its new name and dates, and the change says so.
    if (
      change.warnings.includes(`Its next instance, on line ${now.position.start.line}, was changed to match.`)
    ) {
      expect(now.description).toBe(change.task.description);
      continue;
    }
    // In a plan, a parent with no notes of its own is ticked and unticked with its subtasks.
    const isPlan = !["pi", "obsidian", "kanban"].includes(doc.dialect);
    if (
      isPlan &&
      operation.fields?.status &&
      now.status !== task.status &&
      family(doc, task).includes(subject)
    ) {
      expect(now.status).toBe(["done", "cancelled"].includes(change.task.status) ? "done" : "open");
      expect(now.description).toBe(task.description);
      continue;
    }
    // Only an id or a dependency on what was removed may differ on another task's line.
    const bare = (line) =>
      line.replace(
        / \(ID: `\w+`\)| 🆔 \w+| ⛔ [\w,]+| +\[(?:id|dependsOn):: [\w,]+\]| \(depends on [^)]*\)/g,
        "",
      );
    if (bare(firstLine(after, now)) !== bare(firstLine(doc, task)))
      expect(firstLine(after, now)).toBe(firstLine(doc, task));
  }
  return change;
}
