// Pi as the host of a pane.
import { copyToClipboard, getMarkdownTheme } from "@mariozechner/pi-coding-agent";
import type { PaneHost, Placement } from "../ui/host.ts";
import type { FrontSession } from "./session.ts";

function overlayFor(placement: Placement) {
  if (placement === "editor") return undefined;
  const overlayOptions =
    placement === "bottom"
      ? ({ anchor: "bottom-center", width: "100%" } as const)
      : ({ anchor: "center", width: `${placement.share * 100}%` } as const);
  return { overlay: true, overlayOptions };
}

export function paneHost(session: FrontSession): PaneHost {
  const { pi, ctx, workspace, watch, print } = session;
  return {
    workspace,
    watch,
    print,
    // `hasUI` is true in RPC mode too. Both hosts tell that there is no terminal only by not calling the factory.
    show: (placement, create) =>
      ctx.ui.custom<void>(
        (tui, theme, _keys, close) =>
          create({
            theme,
            markdownTheme: getMarkdownTheme(),
            rows: () => tui.terminal.rows,
            redraw: () => tui.requestRender(),
            close,
          }),
        overlayFor(placement),
      ),
    agent: {
      copy: copyToClipboard,
      draftPrompt: (text) => ctx.ui.setEditorText([ctx.ui.getEditorText(), text].filter(Boolean).join("\n")),
      sendPrompt(text) {
        if (!session.ended.aborted)
          pi.sendUserMessage(text, ctx.isIdle() ? undefined : { deliverAs: "followUp" });
      },
    },
  };
}
