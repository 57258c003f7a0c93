// `md set`, `add` and `rm` in several pages, as one change.
import type { Page } from "../../edit/types.ts";
import { TaskError, withOpening } from "../../text/error.ts";
import { count, someNames } from "../../text/plain.ts";
import {
  type ChangeOfFile,
  type OpenedFile,
  type TextChange,
  updateTogether,
} from "../../workspace/together.ts";
import { type Answer, type FileCall, warningLine } from "../answer.ts";
import { fileName } from "../file-name.ts";
import { editsOf, warningsIn } from "../together.ts";
import { changeBy, editInWords, type PageAction, summaryOf } from "./change.ts";
import { linkAccount, movesAnchors, withAnchorsFollowed } from "./linked.ts";

/** A key's edit reads only the front matter, so the page's body is not parsed. */
function asText({ text: source }: OpenedFile): Page<TextChange> {
  return { source, splice: (splices) => ({ source, splices, warnings: [] }) };
}

export async function editPages(
  action: PageAction,
  call: FileCall,
  pages: readonly string[],
): Promise<Answer> {
  const { workspace, args, dryRun } = call;
  const nameOf = (path: string): string => fileName(workspace, path);
  const words = editInWords(action, args);

  function plan(open: (path: string) => OpenedFile) {
    const changes: ChangeOfFile<TextChange>[] = [];
    const lacking = new Map<string, TaskError>();
    for (const [at, path] of pages.entries()) {
      workspace.progress?.("Reading", at + 1, pages.length);
      const file = open(path);
      if (!file.exists) throw new TaskError("not-found", `${nameOf(path)} has just been deleted. Try again.`);
      try {
        changes.push({
          path,
          change: changeBy(action, args.key === undefined ? file.document : asText(file), args),
        });
      } catch (error) {
        if (error instanceof TaskError && error.code === "not-found") lacking.set(path, error);
        else throw withOpening([`No file was changed. In ${nameOf(path)}:`], error);
      }
    }
    const [[first = "", reason] = []] = lacking;
    if (changes.length === 0) throw withOpening([`No file has that place. In ${nameOf(first)}:`], reason);
    const changed = changes.filter(({ change }) => change.splices.length > 0);
    const linked = movesAnchors(action, args)
      ? withAnchorsFollowed(call, open, changed as ChangeOfFile[])
      : undefined;
    return {
      changes: linked?.changes ?? changes,
      relinked: linked?.relinked,
      changed: changed.length,
      unchanged: changes.length - changed.length,
      lacking: [...lacking.keys()],
      summary: `${summaryOf(action, args)} in ${count(changed.length, "file")}`,
    };
  }

  const made = await updateTogether(workspace, plan, { force: args.force === true, dryRun });
  const { changed, unchanged, lacking, relinked } = made;
  const written = made.changes.filter(({ change }) => change.splices.length > 0);
  const warnings = [...warningsIn(workspace, made), ...(relinked?.warnings ?? [])];
  const links = relinked && linkAccount(call, relinked);
  const counts = [
    changed > 0 ? `${words} in ${count(changed, "file")}.` : "Nothing changed.",
    unchanged > 0 && `Already that way: ${count(unchanged, "file")}.`,
    lacking.length > 0 &&
      `Without that place: ${count(lacking.length, "file")} (${someNames(lacking.map(nameOf))}).`,
  ];
  return {
    data: { files: written.map(({ path }) => path), unchanged, lacking, ...links?.data, warnings },
    lines: [
      counts.filter(Boolean).join(" "),
      ...(links?.lines ?? []),
      ...warnings.map((warning) => warningLine(`Warning: ${warning}`)),
    ],
    changes: editsOf(written),
  };
}
