import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { defineConfig } from "vitest/config";

const project = (name, include, options) => ({ extends: true, test: { name, include, ...options } });

const UNIT_FOLDERS = ["app", "components", "core", "lab", "scripts", "server", "tests/release"];

/**
 * These files get a process each. A mocked module would leak into the other files of its process, and a test of the log
 * would miss an error that an earlier file had logged, because the log leaves out repeats.
 */
const isolatedFiles = UNIT_FOLDERS.flatMap((folder) =>
  readdirSync(join(import.meta.dirname, folder), { recursive: true }).map((file) => `${folder}/${file}`),
).filter(
  (file) =>
    file.endsWith(".test.ts") &&
    /\b(vi\.(mock|doMock|resetModules)|captureStderr)\(/.test(readFileSync(join(import.meta.dirname, file), "utf8")),
);

// The time limits in this file only stop a hang: no test measures speed.
const unit = { testTimeout: 300_000, maxWorkers: "100%" };

// A process runs its files one after another, so that they share its apiservers (see lab/shared.ts).
const withServers = {
  isolate: false,
  maxWorkers: 1,
  testTimeout: 120_000,
  hookTimeout: 180_000,
  // Each poll is a request to an apiserver, and takes CPU from the process that the test waits for.
  expect: { poll: { timeout: 40_000, interval: 150 } },
};
const long = { ...withServers, testTimeout: 1_200_000 };

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    coverage: {
      include: ["{app,components,core,server}/**/*.{ts,tsx}"],
      reporter: ["text-summary", "html"],
      reportOnFailure: true,
    },
    projects: [
      project("unit", [`{${UNIT_FOLDERS}}/**/*.test.ts`], {
        ...unit,
        exclude: isolatedFiles,
        // Importing the source again for each file would take longer than most files' tests.
        isolate: false,
        setupFiles: ["tests/support/restore-globals.ts"],
      }),
      project("unit-isolated", isolatedFiles, unit),
      project("lab", ["tests/lab/*.test.ts"], { ...withServers, sequence: { groupOrder: 1 } }),
      // These mostly wait, so a second process with its own apiservers pays off.
      project("extended", ["tests/extended/*.test.ts"], { ...long, maxWorkers: 2, sequence: { groupOrder: 2 } }),
      // The traffic tests give fixed names to socket files in the lab's folder, so each file needs a folder of its own.
      project("full", ["tests/full/*.test.ts"], { ...long, isolate: true, sequence: { groupOrder: 3 } }),
    ],
  },
});
