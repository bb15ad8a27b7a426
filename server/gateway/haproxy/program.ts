import { execFile } from "node:child_process";
import { resolve } from "node:path";
import { promisify } from "node:util";
import { ExpectedError } from "../../expected-error";

/** Debian keeps `sbin` off the PATH of ordinary users. */
const USUAL_PLACES = ["haproxy", "/usr/sbin/haproxy", "/usr/local/sbin/haproxy"];
const INSTALL = "Install HAProxy 2.6 or later, as with `apt-get install haproxy`, or give its path with --haproxy.";

export const run = promisify(execFile);

/** Finds an HAProxy that can add servers with health checks while it runs. */
export async function findHaproxy(path?: string): Promise<{ program: string; version: string }> {
  for (const program of path ? [path.includes("/") ? resolve(path) : path] : USUAL_PLACES) {
    const answer = await run(program, ["-v"], { timeout: 30_000 }).catch((error: NodeJS.ErrnoException) => {
      if (error.code === "ENOENT") return undefined;
      throw new ExpectedError(`${program} cannot be run: ${error.message.trim()}`, { nextStep: INSTALL, cause: error });
    });
    if (!answer) continue;
    const [, version, major, minor] = /^HA-?Proxy version ((\d+)\.(\d+)\S*)/.exec(answer.stdout) ?? [];
    if (!version)
      throw new ExpectedError(`${program} is not HAProxy: -v gives no version of it.`, { nextStep: INSTALL });
    if (Number(major) * 100 + Number(minor) < 206)
      throw new ExpectedError(`HAProxy ${version} is too old to change servers while it runs.`, { nextStep: INSTALL });
    return { program, version };
  }
  throw new ExpectedError(
    path ? `There is no program at ${path}.` : "HAProxy is not installed: there is no haproxy on the PATH.",
    {
      nextStep: INSTALL,
    },
  );
}
