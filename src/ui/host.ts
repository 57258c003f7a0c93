// What a pane needs from the program that shows it. The panes themselves know only pi-tui.
import type { Component, MarkdownTheme } from "@mariozechner/pi-tui";
import type { Workspace } from "../workspace/workspace.ts";
import type { Theme } from "./paint.ts";

/** The part of a terminal that a component has. */
export interface Screen {
  readonly theme: Theme;
  readonly markdownTheme: MarkdownTheme;
  /** The height of the whole terminal. */
  rows(): number;
  redraw(): void;
  close(): void;
}

/** In place of the host's editor, over the bottom of the terminal, or over this share of its width in the middle. */
export type Placement = "editor" | "bottom" | { readonly share: number };

export interface PaneHost {
  /** Its caller is the agent's session. What the person does in a pane is done as another caller. */
  readonly workspace: Workspace;
  /** Settles when the component has closed. With no terminal, `create` is never called. */
  show(placement: Placement, create: (screen: Screen) => Component): Promise<void>;
  /** Follows a file or folder until the function that it gives is called. */
  watch(path: string, onChange: () => unknown): Promise<() => void>;
  print(text: string, level?: "info" | "error"): void;
  /** A pane has the whole terminal to itself. */
  readonly isFullScreen?: boolean;
  /** Absent where no agent runs in the same program. */
  readonly agent?: {
    copy(text: string): Promise<void>;
    /** Puts a prompt where the person can finish it and send it. */
    draftPrompt(text: string): void;
    sendPrompt(text: string): void;
  };
}
