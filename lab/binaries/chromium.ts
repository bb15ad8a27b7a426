import { execFileSync, spawnSync } from "node:child_process";
import { installWithApt } from "./apt";
import { findProgram } from "./find";

/** Undefined leaves Playwright to use its own. */
export const findChromium = () =>
  ["chromium", "chromium-browser", "google-chrome"]
    .map((name) => findProgram(name))
    .find((path) => path && spawnSync(path, ["--version"]).status === 0);

export function ensureChromium(): void {
  if (findChromium()) return;
  installWithApt("chromium");
  if (findChromium()) return;
  execFileSync("npx", ["playwright", "install", "chromium"], { stdio: "inherit" });
}
