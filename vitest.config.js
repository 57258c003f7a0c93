import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";

// Without this, micromark's slow development build is tested in place of the one that users run.
process.env.NODE_ENV = "production";

const files = readdirSync(join(import.meta.dirname, "test"), { recursive: true })
  .map((name) => `test/${name.replaceAll("\\", "/")}`)
  .filter((path) => /\.test\.[jt]s$/.test(path) && !path.includes("/node_modules/"));
const mocking = files.filter((path) =>
  /\bvi\.(mock|doMock)\(/.test(readFileSync(join(import.meta.dirname, path), "utf8")),
);

/** On a first run vitest guesses a file's time from its size. These short, slow files would keep one worker last. */
class SlowFilesFirst extends BaseSequencer {
  async sort(specifications) {
    const isSlow = ({ moduleId }) => /\/(install|corpus|processes|properties)\.test\.js$/.test(moduleId);
    return (await super.sort(specifications)).sort((a, b) => isSlow(b) - isSlow(a));
  }
}

const common = {
  setupFiles: ["test/support/setup.js"],
  // Parsing makes much short-lived garbage, which a larger young generation collects far less often.
  execArgv: ["--max-semi-space-size=64", "--min-semi-space-size=64"],
  // Tests start real processes and Pi sessions. This catches a hang; no test asserts a time.
  testTimeout: 180_000,
  hookTimeout: 180_000,
};

export default defineConfig({
  test: {
    globalSetup: ["test/support/global-setup.js"],
    // The default leaves one core idle, which is half of a small machine.
    maxWorkers: "100%",
    sequence: { sequencer: SlowFilesFirst },
    projects: [
      // Files share a process, so that Pi and remark are loaded and warmed up once for each worker.
      {
        test: {
          ...common,
          name: "shared",
          include: ["test/**/*.test.{js,ts}"],
          exclude: ["**/node_modules/**", ...mocking],
          isolate: false,
        },
      },
      // A file that replaces a module needs a process to itself.
      { test: { ...common, name: "isolated", include: mocking } },
    ],
  },
});
