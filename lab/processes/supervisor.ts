import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, mkdtempSync, openSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** Variables that keep a process of the lab out of the user's own state folder. */
export const stateIn = (folder: string) => ({ XDG_STATE_HOME: folder, FAIRLEAD_STATE_DIR: undefined });

/** A temporary folder and the processes that work in it. Both are gone when this process is. */
export class Supervisor {
  readonly folder = mkdtempSync(join(tmpdir(), "fairlead-lab-"));
  private readonly children = new Map<string, ChildProcess>();
  private readonly reaper = spawn(
    process.execPath,
    [fileURLToPath(new URL("reaper.js", import.meta.url)), this.folder],
    { detached: true, stdio: ["pipe", "ignore", "ignore"] },
  );

  start(name: string, program: string, args: string[], env: NodeJS.Dict<string> = {}): ChildProcess {
    const log = openSync(this.logPath(name), "a");
    // The child gets its own process group, so that Ctrl-C reaches only this process, which stops the children in
    // order.
    const child = spawn(program, args, {
      detached: true,
      stdio: ["ignore", log, log],
      env: { ...process.env, ...stateIn(join(this.folder, `${name}.state`)), ...env },
    });
    closeSync(log);
    this.children.set(name, child);
    this.reaper.stdin.write(`+${child.pid}\n`);
    child.on("exit", () => {
      this.reaper.stdin.write(`-${child.pid}\n`);
      if (this.children.get(name) === child) this.children.delete(name);
    });
    return child;
  }

  isRunning = (name: string) => this.children.has(name);

  log = (name: string) => readFileSync(this.logPath(name), "utf8");

  signal(name: string, signal: NodeJS.Signals): void {
    this.children.get(name)?.kill(signal);
  }

  /** Resolves with the process's exit code. */
  async stop(name: string, signal: NodeJS.Signals = "SIGKILL"): Promise<number | null> {
    const child = this.children.get(name);
    if (!child) return null;
    child.kill(signal);
    return (await once(child, "exit"))[0];
  }

  async stopAllExcept(kept: string[]): Promise<void> {
    await Promise.all([...this.children.keys()].filter((name) => !kept.includes(name)).map((name) => this.stop(name)));
  }

  async close(): Promise<void> {
    await this.stopAllExcept([]);
    this.reaper.stdin.end();
    await once(this.reaper, "exit");
  }

  private logPath = (name: string) => join(this.folder, `${name}.log`);
}
