// Builds dist/: the CLI and the demo as bundles, and the pages as a standalone Next.js server in dist/web.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { writeLicences } from "./licences.js";

const SOURCES = ["app", "components", "core", "lab", "public", "server"];
const SETTINGS = [
  "instrumentation.ts",
  "next.config.js",
  "package.json",
  "package-lock.json",
  "postcss.config.js",
  "tsconfig.json",
  "scripts/build.js",
  "scripts/licences.js",
];
const STAMP = "dist/sources.sha256";

function hashSources() {
  const files = SOURCES.flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((file) => join(folder, file)),
  ).filter((file) => statSync(file).isFile() && !file.includes(".test."));
  const hash = createHash("sha256");
  for (const file of [...files.sort(), ...SETTINGS]) hash.update(file).update(readFileSync(file));
  return hash.digest("hex");
}

async function buildCli() {
  const { metafile } = await build({
    entryPoints: { cli: "server/cli/main.ts", demo: "lab/demo/main.ts", reaper: "lab/processes/reaper.js" },
    // Only the tests' labs have an identity provider.
    external: ["oidc-provider"],
    metafile: true,
    outdir: "dist",
    bundle: true,
    splitting: true,
    platform: "node",
    format: "esm",
    target: "node20",
    logLevel: "warning",
    // Bundled CommonJS packages still call require for Node's own modules.
    banner: {
      js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
    },
  });
  writeFileSync("dist/cli.js", `#!/usr/bin/env node\n${readFileSync("dist/cli.js", "utf8")}`);
  chmodSync("dist/cli.js", 0o755);
  cpSync("server/language/catalogues", "dist/catalogues", { recursive: true });
  return Object.keys(metafile.inputs);
}

function buildPages() {
  execFileSync(process.execPath, ["node_modules/next/dist/bin/next", "build"], {
    stdio: "inherit",
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1" },
  });
  cpSync(".next/standalone", "dist/web", { recursive: true });
  cpSync(".next/static", "dist/web/.next/static", { recursive: true });
  cpSync("public", "dist/web/public", { recursive: true });
}

const stamp = hashSources();
if (process.argv.includes("--cli-only")) await buildCli();
else if (!process.argv.includes("--if-stale") || !existsSync(STAMP) || readFileSync(STAMP, "utf8") !== stamp) {
  rmSync("dist", { recursive: true, force: true });
  const bundled = await buildCli();
  buildPages();
  await writeLicences(bundled);
  writeFileSync(STAMP, stamp);
}
