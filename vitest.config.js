import { defineConfig } from "vitest/config";

const project = (name, include, options = {}) => ({ extends: true, test: { name, include, ...options } });

// The files run one after another in one process, so that they share its apiservers (see lab/shared.ts).
// The limits only stop a hang: no test measures speed.
const withServers = {
  fileParallelism: false,
  isolate: false,
  testTimeout: 120_000,
  hookTimeout: 180_000,
  expect: { poll: { timeout: 40_000, interval: 50 } },
};

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    projects: [
      project("unit", ["{components,core,lab,server,tests/release}/**/*.test.ts"], {
        testTimeout: 120_000,
        maxWorkers: "100%",
      }),
      project("lab", ["tests/lab/*.test.ts"], { ...withServers, sequence: { groupOrder: 1 } }),
      project("extended", ["tests/extended/*.test.ts"], { ...withServers, testTimeout: 1_200_000 }),
      project("full", ["tests/full/*.test.ts"], { ...withServers, isolate: true, testTimeout: 1_200_000 }),
    ],
  },
});
