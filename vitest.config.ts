import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{src,codemods,scripts,testdata}/**/*.test.ts"],
    globalSetup: "testdata/harness/setup.ts",
    maxWorkers: availableParallelism(),
    maxConcurrency: availableParallelism(),
    // Speed is the benchmark's business. These only stop a test that hangs.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    teardownTimeout: 120_000,
  },
});
