import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.{js,ts}"],
    setupFiles: ["test/support/setup.js"],
    // Tests start real processes and Pi sessions. This catches a hang; no test asserts a time.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
