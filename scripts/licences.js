// Gathers the licences of the packages in dist/, as bundling leaves their own files behind.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const STYLESHEETS = ["node_modules/tailwindcss", "node_modules/@fontsource-variable/inter"];
const PACKAGE = /^.*node_modules\/(@[^/]+\/)?[^/@.][^/]*(?=\/)/;
const INSIDE_NEXT = /^node_modules\/next\/dist\/compiled\/(@[^/]+\/)?[^/]+(?=\/)/;

const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((file) => file.replaceAll("\\", "/"));

/** Next.js does not say what it bundled for the browser, so this follows the pages' imports again. */
async function importsOfPages() {
  const { metafile } = await build({
    entryPoints: filesIn("app")
      .filter((file) => /\.tsx?$/.test(file))
      .map((file) => `app/${file}`),
    outdir: "unused",
    write: false,
    metafile: true,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    external: ["next", "*.css"],
    logLevel: "error",
  });
  return Object.keys(metafile.inputs);
}

/** The server's source maps also name the parts of Next.js itself that went into the build. */
function sourcesOfServerBuild() {
  const sourcesOf = ({ sources = [], sections = [] }) => [...sources, ...sections.flatMap(({ map }) => sourcesOf(map))];
  return filesIn(".next/server")
    .filter((file) => file.endsWith(".map"))
    .flatMap((file) => sourcesOf(JSON.parse(readFileSync(join(".next/server", file), "utf8"))))
    .flatMap((source) => /node_modules\/.*/.exec(decodeURIComponent(source))?.[0] ?? []);
}

function noticeOf(folder) {
  const read = (file) => readFileSync(join(folder, file), "utf8").trim();
  const { version, license } = existsSync(join(folder, "package.json")) ? JSON.parse(read("package.json")) : {};
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|copying|notice)/i.test(entry.name))
    .map(({ name }) => read(name));
  const title = [folder.split("node_modules/").at(-1), version, license && `(${license})`].filter(Boolean).join(" ");
  return [`==== ${title}`, ...texts].join("\n\n");
}

/** `bundled` are the files that went into the CLI. */
export async function writeLicences(bundled) {
  const files = [...bundled, ...(await importsOfPages()), ...sourcesOfServerBuild()];
  const folders = files.flatMap((file) => [PACKAGE, INSIDE_NEXT].flatMap((pattern) => pattern.exec(file)?.[0] ?? []));
  const notices = [...new Set([...folders, ...STYLESHEETS])].filter(existsSync).sort().map(noticeOf);
  writeFileSync("dist/THIRD-PARTY-LICENSES.txt", `${notices.join("\n\n")}\n`);
}
