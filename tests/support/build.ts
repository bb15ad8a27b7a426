import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";

const WEB = "dist/web";
const manifest = (file) => JSON.parse(readFileSync(join(WEB, ".next", file), "utf8"));

const filesIn = (folder) =>
  readdirSync(join(WEB, folder), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => relative(join(WEB, folder), join(parentPath, name)));

/** The build's pages and routes, with each parameter filled in. */
export const builtRoutes = (parameters = {}) =>
  Object.entries(manifest("app-path-routes-manifest.json")).map(([source, path]) => ({
    isPage: source.endsWith("/page"),
    path: path.replace(/\[+\.*(\w+)\]+/g, (_, name) => parameters[name] ?? "x"),
  }));

export const builtFiles = () => [
  ...filesIn("public").map((file) => `/${file}`),
  ...filesIn(".next/static").map((file) => `/_next/static/${file}`),
];

/** Each server action, with a page that has it. */
export const builtActions = () =>
  Object.entries(manifest("server/server-reference-manifest.json").node).map(([id, { exportedName, workers }]) => ({
    id,
    name: exportedName,
    path: Object.keys(workers)[0]
      .replace(/^app|page$/g, "")
      .replace(/\[\w+\]/g, "x")
      .replace(/(.)\/$/, "$1"),
  }));

/** Choosing a member's context writes to no cluster, so --read-only allows it. */
export const builtWritingActions = () =>
  builtActions().filter(({ name }) => !["listContexts", "chooseContext"].includes(name));

export const callOf = ({ id }, input) => ({ method: "POST", "Next-Action": id, body: JSON.stringify([input]) });
