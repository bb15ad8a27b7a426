// Builds dist/: the CLI and the demo as bundles, and the Next.js build in dist/web.
import { execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { build } from "esbuild";
import { writeLicences } from "./licences.js";
import { NODE_BUNDLE } from "./node-bundle.js";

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
  "scripts/node-bundle.js",
];
/** What Next.js keeps in .next for later builds, for development and for tracing. The server reads none of it. */
const NOT_SHIPPED = /^\.next[\\/](build|cache|dev|diagnostics|standalone|trace|trace-build|types)$|\.(map|nft\.json)$/;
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
    ...NODE_BUNDLE,
    entryPoints: {
      cli: "server/cli/main.ts",
      history: "server/history/main.ts",
      demo: "lab/demo/main.ts",
      reaper: "lab/processes/reaper.js",
    },
    // Next.js and SQLite are installed as dependencies, and only the tests' labs have an identity provider.
    external: ["next", "libsql", "oidc-provider"],
    metafile: true,
    outdir: "dist",
    splitting: true,
  });
  writeFileSync("dist/cli.js", `#!/usr/bin/env node\n${readFileSync("dist/cli.js", "utf8")}`);
  chmodSync("dist/cli.js", 0o755);
  cpSync("server/language/catalogues", "dist/catalogues", { recursive: true });
  return Object.keys(metafile.inputs);
}

function buildPages() {
  const PATH = `${resolve("node_modules/.bin")}${delimiter}${process.env.PATH}`;
  execSync("next build", { stdio: "inherit", env: { ...process.env, PATH, NEXT_TELEMETRY_DISABLED: "1" } });
  // Next.js links a package that it does not bundle into this folder, and `npm pack` would drop the link.
  if (existsSync(".next/node_modules"))
    throw new Error(`The pages import packages that Next.js does not bundle: ${readdirSync(".next/node_modules")}`);
  for (const path of [".next", "public", "next.config.js"])
    cpSync(path, join("dist/web", path), { recursive: true, filter: (file) => !NOT_SHIPPED.test(file) });
}

const stamp = hashSources();
if (process.argv.includes("--cli-only")) {
  // The CLI and the pages may now come from different sources.
  rmSync(STAMP, { force: true });
  await buildCli();
} else if (!process.argv.includes("--if-stale") || !existsSync(STAMP) || readFileSync(STAMP, "utf8") !== stamp) {
  rmSync("dist", { recursive: true, force: true });
  const bundled = await buildCli();
  buildPages();
  await writeLicences(bundled);
  writeFileSync(STAMP, stamp);
}
