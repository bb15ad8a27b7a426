import { execFileSync, spawnSync } from "node:child_process";
import { findProgram } from "./find";

/** Undefined leaves Playwright to use its own. */
export const findChromium = () =>
  ["chromium", "chromium-browser", "google-chrome"]
    .map((name) => findProgram(name))
    .find((path) => path && spawnSync(path, ["--version"]).status === 0);

export function ensureChromium(): void {
  if (findChromium()) return;
  if (process.getuid?.() === 0 && findProgram("apt-get")) {
    console.error("Installing Chromium with apt");
    const options = { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } } as const;
    spawnSync("apt-get", ["update", "-qq"], options);
    spawnSync("apt-get", ["install", "-y", "-qq", "--no-install-recommends", "chromium"], options);
    if (findChromium()) return;
  }
  execFileSync("npx", ["playwright", "install", "chromium"], { stdio: "inherit" });
}
