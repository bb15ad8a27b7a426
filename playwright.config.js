import { defineConfig } from "@playwright/test";
import { findTestBrowser } from "./lab/binaries/chromium.ts";

export default defineConfig({
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  // These limits only stop a hang: no test measures speed.
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    viewport: { width: 1440, height: 950 },
    launchOptions: { executablePath: findTestBrowser() },
    screenshot: "only-on-failure",
  },
  projects: [
    // Without a GPU, a turning spinner takes CPU from the servers that the page waits for.
    { name: "lab", testDir: "playwright/lab", use: { reducedMotion: "reduce" } },
    // One test runs axe on every page, while the other extended tests share the CPU.
    { name: "extended", testDir: "playwright/extended", timeout: 600_000 },
    { name: "full", testDir: "playwright/full" },
    {
      name: "fleet",
      testDir: "playwright/fleet",
      timeout: 600_000,
      expect: { timeout: 90_000 },
      use: { actionTimeout: 90_000 },
    },
  ],
});
