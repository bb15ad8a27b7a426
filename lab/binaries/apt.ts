import { spawnSync } from "node:child_process";
import { findProgram } from "./find";

/** Does nothing without root or apt. The caller looks for the program afterwards. */
export function installWithApt(name: string): void {
  if (process.getuid?.() !== 0 || !findProgram("apt-get")) return;
  console.error(`Installing ${name} with apt`);
  const options = { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } } as const;
  spawnSync("apt-get", ["update", "-qq"], options);
  spawnSync("apt-get", ["install", "-y", "-qq", "--no-install-recommends", name], options);
}
