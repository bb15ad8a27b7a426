import { execFileSync, spawnSync } from "node:child_process";
import { installWithApt } from "./apt";
import { findProgram } from "./find";

const findWorking = (...names: string[]) =>
  names.map((name) => findProgram(name)).find((path) => path && spawnSync(path, ["--version"]).status === 0);

/** The whole browser, as a user has it. When this is undefined, Playwright uses the browser that it downloaded. */
export const findChromium = () => findWorking("chromium", "chromium-browser", "google-chrome");

/** The tests prefer the headless shell, as Playwright itself does, because it needs much less CPU for each test. */
export const findTestBrowser = () => findWorking("chromium-headless-shell") ?? findChromium();

export function ensureChromium(): void {
  if (findChromium()) return;
  installWithApt("chromium");
  if (findChromium()) return;
  execFileSync("npx", ["playwright", "install", "chromium"], { stdio: "inherit" });
}

export function ensureTestBrowser(): void {
  if (!findTestBrowser()) installWithApt("chromium-headless-shell");
  if (!findTestBrowser()) ensureChromium();
}
