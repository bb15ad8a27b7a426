import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { until } from "@/server/timing";
import { type Supervisor, stateIn } from "./processes/supervisor";

/** The relative path is right both from lab/ and from the demo's bundle in dist/. */
export const CLI = fileURLToPath(new URL("../dist/cli.js", import.meta.url));

let started = 0;

/** Runs the built CLI to its end. */
export const runFairlead = (args: string[], env: NodeJS.Dict<string> = {}) =>
  new Promise<{ code: number; stdout: string; stderr: string }>((resolve) => {
    const state = mkdtempSync(join(tmpdir(), "fairlead-state-"));
    execFile(
      process.execPath,
      [CLI, ...args],
      { env: { ...process.env, FORCE_COLOR: "0", ...stateIn(state), ...env }, maxBuffer: 2 ** 28 },
      (error, stdout, stderr) => {
        rmSync(state, { recursive: true });
        resolve({ code: error ? Number(error.code) : 0, stdout, stderr });
      },
    );
  });

/** Starts the built CLI in the background. */
export function startFairlead(processes: Supervisor, args: string[], env?: NodeJS.Dict<string>) {
  const name = `fairlead-${++started}`;
  const child = processes.start(name, process.execPath, [CLI, ...args], env);
  return {
    child,
    output: () => processes.log(name),
    stop: (signal: NodeJS.Signals = "SIGTERM") => processes.stop(name, signal),
    isRunning: () => processes.isRunning(name),
  };
}

export async function serveFairlead(processes: Supervisor, args: string[], env?: NodeJS.Dict<string>) {
  const server = startFairlead(processes, ["serve", ...(args.includes("--port") ? [] : ["--port", "0"]), ...args], env);
  const findLink = () => /Fairlead is at (\S+)/.exec(server.output())?.[1];
  await until(() => Boolean(findLink()) || !server.isRunning(), 60_000);
  const link = findLink();
  if (!link) throw new Error(`Fairlead did not start: ${server.output()}`);
  const { origin, searchParams } = new URL(link);
  const token = searchParams.get("token");
  const get = (path: string) => fetch(`${origin}/api/v1${path}`, { headers: { Authorization: `Bearer ${token}` } });
  return { ...server, link, origin, token, get };
}
