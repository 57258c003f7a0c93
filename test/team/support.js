// A main checkout with worktrees, and short ways to say what a team does in them.
import { machine } from "../claims/support.js";

const PLAN = "- [ ] Alpha\n- [ ] Beta\n- [ ] Gamma\n";
export const ONE = "- [ ] Alpha\n";

/** `fix` is a worktree on a branch of that name. */
export function team(text = PLAN) {
  const computer = machine();
  const main = computer.repository(text);
  return { computer, main, fix: main.worktree("fix") };
}

export const descriptions = (tasks) => tasks.map(({ description }) => description);
export const listed = async (at, flags = "") => descriptions((await at.json(`list ${flags}`.trim())).tasks);
export const fail = (at, name, reason) =>
  at.ok(["edit", name, "--status", "failed", ...(reason ? ["--note", reason] : [])]);

/** A part of `status --json`, as `[description, branch, text]` without the missing ones. */
export async function reported(at, part, flags = "") {
  const report = await at.json(`status ${flags}`.trim());
  return report[part].map(({ description, branch, text }) => [description, branch, text].filter(Boolean));
}
