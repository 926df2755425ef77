import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    setupFiles: ["test/support/setup.ts"],
    // These only end a test that hangs; no test asserts on time.
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});
