import { defineConfig } from "vitest/config";

// Without this, micromark's slow development build is tested in place of the one that users run.
process.env.NODE_ENV = "production";

export default defineConfig({
  test: {
    include: ["test/**/*.test.{js,ts}"],
    setupFiles: ["test/support/setup.js"],
    // Tests start real processes and Pi sessions. This catches a hang; no test asserts a time.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
