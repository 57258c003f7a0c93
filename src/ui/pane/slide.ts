// Lets a component that lies over the bottom of the terminal come up from there.
import type { Component } from "@mariozechner/pi-tui";

const FRAMES = 8;
const FRAME_MS = 16;

/** It takes keys from the first moment, and the first key ends the slide. */
export function sliding(component: Component, redraw: () => void): Component {
  let frame = 1;
  const timer = setInterval(() => {
    if (++frame >= FRAMES) clearInterval(timer);
    redraw();
  }, FRAME_MS).unref();
  return {
    ...component,
    handleInput(data) {
      frame = FRAMES;
      component.handleInput?.(data);
    },
    render(width) {
      const lines = component.render(width);
      return lines.slice(0, Math.ceil((lines.length * frame) / FRAMES));
    },
  };
}
