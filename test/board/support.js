// Boards for tests, with files as the other programs write them.
import { readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openBoard } from "../../src/workspace/index.ts";
import { tempFolder } from "../support/folder.js";

export const ID = "9e247ca1";
export const MINUTE = 60_000;
export const DAY = 24 * 60 * MINUTE;

export function todoText({ body, ...fields } = {}) {
  const defaults = {
    id: ID,
    title: "Water",
    tags: [],
    status: "open",
    created_at: "2026-01-01T00:00:00.000Z",
  };
  return `${JSON.stringify({ ...defaults, ...fields }, null, 2)}\n${body ? `\n${body}\n` : ""}`;
}

/** Makes a file as old as `age` milliseconds. */
export function backdate(path, age) {
  const time = new Date(Date.now() - age);
  utimesSync(path, time, time);
}

export function lockByHand(folder, id, age = 0) {
  const path = join(folder, `${id}.lock`);
  writeFileSync(path, JSON.stringify({ id, pid: 4242, session: "/sessions/other.jsonl" }, null, 2));
  backdate(path, age);
  return path;
}

/** A board that holds `text` as the todo ID, and `files` beside it. It is opened as the session "me". */
export function tempBoard(text = todoText(), files = {}) {
  const folder = tempFolder({ [`${ID}.md`]: text, ...files });
  const path = join(folder, `${ID}.md`);
  return {
    folder,
    path,
    board: openBoard(folder, { session: "me" }),
    read: () => readFileSync(path, "utf8"),
  };
}
