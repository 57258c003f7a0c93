// `files`: the project's task files, each with its kind and progress.
import { openScope } from "../workspace/files/scope.ts";
import { summarize } from "../workspace/files/summary.ts";
import { type Answer, type AnswerLine, type CommandCall, warningLine } from "./answer.ts";
import { fileName } from "./file-name.ts";
import { messageData } from "./tasks/messages.ts";

/** One long path must not push every other row's progress off the screen. */
const WIDEST_NAME = 60;

export async function filesCommand({ workspace, scope }: CommandCall): Promise<Answer> {
  const { files, unreadable } = summarize(scope.isChosen ? scope : await openScope(workspace, { all: true }));
  const named = files.map((file) => ({ ...file, name: fileName(workspace, file.path) }));
  const widthOf = (key: "name" | "kind"): number =>
    named.reduce((widest, file) => Math.min(WIDEST_NAME, Math.max(widest, file[key].length)), 0);
  const [nameWidth, kindWidth] = [widthOf("name"), widthOf("kind")];
  const lines = named.map(({ name, kind, finished, total, isDefault, isCurrent }): AnswerLine => {
    const remark = isDefault ? "default" : isCurrent ? "current" : "";
    const columns = { name: name.padEnd(nameWidth), fileKind: kind.padEnd(kindWidth), remark };
    const text = `${name}  ${kind}  ${finished}/${total}  ${remark}`.trimEnd();
    return { kind: "file", ...columns, progress: { finished, total }, text };
  });
  return {
    data: {
      files: files.map(({ path, document: _document, ...summary }) => ({ file: path, ...summary })),
      messages: messageData({ files: [], unreadable }),
    },
    lines: [
      ...(lines.length > 0 ? lines : ["There are no task files. remark-tasks add starts a TODO.md."]),
      ...unreadable.map(({ error }) => warningLine(error.message)),
    ],
  };
}
