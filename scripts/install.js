// Installs the dependencies unless they are current, so that each npm script works on a fresh clone.
import { execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";

const STAMP = "node_modules/.lockfile.sha256";
const wanted = createHash("sha256").update(readFileSync("package-lock.json")).digest("hex");

// `prepare` usually runs at the end of npm's own install, which must not be repeated.
// It looks for a devDependency, because npm may have installed only the dependencies.
const needed = process.argv.includes("--if-missing")
  ? !existsSync("node_modules/esbuild")
  : !existsSync(STAMP) || readFileSync(STAMP, "utf8") !== wanted;

if (needed) {
  console.error("Installing dependencies...");
  // --ignore-scripts stops `prepare` from starting this again. --global=false undoes what a global install from git passes down.
  execSync("npm ci --global=false --include=dev --ignore-scripts --no-audit --no-fund", { stdio: "inherit" });
  writeFileSync(STAMP, wanted);
}
