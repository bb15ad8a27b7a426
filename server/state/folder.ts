import { createHash } from "node:crypto";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";

/** The XDG specification says to ignore a relative path. */
export function defaultStateDir({ XDG_STATE_HOME = "" }: NodeJS.Dict<string> = process.env): string {
  return join(isAbsolute(XDG_STATE_HOME) ? XDG_STATE_HOME : join(homedir(), ".local", "state"), "fairlead");
}

/**
 * The folder of one control plane. It goes by the server's URL, which is known during an outage, and not by the
 * context's name, which is the same in most installations. A change to this name would lose what users have stored.
 */
export function controlPlaneFolder(stateDir: string, server: string): string {
  const { origin, pathname, host } = new URL(server);
  const hash = createHash("sha256")
    .update(origin + pathname.replace(/\/+$/, ""))
    .digest("hex");
  return join(stateDir, `${host.replace(/[^\w.-]/g, "_").slice(0, 100)}-${hash.slice(0, 12)}`);
}

/** Where a part of Fairlead keeps its state, and how it tells of a fault there. */
export interface StatePlace {
  folder: string;
  warn(line: string): void;
}
