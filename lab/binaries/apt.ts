import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync } from "node:fs";
import { findProgram } from "./find";

/** Does nothing without root or apt. The caller looks for the program afterwards. */
export function installWithApt(name: string): void {
  if (process.getuid?.() !== 0 || !findProgram("apt-get")) return;
  console.error(`Installing ${name} with apt`);
  const options = { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } } as const;
  spawnSync("apt-get", ["update", "-qq"], options);
  spawnSync("apt-get", ["install", "-y", "-qq", "--no-install-recommends", name], options);
}

/** Unpacks a package without installing it, because installing would start its service. */
export function unpackWithApt(folder: string, name: string): void {
  if (!findProgram("apt-get")) return;
  console.error(`Unpacking ${name} from apt into ${folder}`);
  mkdirSync(folder, { recursive: true });
  const options = { stdio: "inherit", cwd: folder } as const;
  if (process.getuid?.() === 0) spawnSync("apt-get", ["update", "-qq"], options);
  spawnSync("apt-get", ["download", "-qq", name], options);
  for (const file of readdirSync(folder).filter((each) => each.endsWith(".deb")))
    spawnSync("dpkg", ["--extract", file, "."], options);
}
