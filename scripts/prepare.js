// Builds dist/ on install. Pi installs from git without dev dependencies and loads the source, so
// with no compiler there is nothing to do.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

if (existsSync(new URL("../node_modules/typescript", import.meta.url))) {
  execSync("npm run --silent build", { stdio: "inherit" });
}
