import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { findProgram } from "./find";

/** Does nothing without micromamba, mamba or conda. The caller looks for the programs afterwards. */
export function installFromCondaForge(prefix: string, packages: string[]): void {
  const conda = ["micromamba", "mamba", "conda"].map((name) => findProgram(name)).find(Boolean);
  if (!conda) return;
  console.error(`Installing ${packages.join(" and ")} from conda-forge into ${prefix}`);
  rmSync(prefix, { recursive: true, force: true });
  const { status } = spawnSync(
    conda,
    ["create", "--yes", "--prefix", prefix, "--override-channels", "--channel", "conda-forge", ...packages],
    { stdio: ["ignore", 2, 2] },
  );
  if (status !== 0) rmSync(prefix, { recursive: true, force: true });
}
