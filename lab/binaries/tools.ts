import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { ExpectedError } from "@/server/expected-error";
import { unpackWithApt } from "./apt";
import { installFromCondaForge } from "./conda";
import { cacheFolder, findProgram, pathFolders } from "./find";

function ensure(name: string, install: (prefix: string) => void, folder = name, elsewhere = pathFolders()): string {
  const prefix = join(cacheFolder(), folder);
  const find = () => findProgram(name, [...elsewhere, join(prefix, "bin"), join(prefix, "usr/bin")]);
  if (!find()) install(prefix);
  const found = find();
  if (!found) throw new ExpectedError(`${name} could not be installed.`, { nextStep: "Put it on the PATH." });
  return found;
}

export const ensureHelm = () => ensure("helm", (prefix) => installFromCondaForge(prefix, ["kubernetes-helm"]));

const fromDebian = (program: string, name: string) => ensure(program, (prefix) => unpackWithApt(prefix, name), name);

export const ensurePromtool = () => fromDebian("promtool", "prometheus");

export const ensurePrometheus = () => fromDebian("prometheus", "prometheus");

export const ensureCoreDns = () => ensure("coredns", (prefix) => installFromCondaForge(prefix, ["coredns"]));

/** One on the PATH would not do, as it may need libraries that a container lacks. */
export const ensureBusybox = () =>
  ensure("busybox", (prefix) => unpackWithApt(prefix, "busybox-static"), "busybox-static", []);

const TEMPLATES = "/usr/share/prometheus/alertmanager";

/** Debian's build reads its default templates from a fixed place, so an unpacked one needs them copied there. */
export function ensureAlertmanager(): string {
  const name = "prometheus-alertmanager";
  const program = fromDebian(name, name);
  if (existsSync(join(TEMPLATES, "default.tmpl"))) return program;
  try {
    cpSync(join(cacheFolder(), name, TEMPLATES), TEMPLATES, { recursive: true });
  } catch (cause) {
    throw new ExpectedError(`Alertmanager's templates could not be put in ${TEMPLATES}.`, {
      nextStep: `Run the tests as root, or \`sudo apt-get install ${name}\`.`,
      cause,
    });
  }
  return program;
}
