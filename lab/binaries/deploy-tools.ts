import { join } from "node:path";
import { ExpectedError } from "@/server/expected-error";
import { unpackWithApt } from "./apt";
import { installFromCondaForge } from "./conda";
import { cacheFolder, findProgram, pathFolders } from "./find";

function ensure(name: string, install: (prefix: string) => void): string {
  const prefix = join(cacheFolder(), name);
  const find = () => findProgram(name, [...pathFolders(), join(prefix, "bin"), join(prefix, "usr/bin")]);
  if (!find()) install(prefix);
  const found = find();
  if (!found) throw new ExpectedError(`${name} could not be installed.`, { nextStep: "Put it on the PATH." });
  return found;
}

export const ensureHelm = () => ensure("helm", (prefix) => installFromCondaForge(prefix, ["kubernetes-helm"]));

export const ensurePromtool = () => ensure("promtool", (prefix) => unpackWithApt(prefix, "prometheus"));
