// Pi's entry point.
export { default } from "./src/pi/extension.ts";
